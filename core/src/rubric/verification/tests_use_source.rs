//! VER-05: the tests are about this project.

use crate::evidence::detached::{self, Detachment};
use crate::evidence::exercise::{self, Exercise};
use crate::evidence::{Evidence, scripts};
use crate::rubric::{Criterion, Edition, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const TEST_FILES_PER_ATTACHED_ONE: usize = 4;

pub static CRITERION: Criterion = Criterion {
    id: "VER-05",
    tell: Tell::Unopened,
    title: "The tests use the project's own code.",
    why: "Tests that touch only themselves stay green whatever happens to the product.",
    how: "Some test, or a helper that it imports, must have an import that resolves to the project's source or its \
        build: by path, package name, alias or workspace member. Sharing a package or a module with source counts, \
        and so does running the project's own program, or calling a server where CI starts that program or its \
        container. N/A without tests, or where they start programs and most of the project is in a language that is \
        not read.",
    example: "Each test defines its own copy of the function that it checks.",
    fix: "Import the code under test from the project's source, or run the project's program.",
    terms: &[
        Term::Group(exercise::TERMS),
        Term::Since(
            Edition::V1_1,
            &[
                Term::Rule(
                    "From v1.1, a few such tests do not excuse the rest, where those import no file of the project, and \
                     either define what its source defines or import a module of it that is not there.",
                ),
                Term::Number("most test files for each one that does neither", TEST_FILES_PER_ATTACHED_ONE as u64),
                Term::Group(detached::TERMS),
            ],
        ),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let tests = &evidence.tests.files;
    if tests.is_empty() {
        return Outcome::not_applicable("There are no tests.");
    }
    let suite = count(tests.len(), "test file");
    if Exercise::new(evidence).by_any(tests) {
        let detached = if evidence.edition < Edition::V1_1 { Vec::new() } else { detached::tests(evidence) };
        if (tests.len() - detached.len()) * TEST_FILES_PER_ATTACHED_ONE < tests.len() {
            let summary = format!("copied or missing code is tested in {} of {suite}", detached.len());
            return Outcome::unless(detached.iter().map(|test| detached_test(evidence, test)).collect(), summary);
        }
        return Outcome::met(format!("own code is used among {suite}"));
    }
    let is_mostly_unread = crate::evidence::tests::unread(&evidence.files).count() > tests.len();
    if is_mostly_unread || tests.iter().any(|&test| evidence.imports.of(test).is_none()) {
        return Outcome::not_applicable("The tests are in a language whose imports are not followed.");
    }
    if evidence.files.code().any(|(_, code)| code.runs_programs) && scripts::is_mostly_unread(&evidence.files) {
        return Outcome::not_applicable("Most of the project is in a language that this release does not read.");
    }
    let fault =
        |&test: &usize| Fault::in_file(&evidence.files[test].path, "This test file uses none of the project's source.");
    Outcome::unless(tests.iter().map(fault).collect(), format!("no own code is used in {suite}"))
}

fn detached_test(evidence: &Evidence, (test, detachment): &(usize, Detachment<'_>)) -> Fault {
    let message = match detachment {
        Detachment::Copies(name) => format!("This test file defines its own {}, and imports no source.", quote(name)),
        Detachment::Misses(module) => format!("This test file imports {}, which is not there.", quote(module)),
    };
    Fault::in_file(&evidence.files[*test].path, message)
}
