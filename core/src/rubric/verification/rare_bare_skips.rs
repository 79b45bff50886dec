//! VER-11: few tests are skipped without a reason.

use super::explained_skips::bare_skip;
use crate::evidence::{Evidence, lineage, tests};
use crate::language::{Name, Skip};
use crate::rubric::{Criterion, Outcome, Tell, Term};
use crate::wording::count;

const CASES_PER_BARE_SKIP: u64 = 50;

pub static CRITERION: Criterion = Criterion {
    id: "VER-11",
    tell: Tell::Passed,
    title: "Under 1 test case in 50 is skipped without a reason.",
    why: "One forgotten skip in a large suite is a blemish. Many of them mean that failing tests get switched \
        off instead of fixed.",
    how: "Skips and their reasons are read as for VER-02. A skipped group counts for every case in it, and a \
        case counts once however many skips cover it. Outside any case, a test file's call of a helper that asserts \
        counts as one, or as one for each row of the table that it is handed. A case counts again for each further \
        test class that inherits it, unless its file has a skip without a reason.",
    example: "A suite of forty cases in which a whole group is skipped without a word.",
    fix: "Turn the test on, delete it, or say beside the skip what keeps it off.",
    terms: &[
        Term::Number("test cases for each one skipped without a reason", CASES_PER_BARE_SKIP),
        Term::Group(tests::SKIP_TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    if evidence.tests.cases.is_empty() {
        return Outcome::not_applicable("There are no test cases.");
    }
    let inherited = lineage::inherited_cases(&evidence.files);
    let cases = evidence.tests.cases.len() + evidence.tests.made_cases + inherited.repeats;
    let weight = |skip: &Skip| skip.cases as usize + inherited.by_class.get(&Name::of(&skip.name)).unwrap_or(&0);
    let bare = tests::skips(evidence).filter(|(_, skip)| !skip.has_reason);
    let faults: Vec<_> = bare.map(|(file, skip)| bare_skip(file, skip).weighing(weight(skip))).collect();
    let skipped = faults.iter().map(|fault| fault.weight).sum::<usize>().min(cases);
    let summary = format!("{skipped} of {} skipped without a reason", count(cases, "case"));
    Outcome::under_one_in(CASES_PER_BARE_SKIP, cases, faults, summary)
}
