//! Folders of what tests are fed, and of the templates that a generator fills in.

use super::Folder;
use crate::evidence::roles::{is_named_as_test, is_test_folder};
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const FIXTURE_FOLDERS: &[&str] = &[
    "fixtures",
    "fixture",
    "__fixtures__",
    "__testfixtures__",
    "test-fixtures",
    "test_fixtures",
    "testfixtures",
    "DataFixtures",
    "testdata",
    "test-data",
    "test_data",
    "__snapshots__",
    "__file_snapshots__",
    "cassettes",
    "plop-templates",
    ".scaffdog",
    ".hygen",
    ".plop",
];
const FIXTURE_FOLDERS_IN_TESTS: &[&str] = &[
    "snapshots",
    "golden",
    "goldens",
    "corpus",
    "baselines",
    "expected",
    "expectations",
    "inputs",
    "samples",
    "dummy",
];
const DATA_FOLDERS_IN_TESTS: &[&str] = &["resources", "data", "files", "assets", "cases", "projects", "ui", "stubs"];
const BENCHMARK_INPUT_FOLDERS: &[&str] = &["targets", "subjects", "inputs", "corpus", "repos"];
pub const TEMPLATE_FOLDERS: &[&str] =
    &["template", "templates", "boilerplate", "skeleton", "starters", "archetype-resources"];
const GENERATOR_FOLDERS: &[&str] = &["generators", "schematics", "blueprints"];
const PROJECT_FILES: &[&str] = &[
    "package.json",
    "_package.json",
    "pyproject.toml",
    "setup.py",
    "Cargo.toml",
    "go.mod",
    "pom.xml",
    "Gemfile",
    "build.gradle",
    "build.gradle.kts",
    "composer.json",
    "Package.swift",
    "template.json",
    "_gitignore",
    "gitignore",
];
const SAMPLE_PROJECT_FILES: &[&str] = &["book.toml", "mkdocs.yml", "package.json", "pyproject.toml"];

pub const TERMS: &[Term] = &[
    Term::List("fixture folders", FIXTURE_FOLDERS),
    Term::List(
        "fixture folders, under a test or benchmark folder, besides `…fixtures` and projects in `src/it`",
        FIXTURE_FOLDERS_IN_TESTS,
    ),
    Term::List("fixture folders, directly in a test folder and with no file named as a test", DATA_FOLDERS_IN_TESTS),
    Term::List("fixture folders, directly in a benchmark folder and whatever they hold", BENCHMARK_INPUT_FOLDERS),
    Term::List("project template folders, where they hold a project file or lie under a generator's", TEMPLATE_FOLDERS),
    Term::List(
        "folders of generators, whose `files` are templates too, as are those beside a `schema.json`",
        GENERATOR_FOLDERS,
    ),
    Term::List("project files", PROJECT_FILES),
    Term::List(
        "files that, beside `src` and with no file named as a test, make a fixture under a test folder",
        SAMPLE_PROJECT_FILES,
    ),
];

pub fn is_fixture(folder: Folder<'_>) -> bool {
    folder.is_one_of(FIXTURE_FOLDERS)
        || folder.is_one_of(BENCHMARK_INPUT_FOLDERS) && folder.parent().name().starts_with("bench")
        || is_template(folder)
        || is_test_data(folder) && !holds_tests(folder)
}

fn holds_tests(folder: Folder<'_>) -> bool {
    folder.held().any(is_named_as_test)
}

fn is_template(folder: Folder<'_>) -> bool {
    let name = folder.name();
    let is_named = is_one_of(name.trim_start_matches(['.', '_']), TEMPLATE_FOLDERS)
        || name.starts_with("template-")
        || name.ends_with("-template");
    let is_tested_member = || folder.parent().path == "packages" && holds_tests(folder);
    name.contains("{{")
        || (folder.is_one_of(TEMPLATE_FOLDERS) || name == "files")
            && path::folders(folder.path).any(|outer| GENERATOR_FOLDERS.contains(&outer))
        || matches!(name, "files" | "workspace") && folder.parent().has("schema.json")
        || is_named && !is_tested_member() && folder.held().any(|inner| PROJECT_FILES.contains(&path::name(inner)))
}

fn is_test_data(folder: Folder<'_>) -> bool {
    let (name, outer) = (folder.name(), folder.parent().name());
    let in_tests = || path::folders(folder.path).any(is_test_folder);
    folder.is_one_of(DATA_FOLDERS_IN_TESTS) && is_test_folder(outer)
        || folder.is_one_of(FIXTURE_FOLDERS_IN_TESTS) && (in_tests() || outer.starts_with("bench"))
        || (name.ends_with("fixtures") || name.ends_with("Fixtures")) && in_tests()
        || folder.path.contains("src/it/") && folder.has("pom.xml")
        || !is_test_folder(name) && in_tests() && is_sample_project(folder)
}

fn is_sample_project(folder: Folder<'_>) -> bool {
    !path::range_below(folder.entries, &format!("{}/src", folder.path), |entry| &entry.path).is_empty()
        && SAMPLE_PROJECT_FILES.iter().any(|name| folder.has(name))
}
