//! Examples, benchmarks and docs: part of the repository, but not of what it ships.

use super::outer_folders;
use crate::rubric::Term;
use crate::snapshot::text;
use crate::spelling::{has_word, is_one_of};

const ASIDE_FOLDERS: &[&str] = &[
    "example",
    "examples",
    "sample",
    "samples",
    "demo",
    "demos",
    "playground",
    "playgrounds",
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "doc",
    "docs",
    "docs_src",
    "tutorial",
    "tutorials",
    "cookbook",
];
const ASIDE_FOLDER_STARTS: &[&str] = &["example-", "examples-", "sample-", "demo-", "playground-"];
const MANUAL_FOLDER_WORDS: &[&str] = &["doc", "docs"];

pub const TERMS: &[Term] = &[
    Term::List("folders of examples, benchmarks and docs, after any `_`", ASIDE_FOLDERS),
    Term::List("starts of such folders' names", ASIDE_FOLDER_STARTS),
    Term::List("words of those that hold a manual", MANUAL_FOLDER_WORDS),
];

pub fn is_aside(path: &str) -> bool {
    outer_folders(path).any(is_aside_folder)
}

/// It is aside, and is no part of a manual.
pub fn is_example(path: &str) -> bool {
    let is_manual = |folder: &str| has_word(folder, MANUAL_FOLDER_WORDS);
    outer_folders(path).find(|folder| is_aside_folder(folder)).is_some_and(|folder| !is_manual(folder))
}

fn is_aside_folder(folder: &str) -> bool {
    let name = text::pieces(folder, |byte| byte == b'.').next_back().unwrap_or(folder);
    is_one_of(name.trim_start_matches('_'), ASIDE_FOLDERS)
        || ASIDE_FOLDER_STARTS.iter().any(|start| folder.starts_with(start))
}
