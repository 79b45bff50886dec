//! Rust.

pub(super) mod attributes;
pub(super) mod functions;
mod imports;
pub(super) mod lexer;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::notes::{self, Dialect, Notes};
use super::{Code, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Rust",
    since: Edition::V1_0,
    extensions: &["rs"],
    file_names: &[],
    interpreters: &[],
    test_frameworks: &["the built-in harness", "tokio::test and its kin", "rstest", "test-case", "proptest", "insta"],
    read,
};

const DIALECT: Dialect = Dialect {
    branches: &["if", "else", "for", "while", "loop", "&&", "||", "?", "=>"],
    is_branch: functions::is_branch,
    is_call: |word| notes::is_call(word) || word.next().is("!") || word.next().is("::") && word.next().next().is("<"),
    breakpoint_cues: &["dbg"],
    is_breakpoint: |word| {
        // Behind a path other than the standard library's, it is a macro of the project's own.
        word.is("dbg") && word.next().is("!") && (!word.previous().is("::") || word.previous().previous().is("std"))
    },
    program_runners: &["Command", "assert_cmd", "trycmd", "snapbox", "cargo_bin", "reqwest", "ureq", "TcpStream"],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    imports::note(&mut notes);
    functions::note(&mut notes);
    tests::note(&mut notes);
    notes.finish(&DIALECT)
}
