//! Examples, benchmarks and docs: part of the repository, but not of what it ships.

use super::outer_folders;
use crate::path;
use crate::rubric::Term;
use crate::snapshot::text;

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

pub const TERMS: &[Term] = &[
    Term::List("folders of examples, benchmarks and docs, after any `_`", ASIDE_FOLDERS),
    Term::List("starts of such folders' names", ASIDE_FOLDER_STARTS),
];

pub fn is_aside(path: &str) -> bool {
    outer_folders(path).any(|folder| {
        let name = text::pieces(folder, |byte| byte == b'.').next_back().unwrap_or(folder);
        path::is_one_of(name.trim_start_matches('_'), ASIDE_FOLDERS)
            || ASIDE_FOLDER_STARTS.iter().any(|start| folder.starts_with(start))
    })
}
