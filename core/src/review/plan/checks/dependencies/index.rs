//! Reads which checkpoints a sentence says that another depends on.

use crate::collections::{Map, Set};
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::reading::{Field, Number, references};
use crate::review::words::{Phrases, Words};

/// What follows one of these is no dependency.
const TURNS: &[&str] =
    &["none", "nothing", "n/a", "parallel", "block", "independent", "before", "not ", "no ", "enables", "needed by"];
const ELSEWHERE: Phrases = "plan|spec|md|issue|ticket|rfc|adr|roadmap";
const ALL_EARLIER: Phrases = "all|previous|prior|preceding|above|earlier|through";

/// "CP01 to CP03" and "all earlier ones" cover more than they name.
pub fn is_range(listed: &str) -> bool {
    let spans = |(index, _)| listed[..index].trim_end().ends_with(|last: char| last.is_ascii_digit());
    Words::of(listed).has(ALL_EARLIER)
        || listed.match_indices(['-', '–']).chain(listed.match_indices(" to ")).any(spans)
}

/// "Phase 2 of the accounts plan" and "`001-accounts` Phase 2" are another plan's.
fn is_elsewhere(listed: &str) -> bool {
    let named = listed.trim_start_matches([':', ' ']).strip_prefix('`').and_then(|rest| rest.split_once('`'));
    let opens_with_name = named.is_some_and(|(name, rest)| references(name).is_empty() && rest.starts_with(' '));
    opens_with_name || Words::of_all(listed).has(ELSEWHERE) && Words::of(listed).has("of|from|in")
}

/// Finds checkpoints by number or title.
pub struct Index {
    by_number: Map<String, Vec<(usize, &'static str)>>,
    by_title: Map<String, usize>,
    units: Set<&'static str>,
    /// Every number that opens a block, be it a checkpoint, a part of one or a group of them.
    opened: Set<(&'static str, String)>,
}

impl Index {
    pub fn new(context: &Context<'_>) -> Self {
        let (mut by_number, mut by_title, mut units) = <(Map<_, Vec<_>>, Map<_, _>, Set<_>)>::default();
        for (index, checkpoint) in context.plan.checkpoints.iter().enumerate() {
            by_title.insert(Words::of_all(&checkpoint.title).as_str().to_owned(), index);
            if let Some(number) = &checkpoint.number {
                by_number.entry(number.key()).or_default().push((index, number.unit));
                units.insert(number.unit);
            }
        }
        let blocks = context.plan.blocks.iter().filter(|block| block.field != Field::DependsOn);
        let opened = blocks.filter_map(|block| Number::opening(&block.text).or_else(|| Number::plain(&block.text)));
        let opened = opened.flat_map(|(number, _)| [(number.unit, number.key()), ("", number.key())]).collect();
        Self { by_number, by_title, units, opened }
    }

    /// The checkpoint whose dependencies a sentence lists, and the list.
    pub fn dependent(&self, statement: &Statement<'_>) -> Option<(usize, String)> {
        let lowered = statement.text.to_ascii_lowercase();
        let verb = ["depends on", "blocked by"].iter().find_map(|verb| Some((lowered.find(verb)?, verb.len())));
        let (subject, listed) = match verb {
            Some((start, length)) => (&statement.text[..start], &statement.text[start + length..]),
            None if statement.block.field != Field::DependsOn => return None,
            None if statement.block.label.is_some() => {
                ("", statement.text.split_once(':').map_or(statement.text, |(_, rest)| rest))
            }
            None => ("", statement.text),
        };
        let is_own =
            statement.block.field == Field::DependsOn || subject.ends_with('(') || Words::of(subject).is("|this|it");
        let from = match &references(subject)[..] {
            _ if Words::of(subject).has("not|no|never|nothing|which|that") => return None,
            [number] if !number.unit.is_empty() && (statement.checkpoint.is_none() || !is_own) => {
                self.find(number, 0).filter(|_| subject.len() < 40)?
            }
            _ => statement.checkpoint.filter(|_| is_own)?,
        };
        let lowered = listed.to_ascii_lowercase();
        let end = TURNS.iter().filter_map(|turn| lowered.find(turn)).min().unwrap_or(listed.len());
        Some((from, listed[..end].to_owned()))
    }

    /// Each checkpoint in a list, or the number that names none.
    pub fn targets(&self, listed: &str, from: usize) -> Vec<Result<usize, Number>> {
        // A remark in brackets may name anything, unless the number itself is in it.
        let unremarked: String = listed.split(['(', ')']).step_by(2).collect();
        let numbers =
            Some(references(&unremarked)).filter(|numbers| !numbers.is_empty()).unwrap_or_else(|| references(listed));
        if numbers.is_empty() {
            let titles = listed.split(',').map(Words::of_all).filter(|title| !title.as_str().is_empty());
            return titles.filter_map(|title| self.by_title.get(title.as_str()).copied().map(Ok)).collect();
        }
        if is_elsewhere(&unremarked) || listed.contains('#') && !self.units.contains("") {
            return Vec::new();
        }
        let target = |number: Number| match self.find(&number, from) {
            Some(found) => Some(Ok(found)),
            None => self.is_missing(&number).then_some(Err(number)),
        };
        numbers.into_iter().filter_map(target).collect()
    }

    /// Where numbering starts afresh in each part of a plan, the nearest one is meant.
    fn find(&self, number: &Number, from: usize) -> Option<usize> {
        let is_other_level = !self.units.contains(number.unit) && self.opened.contains(&(number.unit, number.key()));
        let fits = |unit: &str| {
            unit == number.unit
                || number.unit.is_empty()
                || !is_other_level && unit.is_empty() && number.unit != "pr"
                || number.unit == "checkpoint"
        };
        let candidates =
            self.by_number.get(&number.key())?.iter().filter(|(_, unit)| fits(unit)).map(|(index, _)| *index);
        candidates.min_by_key(|index| (*index >= from, index.abs_diff(from)))
    }

    fn is_missing(&self, number: &Number) -> bool {
        let is_of_this_plan = matches!(number.unit, "" | "checkpoint")
            || self.units.contains(number.unit)
            || self.units.contains("") && matches!(number.unit, "task" | "step");
        is_of_this_plan && !self.units.is_empty() && !self.opened.contains(&(number.unit, number.key()))
    }
}
