//! UNTESTED: there are no tests.

use super::{Gate, Outcome, UNREAD};
use crate::review::readiness::Item;
use crate::review::readiness::context::Context;
use crate::review::{Check, Severity};
use crate::wording::count;

pub static GATE: Gate = Gate {
    check: Check {
        id: "UNTESTED",
        title: "There are no test files.",
        why: "Without a test, the first to learn of a fault is a user.",
        severity: Severity::Warning,
    },
    how: "A test file holds a test case, or is named as a test and asserts. Tests inside a source file count.",
    fix: "Write tests that run the project's main behaviour and assert on the result.",
    caps: (Item::Testing, 1),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let tests = &context.evidence.tests;
    if !tests.files.is_empty() {
        Outcome::Clear(format!("It has {}.", count(tests.files.len(), "test file")))
    } else if context.is_mostly_unread() {
        Outcome::NotEvaluated(UNREAD.to_owned())
    } else if context.has_unread_tests() {
        Outcome::NotEvaluated("The only files that may be tests are in a language that is not read.".to_owned())
    } else {
        Outcome::absence("No file holds a test.")
    }
}
