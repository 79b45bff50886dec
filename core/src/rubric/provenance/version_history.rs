//! PRV-02: a history.

use crate::History;
use crate::evidence::Evidence;
use crate::rubric::history::with_commits;
use crate::rubric::{Criterion, Fault, Outcome, Tell};
use crate::wording::count;

pub static CRITERION: Criterion = Criterion {
    id: "PRV-02",
    tell: Tell::Inert,
    title: "The project has version history.",
    why: "Without history, no change can be reviewed, traced or undone.",
    how: "It is not met for a folder outside version control, or a repository with no commit. N/A where the \
        history is unavailable, as in an archive or a shallow clone.",
    example: "A folder that was never committed.",
    fix: "Run `git init`, and commit the work in steps.",
    terms: &[],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    if evidence.history == History::None {
        return Outcome::not_met(Fault::anywhere("The project has no commit."), "no version history");
    }
    with_commits(evidence, |commits| Outcome::met(count(commits.len(), "commit")))
}
