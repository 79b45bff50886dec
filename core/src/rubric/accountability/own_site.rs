//! Whether a README links to the project's own site, which is where its documentation lies.

use crate::collections::Set;
use crate::document::{Document, Setting};
use crate::evidence::Packages;
use crate::path;
use crate::rubric::Term;
use crate::spelling::{has_word, name_words};

const PAGE_HOSTS: &[&str] = &["github.io", "gitlab.io", "codeberg.page"];
const NAME_PADDING: &[&str] = &[
    "get", "use", "try", "the", "go", "js", "ts", "py", "rs", "rb", "php", "lib", "lang", "project", "hq", "co", "com",
    "org",
];
const SITE_WORDS: &[&str] = &["website", "site", "homepage", "home"];
const OTHER_HOSTS: &[&str] = &[
    "github.com",
    "gitlab.com",
    "codeberg.org",
    "bitbucket.org",
    "npmjs.com",
    ".app",
    "pages.dev",
    "onrender.com",
    "herokuapp.com",
];
const MOST_NAME_WORDS: usize = 6;
const MOST_PACKAGES: usize = 4;

pub const TERMS: &[Term] = &[
    Term::List("hosts of projects' pages", PAGE_HOSTS),
    Term::List("what a domain may add to a project's name", NAME_PADDING),
    Term::List("words that present a link as the project's site", SITE_WORDS),
    Term::List("endings of the hosts of code and of previews, which are no such site", OTHER_HOSTS),
    Term::Number("most words of a project's name", MOST_NAME_WORDS as u64),
    Term::Number("most packages at the top whose names are tried", MOST_PACKAGES as u64),
];

/// The project is named by the README's title, or by a package at the top.
pub fn is_linked(readme: &Document, packages: &Packages) -> bool {
    let title = readme.passages.iter().find(|passage| passage.setting == Setting::Heading);
    let title = title.and_then(|title| title.with_code.split([':', '|', '—', '–', '(']).next()?.split(" - ").next());
    let published = packages.in_folder("").filter_map(|package| package.manifest.name.as_deref()).map(path::name);
    let presenting = readme
        .passages
        .iter()
        .filter(|passage| passage.setting == Setting::Heading || has_word(&passage.text, SITE_WORDS));
    // A badge's link also holds the name.
    let badges: Set<u32> = readme.links.iter().filter(|link| link.is_image).map(|link| link.line).collect();
    let presenting: Set<u32> = presenting.map(|passage| passage.line).filter(|line| !badges.contains(line)).collect();
    title.into_iter().chain(published.take(MOST_PACKAGES)).any(|name| {
        let words: Vec<String> = name_words(name).map(str::to_ascii_lowercase).collect();
        let is_own = |address: &str, line: u32| is_named(address, &words, presenting.contains(&line));
        (1..=MOST_NAME_WORDS).contains(&words.len())
            && (readme.links.iter().any(|link| !link.is_image && is_own(&link.target, link.line))
                || readme
                    .passages
                    .iter()
                    .any(|passage| passage.text.split_whitespace().any(|word| is_own(word, passage.line))))
    })
}

/// The address holds the whole name. Its domain is made of that name, unless it is presented as the project's site.
fn is_named(address: &str, name: &[String], is_presented: bool) -> bool {
    let Some((_, place)) = address.split_once("://") else { return false };
    let place = place.trim_end_matches(['.', ',', ')']).to_ascii_lowercase();
    let host = place.split('/').next().unwrap_or_default();
    let domain = host.rsplit('.').nth(1).unwrap_or(host);
    let rest = name.iter().fold(domain.to_owned(), |rest, word| rest.replacen(word.as_str(), "-", 1));
    let is_padding = |word: &str| NAME_PADDING.contains(&word);
    let lies_at = |hosts: &[&str]| hosts.iter().any(|ending| host.ends_with(ending));
    name.iter().all(|word| place.contains(word.as_str()) || is_padding(word) && name.len() > 1)
        && (name_words(&rest).all(is_padding) && domain.contains(char::is_alphabetic)
            || lies_at(PAGE_HOSTS)
            || is_presented && !lies_at(OTHER_HOSTS))
}
