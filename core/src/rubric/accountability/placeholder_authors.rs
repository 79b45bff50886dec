//! ACC-05: authors who can be found.

use crate::Commit;
use crate::evidence::{Evidence, authors};
use crate::rubric::history::{tally, with_commits};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::count;

pub static CRITERION: Criterion = Criterion {
    id: "ACC-05",
    tell: Tell::Echoed,
    title: "No commit has a placeholder author.",
    why: "A commit by a default identity is one that nobody can be asked about.",
    how: "An author is a placeholder where the name is a default or a sample, or the address is a sample or was \
        made up by an unconfigured machine. Names and addresses never enter a report. N/A without a complete \
        history.",
    example: "A commit by `Your Name <you@example.com>`.",
    fix: "Set user.name and user.email in git. `git shortlog -se` shows the identities in use.",
    terms: &[Term::Group(authors::PLACEHOLDER_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    with_commits(evidence, |commits| {
        let (faults, evidence) = placeholders(commits);
        Outcome::unless(faults, evidence)
    })
}

/// One fault for each kind of placeholder, weighing its commits, and the evidence line.
pub(super) fn placeholders(commits: &[Commit]) -> (Vec<Fault>, String) {
    let by_kind = tally(commits, |commit| authors::placeholder_kind(&commit.author));
    let faults = by_kind.iter().map(|(kind, &number)| {
        Fault::anywhere(format!("The author of {} has {kind}.", count(number, "commit"))).weighing(number)
    });
    (
        faults.collect(),
        format!("{} of {} by a placeholder", by_kind.values().sum::<usize>(), count(commits.len(), "commit")),
    )
}
