//! What the criteria on commits share.

use super::Outcome;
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
