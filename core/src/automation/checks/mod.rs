//! Which commands check something, and what.

mod build_tools;
mod chores;
mod tools;

use super::words::{Arguments, program_name};
use crate::rubric::Term;
use tools::{AUDITS, LINTERS, MUTATORS, TEST_RUNNERS, TYPE_CHECKERS, Tools};

pub use chores::CHORES;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Tests,
    Lint,
    Types,
    Audit,
    Mutation,
}

const KINDS: [(Kind, Tools); 5] = [
    (Kind::Tests, TEST_RUNNERS),
    (Kind::Lint, LINTERS),
    (Kind::Types, TYPE_CHECKERS),
    (Kind::Audit, AUDITS),
    (Kind::Mutation, MUTATORS),
];
const IDLE_OPTIONS: &[&str] = &[
    "--version",
    "-version",
    "--help",
    "-h",
    "--no-run",
    "--collect-only",
    "--collectonly",
    "--co",
    "--list",
    "-list",
    "--listTests",
    "--list-tests",
    "--showConfig",
    "--show-config",
    "--print-config",
    "--clearCache",
    "--init",
    "--fixtures",
    "--markers",
    "--show-only",
    "--setup-plan",
    "--merge-reports",
    "--mergeReports",
    "--print-labels",
    "--fix",
];
const IDLE_SUBCOMMANDS: &[&str] =
    &["install", "init", "list", "report", "clean", "help", "version", "show-env", "cache", "fix", "bench", "tool"];
const IDLE_WITH: Tools = &[
    ("go", &["-c", "-run=^$", "^$"]),
    ("nix", &["update", "lock", "show", "metadata", "archive"]),
    ("tsc", &["-v"]),
    ("vue-tsc", &["-v"]),
    ("eslint", &["-v"]),
    ("ctest", &["-N"]),
    ("swift", &["list"]),
    ("bats", &["-c", "--count"]),
    ("pytest", &["-V"]),
    ("rspec", &["-v", "--dry-run"]),
    ("jest", &["-v"]),
    ("vitest", &["-v"]),
    ("mocha", &["-V", "--dry-run"]),
    ("cargo-llvm-cov", &["run"]),
    ("npm", &["fix"]),
];
/// These run each of the tasks that they are given.
const TAKE_SEVERAL_TASKS: &[&str] = &["rails", "grunt", "gulp", "ant", "bake", "lein", "fastlane"];
const FORGIVING_OPTIONS: &[&str] = &[
    "--exit-zero",
    "--issues-exit-code=0",
    "--exit-code=0",
    "-no-fail",
    "--no-exit-on-warn",
    "-Dmaven.test.failure.ignore",
    "-Dmaven.test.failure.ignore=true",
    "-DtestFailureIgnore=true",
    "--fail-never",
    "-fn",
    "--ignore-run-fail",
];

pub const TEST_TERMS: &[Term] = &[
    Term::Table("test runners, with the subcommands that run tests", TEST_RUNNERS),
    Term::List("those that take several tasks", TAKE_SEVERAL_TASKS),
    Term::Group(build_tools::TERMS),
    Term::List("options with which a tool checks nothing", IDLE_OPTIONS),
    Term::List("subcommands with which a tool checks nothing", IDLE_SUBCOMMANDS),
    Term::Table("words with which one tool checks nothing", IDLE_WITH),
    Term::List("options with which a tool never fails", FORGIVING_OPTIONS),
    Term::List("programs that are never taken for a test runner", CHORES),
];
pub const OTHER_TERMS: &[Term] = &[
    Term::Table("linters", LINTERS),
    Term::Table("type checkers", TYPE_CHECKERS),
    Term::Table("audits", AUDITS),
    Term::Table("mutation testers", MUTATORS),
];

pub fn is_tool(program: &str) -> bool {
    build_tools::PROGRAMS.contains(&program) || KINDS.iter().any(|(_, tools)| listed(tools, program).is_some())
}

/// It runs tests without any subcommand.
pub fn always_tests(program: &str) -> bool {
    listed(TEST_RUNNERS, program).is_some_and(<[_]>::is_empty)
}

fn listed(tools: Tools, program: &str) -> Option<&'static [&'static str]> {
    tools.iter().find(|(tool, _)| *tool == program).map(|(_, words)| *words)
}

/// What a command checks, if anything.
pub fn kind_of(words: &[String]) -> Option<Kind> {
    let (program, rest) = (program_name(words.first()?), &words[1..]);
    if is_idle(words) {
        return None;
    }
    let is_among_tasks = |tasks: &[&str]| {
        TAKE_SEVERAL_TASKS.contains(&program) && rest.iter().any(|word| tasks.contains(&word.as_str()))
    };
    let runs = |tools| {
        listed(tools, program).is_some_and(|subcommands| {
            subcommands.is_empty() || leads(subcommands, rest) || is_among_tasks(subcommands)
        })
    };
    build_tools::kind_of(program, words).or_else(|| KINDS.iter().find(|(_, tools)| runs(tools)).map(|(kind, _)| *kind))
}

/// The tool is only asked about itself, or told to stop short of checking.
pub fn is_idle(words: &[String]) -> bool {
    let program = words.first().map_or("", |word| program_name(word));
    let own = listed(IDLE_WITH, program).unwrap_or_default();
    let is_idle_word = |word: &String| IDLE_OPTIONS.contains(&word.as_str()) || own.contains(&word.as_str());
    let has_idle_subcommand = IDLE_SUBCOMMANDS.contains(&Arguments::up_to(1, words, &[]).first());
    words.iter().any(is_idle_word) || has_idle_subcommand && !build_tools::PROGRAMS.contains(&program)
}

/// The tool is told to succeed whatever it finds.
pub fn is_forgiving(words: &[String]) -> bool {
    words.iter().any(|word| FORGIVING_OPTIONS.contains(&word.as_str()))
}

/// Whether one of `subcommands` comes before any other operand. A word after an option may be that option's value.
fn leads(subcommands: &[&str], words: &[String]) -> bool {
    if words.iter().any(|word| word.starts_with('-') && subcommands.contains(&word.as_str())) {
        return true;
    }
    let mut follows_option = false;
    for word in words {
        if subcommands.contains(&word.as_str()) {
            return true;
        }
        if !follows_option && !word.starts_with(['-', '+', '$']) || word == "--" {
            break;
        }
        follows_option = word.starts_with('-') && !word.contains('=');
    }
    false
}

#[cfg(test)]
mod tests {
    use super::super::words::owned;
    use super::*;

    fn kind(command: &str) -> Option<Kind> {
        kind_of(&owned(command.split(' ')))
    }

    #[test]
    fn these_run_tests() {
        for command in [
            "cargo +nightly --locked test",
            "go -C api test ./...",
            "node --import tsx --test",
            "mvn -B clean install",
            "mvn verify -DskipTests=false",
            "gradle :app:testDebugUnitTest",
            "gradle build -x javadoc",
            "xcodebuild -scheme A clean test",
            "cmake --build out --target check",
        ] {
            assert_eq!(kind(command), Some(Kind::Tests), "{command}");
        }
    }

    #[test]
    fn these_run_none() {
        for command in [
            "cargo test --no-run",
            "cargo build --tests",
            "pytest --version",
            "playwright install",
            "mvn package -DskipTests",
            "mvn -pl test compile",
            "gradle build -x test",
            "gradle testClasses",
            "xcodebuild build-for-testing",
        ] {
            assert_ne!(kind(command), Some(Kind::Tests), "{command}");
        }
    }
}
