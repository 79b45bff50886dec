//! Python.

mod doctests;
pub(super) mod functions;
mod imports;
pub(super) mod lexer;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::notes::{self, Dialect, Notes};
use super::{Code, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Python",
    since: Edition::V1_0,
    extensions: &["py", "pyi", "pyw"],
    file_names: &[],
    interpreters: &["python", "pypy", "uv"],
    test_frameworks: &["pytest", "unittest", "Django", "Hypothesis", "mock", "NumPy and pandas testing"],
    read,
};

const DIALECT: Dialect = Dialect {
    branches: &["if", "elif", "for", "while", "and", "or", "except", "finally", "case"],
    is_branch: |node| !node.is("case") || node.starts_line() && !node.next().is_any(&["=", "."]),
    is_call: |word| notes::is_call(word) || word.previous().is("@"),
    breakpoint_cues: &["breakpoint", "set_trace"],
    is_breakpoint: |word| {
        word.is("breakpoint") && !word.is_member() && word.next().is("(") && !word.previous().is("def")
            || word.text().ends_with("db") && word.next().next().is("set_trace")
            || word.is("__import__") && word.next().after().next().is("set_trace")
    },
    program_runners: &[
        "subprocess",
        "pexpect",
        "runpy",
        "pytester",
        "testdir",
        "script_runner",
        "requests",
        "httpx",
        "aiohttp",
        "urlopen",
        "playwright",
        "selenium",
        "live_server",
    ],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    imports::note(&mut notes);
    functions::note(&mut notes);
    doctests::note(&mut notes);
    if notes.may_hold_tests(&["ssert", "test"]) {
        tests::note(path, &mut notes);
    }
    notes.finish(&DIALECT)
}
