//! ACC-06: authors who can mostly be found.

use super::placeholder_authors::placeholders;
use crate::evidence::{Evidence, authors};
use crate::rubric::history::with_commits;
use crate::rubric::{Criterion, Outcome, Tell, Term};

const ONE_COMMIT_IN: u64 = 20;

pub static CRITERION: Criterion = Criterion {
    id: "ACC-06",
    tell: Tell::Echoed,
    title: "Under 1 commit in 20 has a placeholder author.",
    why: "A slip or two in a long history is ordinary. Many commits by a default identity are work that nobody \
        can be asked about.",
    how: "An author is a placeholder where the name is a default or a sample, or the address is a sample or was \
        made up by an unconfigured machine. Names and addresses never enter a report. N/A without a complete \
        history.",
    example: "Ten commits of forty by `root <root@localhost>`.",
    fix: "Set user.name and user.email in git. `git shortlog -se` shows the identities in use.",
    terms: &[Term::Number("one commit in", ONE_COMMIT_IN), Term::Group(authors::PLACEHOLDER_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    with_commits(evidence, |commits| {
        let (faults, evidence) = placeholders(commits);
        Outcome::under_one_in(ONE_COMMIT_IN, commits.len(), faults, evidence)
    })
}
