//! Source text in, neutral facts out.

mod comments;
mod facts;
mod go;
mod java;
mod javascript;
mod lines;
mod notes;
mod python;
mod ruby;
mod rust;
mod syntax;

pub use comments::GENERATOR_TERMS;
pub use facts::*;

use crate::rubric::Edition;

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

pub static LANGUAGES: &[&Language] =
    &[&javascript::LANGUAGE, &python::LANGUAGE, &rust::LANGUAGE, &go::LANGUAGE, &java::LANGUAGE, &ruby::LANGUAGE];

/// The language of a file, by its path alone.
pub fn of_path(path: &str, edition: Edition) -> Option<&'static Language> {
    let (name, extension) = (crate::path::name(path), crate::path::extension(path));
    known(edition)
        .find(|language| crate::path::is_one_of(extension, language.extensions) || language.file_names.contains(&name))
}

/// The language of a file without an extension, by its `#!` line.
pub fn of_script(text: &str, edition: Edition) -> Option<&'static Language> {
    let line = text.strip_prefix("#!")?.lines().next()?;
    let program =
        line.split_whitespace().map(crate::path::name).find(|word| *word != "env" && !word.starts_with('-'))?;
    let program = program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    known(edition).find(|language| language.interpreters.contains(&program))
}

pub fn known(edition: Edition) -> impl Iterator<Item = &'static Language> {
    LANGUAGES.iter().copied().filter(move |language| language.since <= edition)
}
