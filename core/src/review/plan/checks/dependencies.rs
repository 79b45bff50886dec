//! Which checkpoint depends on which, and whether they can be done in the plan's order.

use super::{Raised, raise};
use crate::collections::{Map, Set};
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::reading::words::{Phrases, Words};
use crate::review::plan::reading::{Field, Number, references};
use crate::review::{Check, Severity};
use crate::wording::quote;

/// What follows one of these is no dependency.
const TURNS: &[&str] =
    &["none", "nothing", "n/a", "parallel", "block", "independent", "before", "not ", "no ", "enables", "needed by"];
const ELSEWHERE: Phrases = "plan|spec|md|issue|ticket|rfc|adr|roadmap";
const ALL_EARLIER: Phrases = "all|previous|prior|preceding|above|earlier|through";

pub const UNKNOWN: Check = Check {
    id: "unknown-dependency",
    title: "A dependency is unknown",
    why: "A checkpoint that waits for one that does not exist can never start.",
    severity: Severity::Critical,
};
pub const LATER: Check = Check {
    id: "later-dependency",
    title: "A dependency comes later",
    why: "Checkpoints are done in order, so a later one is not there when it is needed.",
    severity: Severity::Critical,
};
pub const CYCLE: Check = Check {
    id: "dependency-cycle",
    title: "Dependencies form a cycle",
    why: "No checkpoint of a cycle can be done first.",
    severity: Severity::Critical,
};

pub struct Graph {
    /// By checkpoint, all that it depends on, directly or not.
    reached: Vec<Set<usize>>,
    /// By checkpoint, whether it lists its dependencies one by one.
    is_explicit: Vec<bool>,
}

/// A stated dependency, from one checkpoint to another, with its line.
type Edges = Map<(usize, usize), u32>;

impl Graph {
    pub fn read(context: &Context<'_>) -> (Self, Vec<Raised>) {
        let index = Index::new(context);
        let (mut edges, mut raised) = (Edges::default(), Vec::new());
        let mut is_explicit = vec![None; context.plan.checkpoints.len()];
        for statement in context.commitments() {
            let Some((from, listed)) = index.dependent(statement).filter(|_| statement.block.says_something()) else {
                continue;
            };
            let targets = index.targets(&listed, from);
            if statement.block.field == Field::DependsOn {
                let is_understood = !targets.is_empty() || !listed.contains(char::is_alphanumeric);
                *is_explicit[from].get_or_insert(true) &= is_understood && !is_range(&listed);
            }
            for target in targets {
                match target {
                    Ok(to) => drop(edges.entry((from, to)).or_insert(statement.line())),
                    Err(number) => raised.push(unknown(context, from, &number, statement.line())),
                }
            }
        }
        let is_explicit: Vec<bool> = is_explicit.into_iter().map(Option::unwrap_or_default).collect();
        let graph = Self { reached: closure(&edges, is_explicit.len()), is_explicit };
        let forward = edges.iter().filter(|((from, to), _)| to >= from);
        raised.extend(forward.map(|(&(from, to), &line)| graph.out_of_order(context, from, to, line)));
        (graph, raised)
    }

    pub fn depends(&self, checkpoint: usize, on: usize) -> bool {
        self.reached[checkpoint].contains(&on)
    }

    /// Where a checkpoint lists no dependencies, the plan's order stands for them.
    pub fn may_rely(&self, checkpoint: usize, on: usize) -> bool {
        let follows = |later: &usize| on < *later && !self.is_explicit[*later];
        self.depends(checkpoint, on) || follows(&checkpoint) || self.reached[checkpoint].iter().any(follows)
    }

    fn out_of_order(&self, context: &Context<'_>, from: usize, to: usize, line: u32) -> Raised {
        let (dependent, needed) = (context.name_of(from), context.name_of(to));
        if from == to {
            raise(&CYCLE, line, format!("{dependent} depends on itself, which is a cycle."), "Remove that dependency.")
        } else if self.depends(to, from) {
            let message = format!("{dependent} depends on the later {needed}, which depends on it in turn: a cycle.");
            raise(&CYCLE, line, message, "Move what they share into an earlier checkpoint, or merge them.")
        } else {
            let message = format!("{dependent} depends on {needed}, which comes later.");
            raise(&LATER, line, message, format!("Put {needed} first, or remove the dependency."))
        }
    }
}

fn unknown(context: &Context<'_>, from: usize, number: &Number, line: u32) -> Raised {
    let named = quote(&format!("{} {}", number.unit, number.id));
    let message =
        format!("{} depends on {named}, which is unknown: the plan has no such checkpoint.", context.name_of(from));
    raise(&UNKNOWN, line, message, "Name a checkpoint that exists, or add the missing one.")
}

fn closure(edges: &Edges, count: usize) -> Vec<Set<usize>> {
    let mut direct = vec![Set::default(); count];
    for &(from, to) in edges.keys() {
        direct[from].insert(to);
    }
    let reach = |first: &Set<usize>| {
        let (mut reached, mut next) = (first.clone(), 0);
        while let Some(&checkpoint) = reached.get_index(next) {
            reached.extend(&direct[checkpoint]);
            next += 1;
        }
        reached
    };
    direct.iter().map(reach).collect()
}

/// "CP01 to CP03" and "all earlier ones" cover more than they name.
fn is_range(listed: &str) -> bool {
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
struct Index {
    by_number: Map<String, Vec<(usize, &'static str)>>,
    by_title: Map<String, usize>,
    units: Set<&'static str>,
    /// Every number that opens a block, be it a checkpoint, a part of one or a group of them.
    opened: Set<(&'static str, String)>,
}

impl Index {
    fn new(context: &Context<'_>) -> Self {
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
    fn dependent(&self, statement: &Statement<'_>) -> Option<(usize, String)> {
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
    fn targets(&self, listed: &str, from: usize) -> Vec<Result<usize, Number>> {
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
