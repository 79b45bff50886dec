//! What the criteria on commits share.

use super::Outcome;
use crate::collections::Map;
use crate::evidence::Evidence;
use crate::{Commit, History};

/// Judges the commits, or says why there are none to judge.
pub fn with_commits(evidence: &Evidence, judge: impl FnOnce(&[Commit]) -> Outcome) -> Outcome {
    match &evidence.history {
        History::Complete(commits) if !commits.is_empty() => judge(commits),
        History::Unavailable => Outcome::not_applicable("The history is unavailable."),
        _ => Outcome::not_applicable("There is no history."),
    }
}

/// How many commits are of each kind.
pub fn tally(commits: &[Commit], kind_of: fn(&Commit) -> Option<&'static str>) -> Map<&'static str, usize> {
    let mut counts = Map::default();
    commits.iter().filter_map(kind_of).for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts
}
