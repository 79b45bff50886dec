//! An exact count of commits that the plan's own way of working would exceed.

use super::{Raised, raise};
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::reading::{Checkpoint, Kind};
use crate::review::words::{Phrases, Words, is_among, number};
use crate::review::{Check, Severity};
use crate::wording::count;

pub const TOO_FEW: Check = Check {
    id: "commit-count",
    title: "An exact commit count is too low",
    why: "Each checkpoint takes a commit, and a test-first one takes another for its failing test.",
    severity: Severity::Warning,
};

const TEST_FIRST: Phrases = "tdd|test first|tests first|test driven|failing test*|red green";
const INEXACT: Phrases = "at least|minimum|or more|more than|fewer than|at most|up to|about|around|roughly|approx*|between|\
    per|each|every|last|previous|recent|behind|ahead|squash*";
const EXACT: Phrases = "exactly|precisely|total|land*|ship*|deliver*|will|must|commit count";
const WHOLE_PLAN: Phrases = "total|overall|branch|task|plan|history|git log|pr|pull request";

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let checkpoints = &context.plan.checkpoints;
    let test_first: Vec<bool> = checkpoints.iter().map(is_test_first).collect();
    let concern = |statement: &Statement<'_>| {
        let stated = exact_count(statement)?;
        let own = statement.checkpoint.filter(|_| !Words::of_all(statement.text).has(WHOLE_PLAN));
        let counted = own.map_or(&test_first[..], |own| &test_first[own..=own]);
        let extra = counted.iter().filter(|is_test_first| **is_test_first).count();
        let needed = counted.len() + extra;
        let message = format!(
            "The plan asks for exactly {}, but {}, {extra} of them test-first, take {needed}.",
            count(stated, "commit"),
            count(counted.len(), "checkpoint")
        );
        (stated < needed).then(|| {
            raise(&TOO_FEW, statement.line_of("commit"), message, format!("Ask for at least {needed} commits."))
        })
    };
    context.commitments().filter_map(concern).collect()
}

fn is_test_first(checkpoint: &Checkpoint) -> bool {
    checkpoint.kind != Some(Kind::Frontend)
        || checkpoint.entries.iter().any(|entry| Words::of(&entry.text).affirms(TEST_FIRST))
}

fn exact_count(statement: &Statement<'_>) -> Option<usize> {
    let (before, from_commit) = statement.words.split("commit|commits")?;
    let is_exact = statement.words.has(EXACT) || statement.is_success_criterion();
    // "Exactly 3 commits, one per checkpoint" is still exact.
    let is_loose = before.has(INEXACT)
        || from_commit.iter().take(4).any(|word| is_among(word, "per|each|more|minimum|least"))
            && !from_commit.has("one per|one for");
    if !is_exact || is_loose || statement.text.contains(['+', '≥', '>', '~']) {
        return None;
    }
    let amount = |word| if word == "single" { Some(1) } else { number(word) };
    let following = || {
        from_commit
            .iter()
            .take(6)
            .find_map(amount)
            .filter(|_| from_commit.starts_with("commit count") && !from_commit.has(INEXACT))
    };
    before.iter().rev().take(2).find_map(amount).or_else(following)
}
