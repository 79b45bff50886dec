//! EVO-01: pairs of lines written over and over.

use super::repetition;
use crate::evidence::Evidence;
use crate::evidence::duplicates::{self, Search};
use crate::rubric::{Criterion, Outcome, Tell, Term};
use crate::wording::count;

const MOST_COPIES: usize = 2;
const SHORT_LINE_CHARACTERS: u16 = 12;
const PAIRS: Search = Search {
    length: 2,
    least_copies: MOST_COPIES + 1,
    is_telling: |pair| pair.iter().all(|line| line.width > SHORT_LINE_CHARACTERS),
};

pub static CRITERION: Criterion = Criterion {
    id: "EVO-01",
    tell: Tell::Repeat,
    title: "No two-line block stands more than twice.",
    why: "The same two steps written a third time are a function that nobody named, and each copy must be changed \
        by hand.",
    how: "Source lines are compared with their spacing evened, after blank lines, comments and imports are dropped. \
        Both lines must be longer than a short line. Translations, migrations, tables of data and their filling \
        rows are left out. N/A for very little source.",
    example: "The same fetch and the same permission check at the top of three functions.",
    fix: "Give the repeated lines a name, and call it from each place.",
    terms: &[
        Term::Group(repetition::SOURCE_TERMS),
        Term::Number("most copies", MOST_COPIES as u64),
        Term::Number("most characters of a short line", SHORT_LINE_CHARACTERS as u64),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    repetition::with_source(
        evidence,
        |_| true,
        |texts| {
            let faults: Vec<_> = duplicates::blocks(texts, &PAIRS).iter().map(repetition::fault).collect();
            let evidence = format!("{} with a repeated pair of lines", count(faults.len(), "place"));
            Outcome::unless(faults, evidence)
        },
    )
}
