//! EVO-03: blocks written twice.

use super::repetition;
use crate::evidence::Evidence;
use crate::evidence::duplicates;
use crate::rubric::{Criterion, Outcome, Tell, Term};
use crate::wording::count;

pub static CRITERION: Criterion = Criterion {
    id: "EVO-03",
    tell: Tell::Repeat,
    title: "No eight-line block of source stands twice.",
    why: "A copied block drifts: a fix lands in one copy and not in the other.",
    how: "Blank lines, comments and imports are dropped and spacing is evened. Overlapping windows are one block, \
        with a finding at the first line of each copy. Translations, migrations and files that are tables of data are \
        left out. N/A for very little source.",
    example: "One price calculation, pasted into both the cart and the invoice.",
    fix: "Move the block into one function or module, and use it from each place.",
    terms: &[Term::Group(repetition::BLOCK_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    repetition::with_source(
        evidence,
        |_| true,
        |texts| {
            let faults: Vec<_> = duplicates::blocks(texts, &repetition::BLOCKS).iter().map(repetition::fault).collect();
            let evidence = format!("{} of repeated blocks", count(faults.len(), "copy"));
            Outcome::unless(faults, evidence)
        },
    )
}
