//! Kotlin.

mod functions;
pub(super) mod lexer;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::notes::{Dialect, Notes};
use super::syntax::Node;
use super::{Code, ImportKind, Language, braced};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Kotlin",
    since: Edition::V1_1,
    extensions: &["kt"],
    file_names: &[],
    interpreters: &[],
    test_frameworks: &[
        "JUnit",
        "kotlin.test",
        "Kotest",
        "Spek",
        "MockK",
        "AssertK",
        "Strikt",
        "Turbine",
        "Java's libraries",
    ],
    read,
};

const DIALECT: Dialect = Dialect {
    branches: &["if", "for", "while", "catch", "&&", "||", "?", "->"],
    is_branch: |node| match node.text() {
        "->" => braced::is_later_arm(node, "when"),
        "?" => node.next().is(":") && node.next().is_attached(),
        _ => braced::is_branch(node) && !node.is_member(),
    },
    is_call: |word| braced::is_call(word) || word.previous().is("::") || is_infix_call(word),
    breakpoint_cues: &["waitForDebugger"],
    is_breakpoint: |word| {
        word.is("Debug") && word.next().next().is("waitForDebugger") && !braced::checks::is_conditional(word)
    },
    program_runners: &["ProcessBuilder", "HttpClient", "GradleRunner", "SpringBootTest", "testApplication"],
};

/// `"1" parsesTo 1`.
fn is_infix_call(word: Node<'_>) -> bool {
    let subject = word.before();
    (subject.is_string() || subject.is("("))
        && !word.starts_line()
        && !word.is_capitalised()
        && !word.next().is_any(&[".", "="])
}

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    let outline = functions::outline(&tree);
    note_header(&mut notes);
    notes.code.declared_names = tree.all().siblings().filter_map(functions::declared_name).map(Box::from).collect();
    braced::note_type_names(&mut notes, functions::TYPE_KEYWORDS);
    outline.note(&mut notes, &functions::MODIFIERS);
    notes.code.is_program = outline.functions.iter().any(|function| function.name.is("main"));
    tests::note(&mut notes, &outline);
    notes.finish(&DIALECT)
}

fn note_header(notes: &mut Notes<'_>) {
    let keywords = notes.tree.all().siblings().filter(|word| word.is_any(&["package", "import"]) && !word.is_member());
    for keyword in keywords.filter(|keyword| keyword.next().is_word()) {
        let path = keyword.next().path(".");
        let name = path.joined().replace('`', "");
        if keyword.is("package") {
            notes.code.package = Some(name.into());
        } else {
            notes.import(keyword, ImportKind::Module, name).names.extend(path.end.is(".").then(|| "*".into()));
        }
        notes.unlist(keyword.rest_of_statement());
    }
}
