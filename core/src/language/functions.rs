//! What can be said of a function in any language: its extent, its branches, and whether it is only a placeholder.

use super::comments::without_marks;
use super::notes::{Dialect, Notes};
use super::syntax::{Group, Kind, Node, Span, Token};
use super::{Function, assertions};
use crate::rubric::Term;

const MOST_PLACEHOLDER_TOKENS: usize = 40;
const PLACEHOLDER_NAMES: &[&str] = &["NotImplementedError", "NotImplementedException", "todo", "unimplemented", "TODO"];
const FAILING_WORDS: &[&str] = &[
    "raise",
    "fail",
    "throw",
    "panic",
    "fatalError",
    "preconditionFailure",
    "die",
    "error",
    "errors",
    "Errorf",
    "Err",
    "reject",
];
const PLACEHOLDER_PHRASES: &[&str] = &[
    "not implemented",
    "not yet implemented",
    "not been implemented",
    "not supported yet",
    "unimplemented",
    "implement me",
    "to be implemented",
    "todo",
];
/// These say that the body is left to another, or refused on purpose.
const DELEGATING_PHRASES: &[&str] = &[
    "subclass",
    "sub-class",
    "child class",
    "derived class",
    "overrid",
    "abstract",
    "must implement",
    "should implement",
    "must be implemented",
    "should be implemented",
    "implemented by",
    "not support",
    "n't support",
    "unsupported",
    "platform",
    "cannot",
    "can't",
    "instead",
    "not allowed",
    "not available",
    "no longer",
];
const ABSTRACT_NAME_PARTS: &[&str] = &["Abstract", "Base", "Interface", "Mixin", "Protocol"];
const DOUBLE_NAME_PARTS: &[&str] = &["Mock", "Fake", "Stub", "Dummy", "Spy", "Noop", "Null", "Unimplemented"];

pub const PLACEHOLDER_TERMS: &[Term] = &[
    Term::Number("most tokens in a placeholder", MOST_PLACEHOLDER_TOKENS as u64),
    Term::List("errors and macros that mean not implemented", PLACEHOLDER_NAMES),
    Term::List("words that fail with a message", FAILING_WORDS),
    Term::List("messages that mean not implemented", PLACEHOLDER_PHRASES),
    Term::List("phrases that leave the body to another, or refuse on purpose", DELEGATING_PHRASES),
    Term::List("parts of abstract types' names", ABSTRACT_NAME_PARTS),
    Term::List("parts of test doubles' names", DOUBLE_NAME_PARTS),
];

pub fn describe(name: Node<'_>, first: Node<'_>, body: Span<'_>, last: Node<'_>) -> Function {
    let is_placeholder = !name.is_edge() && is_placeholder(body, last);
    Function {
        name: name.string().unwrap_or(name.text()).into(),
        line: first.line(),
        last_line: last.last_line(),
        complexity: 1,
        is_placeholder,
        is_abstract: is_placeholder && is_delegated(first, body, last),
        ..Function::default()
    }
}

/// `Base` is a part of `BaseStore` and `StoreBase`, but not of `Baseline`.
fn has_part(name: &str, parts: &[&str]) -> bool {
    let name = name.trim_start_matches('_');
    parts.iter().filter(|part| part.len() <= name.len()).any(|part| {
        let opens = name.split_at_checked(part.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(part) && !rest.starts_with(|letter: char| letter.is_ascii_lowercase())
        });
        opens || name.as_bytes().last() == part.as_bytes().last() && name.ends_with(part)
    })
}

fn messages(body: Span<'_>) -> impl Iterator<Item = String> {
    let literals = body.nodes().filter(|node| matches!(node.kind(), Kind::Text | Kind::Piece));
    literals.map(|literal| literal.source().to_ascii_lowercase())
}

fn says_unimplemented(message: &str) -> bool {
    let is_whole = |(at, phrase): (usize, &str)| {
        let is_letter = |letter: char| letter.is_ascii_alphabetic();
        // An application may well have a to-do that is not found.
        let may_stand =
            phrase != "todo" || at <= 1 && !message[at + 4..].starts_with(' ') || message.contains("implement");
        may_stand && !message[at + phrase.len()..].starts_with(is_letter)
    };
    PLACEHOLDER_PHRASES.iter().any(|phrase| message.match_indices(phrase).any(is_whole))
}

fn is_placeholder(body: Span<'_>, last: Node<'_>) -> bool {
    if body.len() > MOST_PLACEHOLDER_TOKENS || body.statements().count() > 1 {
        return false;
    }
    let returned = Span::new(if body.first.is("return") { body.first.next() } else { body.first }, body.end);
    if body.first.is("pass") || returned.nodes().all(assertions::is_literal) {
        return promises_implementation(body, last);
    }
    let is_branched = body
        .nodes()
        .any(|node| node.is_any(&["if", "unless", "match", "switch", "case", "try", "for", "?", "||", "??", "=>"]));
    let fails = body.nodes().take(8).any(|word| word.is_any(FAILING_WORDS) && !word.next().is(":"));
    let is_named = |word: Node<'_>| match word.text() {
        "todo" | "unimplemented" => word.next().is("!") && word.parent() == body.first.parent(),
        "TODO" => word == returned.first && word.next().is("("),
        _ => fails && word.is_any(PLACEHOLDER_NAMES),
    };
    !is_branched && (body.nodes().any(is_named) || fails && messages(body).any(|message| says_unimplemented(&message)))
}

/// A body that does nothing, with a comment such as "TODO: implement".
fn promises_implementation(body: Span<'_>, last: Node<'_>) -> bool {
    let tree = last.tree;
    let opener = body.first.previous();
    let comments = tree.comments_on(opener.line(), last.line()).iter().take(8);
    comments.filter(|comment| comment.start > opener.token().start).any(|comment| {
        let opening: String = without_marks(tree.comment_text(comment)).chars().take(80).collect();
        let opening = opening.to_ascii_lowercase();
        let promise = opening.strip_prefix("todo").map(|rest| rest.trim_start_matches([':', ' ', '-']));
        promise.is_some_and(|promise| promise.starts_with("implement") || promise.contains("method stub"))
            || opening.starts_with("not implemented yet")
            || opening.starts_with("not yet implemented")
    })
}

fn is_delegated(first: Node<'_>, body: Span<'_>, last: Node<'_>) -> bool {
    let comments = first.tree.comments_on(first.line().saturating_sub(1), last.line()).iter().take(8);
    let comments = comments.map(|comment| first.tree.comment_text(comment).chars().take(2000).collect::<String>());
    let mut texts = messages(body).chain(comments.map(|comment| comment.to_ascii_lowercase()));
    texts.any(|text| !text.contains("supported yet") && DELEGATING_PHRASES.iter().any(|phrase| text.contains(phrase)))
}

/// One pass over the tokens, which gives each branch to the innermost function and returns the names that are called.
pub fn count_branches_and_list_calls<'a>(notes: &mut Notes<'a>, dialect: &Dialect) -> Vec<Node<'a>> {
    let (mut calls, mut open, mut upcoming) = (Vec::new(), Vec::<usize>::new(), 0);
    let functions = &mut notes.functions;
    let mut next_boundary = 0;
    for node in notes.tree.nodes_where(may_branch_or_call) {
        if node.index >= next_boundary {
            while functions.get(upcoming).is_some_and(|(_, extent, _)| extent.first.index <= node.index) {
                open.push(upcoming);
                upcoming += 1;
            }
            while open.pop_if(|index| functions[*index].1.end.index <= node.index).is_some() {}
            let next_start = functions.get(upcoming).map_or(usize::MAX, |(_, extent, _)| extent.first.index);
            next_boundary = open.last().map_or(next_start, |index| next_start.min(functions[*index].1.end.index));
        }
        if (dialect.is_branch)(node) {
            open.last().into_iter().for_each(|index| functions[*index].2.complexity += 1);
        } else if node.is_word()
            && (dialect.is_call)(node)
            && open.last().is_none_or(|index| functions[*index].0 != node)
        {
            calls.push(node);
        }
    }
    calls
}

/// Brackets and the commonest punctuation branch in no language.
fn may_branch_or_call(token: &Token) -> bool {
    match token.kind {
        Kind::Word | Kind::Open(Group::Block) => true,
        Kind::Symbol => !matches!(token.initial, b'.' | b',' | b':'),
        _ => false,
    }
}

/// Adds what a function's own name and its owner's say of it.
pub fn judge_names(function: &mut Function) {
    let owner = function.owner.as_deref().unwrap_or_default();
    function.is_abstract |= has_part(owner, ABSTRACT_NAME_PARTS);
    function.is_test_double = has_part(owner, DOUBLE_NAME_PARTS) || has_part(&function.name, DOUBLE_NAME_PARTS);
}
