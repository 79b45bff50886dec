//! Ruby.

mod imports;
mod lexer;
mod literals;

use super::notes::Notes;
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

fn read(_path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(&tree);
    imports::note(&mut notes);
    notes.finish()
}
