//! Python.

mod imports;
mod lexer;

use super::notes::Notes;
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

fn read(_path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(&tree);
    imports::note(&mut notes);
    notes.finish()
}
