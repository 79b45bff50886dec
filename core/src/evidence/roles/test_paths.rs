//! The names of test files and of their folders.

use crate::rubric::Term;
use crate::snapshot::text;
use crate::spelling::is_one_of;
use crate::{document, path};

const TEST_FOLDERS: &[&str] = &[
    "test",
    "tests",
    "__tests__",
    "__test__",
    "spec",
    "specs",
    "e2e",
    "cypress",
    "__mocks__",
    "step_definitions",
    "androidTest",
    "commonTest",
    "iosTest",
    "appleTest",
    "desktopTest",
    "wasmJsTest",
    "sharedTest",
    "androidHostTest",
    "androidDeviceTest",
    "androidInstrumentedTest",
    "jvmTest",
    "jsTest",
    "nativeTest",
    "integrationTest",
    "functionalTest",
    "unittests",
    "test-d",
];
const TEST_FOLDER_ENDINGS: &[&str] = &[
    "-test",
    "-tests",
    "_test",
    "_tests",
    "Tests",
    ".Test",
    "UnitTest",
    "IntegrationTest",
    "-e2e",
    ".Specs",
    "tests__",
    "test_suite",
    "test-suite",
];
const STEP_FOLDERS: &[&str] = &["features/steps/", "features/bootstrap/"];
const TEST_KINDS: &[&str] = &[
    "e2e",
    "unit",
    "integration",
    "functional",
    "acceptance",
    "smoke",
    "regression",
    "system",
    "browser",
    "ui",
    "api",
    "app",
    "apps",
    "types",
];
const TEST_NAME_ENDINGS: &[&str] = &[
    ".test",
    ".tests",
    ".spec",
    ".cy",
    ".e2e",
    ".e2e-spec",
    ".test-d",
    "_test",
    "_tests",
    "_spec",
    "_unittest",
    "-test",
    "-spec",
];
const HELPER_NAME_ENDINGS: &[&str] = &[".test-data", ".test-utils", ".test-helpers", ".fixture", ".fixtures"];
const TEST_CLASS_ENDINGS: &[&str] = &["Test", "Tests", "Cest"];
const TEST_NAMES: &[&str] = &["test", "tests", "conftest", "setupTests"];
const OTHER_PROGRAMS: &[&str] = &[
    "latest",
    "contest",
    "attest",
    "fastest",
    "shortest",
    "greatest",
    "speedtest",
    "pentest",
    "backtest",
    "memtest",
    "protest",
    "abtest",
];

pub const TERMS: &[Term] = &[
    Term::List("test folders, besides `t` at the top and one word that ends in `tests`", TEST_FOLDERS),
    Term::List("folders at the top that hold the steps of scenarios", STEP_FOLDERS),
    Term::List("endings of test folders", TEST_FOLDER_ENDINGS),
    Term::List("kinds of test, which may follow `test` or `tests` in a folder's name", TEST_KINDS),
    Term::List("names of test files, besides `test_…`", TEST_NAMES),
    Term::List("endings of test files' names", TEST_NAME_ENDINGS),
    Term::List("endings of the names of tests' helpers", HELPER_NAME_ENDINGS),
    Term::List("endings of test classes' names, outside `src/main`", TEST_CLASS_ENDINGS),
    Term::List("endings of programs' names that end in `test` and name no test", OTHER_PROGRAMS),
];

pub fn is_test_folder(name: &str) -> bool {
    let kind = name.strip_prefix("test").and_then(|rest| rest.trim_start_matches('s').strip_prefix(['-', '_', '.']));
    is_one_of(name, TEST_FOLDERS)
        || TEST_FOLDER_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.ends_with("tests") && name.bytes().all(|byte| byte.is_ascii_lowercase()) && names_test_program(name)
        || text::find(name, "Tests.").is_some()
        || kind.is_some_and(|kind| TEST_KINDS.contains(&kind))
}

/// For what is not code: `spec` also names folders of prose and contracts.
pub fn is_among_tests(path: &str) -> bool {
    path::folders(path).any(|folder| is_test_folder(folder) && !document::kinds::says_design(folder))
}

pub fn is_named_as_test(path: &str) -> bool {
    let stem = path::stem(path);
    match path::extension(path) {
        "go" => stem.ends_with("_test"),
        "bats" | "phpt" | "zunit" | "t" => true,
        "java" | "kt" | "scala" | "groovy" | "cs" | "php" | "swift" => {
            !path.contains("src/main/")
                && TEST_CLASS_ENDINGS.iter().any(|ending| stem.len() > ending.len() && stem.ends_with(ending))
        }
        "c" | "cc" | "cpp" | "cxx" | "sh" | "bash" if stem.starts_with("test-") => true,
        _ => {
            stem.starts_with("test_")
                || TEST_NAMES.contains(&stem)
                || TEST_NAME_ENDINGS.iter().any(|ending| stem.ends_with(ending))
        }
    }
}

/// A test program's name often runs its words together, as `parsertest.c` does.
pub fn names_test_program(path: &str) -> bool {
    let stem = path::stem(path).to_ascii_lowercase();
    let stem = stem.trim_end_matches('s');
    stem.ends_with("test") && !OTHER_PROGRAMS.iter().any(|other| stem.ends_with(other))
}

/// The code that carries out the steps of scenarios, or a helper beside its test.
pub fn serves_tests(path: &str) -> bool {
    let stem = path::stem(path);
    STEP_FOLDERS.iter().any(|folder| path.starts_with(folder))
        || HELPER_NAME_ENDINGS.iter().any(|ending| stem.ends_with(ending))
}
