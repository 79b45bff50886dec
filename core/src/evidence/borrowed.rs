//! Others' files that lie outside any vendor folder: copied libraries, and the tools that come with an agent's skills.

use super::roles;
use crate::document::kinds;
use crate::rubric::Term;
use crate::spelling::is_one_of;
use crate::{Entry, path};

const SERVED_FOLDERS: &[&str] = &["static", "assets", "public", "wwwroot"];
const AGENT_TOOL_FOLDERS: &[&str] = &[".specify/scripts", ".specify/extensions", ".bmad-core", "_bmad"];
const RIGHTS_WORDS: &[&str] = &["(c)", "©", "copyright", "license", "licence"];
const DOMAINS: &[&str] = &["com", "org", "net", "io", "info", "edu", "de", "me"];
const TEST_ROOTS: &[&str] = &["test/java", "test/kotlin", "androidTest/java"];
const MOST_BANNER_BYTES: usize = 400;

pub const TERMS: &[Term] = &[
    Term::List("folders that are served as they stand", SERVED_FOLDERS),
    Term::List("folders of tools for agents, besides `skills` in a dot folder", AGENT_TOOL_FOLDERS),
    Term::List("words that, with a version, make the banner of a served library", RIGHTS_WORDS),
    Term::Number("most bytes of such a banner", MOST_BANNER_BYTES as u64),
    Term::List("domains of a package that is copied in, where most source and the tests lie in another", DOMAINS),
    Term::List("folders of those tests", TEST_ROOTS),
    Term::Rule("The scripts that a top docs folder serves are taken for its theme's, where there is other code."),
];

pub fn is_served(path: &str) -> bool {
    path::folders(path).any(|folder| is_one_of(folder, SERVED_FOLDERS))
}

pub fn holds_agent_tools(folder: &str) -> bool {
    path::name(folder) == "skills" && path::name(path::parent(folder)).starts_with('.')
        || AGENT_TOOL_FOLDERS.contains(&folder)
}

/// What a manual serves as it stands is nearly always its theme's, a library, or a copy of the project's own build.
pub fn is_script_of_manual(path: &str) -> bool {
    let is_in_manual = || path::folders(path).next().is_some_and(|top| is_one_of(top, kinds::DOCS_FOLDERS));
    path.ends_with(".js") && is_in_manual() && is_served(path)
}

/// Where there is no other code, the skills or the served scripts are the project.
pub fn has_own_code(entries: &[Entry]) -> bool {
    let is_borrowed = |path: &str| path::ancestors(path).any(holds_agent_tools) || is_script_of_manual(path);
    entries.iter().any(|entry| roles::is_code(&entry.path) && !is_borrowed(&entry.path))
}

/// `chart-4.4.1.js`. A migration is also named for a version.
pub fn is_named_as_release(path: &str) -> bool {
    path::extension(path) == "js"
        && path::stem(path).rsplit_once('-').is_some_and(|(_, last)| is_version(last))
        && !["migrat", "upgrade", "update"].iter().any(|word| path.contains(word))
        && !roles::is_named_as_test(path)
}

/// A served script that opens with its version and its owner's rights is a copy of a library's release.
pub fn has_release_banner(path: &str, text: &str) -> bool {
    if path::extension(path) != "js" || !text.starts_with("/*") || !is_served(path) {
        return false;
    }
    let opening = &text[..text.floor_char_boundary(MOST_BANNER_BYTES)];
    let banner = opening.split("*/").next().unwrap_or_default().to_ascii_lowercase();
    banner.split_whitespace().any(is_version) && RIGHTS_WORDS.iter().any(|word| banner.contains(word))
}

fn is_version(word: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    word.matches('.').count() == 2 && word.trim_start_matches('v').split('.').all(is_number)
}

/// `org/other` under a source root that is mostly `com/own`, where the tests mirror only the second.
pub fn is_foreign_package(entries: &[Entry], folder: &str) -> bool {
    let root = path::parent(path::parent(folder));
    let Some(module) = root.strip_suffix("src/main/java") else { return false };
    let held = |folder: &str| path::range_below(entries, folder, |entry| &entry.path);
    let is_tested = |package: &str| {
        TEST_ROOTS.iter().any(|tests| !held(&format!("{module}src/{tests}{}", &package[root.len()..])).is_empty())
    };
    // A package that holds most of a sorted list holds its middle.
    let all = held(root);
    let middle = all.get(all.len() / 2).map_or("", |entry| &entry.path);
    let own = path::ancestors(middle).find(|package| path::parent(path::parent(package)) == root);
    DOMAINS.contains(&path::name(path::parent(folder)))
        && own.is_some_and(|own| held(own).len() * 2 > all.len() && is_tested(own))
        && !is_tested(folder)
}
