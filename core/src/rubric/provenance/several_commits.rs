//! PRV-03: more than one drop of code.

use crate::evidence::Evidence;
use crate::rubric::history::with_commits;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::count;

const MOST_FILES_OF_ONE_STEP: usize = 3;

pub static CRITERION: Criterion = Criterion {
    id: "PRV-03",
    tell: Tell::Echoed,
    title: "There is more than one commit.",
    why: "A whole project in one commit has no steps that a person could have reviewed.",
    how: "Every commit that the head reaches is counted. N/A for a very small repository, and without a complete \
        history.",
    example: "Eighty files, all added by one commit.",
    fix: "Commit further work in small steps, each with a message that says why.",
    terms: &[Term::Number("most files of a very small repository", MOST_FILES_OF_ONE_STEP as u64)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let files = evidence.files.len();
    with_commits(evidence, |commits| match commits.len() {
        _ if files <= MOST_FILES_OF_ONE_STEP => Outcome::not_applicable("There are three files or fewer."),
        1 => Outcome::not_met(Fault::anywhere(format!("All {files} files arrived in a single commit.")), "1 commit"),
        number => Outcome::met(count(number, "commit")),
    })
}
