//! Build tools that take a list of goals, some of which run tests on their way.

use super::Kind;
use crate::automation::words::{Arguments, has_part};
use crate::rubric::Term;

pub const PROGRAMS: &[&str] = &["mvn", "gradle", "sbt", "xcodebuild", "cmake", "ninja", "zig", "mill"];
const MAVEN_GOALS: &[&str] = &["test", "package", "integration-test", "verify", "install", "deploy", "prepare-package"];
const MAVEN_SKIPS: &[&str] = &["-DskipTests", "-Dmaven.test.skip", "-Dmaven.test.skip.exec"];
const GRADLE_TASKS: &[&str] =
    &["build", "check", "buildNeeded", "connectedCheck", "koverXmlReport", "koverHtmlReport", "koverVerify"];
const GRADLE_CHORES: &[&str] = &["compile", "assemble", "clean", "process", "generate", "publish"];
const LINT_GOALS: &[&str] =
    &["checkstyle", "spotlessCheck", "spotless:check", "spotbugs", "pmd", "ktlintCheck", "detekt", "lint"];
const TEST_TARGETS: &[&str] = &["test", "tests", "check", "RUN_TESTS", "testOnly", "testFull"];

pub const TERMS: &[Term] = &[
    Term::List("build tools that take goals", PROGRAMS),
    Term::List("Maven goals that run tests", MAVEN_GOALS),
    Term::List("Maven properties that skip tests", MAVEN_SKIPS),
    Term::List("Gradle tasks that run tests, besides those named for them", GRADLE_TASKS),
    Term::List("starts of Gradle tasks that run no tests", GRADLE_CHORES),
    Term::List("parts of goals that lint", LINT_GOALS),
    Term::List("parts of other build targets that run tests", TEST_TARGETS),
];

pub fn kind_of(program: &str, words: &[String]) -> Option<Kind> {
    let runs_tests = match program {
        "mvn" => maven(words),
        "gradle" => gradle(words),
        "xcodebuild" => words.iter().any(|word| word == "test" || word == "test-without-building"),
        "cmake" => {
            let mut targets = words.iter().skip_while(|word| *word != "-t" && !word.starts_with("--target"));
            words.iter().any(|word| word == "--workflow") || targets.any(|target| has_part(target, TEST_TARGETS))
        }
        _ if PROGRAMS.contains(&program) => {
            Arguments::of(words, &["-C"]).operands.iter().any(|goal| has_part(goal, TEST_TARGETS))
        }
        _ => return None,
    };
    if runs_tests { Some(Kind::Tests) } else { words.iter().any(|word| is_lint_goal(word)).then_some(Kind::Lint) }
}

fn is_lint_goal(word: &str) -> bool {
    !word.starts_with('-') && LINT_GOALS.iter().any(|goal| word.contains(goal))
}

fn maven(words: &[String]) -> bool {
    let arguments = Arguments::of(words, &["-pl", "--projects", "-P", "-f", "--file", "-s", "-rf"]);
    let is_test_goal =
        |goal: &&str| MAVEN_GOALS.contains(goal) || goal.ends_with(":test") || goal.ends_with(":integration-test");
    let is_skipped = arguments.values(MAVEN_SKIPS).any(|value| value.is_empty() || value == "true")
        || words.windows(2).any(|pair| MAVEN_SKIPS.contains(&pair.concat().trim_end_matches("=true")));
    !is_skipped && arguments.operands.iter().any(is_test_goal)
}

fn gradle(words: &[String]) -> bool {
    let arguments = Arguments::of(words, &["-x", "--exclude-task", "-p", "--project-dir", "--tests"]);
    let excluded: Vec<&str> = arguments.values(&["-x", "--exclude-task"]).collect();
    let skips_usual_tests = excluded.contains(&"test") || excluded.contains(&"check");
    let runs_tests = |task: &str| {
        let is_chore = GRADLE_CHORES.iter().any(|start| task.starts_with(start))
            || task.ends_with("Classes")
            || is_lint_goal(task);
        let is_named = (task.starts_with("test") || task.contains("Test"))
            && !is_chore
            && !(task == "test" && excluded.contains(&"test"));
        is_named || GRADLE_TASKS.contains(&task) && !skips_usual_tests
    };
    !arguments.has(&["--dry-run", "-m"])
        && arguments.operands.iter().filter_map(|task| task.rsplit(':').next()).any(runs_tests)
}
