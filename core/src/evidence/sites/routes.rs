//! Whether a link in a site's page leads to one of its routes or assets.

use super::{ASSET_FOLDERS, Site};
use crate::collections::Set;
use crate::document::kinds;
use crate::evidence::{File, Files};
use crate::path;

pub const LISTINGS: &[&str] = &["category", "categories", "tags", "search", "blog"];
pub const GENERATED_SECTIONS: &[&str] = &["api", "apidocs", "javadoc", "typedoc", "rustdoc"];
pub const SECTION_WRITERS: &[&str] = &["gen-files", "api-autonav", "mkapi", "mkdocs-autoapi"];
pub const WRITTEN_SECTIONS: &[&str] = &["api", "reference"];
pub const PAGE_ENDINGS: &[&str] =
    &["", ".md", ".mdx", ".rst", ".markdown", ".html", ".ipynb", ".adoc", "/index.md", "/README.md"];

pub const REDIRECT_FILES: &[&str] = &["_redirects", "redirects", "vercel", "netlify"];
pub const ASSET_ENDINGS: &[&str] = &[".png", ".svg", ".jpg", ".gif", ".pdf"];

/// A part of a path as it shows in a route: without its extension, its number or its date.
fn route_name(part: &str) -> String {
    let stem = part.split('.').find(|piece| !piece.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(part);
    stem.trim_start_matches(|character: char| character.is_ascii_digit() || "-_ ".contains(character))
        .to_ascii_lowercase()
        .replace([' ', '_'], "-")
}

pub fn route_names<'a>(files: &Files, folders: impl Iterator<Item = &'a str>) -> Set<String> {
    let held = folders.flat_map(|folder| files.below(folder));
    let routes = held.flat_map(|file| {
        let declared = file
            .document
            .iter()
            .flat_map(|document| &document.routes)
            .map(|route| path::name(route.trim_end_matches("index.html").trim_end_matches('/')));
        // Its settings may add routes, or redirect old ones.
        let stem = path::stem(&file.path);
        let settings = (stem == "config" || REDIRECT_FILES.contains(&stem)).then(|| file.words());
        let listed = settings
            .into_iter()
            .flatten()
            .filter(|word| word.contains('/'))
            .map(|route| path::name(route.trim_end_matches('/')));
        let parts = || file.path.rsplit('/').take(3);
        // `content.fr` and `index.fr.md` are served under `/fr/`.
        let languages = parts().flat_map(|part| part.split('.').skip(1)).filter(|piece| kinds::names_a_language(piece));
        declared.chain(listed).chain(parts()).chain(languages)
    });
    routes.map(route_name).collect()
}

/// `/old`, from a rule for `/old/*` or `/old/:page*`.
pub fn redirected_sections(file: &File) -> impl Iterator<Item = String> {
    let rules = file.words().filter(|word| word.starts_with('/') && word.ends_with('*'));
    rules.map(path::parent).filter(|section| !section.is_empty()).map(str::to_owned)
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
        let is_route =
            self.marker == "nuxt.config" && target.ends_with(".md") || !names_a_file(target) || target.ends_with('/');
        let places = self.places(page, target, is_route);
        let is_page = |place: &str| {
            let bare = [".html", ".*"].iter().find_map(|ending| place.strip_suffix(ending)).unwrap_or(place);
            let index_of = bare.strip_suffix("/index").filter(|_| is_route);
            PAGE_ENDINGS.iter().chain(ASSET_ENDINGS).any(|ending| files.exists(&format!("{bare}{ending}")))
                || index_of.is_some_and(|folder| files.is_folder(folder))
                || place.ends_with(".md") && files.exists(&format!("{place}x"))
                || self.writes_sections
                    && !files.is_folder(path::parent(place))
                    && path::folders(place).any(|folder| WRITTEN_SECTIONS.contains(&folder))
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
                    || (is_route || self.marker.is_empty()) && may_lie_elsewhere(names, target, is_route)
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
        // A browser climbs no higher than the site's root.
        let climbs_out = |root: &&String| {
            path::below(page, root).is_some_and(|inner| path::join(path::parent(inner), target).is_none())
        };
        let tops = self.roots.iter().filter(|_| !is_file_link).filter(climbs_out);
        places.extend(tops.filter_map(|root| path::join(root, target.trim_start_matches("../"))));
        // Its assets are served from the same root as its pages.
        let own_root = self.roots.iter().filter(|root| path::below(page, root).is_some()).max_by_key(|root| root.len());
        for index in 0..if is_route || is_file_link { 0 } else { places.len() } {
            if let Some(route) = own_root.and_then(|root| path::below(&places[index], root)).map(str::to_owned) {
                let assets = self.roots.iter().filter(|root| ASSET_FOLDERS.contains(&path::name(root)));
                places.extend(assets.filter_map(|root| path::join(root, &route)));
            }
        }
        let in_site = places.first().and_then(|place| path::below(place, &self.home)).map(str::to_owned);
        if let Some(route) = in_site.filter(|_| self.marker == "conf.py") {
            places.extend(self.roots.iter().filter_map(|root| path::join(root, &route)));
        }
        places
    }
}

/// The dot in `/blog/tides-5.0` or in `/api/Tide.heightAt` starts no extension.
fn names_a_file(target: &str) -> bool {
    let extension = path::extension(target);
    extension != "html"
        && extension.starts_with(|first: char| first.is_ascii_alphabetic())
        && extension != "x"
        && (extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
            || extension.bytes().all(|byte| byte.is_ascii_uppercase()))
}

/// Code, a theme or the host may add whole sections. A site that is set up elsewhere also chooses its assets' path.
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
