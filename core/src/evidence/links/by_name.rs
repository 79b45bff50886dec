//! Links that some tool resolves in a way that we do not know, and whose last part names a file that is here.

use super::Checked;
use crate::collections::{Map, Set};
use crate::document::kinds;
use crate::evidence::Files;
use crate::evidence::sites::Sites;
use crate::path;
use crate::rubric::Term;
use crate::spelling::has_word;

const LEAST_TELLING_NAMES: usize = 5;
const IMAGE_FINDERS: &[&str] = &["doxyfile", "doxygen", "doxy"];

pub const TERMS: &[Term] = &[
    Term::Number("least pages or images that links of one unknown form must name", LEAST_TELLING_NAMES as u64),
    Term::List("words in the names of the settings of tools that find an image by its name", IMAGE_FINDERS),
    Term::Rule(
        "A form of route, or of a site's image, is unknown where most of a top folder's links of it name a file that lies elsewhere.",
    ),
];

/// A file that was moved breaks the links to it. A form that we do not know breaks most links of that form.
pub fn spare(files: &Files, sites: &Sites, links: &mut [Checked<'_>]) {
    if links.iter().all(|link| link.missing.is_none()) {
        return;
    }
    let names = names(files);
    let finds_images = files
        .iter()
        .any(|file| file.role.is_judged() && file.code.is_none() && has_word(path::name(&file.path), IMAGE_FINDERS));
    let mut by_form: Map<String, Vec<usize>> = Map::default();
    for (index, link) in links.iter_mut().enumerate() {
        let is_bare_image = link.link.is_image && !link.link.target.contains('/');
        if finds_images && is_bare_image && !kinds::is_readme(&link.file.path) && namesake(&names, link).is_some() {
            link.missing = None;
        } else if let Some(form) = form(sites, link) {
            by_form.entry(form).or_default().push(index);
        }
    }
    for indexes in by_form.values() {
        let found = || indexes.iter().filter_map(|&index| namesake(&names, &links[index]));
        if found().count() * 2 > indexes.len() && found().collect::<Set<_>>().len() >= LEAST_TELLING_NAMES {
            for &index in indexes {
                if namesake(&names, &links[index]).is_some() {
                    links[index].missing = None;
                }
            }
        }
    }
}

/// What the last part of a link may be: a file's name, or the name of a page in its route.
fn names(files: &Files) -> Set<&str> {
    let pages = files.documents().map(|(file, _)| match path::stem(&file.path) {
        "index" | "_index" => path::name(path::parent(&file.path)),
        stem => stem,
    });
    files.iter().map(|file| path::name(&file.path)).chain(pages).filter(|name| !name.is_empty()).collect()
}

fn namesake<'a>(names: &Set<&'a str>, link: &Checked<'_>) -> Option<&'a str> {
    let place = link.missing.as_deref()?.trim_end_matches('/').trim_end_matches(".html");
    names.get(path::name(place)).copied()
}

/// A forge shows guides and follows links to files, so there the form is known.
fn form(sites: &Sites, Checked { file, link, .. }: &Checked<'_>) -> Option<String> {
    let (top, _) = file.path.split_once('/')?;
    let target = link.target.split(['#', '?']).next()?;
    let is_open =
        if link.is_image { sites.of(&file.path).is_some() } else { matches!(path::extension(target), "" | "html") };
    let start = target.chars().next().filter(|first| matches!(first, '/' | '.')).unwrap_or(' ');
    (is_open && !kinds::is_guide(&file.path)).then(|| format!("{}{start}{top}", link.is_image))
}
