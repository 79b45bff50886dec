//! Source text in, neutral facts out.

mod aliases;
mod assertions;
mod braced;
mod c;
mod call_forms;
mod caught;
mod comments;
mod csharp;
mod debugging;
pub mod detail;
mod facts;
mod functions;
mod generated;
mod go;
mod java;
mod javascript;
mod kotlin;
mod lines;
mod markers;
mod notes;
pub mod outline;
pub(crate) mod php;
mod placeholders;
mod python;
mod reasons;
mod refusals;
pub mod routes;
mod ruby;
mod rust;
mod scripts;
mod shell;
mod suite;
mod swift;
mod syntax;
mod unseen;

pub use debugging::TERMS as DEBUGGING_TERMS;
pub use debugging::probe_in;
pub use facts::*;
pub use generated::GENERATOR_TERMS;
pub use java::PLAIN_ANNOTATIONS;
pub use lines::TABLE_TERMS;
pub use markers::{DEBT_MARKERS, DEFECT_MARKERS, HARMLESS_OPENINGS};
pub use notes::{PROCESS_STARTERS, TEMPLATE_TAGS};
pub use placeholders::PLACEHOLDER_TERMS;

use crate::rubric::{Edition, Term};
use crate::spelling::is_one_of;

pub struct Language {
    pub name: &'static str,
    /// The first release that reads it.
    pub since: Edition,
    pub extensions: &'static [&'static str],
    /// Whole file names, such as `Rakefile`.
    pub file_names: &'static [&'static str],
    /// Programs named in a `#!` line.
    pub interpreters: &'static [&'static str],
    /// For the table of what is read.
    pub test_frameworks: &'static [&'static str],
    pub read: fn(path: &str, text: &str) -> Code,
}

pub static LANGUAGES: &[&Language] = &[
    &javascript::LANGUAGE,
    &python::LANGUAGE,
    &rust::LANGUAGE,
    &go::LANGUAGE,
    &java::LANGUAGE,
    &ruby::LANGUAGE,
    &csharp::LANGUAGE,
    &php::LANGUAGE,
    &kotlin::LANGUAGE,
    &swift::LANGUAGE,
    &c::LANGUAGE,
    &shell::LANGUAGE,
];

/// What makes a test case.
pub const CASE_TERMS: &[Term] = &[
    Term::Group(javascript::CASE_TERMS),
    Term::Group(python::CASE_TERMS),
    Term::Group(rust::CASE_TERMS),
    Term::Group(go::CASE_TERMS),
    Term::Group(java::CASE_TERMS),
    Term::Group(ruby::CASE_TERMS),
    Term::Since(
        Edition::V1_1,
        &[
            Term::Group(csharp::CASE_TERMS),
            Term::Group(php::CASE_TERMS),
            Term::Group(kotlin::CASE_TERMS),
            Term::Group(swift::CASE_TERMS),
            Term::Group(c::CASE_TERMS),
            Term::Group(shell::CASE_TERMS),
        ],
    ),
];

/// What makes an assertion.
pub const ASSERTION_TERMS: &[Term] = &[
    Term::Group(assertions::TERMS),
    Term::Group(caught::TERMS),
    Term::Group(unseen::TERMS),
    Term::Group(javascript::ASSERTION_TERMS),
    Term::Group(python::ASSERTION_TERMS),
    Term::Group(rust::ASSERTION_TERMS),
    Term::Group(go::ASSERTION_TERMS),
    Term::Group(java::ASSERTION_TERMS),
    Term::Group(ruby::ASSERTION_TERMS),
    Term::Since(
        Edition::V1_1,
        &[
            Term::Group(csharp::ASSERTION_TERMS),
            Term::Group(php::ASSERTION_TERMS),
            Term::Group(kotlin::ASSERTION_TERMS),
            Term::Group(swift::ASSERTION_TERMS),
            Term::Group(c::ASSERTION_TERMS),
            Term::Group(shell::ASSERTION_TERMS),
        ],
    ),
];

/// What makes a skip, and what a reason.
pub const SKIP_TERMS: &[Term] = &[
    Term::Group(reasons::TERMS),
    Term::Group(javascript::SKIP_TERMS),
    Term::Group(python::SKIP_TERMS),
    Term::Group(rust::SKIP_TERMS),
    Term::Group(go::SKIP_TERMS),
    Term::Group(java::SKIP_TERMS),
    Term::Group(ruby::SKIP_TERMS),
    Term::Since(
        Edition::V1_1,
        &[
            Term::Group(csharp::SKIP_TERMS),
            Term::Group(php::SKIP_TERMS),
            Term::Group(kotlin::SKIP_TERMS),
            Term::Group(swift::SKIP_TERMS),
            Term::Group(c::SKIP_TERMS),
            Term::Group(shell::SKIP_TERMS),
        ],
    ),
];

/// The language of a file, by its path alone.
pub fn of_path(path: &str, edition: Edition) -> Option<&'static Language> {
    let (name, extension) = (crate::path::name(path), crate::path::extension(path));
    known(edition).find(|language| is_one_of(extension, language.extensions) || language.file_names.contains(&name))
}

/// The language of a file without an extension, by its `#!` line.
pub fn of_script(text: &str, edition: Edition) -> Option<&'static Language> {
    let line = text.strip_prefix("#!")?.lines().next()?;
    let program =
        line.split_whitespace().map(crate::path::name).find(|word| *word != "env" && !word.starts_with('-'))?;
    let program = program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    known(edition).find(|language| language.interpreters.contains(&program))
}

pub fn is_shell(language: &Language) -> bool {
    language.name == shell::LANGUAGE.name
}

pub fn known(edition: Edition) -> impl Iterator<Item = &'static Language> {
    LANGUAGES.iter().copied().filter(move |language| language.since <= edition)
}

#[cfg(test)]
mod tests;
