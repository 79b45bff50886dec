//! Debugger statements and tagged probes that were left in source.

use super::DebugMark;
use super::comments::without_marks;
use super::notes::{Dialect, Notes};
use super::syntax::{Group, Kind, Node};
use crate::collections::Order;
use crate::rubric::Term;
use crate::spelling::has_word;

const PROBE_OPENING: &str = "[DEBUG-";
/// A line that silences its linter is meant to be there.
const LINTER_PERMITS: &[&str] = &["no-debugger", "noDebugger", "noqa", "Lint/Debugger"];
const SWITCH_WORDS: &[&str] = &["debug", "debugging", "dev", "development", "env", "environ", "getenv", "pdb"];
const MOST_GUARD_TOKENS: usize = 24;

pub const TERMS: &[Term] = &[
    Term::List("words of a condition that makes a debugger statement a feature", SWITCH_WORDS),
    Term::Number("most tokens of its line that are read", MOST_GUARD_TOKENS as u64),
];

pub fn marks(notes: &Notes<'_>, dialect: &Dialect) -> Vec<DebugMark> {
    let tree = notes.tree;
    if notes.is_test_file {
        return Vec::new();
    }
    let is_permitted = |word: &Node<'_>| {
        let mut comments = tree.comments_on(word.line() - 1, word.line()).iter().take(4);
        comments.any(|comment| LINTER_PERMITS.iter().any(|permit| tree.comment_text(comment).contains(permit)))
    };
    let words = tree.holds_any(dialect.breakpoint_cues).then(|| tree.words()).into_iter().flatten();
    let breakpoints =
        words.filter(|word| (dialect.is_breakpoint)(*word) && !is_permitted(word) && !word.heads().any(is_switch));
    let mut marks: Vec<_> = breakpoints.map(|word| (word.line(), word.path(".").source())).collect();
    if tree.holds_any(&[PROBE_OPENING]) {
        let printed = tree.nodes().filter(|node| matches!(node.kind(), Kind::Text | Kind::Piece) && is_argument(*node));
        marks.extend(printed.filter_map(|literal| Some((literal.line(), probe_in(literal.source())?))));
        let comments = tree.comments.iter();
        marks.extend(
            comments.filter_map(|comment| Some((comment.line, probe_at(without_marks(tree.comment_text(comment)))?))),
        );
    }
    marks.order();
    marks.dedup_by_key(|(line, _)| *line);
    let outside_tests = marks.into_iter().filter(|(line, _)| !notes.is_in_test(*line));
    outside_tests.map(|(line, text)| DebugMark { line, text: text.into() }).collect()
}

/// A statement that runs only where someone has turned debugging on.
fn is_switch(head: Node<'_>) -> bool {
    let tokens = std::iter::successors(Some(head), |node| Some(node.next())).take(MOST_GUARD_TOKENS);
    let line = tokens.take_while(|node| !node.is_edge() && node.line() == head.line());
    line.skip_while(|node| !node.is_any(&["if", "elif", "elsif"])).any(|node| has_word(node.source(), SWITCH_WORDS))
}

fn is_argument(literal: Node<'_>) -> bool {
    let string = if literal.parent().opens(Group::Template) { literal.parent() } else { literal };
    string.parent().opens(Group::Round) || string.previous().is_word() || string.previous().is("<")
}

/// The first tagged probe in some text.
pub fn probe_in(text: &str) -> Option<&str> {
    probe_at(&text[text.find(PROBE_OPENING)?..])
}

/// A tag is short and random, so `[DEBUG-MODE]` is none.
fn probe_at(text: &str) -> Option<&str> {
    let (tag, _) = text.strip_prefix(PROBE_OPENING)?.split_once(']')?;
    let is_random = tag.bytes().all(|byte| byte.is_ascii_hexdigit()) || tag.bytes().any(|byte| byte.is_ascii_digit());
    let is_tag = (3..=12).contains(&tag.len()) && tag.bytes().all(|byte| byte.is_ascii_alphanumeric()) && is_random;
    is_tag.then(|| &text[..=PROBE_OPENING.len() + tag.len()])
}
