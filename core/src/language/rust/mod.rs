//! Rust.

mod attributes;
mod imports;
mod lexer;

use super::notes::Notes;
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

fn read(_path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(&tree);
    imports::note(&mut notes);
    notes.finish()
}
