//! Go.

pub(super) mod functions;
mod imports;
pub(super) mod lexer;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::notes::{self, Dialect, Notes};
use super::{Code, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Go",
    since: Edition::V1_0,
    extensions: &["go"],
    file_names: &[],
    interpreters: &[],
    test_frameworks: &["testing", "testify", "Ginkgo and Gomega", "gocheck", "is", "quicktest"],
    read,
};

const DIALECT: Dialect = Dialect {
    branches: &["if", "for", "case", "&&", "||"],
    is_branch: |_| true,
    is_call: |word| notes::is_call(word) || word.next().is("[") && word.next().after().is("("),
    breakpoint_cues: &["Breakpoint"],
    is_breakpoint: |word| word.is("runtime") && word.next().next().is("Breakpoint"),
    program_runners: &["os/exec", "testscript", "net/http"],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    imports::note(&mut notes);
    functions::note(&mut notes);
    tests::note(&mut notes);
    notes.code.is_misnamed = tests::is_misnamed(path, &notes);
    notes.finish(&DIALECT)
}
