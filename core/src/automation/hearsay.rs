//! Names that speak of tests less plainly than `test` does. They count only where nothing better is known.

use super::checks;
use super::words::{CHORE_WORDS, TEST_WORDS, has_part, parts};
use crate::evidence::roles::names_test_program;
use crate::path;
use crate::rubric::Term;

const EVERYDAY_RUNNERS: &[&str] = &["tap", "tape", "lab", "robot", "trial", "nose"];
const OTHER_WORK: &[&str] =
    &["deploy", "release", "docs", "migrate", "notify", "comment", "typecheck", "types", "pypi"];
const JOINED_TESTS: &[&str] = &["and test", "& test", "and run test"];

pub const TERMS: &[Term] = &[
    Term::List("test runners whose names are everyday words", EVERYDAY_RUNNERS),
    Term::List("words that name other work than tests, besides the work around them", OTHER_WORK),
    Term::List("phrases by which a step's name adds tests to other work", JOINED_TESTS),
];

fn is_about_tests(part: &str) -> bool {
    let part = part.to_ascii_lowercase();
    TEST_WORDS.contains(&part.as_str())
        || names_test_program(&part)
        || checks::always_tests(&part) && !EVERYDAY_RUNNERS.contains(&part.as_str())
}

pub fn names_other_work(name: &str) -> bool {
    has_part(name, CHORE_WORDS) || has_part(name, OTHER_WORK)
}

/// `quicktest.py` and `shard:rspec`, but not `jest-setup`.
pub fn speaks_of_tests(name: &str) -> bool {
    let name = path::name(name);
    parts(name).any(is_about_tests) && !names_other_work(name)
}

/// "Run backend tests (Linux)" and "Build and test", but not "Test the connection" or "Check the API spec".
pub fn step_speaks_of_tests(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_noun = parts(&name).last() == Some("test")
        || parts(&name).any(|part| !matches!(part, "test" | "spec") && is_about_tests(part));
    is_noun && !names_other_work(&name) || JOINED_TESTS.iter().any(|phrase| name.contains(phrase))
}
