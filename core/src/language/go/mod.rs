//! Go.

mod imports;
mod lexer;

use super::notes::Notes;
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

fn read(_path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(&tree);
    imports::note(&mut notes);
    notes.finish()
}
