//! Task files that are programs, whose tasks are not followed.

use super::checks;
use super::words::{Arguments, CHORE_WORDS, has_part, program_name};
use crate::path;
use crate::rubric::Term;

const TASK_FILES: &[(&str, &[&str])] = &[
    ("gulp", &["gulpfile."]),
    ("grunt", &["Gruntfile.", "gruntfile."]),
    ("jake", &["Jakefile"]),
    ("hereby", &["Herebyfile."]),
    ("nps", &["package-scripts."]),
    ("mage", &["magefile."]),
    ("earthly", &["Earthfile"]),
    ("doit", &["dodo.py"]),
    ("ant", &["build.xml"]),
];
const SIGNS_OF_TESTS: &[&str] =
    &["karma", "nodeunit", "junit", "testng", "\"test\"", "'test'", "go test", "cargo test"];
const OTHER_TASKS: &[&str] = &["deploy", "release", "docs", "dist", "package", "jar", "eslint"];

pub const TERMS: &[Term] = &[
    Term::Table("programs whose tasks are not followed, with the openings of their files' names", TASK_FILES),
    Term::List("what mentions a test runner in such a file, besides its name", SIGNS_OF_TESTS),
    Term::List("names of such tasks that run no tests, besides those of the work around tests", OTHER_TASKS),
];

pub fn is_task_file(path: &str) -> bool {
    let name = path::name(path);
    TASK_FILES.iter().flat_map(|(_, openings)| *openings).any(|opening| name.starts_with(opening))
}

pub fn is_read_by(program: &str, path: &str) -> bool {
    openings_of(program).iter().any(|opening| path::name(path).starts_with(opening))
}

fn openings_of(program: &str) -> &'static [&'static str] {
    TASK_FILES.iter().find(|(known, _)| *known == program).map_or(&[], |(_, openings)| openings)
}

/// It calls such a program for its default task, or for one that is not named for other work.
pub fn may_ask_for_tests(words: &[String]) -> bool {
    let tasks = Arguments::of(words, &["-f", "-file", "-buildfile", "--gulpfile", "--gruntfile"]).operands;
    let is_other_work = |task: &&str| has_part(task, CHORE_WORDS) || has_part(task, OTHER_TASKS);
    !openings_of(program_name(&words[0])).is_empty() && (tasks.is_empty() || !tasks.iter().all(is_other_work))
}

pub fn mentions_test_runner(text: &str) -> bool {
    SIGNS_OF_TESTS.iter().any(|sign| text.contains(sign))
        || text.split(|letter: char| !letter.is_ascii_alphanumeric()).any(checks::always_tests)
}
