//! VER-08: most test cases can fail.

use super::assertion_count::weak_case;
use crate::evidence::{Evidence, test_helpers};
use crate::language;
use crate::rubric::{Criterion, Outcome, Tell, Term};
use crate::wording::count;

const CASES_PER_HOLLOW_CASE: u64 = 3;

pub static CRITERION: Criterion = Criterion {
    id: "VER-08",
    tell: Tell::Passed,
    title: "Most test cases can fail.",
    why: "A few tests with many assertions can hide a suite in which the rest check nothing.",
    how: "Under a third of the cases have no assertion, or assert only on constants. Cases and assertions are \
        read as for VER-07. An assertion is on constants if it holds only literals and variables just set to \
        literals, or compares a name with itself. One that always fails marks a path that must not be taken, \
        and is real. One inside a `try` whose handler takes its failure, and only reports or skips, cannot fail.",
    example: "`expect(true).toBe(true)` as a test's only assertion.",
    fix: "Assert on what the code returns or changes, or delete the test.",
    terms: &[
        Term::Number("test cases for each one that cannot fail", CASES_PER_HOLLOW_CASE),
        Term::Group(language::ASSERTION_TERMS),
        Term::Group(test_helpers::HELPER_TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let cases = evidence.tests.written_cases();
    let total = cases.clone().count();
    if total == 0 {
        return Outcome::not_applicable("There are no test cases.");
    }
    let faults: Vec<_> = cases.filter(|case| !case.can_fail).map(|case| weak_case(evidence, case)).collect();
    let summary = format!("{} of {} without a real assertion", faults.len(), count(total, "case"));
    Outcome::under_one_in(CASES_PER_HOLLOW_CASE, total, faults, summary)
}
