//! PHP.

mod imports;
pub(super) mod lexer;
mod pest;
mod tests;

pub use imports::{CODE_LOADERS, FOLDER_LISTERS};
pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::braced::outline::{Declaration, Modifiers, Outline, start_after_statement};
use super::braced::{self, signature};
use super::notes::{self, Dialect, Notes};
use super::syntax::Node;
use super::{Code, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "PHP",
    since: Edition::V1_1,
    extensions: &["php", "phpt"],
    file_names: &[],
    interpreters: &["php"],
    test_frameworks: &["PHPUnit", "Pest", "Mockery", "Prophecy", "phpspec", "Codeception", "Nette Tester", "PHPT"],
    read,
};

const TYPE_KEYWORDS: &[&str] = &["class", "interface", "trait", "enum"];

const DIALECT: Dialect = Dialect {
    branches: &["if", "elseif", "for", "foreach", "while", "case", "catch", "match", "&&", "||", "?", "=>"],
    is_branch: |node| if node.is("=>") { braced::is_later_arm(node, "match") } else { braced::is_branch(node) },
    is_call: notes::is_call,
    breakpoint_cues: &["xdebug_break", "dd"],
    is_breakpoint: |word| {
        let is_statement = || word.next().is("(") && word.starts_statement() && !word.previous().is_any(&["->", "::"]);
        word.is_any(&["xdebug_break", "dd", "ddd"]) && is_statement() && !is_in_dumper(word)
    },
    program_runners: &["exec", "shell_exec", "proc_open", "passthru", "system", "popen", "Process", "curl_init", "$I"],
};

const MODIFIERS: Modifiers =
    Modifiers { is_public: |function| !function.has_any(&["private", "protected"]), is_left_open: |_| false };

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    let outline = Outline::new(&tree, |word| signature::type_at(word, TYPE_KEYWORDS), function_at);
    imports::note(&mut notes);
    braced::note_type_names(&mut notes, TYPE_KEYWORDS);
    outline.note(&mut notes, &MODIFIERS);
    notes.code.is_program = crate::path::name(path) == "index.php";
    tests::note(&mut notes, &outline);
    notes.finish(&DIALECT)
}

fn function_at(keyword: Node<'_>) -> Option<Declaration<'_>> {
    let next = Some(keyword).filter(|word| word.is("function"))?.next();
    let name =
        Some(if next.is("&") { next.next() } else { next }).filter(|name| name.is_word() && name.next().is("("))?;
    let block = name.onwards().find(|node| node.is_any(&["{", ";"])).filter(|block| block.is("{"))?;
    Some(Declaration::with_block(start_after_statement(keyword), name, block))
}

/// A method such as `ddHeaders` is there to dump.
fn is_in_dumper(call: Node<'_>) -> bool {
    let is_dumper = |word: Node<'_>| {
        word.previous().is("function") && ["dd", "dump"].iter().any(|start| word.text().starts_with(start))
    };
    call.ancestors().take(4).any(|block| block.backwards().take(8).any(is_dumper))
}
