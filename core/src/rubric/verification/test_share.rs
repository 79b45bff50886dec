//! VER-03: there are enough test files for the source.

use crate::document::kinds::{self, LOCALE_FOLDERS, SITE_FOLDERS};
use crate::evidence::{Evidence, File, likely_tests, tests};
use crate::path;
use crate::rubric::{Criterion, Edition, Fault, Outcome, Tell, Term};
use crate::wording::count;

const SOURCE_FILES_PER_TEST_FILE: usize = 4;

pub static CRITERION: Criterion = Criterion {
    id: "VER-03",
    tell: Tell::Unopened,
    title: "There is a test file for every four source files.",
    why: "A few tests beside a lot of source leave most of it unchecked.",
    how: "Test files are those that VER-01 accepts, so helpers and empty files do not count. Beside those, so do \
        features that state an outcome, programs that the build registers as tests, data files that each hold a \
        case, and classes that inherit their cases. Source files are those that hold code. A source file with tests \
        inside counts as both. N/A where some tests are read, and those in a language that is not would make up the \
        number.",
    example: "Thirty source files and one test file.",
    fix: "Add tests for the source files that have none, starting with those that change most.",
    terms: &[
        Term::Number("most source files for each test file", SOURCE_FILES_PER_TEST_FILE as u64),
        Term::Group(likely_tests::TERMS),
        Term::Since(
            Edition::V1_1,
            &[
                Term::Rule(
                    "From v1.1, examples, benchmarks, docs, translations and the project's site are not counted as source.",
                ),
                Term::List("folders of translations, which are named for their languages", LOCALE_FOLDERS),
                Term::List("folders of a site that has its own manifest, beside the project's", SITE_FOLDERS),
            ],
        ),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let is_in_site = |file: &File| {
        let top = path::folders(&file.path).next().filter(|top| SITE_FOLDERS.contains(top));
        top.is_some_and(|top| evidence.packages.in_folder(top).next().is_some())
    };
    let has_product = evidence.packages.own().any(|package| !package.is_tooling)
        && evidence.files.source().any(|(file, _)| !file.is_aside && !is_in_site(file));
    let counts = |file: &File| {
        evidence.edition < Edition::V1_1
            || !(file.is_aside || kinds::is_translation(&file.path) || has_product && is_in_site(file))
    };
    let sources = evidence.files.source().filter(|(file, code)| code.lines_of_code > 0 && counts(file)).count();
    if sources == 0 {
        return Outcome::not_applicable("There are no source files.");
    }
    let (mut tests, needed) = (evidence.tests.files.len(), sources.div_ceil(SOURCE_FILES_PER_TEST_FILE));
    if (1..needed).contains(&tests) {
        tests += likely_tests::count(evidence);
    }
    let summary = format!("{} for {}", count(tests, "test file"), count(sources, "source file"));
    if tests >= needed {
        return Outcome::met(summary);
    }
    if tests > 0 && tests + tests::unread_suite(&evidence.files).count() >= needed {
        return Outcome::not_applicable("Many of the tests are in a language that this release does not read.");
    }
    let is_partly_read = tests::unread(&evidence.files).next().is_some();
    let subject = if is_partly_read { "What this release can read" } else { "The project" };
    Outcome::not_met(Fault::anywhere(format!("{subject} has {summary}, and needs {needed}.")), summary)
}
