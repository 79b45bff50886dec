//! The words in comments that say what is left to do.

use std::cell::LazyCell;

use super::Marker;
use super::comments::without_marks;
use super::notes::Notes;
use super::syntax::{Node, Tree};
use crate::collections::Set;

pub const DEBT_MARKERS: &[&str] = &["TODO", "FIXME", "XXX", "HACK"];
pub const DEFECT_MARKERS: &[&str] = &["FIXME", "HACK", "XXX", "BUG", "BROKEN", "WIP"];

/// These tell of a defect that is gone, name a thing, or show a format.
pub const HARMLESS_OPENINGS: &[&str] =
    &["BUG FIX", "BUG-FIX", "BUG fix", "BUG-fix", "BROKEN PIPE", "WIP is ", "WIP limit", "XXX-X", "XXX.X"];

const MOST_NOTE_BYTES: usize = 120;
/// Later markers of a line count, but without their note.
const MOST_NOTES_ON_A_LINE: usize = 8;

/// Any three in a row cover one of every third place, so the rest are seldom looked at.
fn has_three_capitals(bytes: &[u8]) -> bool {
    let mut at = 2;
    while at < bytes.len() {
        if !bytes[at].is_ascii_uppercase() {
            at += 3;
        } else if bytes[at - 1].is_ascii_uppercase() && bytes[at - 2].is_ascii_uppercase() {
            return true;
        } else {
            at += 1;
        }
    }
    false
}

/// A wrapped sentence may bring any word to the start of a line. `rest` is what follows that word.
fn carries_sentence_on(tree: &Tree<'_>, index: usize, rest: &str) -> bool {
    let [.., above, comment] = &tree.comments[..=index] else { return false };
    let is_lower_case = |letter: char| letter.is_ascii_lowercase();
    above.starts_line
        && above.last_line + 1 == comment.line
        && tree.comment_text(above).trim_end().ends_with(is_lower_case)
        && rest.strip_prefix(' ').is_some_and(|next| next.starts_with(is_lower_case))
}

/// `BUG-12` is a ticket, and `XXX` may be a name in the code. `rest` is what follows the word.
fn is_name(word: &str, rest: &str, names_in_code: &Set<&str>) -> bool {
    let is_numbered = rest.strip_prefix('-').is_some_and(|id| id.starts_with(|first: char| first.is_ascii_digit()));
    word == "BUG" && is_numbered || !rest.starts_with(':') && names_in_code.contains(word)
}

pub fn find(notes: &Notes<'_>) -> Vec<Marker> {
    let mut markers = Vec::new();
    let names_in_code = LazyCell::new(|| notes.tree.words_among(DEFECT_MARKERS).map(Node::text).collect::<Set<_>>());
    for (index, comment) in notes.tree.comments.iter().enumerate() {
        let text = notes.tree.comment_text(comment);
        if !has_three_capitals(text.as_bytes()) {
            continue;
        }
        // A docstring may have a prefix, as in `r"""`.
        let opening = without_marks(text.trim_start_matches(['r', 'u', 'R', 'U']).trim_start_matches("=begin"));
        let opening = opening.trim_start_matches(['@', '[', '(']);
        for (content, line) in
            text.split('\n').zip(comment.line..).filter(|(content, _)| has_three_capitals(content.as_bytes()))
        {
            let first = markers.len();
            for found in content.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_') {
                if let Some(word) = DEBT_MARKERS.iter().chain(DEFECT_MARKERS).find(|word| **word == found) {
                    let opens_comment = found.as_ptr() == opening.as_ptr()
                        && !HARMLESS_OPENINGS.iter().any(|harmless| opening.starts_with(harmless))
                        && !is_name(word, &opening[word.len()..], &names_in_code)
                        && (DEBT_MARKERS.contains(word)
                            || !carries_sentence_on(notes.tree, index, &opening[word.len()..]));
                    let rest = &content[found.as_ptr().addr() - content.as_ptr().addr()..];
                    let room = if markers.len() - first < MOST_NOTES_ON_A_LINE { MOST_NOTE_BYTES } else { found.len() };
                    let note = rest[..rest.floor_char_boundary(room)].trim_end().trim_end_matches("*/").into();
                    markers.push(Marker { line, word, note, opens_comment, is_in_test: notes.is_in_test(line) });
                }
            }
        }
    }
    markers
}
