//! Swift.

pub(super) mod lexer;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::braced::directives::Conditions;
use super::braced::outline::{self, Declaration, Modifiers, Outline};
use super::braced::{self, checks};
use super::notes::{Dialect, Notes};
use super::syntax::{Group, Node, Span};
use super::{Code, ImportKind, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Swift",
    since: Edition::V1_1,
    extensions: &["swift"],
    file_names: &[],
    interpreters: &["swift"],
    test_frameworks: &["XCTest", "Swift Testing", "Quick and Nimble", "SnapshotTesting"],
    read,
};

const TYPE_KEYWORDS: &[&str] = &["class", "struct", "enum", "protocol", "actor", "extension", "typealias"];
const MODIFIER_WORDS: &[&str] = &[
    "public",
    "private",
    "fileprivate",
    "internal",
    "package",
    "open",
    "final",
    "override",
    "static",
    "class",
    "required",
    "convenience",
    "mutating",
    "nonmutating",
    "nonisolated",
    "indirect",
    "dynamic",
    "consuming",
    "borrowing",
];

const DIALECT: Dialect = Dialect {
    branches: &["if", "guard", "for", "while", "case", "catch", "&&", "||", "?"],
    // `#if` chooses what is compiled, and is no branch of what runs.
    is_branch: |node| braced::is_branch(node) && !node.ancestors().take(4).any(|group| group.opens(Group::Block)),
    is_call: braced::is_call,
    breakpoint_cues: &["SIGTRAP"],
    is_breakpoint: |word| word.is("raise") && word.next().next().is("SIGTRAP") && !checks::is_conditional(word),
    program_runners: &["Process", "XCUIApplication", "Subprocess"],
};

const MODIFIERS: Modifiers = Modifiers {
    is_public: |function| function.has_any(&["public", "open"]),
    // A view must declare `init(coder:)`, even if no archive ever makes it.
    is_left_open: |function| function.has_any(&["open", "required"]) || function.header.mentions("unavailable"),
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    let outline = Outline::new(&tree, |word| outline::type_on_lines(word, TYPE_KEYWORDS, MODIFIER_WORDS), function_at);
    let conditions = Conditions::of(&tree);
    note_imports(&mut notes, &conditions);
    braced::note_type_names(&mut notes, TYPE_KEYWORDS);
    outline.note(&mut notes, &MODIFIERS);
    let is_main = |mark: Node<'_>| mark.is_any(&["main", "UIApplicationMain", "NSApplicationMain"]);
    notes.code.is_program =
        crate::path::name(path) == "main.swift" || outline.types().flat_map(Declaration::annotations).any(is_main);
    tests::note(&mut notes, &outline, &conditions);
    notes.finish(&DIALECT)
}

fn function_at(keyword: Node<'_>) -> Option<Declaration<'_>> {
    let name = match keyword.text() {
        "func" if !keyword.previous().is("import") => keyword.next(),
        "init" | "deinit" if !keyword.is_member() => keyword,
        _ => return None,
    };
    let parameters = name.onwards().take(32).find(|node| node.is_any(&["(", "{"]))?;
    let block = Some(outline::end_of_signature(parameters.previous())).filter(|block| block.is("{"))?;
    Some(Declaration::with_block(outline::start_of_modifiers(keyword, MODIFIER_WORDS), name, block))
}

fn note_imports<'a>(notes: &mut Notes<'a>, conditions: &Conditions<'a>) {
    for keyword in notes.tree.all().siblings().filter(|word| word.is("import") && !word.is_member()) {
        let names_kind = keyword.next().is_any(TYPE_KEYWORDS) || keyword.next().is_any(&["func", "var", "let"]);
        let module = if names_kind { keyword.next().next() } else { keyword.next() };
        notes.import(keyword, ImportKind::Module, module.text()).is_guarded = conditions.cover(keyword);
        notes.unlist(Span::new(outline::start_of_modifiers(keyword, MODIFIER_WORDS), module.path(".").end));
    }
}
