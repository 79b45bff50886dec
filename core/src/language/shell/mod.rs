//! Shell: sh, bash and their kin.

pub(super) mod lexer;
mod spec;
mod tests;
mod verdicts;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::notes::{Dialect, Notes};
use super::syntax::{Group, Kind, Node, Span};
use super::{Code, ImportKind, Language};
use crate::collections::{Order, Set};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "Shell",
    since: Edition::V1_1,
    extensions: &["sh", "bash", "bats", "zsh", "ksh", "zunit"],
    file_names: &[],
    interpreters: &["sh", "bash", "dash", "ash", "ksh", "zsh", "bats"],
    test_frameworks: &["Bats", "shUnit2", "ShellSpec", "bashunit", "ZUnit", "plain scripts"],
    read,
};

const MOST_NAME_BYTES: usize = 120;
const WORDS_BEFORE_COMMANDS: &[&str] =
    &[";", ";;", "&", "&&", "||", "|", "!", "`", "then", "else", "elif", "while", "until"];

const WORDS_BEFORE_TITLES: &[&str] = &["@test", "Describe", "Context", "It"];
/// How a script names its own folder.
const OWN_FOLDERS: &[&str] = &["dirname", "BASH_SOURCE", "SCRIPT_DIR", "BATS_TEST_DIRNAME"];

const DIALECT: Dialect = Dialect {
    branches: &["if", "elif", "do", ";;", "&&", "||"],
    is_branch: |_| true,
    is_call: starts_command,
    breakpoint_cues: &[],
    is_breakpoint: |_| false,
    program_runners: &[],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    for word in tree.nodes().filter(|node| starts_command(*node)) {
        if let Some((name, body)) = function_at(word) {
            notes.function(name, word, body.inside()).is_public = !name.text().starts_with('_');
        } else if word.is_any(&["source", ".", "load", "Include"]) {
            note_source(&mut notes, word);
        }
    }
    tests::note(path, &mut notes);
    let mut code = notes.finish(&DIALECT);
    code.strings = names(tree.all());
    code.runs_programs = !code.cases.is_empty() || code.assertions > 0;
    code
}

fn starts_command(node: Node<'_>) -> bool {
    let previous = node.previous();
    let is_in_list =
        node.parent().opens(Group::Template) || node.parent().is("(") && node.parent().previous().text().ends_with('=');
    let follows_pattern = previous.is(")") && previous.kind() == Kind::Symbol;
    !node.is_end()
        && !is_in_list
        && (node.starts_line() || node.is_first() || follows_pattern || previous.is_any(WORDS_BEFORE_COMMANDS))
}

/// A command's words after its first.
fn arguments(program: Node<'_>) -> Span<'_> {
    let is_argument = |node: &Node<'_>| !node.starts_line() && !node.is_any(&[";", ";;", "&&", "||", "|"]);
    Span::new(program.after(), program.after().onwards().take_while(is_argument).last().unwrap_or(program).after())
}

/// The name and body in `name() { … }` and `function name { … }`.
fn function_at(first: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let name = if first.is("function") { first.next() } else { first };
    let has_brackets = name.next().is("(") && name.next().inside().is_empty();
    let body = if has_brackets { name.next().after() } else { name.next() };
    let is_name = name.is_word() && !name.text().ends_with('=');
    (is_name && (has_brackets || name != first) && body.is_any(&["{", "("])).then_some((name, body))
}

/// A script finds its folder in many ways, so only the end of the path is known.
fn note_source<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let words = arguments(keyword);
    let path = words.source().split(['>', '<']).next().unwrap_or_default().trim_end_matches([' ', '2', '"', '\'']);
    let ending = path.rsplit(['$', ')', '}', '"', '\'', '`']).next().unwrap_or_default();
    let ending =
        if path.ends_with(&format!("${ending}")) { ending.split_once('/').unwrap_or_default().1 } else { ending };
    let ending = ending.rsplit("./").next().unwrap_or_default().trim_start_matches('/');
    if !ending.is_empty() {
        let is_own = ending.ends_with(".sh")
            && (path.starts_with("./") || OWN_FOLDERS.iter().any(|folder| path.contains(folder)));
        let import = notes.import(keyword, if is_own { ImportKind::File } else { ImportKind::Glob }, ending);
        import.is_guarded = tests::is_conditional(keyword) || words.end.is("||");
    }
    notes.unlist(Span::new(keyword, words.end));
}

/// Any word may name a program or a file, with or without quotes.
fn names(script: Span<'_>) -> Vec<Box<str>> {
    let tokens = script.nodes().filter(|node| {
        matches!(node.kind(), Kind::Word | Kind::Text | Kind::Piece) && !node.previous().is_any(WORDS_BEFORE_TITLES)
    });
    let is_in_name = |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    let parts = tokens
        .filter(|node| node.source().len() <= MOST_NAME_BYTES)
        .flat_map(|node| node.source().split(|letter| !is_in_name(letter)));
    let mut names: Vec<&str> =
        parts.filter(|part| part.len() > 1 && !part.starts_with('-')).collect::<Set<_>>().into_iter().collect();
    names.order();
    names.into_iter().map(Box::from).collect()
}
