//! Whether a function is only a placeholder.

use super::comments::without_marks;
use super::syntax::{Kind, Node, Span};
use super::{assertions, refusals};
use crate::rubric::Term;
use crate::snapshot::text;

pub const MOST_PLACEHOLDER_TOKENS: usize = 40;
pub const PLACEHOLDER_NAMES: &[&str] =
    &["NotImplementedError", "NotImplementedException", "todo", "unimplemented", "TODO"];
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
const PROMISES: &[&str] = &["not implemented yet", "not yet implemented", "in a real implementation"];
const UNFINISHED_ANSWERS: &[&str] = &["not implemented yet", "not yet implemented"];
const PRINTERS: &[&str] = &["Println", "Printf", "println", "print", "puts"];
const MESSAGE_GETTERS: &[&str] = &["Error", "String", "toString", "__str__", "to_s", "message", "getMessage"];

pub const PLACEHOLDER_TERMS: &[Term] = &[
    Term::Number("most tokens in a placeholder", MOST_PLACEHOLDER_TOKENS as u64),
    Term::List("errors and macros that mean not implemented", PLACEHOLDER_NAMES),
    Term::List("words that fail with a message", FAILING_WORDS),
    Term::List("messages that mean not implemented", PLACEHOLDER_PHRASES),
    Term::List("openings of a comment that promises a body, besides a to-do to implement it", PROMISES),
    Term::List("messages that make a placeholder of a function that only returns or prints one", UNFINISHED_ANSWERS),
    Term::List("calls that print", PRINTERS),
    Term::List("functions that are there to give a message", MESSAGE_GETTERS),
    Term::Group(refusals::TERMS),
];

pub fn messages(body: Span<'_>) -> impl Iterator<Item = String> {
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

pub fn is_placeholder(name: Node<'_>, body: Span<'_>, last: Node<'_>) -> bool {
    body.len() <= MOST_PLACEHOLDER_TOKENS
        && (body.statements().nth(1).is_none() && only_fails(body, last)
            || only_answers_so(body) && !name.is_any(MESSAGE_GETTERS))
}

/// It returns or prints that it is not yet implemented, and calls nothing else.
fn only_answers_so(body: Span<'_>) -> bool {
    let says_so = |node: Node<'_>| {
        let text = node.string().filter(|text| text::find(text, " yet").is_some()).map(str::to_ascii_lowercase);
        text.is_some_and(|text| UNFINISHED_ANSWERS.iter().any(|answer| text.contains(answer)))
    };
    let answers = |statement: Span<'_>| {
        let mut calls = statement.nodes().filter(|node| node.is("("));
        (statement.first.is("return") || statement.siblings().any(|word| word.is_any(PRINTERS)))
            && calls.all(|call| call.previous().is_any(PRINTERS) || call.previous().is("!"))
    };
    body.nodes().any(says_so) && !is_branched(body) && body.statements().all(answers)
}

fn is_branched(body: Span<'_>) -> bool {
    body.nodes()
        .any(|node| node.is_any(&["if", "unless", "match", "switch", "case", "try", "for", "?", "||", "??", "=>"]))
}

fn only_fails(body: Span<'_>, last: Node<'_>) -> bool {
    let returned = Span::new(if body.first.is("return") { body.first.next() } else { body.first }, body.end);
    // Without a message this is the usual way to refuse, so only a comment shows that work is left.
    let is_bare_refusal =
        body.first.is("throw") && body.mentions("UnsupportedOperationException") && messages(body).next().is_none();
    if is_bare_refusal || body.first.is("pass") || returned.nodes().all(assertions::is_literal) {
        return promises_implementation(body, last);
    }
    let fails = body.nodes().take(8).any(|word| word.is_any(FAILING_WORDS) && !word.next().is(":"));
    let is_named = |word: Node<'_>| match word.text() {
        "todo" | "unimplemented" => word.next().is("!") && word.parent() == body.first.parent(),
        "TODO" => word == returned.first && word.next().is("("),
        _ => fails && word.is_any(PLACEHOLDER_NAMES),
    };
    !is_branched(body)
        && (body.nodes().any(is_named) || fails && messages(body).any(|message| says_unimplemented(&message)))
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
            || PROMISES.iter().any(|promise| opening.starts_with(promise))
    })
}
