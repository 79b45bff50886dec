//! Files and connections that a function opens, and neither closes nor hands on.

use super::Extent;
use crate::language::Code;
use crate::language::syntax::{Group, Node, Tree};

/// Past this, a function is too long to say that nothing in it closes.
const MOST_FOLLOWED_TOKENS: usize = 4000;
const CLOSING_PARTS: &[&str] = &["close", "destroy", "release", "disconnect", "dispose", "cleanup", "closing"];
const CLOSING_NAMES: &[&str] = &["end", "quit", "shutdown", "finish", "unref"];
/// Calls that keep what they are given.
const KEEPERS: &[&str] = &[
    "append",
    "push",
    "add",
    "put",
    "set",
    "register",
    "enter_context",
    "resolve",
    "callback",
    "pipe",
    "pipeline",
    "new",
    "super",
];
/// Statements that close what they open, or give it away.
const OWNING_STATEMENTS: &[&str] = &["with", "async", "using", "try", "yield", "defer"];
const ONE_SHOT_METHODS: &[&str] = &["read", "readlines", "readline", "write", "writelines", "execute"];

pub fn unclosed(tree: &Tree<'_>, code: &Code, openers: &[&str]) -> Vec<Extent> {
    let openings = tree.words().filter(|word| word.next().opens(Group::Round) && is_opener(*word, openers));
    let leaks = openings.filter_map(|opener| {
        let earlier = &code.functions[..code.functions.partition_point(|function| function.line <= opener.line())];
        let function = earlier.iter().rev().take(64).find(|function| opener.line() <= function.last_line)?;
        let is_leaked = !function.is_in_test && leaks(opener, function.line, function.last_line);
        is_leaked.then(|| opener.line()..=function.last_line)
    });
    leaks.collect()
}

/// An opener is a bare name, as in `open`, or a name after the word that it follows, as in `os.Open` and `new Socket`.
fn is_opener(word: Node<'_>, openers: &[&str]) -> bool {
    openers.iter().filter_map(|opener| opener.strip_suffix(word.text())).any(|start| match start {
        "" => !word.is_member() && !word.previous().is_any(&["def", "function"]),
        "new " => word.previous().is("new"),
        _ => word.is_member() && start.strip_suffix('.').is_some_and(|holder| word.previous().previous().is(holder)),
    })
}

fn leaks(opener: Node<'_>, first_line: u32, last_line: u32) -> bool {
    let outermost = opener.ancestors().take_while(|group| group.opens(Group::Round)).last().unwrap_or(opener);
    let (start, after) = (outermost.statement_start(), opener.next().after());
    let takes_block = after.is_any(&["do", "{"]) && !after.starts_line();
    if start.is_any(OWNING_STATEMENTS) || start.next().is("using") || takes_block {
        return false;
    }
    if after.is(".") {
        return after.next().is_any(ONE_SHOT_METHODS);
    }
    let is_wrapped = outermost != opener;
    if is_wrapped && outermost.previous().is_any(&["load", "safe_load", "dump"]) {
        return true;
    }
    let Some(name) = bound_name(start, outermost).filter(|_| !is_wrapped || opener.previous().is("new")) else {
        return false;
    };
    let is_local = name != start || is_first_binding(name, first_line);
    let mut later = (after.index..).map(|index| Node::new(opener.tree, index));
    let mut followed =
        later.by_ref().take(MOST_FOLLOWED_TOKENS).take_while(|it| !it.is_edge() && it.line() <= last_line);
    let is_settled = followed.any(|word| word.is(name.text()) && !word.is_member() && settles(word));
    is_local && !is_settled && later.next().is_some_and(|next| next.is_edge() || next.line() > last_line)
}

/// The plain variable that a statement assigns to: the first of several, or the one after a type.
fn bound_name<'a>(start: Node<'a>, value: Node<'a>) -> Option<Node<'a>> {
    let mut target = start.onwards().take_while(|node| node.index < value.index);
    let name = target.find(|node| node.next().is_any(&["=", ":=", ",", ":"]))?;
    let is_assigned = name.onwards().take_while(|node| node.index < value.index).any(|node| node.is_any(&["=", ":="]));
    let is_plain = name.is_word() && !name.is_member() && !name.text().starts_with('$') && !name.previous().is("@");
    (is_assigned && is_plain).then_some(name)
}

/// A bare `name = …` may set a field or a global. It is local unless the file speaks of the name before the function.
fn is_first_binding(name: Node<'_>, first_line: u32) -> bool {
    let earlier = (1..name.index).rev().take(MOST_FOLLOWED_TOKENS).map(|index| Node::new(name.tree, index));
    let is_shared = |word: Node<'_>| {
        let is_outer = word.line() < first_line && word.ancestors().count() <= 1 && word.next().is_any(&[";", "="]);
        word.previous().is_any(&["global", "nonlocal", "var", "let"]) || is_outer && word.previous().is_word()
    };
    !earlier.filter(|word| word.is(name.text())).any(is_shared)
}

/// Whether this mention of the variable closes it, or puts it where something else can.
fn settles(word: Node<'_>) -> bool {
    let closes = |name: Node<'_>| {
        let lower = name.text().to_ascii_lowercase();
        name.is_any(CLOSING_NAMES) || CLOSING_PARTS.iter().any(|part| lower.contains(part))
    };
    if word.next().is_any(&[".", "?.", "&.", "::"]) {
        return closes(word.next().next());
    }
    let (bracket, start) = (word.parent(), word.statement_start());
    if !bracket.opens(Group::Round) || !bracket.previous().is_word() {
        return !start.is_any(&["for", "if", "while"]);
    }
    let callee = bracket.previous();
    let statement = bracket.statement_start();
    let is_constructor = callee.text().starts_with("New") || callee.is_capitalised() && !callee.is_member();
    let is_given_away = statement.is_any(&["return", "go", "defer", "try", "with", "self", "this"]);
    closes(callee)
        || callee.is_any(KEEPERS)
        || callee.is_any(&["try", "return"])
        || statement.is_any(&["go", "defer"])
        || is_constructor && (is_given_away || !callee.is_member())
}
