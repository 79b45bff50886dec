//! Tests that are written as blocks which close with `End`.

use super::{arguments, starts_command};
use crate::language::assertions::Strength;
use crate::language::notes::Notes;
use crate::language::syntax::{Node, Span};
use crate::language::{reasons, suite};

pub const CASES: &[&str] = &["It", "Example", "Specify"];
pub const SKIPS: &[&str] = &["Skip", "Pending", "Todo"];
const GROUPS: &[&str] = &["Describe", "Context", "ExampleGroup"];

pub fn note(notes: &mut Notes<'_>) {
    let (mut open, mut skips) = (Vec::new(), Vec::new());
    for word in notes.tree.words().filter(|word| starts_command(*word)) {
        match word.text() {
            "End" => {
                let Some(first) = open.pop() else { continue };
                let extent = Span::new(first, word.next());
                note_block(notes, extent);
                let own = skips.partition_point(|skip: &Node<'_>| skip.index < first.index);
                skips.drain(own..).for_each(|skip| note_skip(notes, skip, extent));
            }
            "The" | "Assert" => notes.suite.assertion(word, strength(word)),
            "Todo" => note_unwritten(notes, word),
            "Skip" | "Pending" => skips.push(word),
            _ if opens_block(word) => open.push(word),
            _ => {}
        }
    }
    skips.into_iter().for_each(|skip| note_skip(notes, skip, notes.tree.all()));
}

fn plain_name(word: Node<'_>) -> &str {
    word.text().trim_start_matches(['x', 'f'])
}

fn opens_block(word: Node<'_>) -> bool {
    let takes_lines =
        matches!(word.text().split(':').next(), Some("Data" | "Parameters")) && arguments(word).is_empty();
    CASES.contains(&plain_name(word)) || GROUPS.contains(&plain_name(word)) || word.is("Mock") || takes_lines
}

fn title(word: Node<'_>) -> &str {
    if arguments(word).is_empty() { word.text() } else { suite::title(word.next().whole()) }
}

fn note_block<'a>(notes: &mut Notes<'a>, extent: Span<'a>) {
    let word = extent.first;
    if CASES.contains(&plain_name(word)) {
        notes.suite.case(word, title(word), extent);
    }
    if word.text().starts_with('x') {
        notes.suite.skip_mark(word, title(word), word.whole(), extent);
    } else if word.text().starts_with('f') {
        notes.code.focus_marks.push(word.line());
    }
}

fn note_skip<'a>(notes: &mut Notes<'a>, word: Node<'a>, block: Span<'a>) {
    let skip = notes.suite.skip_mark(word, "", word.whole(), Span::new(word, block.end));
    skip.has_reason |= reasons::in_arguments(arguments(word));
    skip.is_conditional |= word.next().is("if");
}

fn note_unwritten<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    let extent = Span::new(word, arguments(word).end);
    notes.suite.case(word, title(word), extent).case.is_unwritten = true;
    notes.suite.skip_mark(word, title(word), word.whole(), extent);
}

/// `The value 1 should equal 1` judges nothing that ran.
fn strength(word: Node<'_>) -> Strength {
    if word.next().is("value") && !arguments(word).source().contains('$') { Strength::Constant } else { Strength::Real }
}
