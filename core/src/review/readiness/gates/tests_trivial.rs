//! TESTS_TRIVIAL: the tests check next to nothing.

use super::{Gate, Outcome};
use crate::review::readiness::context::Context;
use crate::review::readiness::{Item, Observation};
use crate::review::{Check, Severity};
use crate::wording::count;

const MOST_TRIVIAL_PERCENT: usize = 80;

pub static GATE: Gate = Gate {
    check: Check {
        id: "TESTS_TRIVIAL",
        title: "There is under one assertion for each test file, or over 80% of the test bodies are trivial.",
        why: "A suite that cannot fail gives trust that nothing has earned.",
        severity: Severity::Warning,
    },
    how: "A body is trivial if it has no assertion, or asserts only on constants. Assertions are each framework's \
        forms, expected exceptions, checks on mocks, and calls of helpers that assert.",
    fix: "Assert on what the code returns or changes.",
    caps: (Item::Testing, 2),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let tests = &context.evidence.tests;
    if tests.files.is_empty() {
        return Outcome::NotEvaluated("There are no tests to judge.".to_owned());
    }
    let (cases, mut trivial) = (tests.written_cases().count(), context.trivial_tests());
    let reason = format!(
        "It has {} in {}, and {} of {} cannot fail.",
        count(tests.assertions, "assertion"),
        count(tests.files.len(), "test file"),
        trivial.len(),
        count(cases, "case")
    );
    if tests.assertions >= tests.files.len() && trivial.len() * 100 <= cases * MOST_TRIVIAL_PERCENT {
        return Outcome::Clear(reason);
    }
    if trivial.is_empty() {
        trivial.push(Observation::anywhere(&reason));
    }
    Outcome::Fired(reason, trivial)
}
