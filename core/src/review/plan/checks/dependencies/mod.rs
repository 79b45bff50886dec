//! Which checkpoint depends on which, and whether they can be done in the plan's order.

mod index;

use self::index::{Index, is_range};
use super::{Raised, raise};
use crate::collections::{Map, Set};
use crate::review::plan::context::Context;
use crate::review::plan::reading::{Field, Number};
use crate::review::{Check, Severity};
use crate::wording::quote;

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
