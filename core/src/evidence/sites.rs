//! Documentation sites, which link to routes where plain documents link to files.

use super::{File, Files, Role};
use crate::collections::{Map, Set};
use crate::document::{self, Document, kinds};
use crate::path;
use crate::rubric::Term;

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
    // A docs folder that is a package of its own builds some site, whatever its generator.
    ("docs/package.json", &[""]),
];
/// Besides docs folders.
const PAGE_FOLDERS: &[&str] = &["content", "site", "website", "www", "blog", "pages"];
const LEAST_TELLING_ROUTES: usize = 5;
const LISTINGS: &[&str] = &["category", "categories", "tags", "search", "blog"];
const GENERATED_SECTIONS: &[&str] = &["api", "apidocs", "javadoc", "typedoc", "rustdoc"];
const ASSET_FOLDERS: &[&str] = &["public", "static", ".vuepress/public", "assets", "_static"];
const PAGE_ENDINGS: &[&str] =
    &["", ".md", ".mdx", ".rst", ".markdown", ".html", ".ipynb", ".adoc", "/index.md", "/README.md"];

const ASSET_ENDINGS: &[&str] = &[".png", ".svg", ".jpg", ".gif", ".pdf"];

pub const TERMS: &[Term] = &[
    Term::Table("documentation sites whose routes are paths, with their page folders", SITES_BY_PATH),
    Term::Table("documentation sites that also name routes, with their page folders", SITES_BY_NAME),
    Term::Group(document::SITE_PAGE_TERMS),
    Term::List("folders whose pages may be those of a site set up elsewhere, besides docs folders", PAGE_FOLDERS),
    Term::Number("links to pages by route that show such a site", LEAST_TELLING_ROUTES as u64),
    Term::List("parts of routes that list pages", LISTINGS),
    Term::List("sections that a tool writes, where no page has their name", GENERATED_SECTIONS),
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
    /// What `/` may stand for.
    roots: Vec<String>,
    /// The last part of each route that it may have, where its routes cannot be told from its paths.
    route_names: Option<Set<String>>,
}

pub struct Sites {
    sites: Vec<Site>,
    by_page_folder: Map<String, usize>,
}

impl Sites {
    pub fn find(files: &Files) -> Self {
        let mut found = Self { sites: Vec::new(), by_page_folder: Map::default() };
        let mut seen = Set::default();
        for file in
            files.iter().filter(|file| file.role != Role::Documentation || path::name(&file.path).starts_with('_'))
        {
            let (name, is_in_dot_folder) = (path::name(&file.path), file.path.contains(".v"));
            let may_be = |marker: &str| {
                marker.bytes().next() == name.bytes().next() || is_in_dot_folder || name == "package.json"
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
                found.add(files, home, marker, folders, names_routes);
            }
        }
        found.add_unconfigured(files);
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
            self.add(files, folder, "", &[""], true);
        }
    }

    fn add(&mut self, files: &Files, home: &str, marker: &'static str, folders: &[&str], names_routes: bool) {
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
            self.by_page_folder.entry(folder.clone()).or_insert(self.sites.len());
        }
        self.sites.push(Site { marker, home: home.to_owned(), aliases: aliases(files, home), roots, route_names });
    }

    /// The site that a document is a page of.
    pub fn of(&self, document: &str) -> Option<&Site> {
        path::ancestors(document).find_map(|folder| self.by_page_folder.get(folder)).map(|&index| &self.sites[index])
    }
}

/// The outermost folder around a document that is named for pages.
fn page_folder(document: &str) -> Option<&str> {
    let holds_pages = |folder: &&str| {
        [kinds::DOCS_FOLDERS, PAGE_FOLDERS].iter().any(|names| path::is_one_of(path::name(folder), names))
    };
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
    // A route may start at the folder of pages, and be in lower case where its page's name is not.
    routes
        .filter(|route| {
            is_page(folder, route)
                || route.starts_with('/')
                    && (is_page("", route)
                        || is_page(home, route)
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

/// A part of a path as it shows in a route: without its extension, its number or its date.
fn route_name(part: &str) -> String {
    let stem = part.split('.').find(|piece| !piece.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(part);
    stem.trim_start_matches(|character: char| character.is_ascii_digit() || "-_ ".contains(character))
        .to_ascii_lowercase()
        .replace([' ', '_'], "-")
}

fn route_names<'a>(files: &Files, folders: impl Iterator<Item = &'a str>) -> Set<String> {
    let held = folders.flat_map(|folder| files.below(folder));
    let routes = held.flat_map(|file| {
        let declared = file
            .document
            .iter()
            .flat_map(|document| &document.routes)
            .map(|route| path::name(route.trim_end_matches("index.html").trim_end_matches('/')));
        // Its settings may add routes, or redirect old ones.
        let settings = matches!(path::stem(&file.path), "config" | "_redirects" | "redirects" | "vercel" | "netlify")
            .then(|| file.words());
        let listed = settings
            .into_iter()
            .flatten()
            .filter(|word| word.contains('/'))
            .map(|route| path::name(route.trim_end_matches('/')));
        declared.chain(listed).chain(file.path.rsplit('/').take(3))
    });
    routes.map(route_name).collect()
}

impl Site {
    /// Whether `target`, in the page at `page`, leads to a page or an asset, or to something that the build makes.
    pub fn has(&self, files: &Files, page: &str, target: &str) -> bool {
        let is_file = |extension| {
            PAGE_ENDINGS.iter().chain(ASSET_ENDINGS).any(|ending| ending.strip_prefix('.') == Some(extension))
        };
        // Here a name is a label or an object, which only the build can resolve.
        if self.marker == "conf.py"
            && path::extension(page) == "md"
            && !target.starts_with(['.', '/'])
            && !is_file(path::extension(target))
        {
            return true;
        }
        let is_route = self.marker == "nuxt.config" && target.ends_with(".md")
            || matches!(path::extension(target.trim_end_matches('/')), "" | "html")
            || target.ends_with('/');
        let places = self.places(page, target, is_route);
        let is_page = |place: &str| {
            let bare = place.strip_suffix(".html").or_else(|| place.strip_suffix(".*")).unwrap_or(place);
            let index_of = bare.strip_suffix("/index").filter(|_| is_route);
            PAGE_ENDINGS.iter().chain(ASSET_ENDINGS).any(|ending| files.exists(&format!("{bare}{ending}")))
                || index_of.is_some_and(|folder| files.is_folder(folder))
        };
        places.iter().any(|place| files.exists(place) || is_page(place))
            || places.iter().any(|place| {
                files.is_git_ignored(place) || is_route && files.is_git_ignored(&format!("{place}/index.md"))
            })
            || target.split('/').any(|part| self.aliases.contains(part.trim_end_matches(".md")))
            || is_route
                && target.starts_with('/')
                && GENERATED_SECTIONS.contains(&path::name(target.trim_end_matches('/')))
            || self.route_names.as_ref().is_some_and(|names| {
                is_named_route(names, target, is_route)
                    || self.marker.is_empty() && may_lie_elsewhere(names, target, is_route)
            })
    }

    fn links_from_root(&self) -> bool {
        self.route_names.is_some() || self.marker == "_sidebar.md"
    }

    fn places(&self, page: &str, target: &str, is_route: bool) -> Vec<String> {
        if let Some(route) = target.strip_prefix('/') {
            // A site may be served under a base path or a version, unless its generator puts that in front by itself.
            let adds_base = matches!(self.marker, ".vitepress" | ".vuepress");
            let without_base =
                route.split_once('/').map(|(_, rest)| rest).filter(|rest| !rest.is_empty() && !adds_base);
            let routes = || std::iter::once(route).chain(without_base);
            // Its settings may serve any folder of pages as the root, as for a language or a release.
            let around = path::ancestors(page).take_while(|folder| folder.len() > self.home.len());
            return self
                .roots
                .iter()
                .map(String::as_str)
                .chain(around)
                .flat_map(|root| routes().filter_map(|route| path::join(root, route)))
                .collect();
        }
        // Served as a folder, a page is one level deeper than its file.
        let as_folder = page.strip_suffix(path::extension(page)).map(|stem| stem.trim_end_matches('.'));
        let is_file_link = matches!(path::extension(target), "md" | "mdx") && !is_route;
        let from_roots =
            self.roots.iter().map(String::as_str).filter(|_| self.links_from_root() && !target.starts_with('.'));
        let bases = std::iter::once(path::parent(page)).chain(as_folder.filter(|_| !is_file_link)).chain(from_roots);
        let mut places: Vec<String> = bases.filter_map(|base| path::join(base, target)).collect();
        let in_site = places.first().and_then(|place| path::below(place, &self.home)).map(str::to_owned);
        if let Some(route) = in_site.filter(|_| self.marker == "conf.py") {
            places.extend(self.roots.iter().filter_map(|root| path::join(root, &route)));
        }
        places
    }
}

/// A site that is set up elsewhere has sections of its own, and serves the assets here under a path of its choice.
fn may_lie_elsewhere(names: &Set<String>, target: &str, is_route: bool) -> bool {
    let Some(route) = target.strip_prefix('/').map(|route| route.trim_end_matches('/')) else { return false };
    let is_here = |place: &str| !place.is_empty() && names.contains(&route_name(path::name(place)));
    if is_route {
        !is_here(path::parent(route))
    } else {
        ASSET_ENDINGS.iter().any(|ending| route.ends_with(ending)) && is_here(route)
    }
}

fn is_named_route(names: &Set<String>, target: &str, is_route: bool) -> bool {
    let is_built = |part: &str| LISTINGS.contains(&part) || GENERATED_SECTIONS.contains(&part) && !names.contains(part);
    let last = path::name(target.trim_end_matches('/'));
    let is_feed = matches!(path::extension(last), "xml" | "txt");
    is_feed || is_route && (names.contains(&route_name(last)) || target.split('/').any(is_built))
}
