//! C and C++, which share their headers.

mod assertions;
pub(super) mod lexer;
mod tests;

pub use assertions::ASSERTION_TERMS;
pub use tests::{CASE_TERMS, SKIP_TERMS};

use super::braced::directives::{self, Conditions};
use super::braced::outline::{Declaration, Modifiers, Outline};
use super::braced::{self, signature};
use super::notes::{Dialect, Notes};
use super::syntax::{Group, Node, Span, Tree};
use super::{Code, ImportKind, Language};
use crate::evidence::roles;
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "C and C++",
    since: Edition::V1_1,
    extensions: &["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "ipp", "inl", "tpp", "cppm", "ixx"],
    file_names: &[],
    interpreters: &[],
    test_frameworks: &[
        "GoogleTest",
        "Catch2",
        "doctest",
        "Boost.Test",
        "CppUTest",
        "Qt Test",
        "Unity",
        "CMocka",
        "Check",
        "Criterion",
        "plain programs",
    ],
    read,
};

const TYPE_KEYWORDS: &[&str] = &["class", "struct", "union"];
const MAIN_FUNCTIONS: &[&str] = &["main", "wmain", "WinMain", "wWinMain", "app_main", "LLVMFuzzerTestOneInput"];

const DIALECT: Dialect = Dialect {
    branches: &["if", "for", "foreach", "while", "case", "catch", "&&", "||", "?"],
    is_branch: braced::is_branch,
    is_call: braced::is_call,
    breakpoint_cues: &["__debugbreak", "DebugBreak", "debugtrap", "SIGTRAP"],
    is_breakpoint: |word| {
        let is_trap = word.is_any(&["__debugbreak", "DebugBreak", "__builtin_debugtrap"])
            || word.is("raise") && word.next().next().is("SIGTRAP");
        // A wrapper or a failed assertion traps on purpose. A leftover stands among other statements.
        is_trap && word.parent().opens(Group::Curly) && is_among_statements(word)
    },
    program_runners: &["system", "popen", "execv", "execvp", "execl", "posix_spawn", "QProcess", "dlopen"],
};

const MODIFIERS: Modifiers =
    Modifiers { is_public: |function| !function.has("static"), is_left_open: |function| function.has("virtual") };

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    let (outline, conditions) = (outline(&tree), Conditions::of(&tree));
    note_includes(&mut notes, &conditions);
    outline.note(&mut notes, &MODIFIERS);
    for (name, _, function) in &mut notes.functions {
        function.is_abstract |= conditions.cover(*name);
    }
    notes.code.is_program = outline.functions.iter().any(|function| function.name.is_any(MAIN_FUNCTIONS));
    notes.is_test_file |= notes.code.is_program && roles::names_test_program(path);
    tests::note(&mut notes, &outline, &conditions);
    notes.finish(&DIALECT)
}

/// Inside a function, what looks like another is a macro that takes a block.
fn outline<'a>(tree: &'a Tree<'a>) -> Outline<'a> {
    let mut function_end = 0;
    let function_at = |node: Node<'a>| {
        if node.is("define") && node.previous().opens(Group::Block) {
            function_end = function_end.max(node.parent().partner().index);
            return macro_at(node);
        }
        let function = signature::function_at(Some(node).filter(|node| node.index > function_end)?)?;
        function_end = function.last.index;
        Some(function)
    };
    Outline::new(tree, |word| signature::type_at(word, TYPE_KEYWORDS), function_at)
}

/// A macro with parameters is a function for our purposes: a test may assert through it.
fn macro_at(keyword: Node<'_>) -> Option<Declaration<'_>> {
    let (name, parameters) = (keyword.next(), keyword.next().next());
    let body = Span::new(parameters.after(), keyword.parent().partner());
    (parameters.is("(") && parameters.is_attached()).then(|| Declaration::with_expression(keyword, name, body))
}

fn is_among_statements(word: Node<'_>) -> bool {
    let is_by_directive = word.previous().closes(Group::Block);
    let has_company = word.parent().inside().siblings().take(64).filter(|node| node.is(";")).count() > 1;
    let is_in_handler = word.parent().backwards().take(4).any(|name| {
        let name = name.text().to_ascii_lowercase();
        ["assert", "fail", "fatal", "panic", "abort", "break", "trap", "error"].iter().any(|part| name.contains(part))
    });
    has_company && !is_by_directive && !is_in_handler && !braced::checks::is_conditional(word)
}

/// `"a.h"` is a file, and `<a.h>` a module: it may well be the system's.
fn note_includes<'a>(notes: &mut Notes<'a>, conditions: &Conditions<'a>) {
    for keyword in directives::keywords(notes.tree).filter(|keyword| keyword.is_any(&["include", "import"])) {
        let header = keyword.next();
        let bracketed = header.text().strip_prefix('<').and_then(|name| name.strip_suffix('>'));
        let found =
            bracketed.map(|name| (ImportKind::Module, name)).or(header.string().map(|name| (ImportKind::File, name)));
        if let Some((kind, name)) = found {
            notes.import(keyword, kind, name.replace('\\', "/")).is_guarded = conditions.cover(keyword);
        }
        notes.unlist(keyword.parent().whole());
    }
}
