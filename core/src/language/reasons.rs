//! Whether a skip's argument, or a comment beside it, gives a reason.

use super::assertions::is_literal;
use super::comments::without_marks;
use super::syntax::{Kind, Span, Tree};
use crate::rubric::Term;
use crate::spelling::{has_word, is_one_of};

const MOST_COMMENTS_READ: usize = 12;
const MOST_BYTES_READ: usize = 2000;
const EMPTY_WORDS: &[&str] = &[
    "todo",
    "fixme",
    "xxx",
    "hack",
    "wip",
    "tbd",
    "note",
    "skip",
    "skips",
    "skipped",
    "skipping",
    "disable",
    "disabled",
    "ignore",
    "ignored",
    "pending",
    "test",
    "tests",
    "this",
    "it",
    "for",
    "now",
    "temporarily",
    "reason",
    "no",
];
const TOOL_DIRECTIVES: &[&str] = &[
    "eslint",
    "oxlint",
    "biome-ignore",
    "prettier-ignore",
    "deno-lint",
    "tslint",
    "@ts-",
    "istanbul",
    "c8 ",
    "noqa",
    "type:",
    "pragma",
    "pylint:",
    "fmt:",
    "rubocop:",
    "nolint",
    "nosonar",
    "noinspection",
    "@author",
    "@since",
    "@version",
    "@param",
    "@throws",
    "created by",
];

const SKIP_WORDS: &[&str] = &["skip", "skipped", "skipping", "disabled"];
const TICKET_MARKS: &[&str] = &["/issues/", "/issue/", "/pull/", "/browse/", "show_bug", "://bugs."];
const BLANKET_PHRASES: &[&str] =
    &["all these", "all of these", "all tests in this", "all tests below", "all the tests below"];
const HEADER_PHRASES: &[&str] = &[
    "[ignore]",
    "--ignored",
    "--include-ignored",
    "@disabled",
    "`@ignore`",
    "it.skip",
    "test.skip",
    "describe.skip",
    "mark.skip",
    "tests are skipped",
    "tests are ignored",
    "tests are disabled",
    "スキップ",
    "跳过",
    "跳過",
    "스킵",
];

pub const TERMS: &[Term] = &[
    Term::List("words by which the comment that opens a test speaks of its skip", SKIP_WORDS),
    Term::List("parts of a link to a ticket, which gives a reason there too", TICKET_MARKS),
    Term::List("phrases by which a comment with such a word speaks of all later skips", BLANKET_PHRASES),
    Term::List("phrases by which a file's header speaks of its skips", HEADER_PHRASES),
    Term::List("words that give no reason by themselves", EMPTY_WORDS),
    Term::List("openings of comments that speak to a tool, or only sign the code", TOOL_DIRECTIVES),
];

fn says_something(text: &str) -> bool {
    let words = text.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
    words.take(MOST_BYTES_READ).any(|word| word.len() > 1 && !is_one_of(word, EMPTY_WORDS))
}

/// An argument gives a reason if it is a text that says something, or anything computed: a condition, or a named text.
pub fn in_arguments(arguments: Span<'_>) -> bool {
    arguments.glimpse().any(|node| match node.kind() {
        Kind::Text | Kind::Piece => says_something(node.string().unwrap_or(node.source())),
        _ => !is_literal(node) && !node.next().is_any(&["=", ":"]),
    })
}

/// A comment gives a reason if it stands on these lines, or on its own directly above them.
pub fn in_comments(tree: &Tree<'_>, first_line: u32, last_line: u32) -> bool {
    let mut top = first_line;
    let nearest = tree.comments_on(1, last_line).iter().rev().take(MOST_COMMENTS_READ);
    let mut adjoining = nearest.take_while(|comment| {
        let adjoins = comment.last_line >= first_line || comment.starts_line && comment.last_line + 1 >= top;
        top = top.min(comment.line);
        adjoins
    });
    adjoining.any(|comment| {
        let text = tree.comment_text(comment);
        text[..text.floor_char_boundary(MOST_BYTES_READ)].lines().any(is_reason)
    })
}

/// The comment that opens a test's body mostly tells what the test does. It gives a reason if it speaks of the skip,
/// or links to a ticket.
pub fn opens_body(tree: &Tree<'_>, header_line: u32, last_line: u32) -> bool {
    let mut above = header_line;
    let inside = tree.comments_on(header_line + 1, last_line).iter().take(MOST_COMMENTS_READ);
    let opening = inside.take_while(|comment| {
        comment.starts_line && comment.line <= std::mem::replace(&mut above, comment.last_line) + 1
    });
    let texts = opening.map(|comment| tree.comment_text(comment));
    let mut lines = texts.flat_map(|text| text[..text.floor_char_boundary(MOST_BYTES_READ)].lines());
    lines.any(|line| explains_skip(line) || TICKET_MARKS.iter().any(|mark| line.contains(mark)))
}

/// The line of the first comment that says why the tests after it are skipped.
pub fn for_all_later_skips(tree: &Tree<'_>) -> Option<u32> {
    if in_header(tree) {
        return Some(0);
    }
    let is_blanket = |line: &str| BLANKET_PHRASES.iter().any(|phrase| line.contains(phrase)) && explains_skip(line);
    tree.comments.iter().find(|comment| tree.comment_text(comment).lines().any(is_blanket)).map(|comment| comment.line)
}

/// The comments or the docstring that open a file may name the mark, and say in any language why it is there.
fn in_header(tree: &Tree<'_>) -> bool {
    let speaks_of_skips = |text: &str| {
        text.to_ascii_lowercase().lines().any(|line| {
            let parts = HEADER_PHRASES.iter().find_map(|phrase| line.split_once(phrase));
            parts.is_some_and(|(before, after)| !after.starts_with('(') && is_reason(&[before, after].join(" ")))
        })
    };
    let first = tree.all().first;
    let mut comments = tree.comments.iter().take_while(|comment| comment.line < first.line());
    comments.any(|comment| speaks_of_skips(tree.comment_text(comment))) || first.string().is_some_and(speaks_of_skips)
}

fn explains_skip(line: &str) -> bool {
    is_reason(line) && has_word(line, SKIP_WORDS)
}

fn is_reason(line: &str) -> bool {
    let line = without_marks(line).trim_end().to_ascii_lowercase();
    if TOOL_DIRECTIVES.iter().any(|directive| line.starts_with(directive)) {
        return line.split_once(" -- ").is_some_and(|(_, why)| says_something(why));
    }
    let is_code = line.ends_with('{') || line.ends_with(");");
    // In `TODO(ana): why`, the name is no part of the reason.
    let owned = line.split_once(')').filter(|(owner, _)| owner.starts_with("todo(") || owner.starts_with("fixme("));
    let names_ticket = |owner: &str| owner.bytes().any(|byte| byte.is_ascii_digit());
    !is_code && owned.map_or_else(|| says_something(&line), |(owner, why)| names_ticket(owner) || says_something(why))
}
