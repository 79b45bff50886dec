//! Documentation sites, which link to routes where plain documents link to files.

mod routes;

use self::routes::{
    ASSET_ENDINGS, GENERATED_SECTIONS, LISTINGS, PAGE_ENDINGS, REDIRECT_FILES, SECTION_WRITERS, WRITTEN_SECTIONS,
    redirected_sections, route_names,
};
use super::{File, Files, Role};
use crate::collections::{Map, Set};
use crate::document::{self, Document, kinds};
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

/// Generators whose routes are their pages' paths: a file of their configuration, and where their pages lie.
const SITES_BY_PATH: &[(&str, &[&str])] = &[
    (".vitepress", &["src", "docs", ""]),
    (".vuepress", &[""]),
    ("mkdocs", &["docs", "doc", "src", "content", "../docs", "../doc", ""]),
    ("zensical", &["docs", ""]),
    ("book.toml", &["src", ""]),
    ("conf.py", &[""]),
    (".gitbook.yaml", &["docs", ""]),
    ("_sidebar.md", &[""]),
    ("mint.json", &[""]),
    ("docs.json", &[""]),
    ("docfx.json", &[""]),
];
/// Generators that also make routes from front matter, settings and code.
const SITES_BY_NAME: &[(&str, &[&str])] = &[
    ("docusaurus.config", &["docs", "../docs", "src/pages", "blog", "versioned_docs", "i18n", ""]),
    ("astro.config", &["src/content/docs", "src/content", "src/pages", "src"]),
    ("next.config", &["content/docs", "content", "pages", "app", "src", "docs", "posts", "_posts"]),
    ("nuxt.config", &["content"]),
    ("svelte.config", &["src/routes", "src", "content"]),
    ("gatsby-config", &["content", "src", "docs"]),
    ("rspress.config", &["docs", "src"]),
    ("_config", &["docs", "_docs", "_posts", "source", ""]),
    ("hugo", &["content"]),
    ("config.toml", &["content"]),
    ("config.yaml", &["content"]),
    (".eleventy", &["src", "content", ""]),
    ("eleventy.config", &["src", "content", ""]),
    ("antora.yml", &["modules"]),
    (DOCS_PACKAGE, &[""]),
];
/// A docs folder that is a package of its own builds some site, whatever its generator.
const DOCS_PACKAGE: &str = "docs/package.json";
/// Besides docs folders.
const PAGE_FOLDERS: &[&str] = &["content", "site", "website", "www", "blog", "pages"];
const LEAST_TELLING_ROUTES: usize = 5;
const ASSET_FOLDERS: &[&str] = &["public", "static", ".vuepress/public", "assets", "_static"];

pub const TERMS: &[Term] = &[
    Term::Table("documentation sites whose routes are paths, with their page folders", SITES_BY_PATH),
    Term::Table("documentation sites that also name routes, with their page folders", SITES_BY_NAME),
    Term::Group(document::SITE_PAGE_TERMS),
    Term::List("folders whose pages may be those of a site set up elsewhere, besides docs folders", PAGE_FOLDERS),
    Term::Number("links to pages by route that show such a site", LEAST_TELLING_ROUTES as u64),
    Term::List("parts of routes that list pages", LISTINGS),
    Term::List("sections that a tool writes, where no page has their name", GENERATED_SECTIONS),
    Term::List("plug-ins that write pages as the site is built", SECTION_WRITERS),
    Term::List("the sections that they write", WRITTEN_SECTIONS),
    Term::List("names of the files that redirect routes", REDIRECT_FILES),
    Term::List("a site's asset folders", ASSET_FOLDERS),
    Term::List("endings that a route may leave out", PAGE_ENDINGS),
    Term::List("endings of assets", ASSET_ENDINGS),
];

pub struct Site {
    /// The file of its configuration, as the tables name it. Empty where that lies elsewhere.
    marker: &'static str,
    home: String,
    /// The routes that the script in its front page leads elsewhere.
    aliases: Set<String>,
    /// Its build writes pages from the code.
    writes_sections: bool,
    /// What `/` may stand for.
    roots: Vec<String>,
    /// The last part of each route that it may have, where its routes cannot be told from its paths.
    route_names: Option<Set<String>>,
}

pub struct Sites {
    sites: Vec<Site>,
    by_page_folder: Map<String, usize>,
    redirected_sections: Set<String>,
}

impl Sites {
    pub fn find(files: &Files) -> Self {
        let mut found = Self { sites: Vec::new(), by_page_folder: Map::default(), redirected_sections: Set::default() };
        let mut seen = Set::default();
        for file in
            files.iter().filter(|file| file.role != Role::Documentation || path::name(&file.path).starts_with('_'))
        {
            let (name, is_in_dot_folder) = (path::name(&file.path), file.path.contains(".v"));
            let may_be = |marker: &str| {
                marker.bytes().next() == name.bytes().next()
                    || is_in_dot_folder
                    || name == "package.json" && marker.ends_with(name)
            };
            let configured =
                [(SITES_BY_PATH, false), (SITES_BY_NAME, true)].into_iter().find_map(|(kinds, names_routes)| {
                    kinds.iter().filter(|(marker, _)| may_be(marker)).find_map(|(marker, folders)| {
                        Some((home(&file.path, marker)?, *marker, *folders, names_routes))
                    })
                });
            if let Some((home, marker, folders, names_routes)) =
                configured.filter(|(home, marker, ..)| file.role.is_judged() && seen.insert((*home, *marker)))
            {
                let writes_sections = file.words().any(|word| SECTION_WRITERS.contains(&word));
                found.add(files, home, marker, folders, names_routes, writes_sections);
            }
        }
        found.add_unconfigured(files);
        if !found.sites.is_empty() {
            let rules =
                files.with_role(Role::Configuration).filter(|file| REDIRECT_FILES.contains(&path::stem(&file.path)));
            found.redirected_sections.extend(rules.flat_map(redirected_sections));
        }
        found
    }

    /// A site may be set up in another folder or repository. Its pages then show it, by their front matter or their links.
    fn add_unconfigured(&mut self, files: &Files) {
        let mut signs = Map::<&str, usize>::default();
        for (file, document) in files.documents().filter(|(file, _)| self.of(&file.path).is_none()) {
            let named = page_folder(&file.path);
            // In a folder of any other name, only the links tell.
            if let Some(folder) = named.or_else(|| Some(file.path.split_once('/')?.0)) {
                *signs.entry(folder).or_default() += if document.is_site_page && named.is_some() {
                    LEAST_TELLING_ROUTES
                } else {
                    routes_to_pages(files, file, document, folder)
                };
            }
        }
        for (folder, _) in signs.into_iter().filter(|(_, signs)| *signs >= LEAST_TELLING_ROUTES) {
            self.add(files, folder, "", &[""], true, false);
        }
    }

    fn add(
        &mut self,
        files: &Files,
        home: &str,
        marker: &'static str,
        folders: &[&str],
        names_routes: bool,
        writes_sections: bool,
    ) {
        let existing = |folder: &&str| path::join(home, folder).filter(|folder| files.is_folder(folder));
        let mut pages: Vec<String> = folders.iter().filter_map(existing).collect();
        // Where the configuration lies at the top beside a folder of pages, the other documents there are not pages.
        if pages.len() > 1 {
            pages.retain(|folder| !folder.is_empty() || !folders.contains(&"docs") || !files.is_folder("docs"));
        }
        if pages.is_empty() {
            return;
        }
        let bases = || pages.iter().map(String::as_str).chain([home]);
        let assets = bases().flat_map(|base| ASSET_FOLDERS.iter().filter_map(move |folder| path::join(base, folder)));
        let roots = bases()
            .map(str::to_owned)
            .chain(assets.chain(extra_folders(files, home)).filter(|folder| files.is_folder(folder)))
            .collect();
        let route_names = names_routes
            .then(|| route_names(files, bases().filter(|base| *base == home || path::below(base, home).is_none())));
        for folder in &pages {
            let owner = self.by_page_folder.entry(folder.clone()).or_insert(self.sites.len());
            // A site that reaches out to a docs folder knows more of it than that folder's own package does.
            if path::below(folder, home).is_none()
                && self.sites.get(*owner).is_some_and(|site| site.marker == DOCS_PACKAGE)
            {
                *owner = self.sites.len();
            }
        }
        self.sites.push(Site {
            marker,
            home: home.to_owned(),
            aliases: aliases(files, home),
            writes_sections,
            roots,
            route_names,
        });
    }

    /// Whether `target`, in a site's page, lies in a section that the site's host leads elsewhere.
    pub fn redirects(&self, page: &str, target: &str) -> bool {
        self.of(page).is_some() && path::ancestors(target).any(|section| self.redirected_sections.contains(section))
    }

    /// The site that a document is a page of.
    pub fn of(&self, document: &str) -> Option<&Site> {
        path::ancestors(document).find_map(|folder| self.by_page_folder.get(folder)).map(|&index| &self.sites[index])
    }
}

/// The outermost folder around a document that is named for pages.
fn page_folder(document: &str) -> Option<&str> {
    let holds_pages =
        |folder: &&str| [kinds::DOCS_FOLDERS, PAGE_FOLDERS].iter().any(|names| is_one_of(path::name(folder), names));
    path::ancestors(document).filter(holds_pages).last()
}

/// How many of its links name a page without the page's extension.
fn routes_to_pages(files: &Files, file: &File, document: &Document, home: &str) -> usize {
    let routes = document
        .links
        .iter()
        .filter_map(|link| link.target.split('#').next())
        .filter(|route| path::extension(route).is_empty());
    let is_page = |folder: &str, route: &str| {
        path::join(folder, route).is_some_and(|place| {
            !files.is_folder(&place) && files.at(&format!("{place}.{}", path::extension(&file.path))).is_some()
        })
    };
    let folder = path::parent(&file.path);
    // A route may start at the folder of pages or above it, and be in lower case where its page's name is not.
    routes
        .filter(|route| {
            is_page(folder, route)
                || route.starts_with('/')
                    && (is_page("", route)
                        || is_page(home, route)
                        || is_page(folder, path::name(route))
                        || path::join(home, route).is_some_and(|page| is_page(&page, "index"))
                        || is_page(folder, &route.to_ascii_uppercase()))
        })
        .count()
}

/// The folder of the site that `file` configures, if it is this marker or lies in it.
fn home<'a>(file: &'a str, marker: &str) -> Option<&'a str> {
    let (name, folder) = (path::name(file), path::parent(file));
    if name == marker
        || marker.split_once('/') == Some((path::name(folder), name))
        || path::stem(name) == marker
            && matches!(path::extension(name), "js" | "mjs" | "cjs" | "ts" | "mts" | "yml" | "yaml" | "toml")
    {
        Some(folder)
    } else {
        marker
            .starts_with(".v")
            .then(|| path::ancestors(file).find(|folder| path::name(folder) == marker).map(path::parent))?
    }
}

/// A manual's settings may name folders whose files are laid over its pages.
fn extra_folders<'a>(files: &'a Files, home: &'a str) -> impl Iterator<Item = String> {
    let settings = path::join(home, "conf.py").and_then(|path| files.at(&path)?.code.as_ref());
    let strings = settings.into_iter().flat_map(|code| &code.strings);
    strings.filter(|string| string.contains("extra")).filter_map(move |folder| path::join(home, folder))
}

fn aliases(files: &Files, home: &str) -> Set<String> {
    let front = path::join(home, "index.html").and_then(|page| files.at(&page));
    let routes = front.into_iter().flat_map(File::words).filter_map(|word| word.strip_prefix('/'));
    routes
        .map(|route| route.trim_end_matches('/'))
        .filter(|route| !route.is_empty() && !route.contains('/'))
        .map(str::to_owned)
        .collect()
}
