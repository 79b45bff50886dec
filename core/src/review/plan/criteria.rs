//! What a checkpoint offers as the test of its being done.

use super::card::Card;
use super::reading::{Block, Checkpoint, Field, Number, Shape};
use super::testability::{self, VagueReason};
use crate::review::words::{Phrases, Words, sentences};

/// A box that opens with one of these is work to do, and no criterion.
const WORK: Phrases = "add|create|implement|write|update|remove|delete|refactor|build|set up|setup|move|rename|extract|\
    define|configure|install|wire|document|migrate|replace|make|design|introduce|extend|modify|fix|port|review|deploy|\
    register|integrate|convert|generate|initialize|improve|research|investigate|clean|commit|open|use|change";
const CHECKING: Phrases = "verify|confirm|assert|expect|ensure|check that|test that|validate that|done when|run|test";
const TESTS: Phrases = "should return|must return|should pass|must pass|tests pass|test passes|failing test*|unit test*|\
    integration test*|tests for|test for|write test*|add test*|and verify|to verify|done when|expected output";

pub struct Criterion {
    pub line: u32,
    pub text: String,
    pub origin: Origin,
    /// Why it is vague. A testable one has no such reason.
    pub vagueness: Option<VagueReason>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Under a label such as "Acceptance criteria", or in a checklist of conditions.
    Stated,
    /// A command, a test or a reference to a requirement, which stands in for criteria.
    Implied,
}

/// The stated criteria. Only where none of them is testable do the implied ones count.
pub fn of(checkpoint: &Checkpoint, card: Option<&Card>) -> Vec<Criterion> {
    let mut criteria = listed(checkpoint.field(Field::Criteria), Origin::Stated, card);
    if criteria.is_empty() {
        criteria =
            listed(checkpoint.entries.iter().skip(1).filter(|entry| is_condition_box(entry)), Origin::Stated, card);
    }
    if criteria.iter().all(|criterion| criterion.vagueness.is_some()) {
        let is_silent = criteria.is_empty();
        criteria.extend(listed(checkpoint.field(Field::Verification), Origin::Implied, card));
        let cited = checkpoint.field(Field::Requirements).filter(|entry| entry.text.contains(char::is_numeric));
        criteria.extend(cited.map(|entry| Criterion::testable(entry.line, &entry.text)));
        if is_silent && criteria.iter().all(|criterion| criterion.vagueness.is_some()) {
            criteria.extend(checkpoint.entries.iter().flat_map(|entry| implied(entry, card)));
        }
    }
    criteria.sort_by_key(|criterion| criterion.line);
    criteria
}

impl Criterion {
    fn judged(line: u32, text: &str, origin: Origin, card: Option<&Card>) -> Self {
        Self { line, text: text.trim().to_owned(), origin, vagueness: testability::judge(text, card) }
    }

    fn testable(line: u32, text: &str) -> Self {
        Self { line, text: text.trim().to_owned(), origin: Origin::Implied, vagueness: None }
    }
}

fn is_condition_box(entry: &Block) -> bool {
    let is_task = Number::opening(&entry.text).or_else(|| Number::plain(&entry.text)).is_some();
    entry.ticked.is_some() && entry.field == Field::Other && !is_task && !Words::of(&entry.text).starts_with(WORK)
}

/// One criterion for each outermost entry. What is nested in an item is part of it.
fn listed<'a>(entries: impl Iterator<Item = &'a Block>, origin: Origin, card: Option<&Card>) -> Vec<Criterion> {
    let mut texts: Vec<(&Block, String)> = Vec::new();
    for entry in entries {
        let text = if entry.shape == Shape::Code { command_of(entry) } else { entry.value().to_owned() };
        let is_part_of = |head: &Block| {
            head.label.is_none() && head.shape == Shape::Item && head.holds(entry)
                || entry.shape == Shape::Code && head.text.ends_with(':')
        };
        match texts.last_mut() {
            Some((head, whole)) if is_part_of(head) => whole.extend(["; ", &text]),
            _ if entry.label.is_some() && origin == Origin::Stated && !text.contains('`') => {
                texts.extend(text.split(';').map(|part| (entry, part.to_owned())))
            }
            _ => texts.push((entry, text)),
        }
    }
    let said = texts.iter().filter(|(_, text)| !text.ends_with(':') && !is_blank(text));
    said.map(|(entry, text)| Criterion::judged(entry.line, text, origin, card)).collect()
}

fn is_blank(text: &str) -> bool {
    Words::of_all(text).is("|none|n a|tbd|todo")
}

fn command_of(code: &Block) -> String {
    let mut lines = code.text.lines().map(str::trim);
    format!("`{}`", lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default().replace('`', "'"))
}

/// The sentences and commands, under no label for them, that say how the work is checked.
fn implied(entry: &Block, card: Option<&Card>) -> Vec<Criterion> {
    if entry.shape == Shape::Code {
        let runs_tests =
            entry.text.lines().take(3).any(|line| Words::of(line).has("test|pytest|rspec|vitest|jest|curl"));
        return runs_tests.then(|| Criterion::testable(entry.line, &command_of(entry))).into_iter().collect();
    }
    if !matches!(entry.field, Field::Other | Field::Goal | Field::Work) || entry.is_heading() {
        return Vec::new();
    }
    let checking = sentences(&entry.text).into_iter().filter(|(_, sentence)| {
        let untagged = Number::opening(sentence).map_or(*sentence, |(_, title)| title);
        let words = Words::of(untagged.rsplit("] ").next().unwrap_or(untagged));
        words.starts_with(CHECKING) || words.has(TESTS)
    });
    checking
        .map(|(offset, sentence)| Criterion::judged(entry.line_at(offset), sentence, Origin::Implied, card))
        .collect()
}
