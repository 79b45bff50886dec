//! VER-05: the tests are about this project.

use crate::evidence::Evidence;
use crate::evidence::exercise::{self, Exercise};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::count;

pub static CRITERION: Criterion = Criterion {
    id: "VER-05",
    tell: Tell::Unopened,
    title: "The tests use the project's own code.",
    why: "Tests that touch only themselves stay green whatever happens to the product.",
    how: "Some test, or a helper that it imports, must have an import that resolves to the project's source or its build: by \
          path, package name, alias or workspace member. Sharing a package or a module with source counts, and so does \
          running the project's own program, or calling a server where CI starts that program or its container. N/A \
          without tests.",
    example: "Each test defines its own copy of the function that it checks.",
    fix: "Import the code under test from the project's source, or run the project's program.",
    terms: &[Term::Group(exercise::TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let tests = &evidence.tests.files;
    if tests.is_empty() {
        return Outcome::not_applicable("There are no tests.");
    }
    let suite = count(tests.len(), "test file");
    if Exercise::new(evidence).by_any(tests) {
        return Outcome::met(format!("own code is used among {suite}"));
    }
    let is_mostly_unread = crate::evidence::tests::unread(&evidence.files).count() > tests.len();
    if is_mostly_unread || tests.iter().any(|&test| evidence.imports.of(test).is_none()) {
        return Outcome::not_applicable("The tests are in a language whose imports are not followed.");
    }
    let fault =
        |&test: &usize| Fault::in_file(&evidence.files[test].path, "This test file uses none of the project's source.");
    Outcome::unless(tests.iter().map(fault).collect(), format!("no own code is used in {suite}"))
}
