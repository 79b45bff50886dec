//! Java.

mod imports;
mod lexer;

use super::notes::Notes;
use super::{Code, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Java",
    since: Edition::V1_0,
    extensions: &["java"],
    file_names: &[],
    interpreters: &[],
    test_frameworks: &[
        "JUnit 3, 4 and 5",
        "TestNG",
        "AssertJ",
        "Hamcrest",
        "Truth",
        "Mockito",
        "MockMvc",
        "StepVerifier",
    ],
    read,
};

fn read(_path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(&tree);
    imports::note(&mut notes);
    notes.finish()
}
