//! Tests that are written as calls: `it('adds', function () { … })->skip()`.

use crate::language::assertions::Strength;
use crate::language::braced::checks;
use crate::language::braced::outline::arguments_of;
use crate::language::notes::Notes;
use crate::language::syntax::{Node, Span};
use crate::language::{reasons, suite};

pub const CASE_CALLS: &[&str] = &["test", "it", "arch", "todo"];
pub const SKIP_LINKS: &[&str] = &["skip", "todo"];

pub fn note<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    let is_case = word.is_any(CASE_CALLS);
    let is_call = word.next().is("(") && !word.previous().is_any(&["->", "::", "function", "new", "="]);
    if !is_call || !is_case && !word.is("describe") {
        return;
    }
    let mut arguments = word.next().arguments();
    let Some(title) = arguments.next().map(suite::title).or(word.is("arch").then_some("arch")) else { return };
    let chain = checks::chain(word);
    let links = || chain.siblings().filter(|link| link.previous().is("->"));
    let is_unwritten = arguments.next().is_none() && links().all(|link| link.is_any(SKIP_LINKS));
    if is_case {
        notes.suite.case(word, title, chain).case.is_unwritten = is_unwritten;
    }
    if is_case && is_unwritten && links().next().is_none() {
        notes.suite.skip_mark(word, title, word.whole(), chain);
    }
    for link in links() {
        match link.text() {
            "only" => notes.code.focus_marks.push(link.line()),
            "throws" | "throwsIf" | "throwsUnless" | "fails" | "preset" => notes.suite.assertion(link, Strength::Real),
            "throwsNoExceptions" => notes.suite.assertion(link, Strength::Demand),
            name if SKIP_LINKS.contains(&name) => note_skip(notes, link, title, chain),
            _ => {}
        }
    }
}

fn note_skip<'a>(notes: &mut Notes<'a>, link: Node<'a>, title: &'a str, chain: Span<'a>) {
    let arguments = arguments_of(link);
    if arguments.first.is("false") {
        return;
    }
    let is_explained = reasons::in_arguments(arguments) || reasons::in_comments(link.tree, link.line(), link.line());
    let skip = notes.suite.skip_mark(link, title, chain.first.whole(), chain);
    skip.has_reason |= is_explained;
    skip.is_conditional |=
        link.is("skip") && !arguments.is_empty() && !arguments.first.is_string() && !arguments.first.is("true");
}
