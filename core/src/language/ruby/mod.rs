//! Ruby.

pub(super) mod calls;
pub(super) mod functions;
mod imports;
pub(super) mod lexer;
mod literals;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::notes::{Dialect, Notes};
use super::{Code, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Ruby",
    since: Edition::V1_0,
    extensions: &["rb", "rake", "ru", "jbuilder"],
    file_names: &[],
    interpreters: &["ruby", "jruby"],
    test_frameworks: &["RSpec", "Minitest", "test-unit", "Rails"],
    read,
};

const DIALECT: Dialect = Dialect {
    branches: &[
        "if", "unless", "elsif", "for", "while", "until", "when", "rescue", "ensure", "and", "or", "&&", "||", "?",
    ],
    is_branch: |_| true,
    is_call: |word| !word.is_capitalised() && !word.next().is_any(&["=", ":"]),
    breakpoint_cues: &["binding", "byebug", "debugger"],
    is_breakpoint: |word| {
        word.is("binding")
            && word.next().next().is_member()
            && word.next().next().is_any(&["pry", "irb", "break", "remote_pry"])
            || word.is_any(&["byebug", "debugger"])
                && word.starts_statement()
                && (word.next().starts_line() || word.next().is_end() || word.next().is("if"))
    },
    program_runners: &["open3", "Open3", "system", "spawn", "PTY", "aruba", "net/http", "Capybara", "visit"],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    imports::note(&mut notes);
    functions::note(&mut notes);
    if notes.may_hold_tests(&["assert", "refute", "expect", "should", "must_"]) {
        tests::note(&mut notes);
    }
    notes.finish(&DIALECT)
}
