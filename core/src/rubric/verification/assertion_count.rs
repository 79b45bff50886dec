//! VER-07: the suite asserts at least once per case.

use crate::evidence::Evidence;
use crate::evidence::test_helpers;
use crate::evidence::tests::TestCase;
use crate::language;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "VER-07",
    tell: Tell::Passed,
    title: "The suite has at least as many assertions as test cases.",
    why: "A test that asserts nothing passes whatever the code does, and still counts as a green test.",
    how: "Assertions are each framework's own forms, expected exceptions, checks on mocks, and calls of the \
        project's test helpers that assert. A case that only demands success, by unwrapping a result or \
        throwing under a condition, counts for one. So does a case whose check may be out of sight: it calls \
        something that the project does not define, and that is named as a check or is handed the test's context. A \
        table of cases is one case. A case that asserts nothing is left out where it is skipped, or stands among \
        examples or benchmarks, while any other runs. The findings are the cases with no assertion.",
    example: "Three tests that each call a function and ignore what it returns.",
    fix: "Assert on what the code returns or changes, or delete the test.",
    terms: &[Term::Group(language::ASSERTION_TERMS), Term::Group(test_helpers::HELPER_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let cases = evidence.tests.written_cases();
    let (total, assertions) = (cases.clone().count(), evidence.tests.assertions);
    if total == 0 {
        return Outcome::not_applicable("There are no test cases.");
    }
    let faults: Vec<_> = cases.filter(|case| case.assertions == 0).map(|case| weak_case(evidence, case)).collect();
    // The suite is met again once as many findings are gone as it lacks assertions.
    let allowance = faults.len().saturating_sub(total.saturating_sub(assertions));
    Outcome::allowing(allowance, faults, format!("{} for {}", count(assertions, "assertion"), count(total, "case")))
}

pub fn weak_case(evidence: &Evidence, case: &TestCase) -> Fault {
    let subject = if case.name.is_empty() { "This test".to_owned() } else { format!("The test {}", quote(&case.name)) };
    let weakness = if case.assertions == 0 {
        "has no assertion"
    } else {
        "asserts only on constants, on a value against itself, or where it catches the failure"
    };
    Fault::at(&evidence.files[case.file].path, case.line, format!("{subject} {weakness}."))
}
