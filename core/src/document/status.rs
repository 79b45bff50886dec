//! Where a decision record states its status.

use super::prose::{self, is_letter};
use super::{Passage, Setting};
use crate::data::Node;
use crate::rubric::Term;
use crate::spelling::is_one_of;

pub const LABELS: &[&str] = &[
    "status",
    "state",
    "decision status",
    "current status",
    "estado",
    "statut",
    "stato",
    "статус",
    "ステータス",
    "状態",
    "状态",
    "狀態",
    "상태",
];

const ENGLISH_WORDS: &[&str] = &["the", "and", "of", "with", "for", "that", "not", "are", "use", "will"];
const LEAST_TELLING_WORDS: usize = 40;
const WORDS_FOR_EACH_ENGLISH_ONE: usize = 50;

pub const LANGUAGE_TERMS: &[Term] = &[
    Term::List("words that show a text to be in English", ENGLISH_WORDS),
    Term::Number("least words that show its language", LEAST_TELLING_WORDS as u64),
    Term::Number("words for each of those, above which it is in another", WORDS_FOR_EACH_ENGLISH_ONE as u64),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stated {
    pub line: u32,
    pub text: String,
}

/// In front matter, after a label, in a table's row or column, or under a heading.
pub fn find(front_matter: &Node, passages: &[Passage]) -> Option<Stated> {
    let in_front = front_matter.entries().find(|(key, _)| is_label(key));
    let in_front =
        in_front.map(|(_, node)| Stated { line: node.line, text: node.texts().collect::<Vec<_>>().join(" | ") });
    in_front.or_else(|| (0..passages.len()).find_map(|index| stated_at(&passages[index], &passages[index + 1..])))
}

/// The lists of labels and statuses are whole for English only.
pub fn is_in_another_language(passages: &[Passage]) -> bool {
    let words = || passages.iter().flat_map(|passage| prose::words(&passage.text));
    let english = words().filter(|word| is_one_of(word, ENGLISH_WORDS)).count();
    words().count() >= LEAST_TELLING_WORDS.max(english * WORDS_FOR_EACH_ENGLISH_ONE)
}

fn is_label(text: &str) -> bool {
    let word = text.trim_matches(|character| !is_letter(character));
    word.len() < 32 && LABELS.contains(&word.to_lowercase().as_str())
}

fn stated_at(passage: &Passage, rest: &[Passage]) -> Option<Stated> {
    let stated = |passage: &Passage, text: &str| Stated { line: passage.line, text: text.trim().to_owned() };
    let next = rest.first().filter(|next| next.setting != Setting::Heading);
    if passage.setting == Setting::TableRow {
        let cells: Vec<&str> = passage.with_code.split_terminator('\t').collect();
        let column = cells.iter().position(|cell| is_label(cell))?;
        let below = next
            .filter(|next| next.setting == Setting::TableRow)
            .and_then(|row| Some(stated(row, row.with_code.split('\t').nth(column)?)));
        // A label heads a column unless it is the first cell of two.
        let is_row_label = column == 0 && cells.len() == 2 && !cells[1].trim().eq_ignore_ascii_case("date");
        return below.filter(|_| !is_row_label).or_else(|| Some(stated(passage, cells.get(column + 1)?)));
    }
    if is_label(&passage.with_code) {
        return Some(next.map_or_else(|| stated(passage, ""), |next| stated(next, &next.with_code)));
    }
    // Several labels may share a line: `Date: May · Status: Accepted`.
    let mut start = 0;
    passage.with_code.match_indices([':', '：']).find_map(|(colon, mark)| {
        let before = &passage.with_code[std::mem::replace(&mut start, colon + mark.len())..colon];
        let label = before.rsplit(['·', '|', '•', ',', ';', '.', '(', '—']).next().unwrap_or(before);
        is_label(label).then(|| stated(passage, &passage.with_code[start..]))
    })
}
