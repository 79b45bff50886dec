//! VER-01: there are tests.

use crate::evidence::{Evidence, tests};
use crate::language;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::count;

pub static CRITERION: Criterion = Criterion {
    id: "VER-01",
    tell: Tell::Unopened,
    title: "There are tests.",
    why: "Without a test, nobody can tell whether a change broke something until a user does.",
    how: "Some file holds a test case, or is named as a test and asserts. A file in a test folder that asserts as \
        soon as it runs counts too, and so do tests inside a source file, examples in docstrings where the project \
        runs them, and, failing all those, the asserting steps of a `.feature` file, or that file itself where a \
        dependency brings its steps. So does a program or script that the build runs as a test, unless it only \
        prints. A script that only sets tests up is none. A title without a body is no test, nor is code that is never \
        compiled.",
    example: "A `tests` folder whose only file says `# tests go here`.",
    fix: "Write a test that runs the project's main behaviour and asserts on the result.",
    terms: &[Term::Group(language::CASE_TERMS), Term::Group(tests::FILE_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let tests = &evidence.tests;
    if tests.files.is_empty() {
        let unread = tests::unread(&evidence.files).next();
        let fault = unread.map_or_else(
            || Fault::anywhere("No file holds a test case."),
            |file| {
                Fault::in_file(
                    &file.path,
                    "This may be a test, but this release cannot read it, and no file that it can read holds one.",
                )
                .fixed_by("Use a release that reads this language, if there is one.")
            },
        );
        return Outcome::not_met(fault, "no tests that can be read");
    }
    Outcome::met(format!("{} in {}", count(tests.cases.len(), "test case"), count(tests.files.len(), "file")))
}
