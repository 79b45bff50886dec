//! Whether each relative link in the documents has its target.

mod by_name;

use percent_encoding::percent_decode_str;

use super::sites::Sites;
use super::{File, Files, roles};
use crate::collections::Set;
use crate::document::{Link, kinds};
use crate::path;
use crate::rubric::Term;

const FORGE_PAGES: &[&str] = &[
    "issues",
    "pull",
    "pulls",
    "releases",
    "wiki",
    "wikis",
    "actions",
    "blob",
    "tree",
    "raw",
    "compare",
    "commit",
    "commits",
    "discussions",
    "security",
    "graphs",
    "labels",
    "milestones",
    "projects",
    "tags",
    "archive",
    "fork",
    "generate",
    "stargazers",
    "network",
    "workflows",
    "settings",
    "packages",
    "contributors",
    "merge_requests",
    "pipelines",
    "badges",
    "-",
    "main",
    "master",
];
/// What a template engine or a preprocessor fills in.
const VARIABLE_MARKS: &[&str] = &["{", "}", "$", "<", "%s", "@@"];

const API_GENERATOR_FILES: &[&str] =
    &["Doxyfile", "Doxyfile.in", "docfx.json", "_quarto.yml", "typedoc.json", "site.xml"];
const GENERATED_PAGES: &[&str] = &["genindex.html", "py-modindex.html", "search.html"];
const SERVED_BY_TOOLS: &[&str] = &["/l4b-static/", "/_next/", "/cdn-cgi/"];
const INSTALLED_FOLDERS: &[&str] = &["node_modules", "vendor"];
const RENDERED_ENDINGS: &[&str] = &[".md", ".markdown", ".rst", ".adoc"];
const HELP_FOLDERS: &[&str] = &["help"];
const FRAGMENT_FOLDERS: &[&str] = &["includes", "partials", "snippets", "fragments"];

pub const TERMS: &[Term] = &[
    Term::List("a forge's own pages and branches, which a link may climb out to", FORGE_PAGES),
    Term::List("marks of a target that is filled in later", VARIABLE_MARKS),
    Term::List("settings of tools whose HTML pages cannot be told from the tree", API_GENERATOR_FILES),
    Term::List("pages that a site makes by itself", GENERATED_PAGES),
    Term::List("starts of paths that a site's tool serves by itself", SERVED_BY_TOOLS),
    Term::List("folders of a site's fragments, whose links hold where they are included", FRAGMENT_FOLDERS),
    Term::List(
        "folders of dependencies, where they are not committed, besides any that a manifest names",
        INSTALLED_FOLDERS,
    ),
    Term::List("endings of the documents that an HTML page is made from", RENDERED_ENDINGS),
    Term::List("folders of an application's own pages, below the top", HELP_FOLDERS),
    Term::Group(by_name::TERMS),
    Term::Group(super::sites::TERMS),
];

pub struct Checked<'a> {
    pub file: &'a File,
    pub link: &'a Link,
    /// The path that a dead link asks for, or its target where that lies outside the repository.
    pub missing: Option<String>,
}

pub fn check(files: &Files) -> Vec<Checked<'_>> {
    let (sites, installed) = (Sites::find(files), dependency_folders(files));
    let documents = files.documents().filter(|(file, _)| !kinds::is_template(&file.path) && !is_test_input(&file.path));
    let documents = documents.filter(|(file, _)| !is_fragment(&file.path, &sites));
    let links = documents.flat_map(|(file, document)| {
        document.links.iter().filter(|link| link.is_relative()).map(move |link| (file, link))
    });
    let checked = links.filter_map(|(file, link)| {
        let written = link.target.split(['#', '?']).next().unwrap_or_default();
        let target = path::composed(&percent_decode_str(written).decode_utf8_lossy()).into_owned();
        if is_not_a_path(files, &file.path, &target) || is_macro(link) {
            return None;
        }
        let place = path::join(if target.starts_with('/') { "" } else { path::parent(&file.path) }, &target);
        let will_exist = |place: &str| {
            is_wiki_page(files, &file.path, place)
                || is_rendered(files, place)
                || is_installed(files, &installed, place)
        };
        let exists = place.as_ref().is_some_and(|place| files.exists(place) || will_exist(place))
            || is_found_by_agent(files, &file.path, &target)
            || sites.of(&file.path).is_some_and(|site| site.has(files, &file.path, &target))
            || sites.redirects(&file.path, &target)
            || is_served_by_application(files, &file.path, &target);
        Some(Checked { file, link, missing: (!exists).then(|| place.unwrap_or(target)) })
    });
    let mut checked: Vec<_> = checked.collect();
    by_name::spare(files, &sites, &mut checked);
    checked
}

/// A document among the tests or the benchmarks' samples is what they are fed, unless it is their guide.
fn is_test_input(document: &str) -> bool {
    let is_sample = document.starts_with("bench") && path::folders(document).count() > 1;
    (is_sample || roles::is_among_tests(path::parent(document))) && !is_for_developers(document)
}

fn is_for_developers(document: &str) -> bool {
    kinds::is_guide(document) || kinds::is_in_docs_folder(document)
}

/// An application may show a document as one of its pages, whose links then lead to its routes and public files.
fn is_served_by_application(files: &Files, document: &str, target: &str) -> bool {
    let mut roots = path::ancestors(document).skip(1).filter_map(|folder| path::join(folder, "public"));
    let serves = |root: String| {
        files.is_folder(&root)
            && (path::extension(target).is_empty() || path::join(&root, target).is_some_and(|file| files.exists(&file)))
    };
    let is_help = path::folders(document).skip(1).any(|folder| HELP_FOLDERS.contains(&folder));
    !document.starts_with('.')
        && !is_for_developers(document)
        && (is_help && path::extension(target).is_empty() || target.starts_with('/') && roots.any(serves))
}

fn is_not_a_path(files: &Files, document: &str, target: &str) -> bool {
    VARIABLE_MARKS.iter().any(|mark| target.contains(mark))
        || target.starts_with(['@', '~', '`']) && !target.starts_with("~/.")
        || SERVED_BY_TOOLS.iter().any(|start| target.starts_with(start))
        || climbs_to_the_forge(document, target)
        || names_an_item(files, document, target)
        || names_a_generated_page(files, document, target)
}

/// `[api::Tide](Height)`, which a site's builder turns into a link to that item.
fn is_macro(link: &Link) -> bool {
    link.label.contains("::") && !link.target.contains('/') && path::extension(&link.target).is_empty()
}

fn is_fragment(document: &str, sites: &Sites) -> bool {
    path::folders(document).any(|folder| FRAGMENT_FOLDERS.contains(&folder.trim_start_matches('_')))
        && (path::name(document).starts_with('_') || sites.of(document).is_some())
}

fn names_a_generated_page(files: &Files, document: &str, target: &str) -> bool {
    let settings = || {
        path::ancestors(document)
            .flat_map(|folder| API_GENERATOR_FILES.iter().filter_map(move |name| path::join(folder, name)))
    };
    path::extension(target) == "html"
        && (GENERATED_PAGES.contains(&path::name(target))
            || path::join(path::parent(document), target).is_some_and(|report| files.is_git_ignored(&report))
            || settings().any(|path| files.at(&path).is_some()))
}

/// Above the root, a forge has its own pages and the repository's other branches and tags.
fn climbs_to_the_forge(document: &str, target: &str) -> bool {
    let is_version = |name: &str| name.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit());
    let first_name = target.split('/').find(|part| !matches!(*part, ".." | "." | ""));
    (target.starts_with("/..") || target.starts_with('.') && path::join(path::parent(document), target).is_none())
        && first_name.is_none_or(|name| FORGE_PAGES.contains(&name) || is_version(name))
}

/// API documentation tools link to an item or a resource by its bare name, or to a page that they make.
fn names_an_item(files: &Files, document: &str, target: &str) -> bool {
    let is_crate_source = |folder| {
        path::name(folder) == "src"
            && path::join(folder, "../Cargo.toml").is_some_and(|manifest| files.exists(&manifest))
    };
    !target.contains('/') && path::folders(document).any(|folder| folder.ends_with(".docc"))
        || (!target.contains(['/', '.']) || target.ends_with(".html")) && path::ancestors(document).any(is_crate_source)
}

fn is_wiki_page(files: &Files, document: &str, place: &str) -> bool {
    path::folders(document).any(|folder| folder.to_ascii_lowercase().ends_with("wiki"))
        && files.exists(&format!("{place}.md"))
}

/// `start.html`, which some host or tool makes from `start.md`.
fn is_rendered(files: &Files, place: &str) -> bool {
    let Some(page) = place.strip_suffix(".html") else { return false };
    RENDERED_ENDINGS.iter().any(|ending| files.exists(&format!("{page}{ending}")))
        || path::name(page) == "index" && path::join(page, "../README.md").is_some_and(|front| files.exists(&front))
}

fn dependency_folders(files: &Files) -> Set<String> {
    let named = files
        .iter()
        .filter_map(|file| path::join(path::parent(&file.path), file.manifest()?.dependency_folder.as_ref()?));
    named.filter(|folder| !folder.is_empty()).collect()
}

/// It comes with a dependency.
fn is_installed(files: &Files, named: &Set<String>, place: &str) -> bool {
    path::ancestors(place).any(|folder| {
        named.contains(folder) || INSTALLED_FOLDERS.contains(&path::name(folder)) && !files.is_folder(folder)
    })
}

/// An agent works from the root, wherever its instructions lie.
fn is_found_by_agent(files: &Files, document: &str, target: &str) -> bool {
    let is_in_tool_folder = document.starts_with('.') && !document.starts_with(".github/");
    (is_in_tool_folder || kinds::is_instruction(document) || kinds::is_agent_prompt(document))
        && path::join("", target).is_some_and(|place| files.exists(&place))
}
