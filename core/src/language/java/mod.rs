//! Java.

pub(super) mod functions;
mod imports;
pub(super) mod lexer;
mod tests;

pub use imports::PLAIN_ANNOTATIONS;
pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS, assertion, marks_case};

use super::notes::{self, Dialect, Notes};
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

const DIALECT: Dialect = Dialect {
    branches: &["if", "for", "while", "case", "catch", "&&", "||", "?"],
    is_branch: |node| !node.is("?") || !node.previous().is_any(&["<", ","]),
    is_call: |word| notes::is_call(word) || word.previous().is("::"),
    breakpoint_cues: &[],
    is_breakpoint: |_| false,
    program_runners: &[
        "ProcessBuilder",
        "HttpClient",
        "RestAssured",
        "TestRestTemplate",
        "WebTestClient",
        "WebDriver",
        "GradleRunner",
        "SpringBootTest",
    ],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    imports::note(&mut notes);
    functions::note(&mut notes);
    if notes.may_hold_tests(&["ssert", "Test", "verify", "junit"]) {
        tests::note(&mut notes);
    }
    notes.finish(&DIALECT)
}
