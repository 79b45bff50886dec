//! Whether a placeholder is meant to stay one.

use super::comments::without_marks;
use super::placeholders::{MOST_PLACEHOLDER_TOKENS, PLACEHOLDER_NAMES, messages};
use super::syntax::{Comment, Group, Node, Span, Tree};
use super::{Admission, Function};
use crate::rubric::Term;
use crate::snapshot::text;
use crate::spelling::is_same_word;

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
    "rather than",
    "not allowed",
    "not available",
    "not provide",
    "not currently provide",
    "no longer",
];
const REASON_PHRASES: &[&str] = &[
    "because",
    "intentional",
    "on purpose",
    "by design",
    "deliberate",
    "deprecated",
    "be called",
    "never called",
    "never used",
    "never reached",
    "not be reached",
    "unreachable",
    "end up here",
    "get here",
    "nothing calls",
    "to satisfy",
    "only needed",
    "only required",
    "not needed",
    "not applicable",
    "not implemented for",
    "read-only",
    "read only",
    "write-only",
    "immutable",
];
const UNFINISHED_PHRASES: &[&str] = &[
    "todo",
    "fixme",
    " yet",
    "later",
    "soon",
    "for now",
    "phase",
    "future",
    "stub",
    "placeholder",
    "pending",
    "planned",
];
const STUB_PHRASES: &[&str] = &["implement me", "to be implemented", "method not implemented.", "real implementation"];
const REFUSING_ERROR: &str = "NotImplementedError";
const LEAST_WORDS_OF_A_REFUSAL: usize = 5;
const MOST_COMMENTS: usize = 24;
const BASE_PHRASES: &[&str] = &["base class", "abstract", "subclass", "interface for", "mixin", "inherit from this"];
const MOST_COMMENT_BYTES: usize = 2000;
const RETIRING_MARKS: &[&str] = &["Deprecated", "deprecated", "Obsolete", "unavailable"];
const NEVER_TYPES: &[&str] = &["Nothing", "never", "Never", "NoReturn"];
const THROWER_NAME_PARTS: &[&str] =
    &["notimplemented", "unimplemented", "notyetimplemented", "notsupported", "unsupported"];
const ABSTRACT_NAME_PARTS: &[&str] = &["Abstract", "Base", "Interface", "Mixin", "Protocol"];
const REFUSING_NAME_PARTS: &[&str] = &["ReadOnly", "WriteOnly", "Immutable", "Unmodifiable", "Frozen", "InMemory"];
const DOUBLE_NAME_PARTS: &[&str] = &["Mock", "Fake", "Stub", "Dummy", "Spy", "Noop", "Null", "Unimplemented"];

pub const TERMS: &[Term] = &[
    Term::List("phrases that leave the body to another, or refuse on purpose", DELEGATING_PHRASES),
    Term::List("phrases that give a reason to refuse", REASON_PHRASES),
    Term::Number(
        "least words of a message that refuses without speaking of an implementation",
        LEAST_WORDS_OF_A_REFUSAL as u64,
    ),
    Term::List("phrases that show such a refusal to be unfinished work", UNFINISHED_PHRASES),
    Term::List("other phrases that only a stub holds", STUB_PHRASES),
    Term::List("errors that are also raised to refuse", &[REFUSING_ERROR]),
    Term::List("phrases that describe a class as one to extend", BASE_PHRASES),
    Term::List("annotations of a function that is retired", RETIRING_MARKS),
    Term::List("types of a function that is there to fail", NEVER_TYPES),
    Term::List("parts of such a function's name", THROWER_NAME_PARTS),
    Term::List("parts of abstract types' names", ABSTRACT_NAME_PARTS),
    Term::List("parts of the names of types that refuse some calls on purpose", REFUSING_NAME_PARTS),
    Term::List("parts of test doubles' names", DOUBLE_NAME_PARTS),
];

/// `Base` is a part of `BaseStore` and `StoreBase`, but not of `Baseline`.
fn has_part(name: &str, parts: &[&str]) -> bool {
    let name = name.trim_start_matches('_');
    parts.iter().filter(|part| part.len() <= name.len()).any(|part| {
        let opens = name.split_at_checked(part.len()).is_some_and(|(start, rest)| {
            is_same_word(start, part) && !rest.starts_with(|letter: char| letter.is_ascii_lowercase())
        });
        opens || name.as_bytes().last() == part.as_bytes().last() && name.ends_with(part)
    })
}

/// What a function's own comments and messages say, and what the comment above it does.
fn words_of(first: Node<'_>, body: Span<'_>, last: Node<'_>) -> (String, String) {
    let mut header = first.backwards().take_while(|node| !node.is_any(&["{", ";"]));
    let top = header.find(|node| node.is("Override")).unwrap_or(first);
    let inside = first.tree.comments_on(top.line(), last.line());
    let own = plain_text(first.tree, &inside[..inside.len().min(MOST_COMMENTS)])
        + &messages(body).collect::<Vec<_>>().join("\n");
    (own, plain_text(first.tree, comment_block(top)))
}

/// Whether a placeholder is meant to stay one, and what it admits.
pub fn judge(first: Node<'_>, body: Span<'_>, last: Node<'_>) -> (bool, Admission) {
    let (own, above) = words_of(first, body, last);
    (is_meant(first, body, &own, &above), admission(body, &own, &above))
}

fn admission(body: Span<'_>, own: &str, above: &str) -> Admission {
    let mut signs = UNFINISHED_PHRASES.iter().chain(STUB_PHRASES);
    if body.mentions("todo") || body.mentions("TODO") || signs.any(|sign| own.contains(sign) || above.contains(sign)) {
        Admission::Unfinished
    } else if own.is_empty() && above.is_empty() && body.mentions(REFUSING_ERROR) {
        Admission::Silent
    } else {
        Admission::Plain
    }
}

pub fn names_refusal(source: &str) -> bool {
    text::find(source, REFUSING_ERROR).is_some()
}

/// Whether a placeholder leaves its body to another, refuses on purpose, or is there to fail.
fn is_meant(first: Node<'_>, body: Span<'_>, own: &str, above: &str) -> bool {
    // An editor writes "not supported yet" for a body that is still to come.
    let says = |text: &str, phrases: &[&str]| {
        !text.contains("supported yet") && phrases.iter().any(|phrase| text.contains(phrase))
    };
    let is_own_refusal = |message: String| {
        message.split_whitespace().count() >= LEAST_WORDS_OF_A_REFUSAL && !message.contains("implement")
    };
    // The comment above may describe what the function is to do, so a to-do in the body outweighs it.
    let is_to_do = body.mentions("todo") || body.mentions("TODO") || own.contains("todo");
    let either_says = |phrases| says(own, phrases) || says(above, phrases);
    says(own, DELEGATING_PHRASES)
        || !is_to_do && says(above, DELEGATING_PHRASES)
        || !is_to_do
            && !either_says(UNFINISHED_PHRASES)
            && (either_says(REASON_PHRASES) || messages(body).any(is_own_refusal))
        || has_unseen_message(body)
        || is_retired(first, body)
        || Span::new(first, body.first).siblings().any(|word| word.is_any(NEVER_TYPES))
}

/// The comments that lead up to a token's line with no gap and no code between them.
fn comment_block(top: Node<'_>) -> &[Comment] {
    let earlier = &top.tree.comments[..top.tree.comments.partition_point(|comment| comment.last_line < top.line())];
    let mut below = top.line();
    let joins = |comment: &&Comment| {
        comment.starts_line && comment.last_line + 1 == std::mem::replace(&mut below, comment.line)
    };
    &earlier[earlier.len() - earlier.iter().rev().take(MOST_COMMENTS).take_while(joins).count()..]
}

/// Their words in lower case, each followed by a space, so that a phrase may run over lines.
fn plain_text(tree: &Tree<'_>, comments: &[Comment]) -> String {
    let texts = comments.iter().map(|comment| tree.comment_text(comment));
    let lines = texts.flat_map(|text| text[..text.floor_char_boundary(MOST_COMMENT_BYTES)].lines());
    let words = lines.flat_map(|line| without_marks(line).split_whitespace());
    words.flat_map(|word| [word, " "]).collect::<String>().to_ascii_lowercase()
}

/// Whether the comment that opens a class says that others are to extend it, as the users of a library may.
pub fn is_described_as_base(class: Node<'_>) -> bool {
    let opening = class.tree.comments_on(class.line(), class.line() + 1);
    let text = plain_text(class.tree, &opening[..opening.len().min(2)]);
    BASE_PHRASES.iter().any(|phrase| text.contains(phrase))
}

/// Its annotations stand before its first token in some languages, and after it in others.
fn is_retired(first: Node<'_>, body: Span<'_>) -> bool {
    let above = std::iter::successors(Some(first), |node| Some(node.previous())).take(MOST_PLACEHOLDER_TOKENS);
    let above =
        above.take_while(|node| !node.is_edge() && !node.is_any(&["}", ";"]) && node.line() + 1 >= first.line());
    above.chain(Span::new(first, body.first).glimpse()).any(|word| word.is_any(RETIRING_MARKS))
}

/// The message is kept under a name, so what it says is not known.
fn has_unseen_message(body: Span<'_>) -> bool {
    let mut calls = body
        .nodes()
        .filter(|word| word.is_any(PLACEHOLDER_NAMES))
        .map(Node::next)
        .filter(|call| call.opens(Group::Round));
    calls.any(|call| call.next().is_word() && call.next().path(".").end == call.partner())
}

/// Adds what a function's own name and its owner's say of it.
pub fn judge_names(function: &mut Function) {
    let owner = function.owner.as_deref().unwrap_or_default();
    let is_thrower = || {
        let name = function.name.to_ascii_lowercase().replace('_', "");
        THROWER_NAME_PARTS.iter().any(|part| name.contains(part))
    };
    function.is_abstract |= has_part(owner, ABSTRACT_NAME_PARTS)
        || function.is_placeholder && (is_thrower() || has_part(owner, REFUSING_NAME_PARTS));
    function.is_test_double = has_part(owner, DOUBLE_NAME_PARTS) || has_part(&function.name, DOUBLE_NAME_PARTS);
}
