//! Folders that are not the project's own work: fixtures, vendored code and build output.

use std::cell::OnceCell;

use super::roles::is_test_folder;
use super::{Role, borrowed, generated};
use crate::collections::{Map, Set};
use crate::document::kinds;
use crate::rubric::Term;
use crate::{Entry, path};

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
const TEMPLATE_FOLDERS: &[&str] =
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
const INSTALLED_FOLDERS: &[&str] = &[
    "node_modules",
    "bower_components",
    "jspm_packages",
    "site-packages",
    "__pycache__",
    ".yarn",
    ".pnpm-store",
    ".tox",
    ".venv",
    "Pods",
    "_vendor",
    "_vendored",
];
const VENDOR_FOLDERS: &[&str] = &[
    "vendor",
    "vendors",
    "vendored",
    "govendor",
    "3rd_party",
    "3rd-party",
    "third_party",
    "third-party",
    "thirdparty",
    "3rdparty",
    "external",
    "extern",
    "deps",
];
const TEST_FRAMEWORK_COPIES: &[&str] = &[
    "gtest",
    "gmock",
    "googletest",
    "googlemock",
    "unity",
    "unity.c",
    "unity.h",
    "unity_internals.h",
    "cmocka",
    "catch2",
    "catch.hpp",
    "catch_amalgamated.cpp",
    "catch_amalgamated.hpp",
    "doctest.h",
    "acutest.h",
    "greatest.h",
    "munit.c",
    "munit.h",
    "utest.h",
    "shunit2",
    "bats-core",
    "bats-assert",
    "bats-support",
    "bats-file",
];
const BUILD_FOLDERS: &[&str] = &[
    "build",
    "dist",
    "out",
    "target",
    "coverage",
    "htmlcov",
    "_build",
    "_site",
    "storybook-static",
    ".next",
    ".nuxt",
    ".output",
    ".svelte-kit",
    ".docusaurus",
    ".astro",
    ".vite",
];
const SITE_TOOL_FOLDERS: &[&str] = &[".vitepress", ".vuepress", ".angular"];
const TOOL_OUTPUT_FOLDERS: &[&str] = &["cache", ".cache", ".temp", "dist"];
const GENERATED_FOLDERS: &[&str] = &["__generated__", "_generated", "generated-sources"];

pub const TERMS: &[Term] = &[
    Term::List("fixture folders", FIXTURE_FOLDERS),
    Term::List(
        "fixture folders, under a test or benchmark folder, besides `…fixtures` and projects in `src/it`",
        FIXTURE_FOLDERS_IN_TESTS,
    ),
    Term::List("fixture folders, directly in a test folder and with no file named as a test", DATA_FOLDERS_IN_TESTS),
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
    Term::List("installed folders, besides a site's theme that has a `theme.toml`", INSTALLED_FOLDERS),
    Term::List("vendor folders, where they hold others' packages", VENDOR_FOLDERS),
    Term::List("copies of test frameworks, under a test or vendor folder", TEST_FRAMEWORK_COPIES),
    Term::List("build folders, where they hold build output", BUILD_FOLDERS),
    Term::List("generated folders", GENERATED_FOLDERS),
    Term::List("folders of tools that keep their output inside", SITE_TOOL_FOLDERS),
    Term::List("the folders of that output", TOOL_OUTPUT_FOLDERS),
    Term::Group(borrowed::TERMS),
    Term::Group(generated::TERMS),
];

/// Decides each folder once, from the paths that it holds.
pub struct Folders<'a> {
    entries: &'a [Entry],
    decided: Map<&'a str, Option<Role>>,
    has_own_code: OnceCell<bool>,
    /// The scripts that have a source map, and so were compiled, less their extension.
    mapped: Set<&'a str>,
}

impl<'a> Folders<'a> {
    pub fn new(entries: &'a [Entry]) -> Self {
        let mapped = entries.iter().filter_map(|entry| entry.path.strip_suffix(".js.map")).collect();
        Self { entries, decided: Map::from_iter([("", None)]), has_own_code: OnceCell::new(), mapped }
    }

    /// The role that the outermost such folder gives to `file`, if one does.
    pub fn role_of(&mut self, file: &'a str) -> Option<Role> {
        let mut undecided = Vec::new();
        let mut role = None;
        for folder in path::ancestors(file) {
            if let Some(decided) = self.decided.get(folder) {
                role = *decided;
                break;
            }
            undecided.push(folder);
        }
        for folder in undecided.into_iter().rev() {
            role = role.or_else(|| self.decide(folder));
            self.decided.insert(folder, role);
        }
        // A skill's own page shows which agent is in use.
        let role = role.filter(|role| *role != Role::Vendored || !kinds::is_skill_page(file));
        let is_generated = || {
            self.is_script_of_generated_pages(file)
                || self.is_compiled(file)
                || generated::is_amalgamation(self.entries, file)
        };
        role.or_else(|| self.is_borrowed(file).then_some(Role::Vendored))
            .or_else(|| is_generated().then_some(Role::Generated))
    }

    fn decide(&self, folder: &str) -> Option<Role> {
        let name = path::name(folder);
        let held = || {
            path::range_below(self.entries, folder, |entry| &entry.path)
                .iter()
                .map(|entry| &entry.path[folder.len() + 1..])
        };
        let is = |list| path::is_one_of(name, list);
        let in_tests = || path::folders(folder).any(is_test_folder);
        let is_template = is(TEMPLATE_FOLDERS) || name.starts_with("template-") || name.ends_with("-template");
        let is_tested_member = || path::parent(folder) == "packages" && held().any(super::roles::is_named_as_test);
        let is_test_data = is(DATA_FOLDERS_IN_TESTS) && is_test_folder(path::name(path::parent(folder)))
            || is(FIXTURE_FOLDERS_IN_TESTS) && (in_tests() || path::name(path::parent(folder)).starts_with("bench"))
            || (name.ends_with("fixtures") || name.ends_with("Fixtures")) && in_tests()
            || folder.contains("src/it/") && self.has(folder, "pom.xml")
            || !is_test_folder(name) && in_tests() && self.is_sample_project(folder);
        if is(FIXTURE_FOLDERS)
            || name.contains("{{")
            || (is(TEMPLATE_FOLDERS) || name == "files")
                && path::folders(folder).any(|outer| GENERATOR_FOLDERS.contains(&outer))
            || matches!(name, "files" | "workspace") && self.has(path::parent(folder), "schema.json")
            || is_test_data && !held().any(super::roles::is_named_as_test)
            || is_template && !is_tested_member() && held().any(|inner| PROJECT_FILES.contains(&path::name(inner)))
        {
            Some(Role::Fixture)
        } else if INSTALLED_FOLDERS.contains(&name)
            || is_framework_copy(folder) && held().any(is_framework_code)
            || name == "bats" && self.has(folder, "libexec/bats-core/bats")
            || borrowed::holds_agent_tools(folder) && self.has_own_code()
            || path::name(path::parent(folder)) == "themes" && self.has(folder, "theme.toml")
            || borrowed::is_foreign_package(self.entries, folder)
            || name.contains("env") && held().any(|inner| inner == "pyvenv.cfg")
            || is(VENDOR_FOLDERS)
                && (is_plainly_third_party(folder) && !held().all(super::roles::is_named_as_test)
                    || held().any(is_sign_of_vendoring))
        {
            Some(Role::Vendored)
        } else if is(GENERATED_FOLDERS)
            || is(TOOL_OUTPUT_FOLDERS) && SITE_TOOL_FOLDERS.contains(&path::name(path::parent(folder)))
            || is(BUILD_FOLDERS) && (name.starts_with('.') || is_build_output(held()))
        {
            Some(Role::Generated)
        } else {
            None
        }
    }

    fn is_borrowed(&self, file: &str) -> bool {
        is_framework_copy(file)
            || borrowed::is_named_as_release(file)
            || borrowed::is_script_of_manual(file) && self.has_own_code()
    }

    fn has_own_code(&self) -> bool {
        *self.has_own_code.get_or_init(|| borrowed::has_own_code(self.entries))
    }

    fn is_sample_project(&self, folder: &str) -> bool {
        !path::range_below(self.entries, &format!("{folder}/src"), |entry| &entry.path).is_empty()
            && SAMPLE_PROJECT_FILES.iter().any(|name| self.has(folder, name))
    }

    /// The pages of a generated manual or report may lie among written ones, but its scripts are the generator's.
    fn is_script_of_generated_pages(&self, file: &str) -> bool {
        let is_generated = |folder| generated::PAGE_FILES.iter().any(|name| self.has(folder, name));
        file.ends_with(".js")
            && generated::PAGE_FOLDER_PARTS.iter().any(|part| path::parent(file).contains(part))
            && path::ancestors(file).any(is_generated)
    }

    fn is_compiled(&self, file: &str) -> bool {
        let stem = file.strip_suffix(".js").or_else(|| file.strip_suffix(".d.ts"));
        stem.is_some_and(|stem| self.mapped.contains(stem))
    }

    fn has(&self, folder: &str, name: &str) -> bool {
        let wanted = format!("{folder}/{name}");
        self.entries.binary_search_by(|entry| entry.path.cmp(&wanted)).is_ok()
    }
}

fn is_framework_copy(path: &str) -> bool {
    TEST_FRAMEWORK_COPIES.contains(&path::name(path))
        && path::folders(path).any(|folder| is_test_folder(folder) || path::is_one_of(folder, VENDOR_FOLDERS))
}

/// A folder of the project's own tests may also be named after their framework.
fn is_framework_code(inner: &str) -> bool {
    matches!(path::stem(inner), "gtest" | "gmock" | "unity" | "cmocka" | "catch" | "shunit2" | "load" | "bats")
}

/// Shops have vendors and programs have external services, but these names mean one thing.
fn is_plainly_third_party(folder: &str) -> bool {
    let name = path::name(folder).to_ascii_lowercase();

    name.ends_with("party") || name == "vendored" || name.starts_with("vendor") && borrowed::is_served(folder)
}

fn is_sign_of_vendoring(inner: &str) -> bool {
    let name = path::name(inner).to_ascii_lowercase();
    let has_version = name
        .split(['-', '@'])
        .skip(1)
        .any(|part| part.starts_with(|first: char| first.is_ascii_digit()) && part.matches('.').count() >= 2);
    matches!(inner, "modules.txt" | "autoload.php" | "vendor.txt" | "version.txt")
        || ["license", "licence", "copying", ".cargo-checksum"].iter().any(|start| name.starts_with(start))
        || name.contains(".min.")
        || has_version
        || ["github.com/", "golang.org/", "bundle/", "javascript/", "assets/"]
            .iter()
            .any(|start| inner.starts_with(start))
}

fn is_build_output<'a>(held: impl Iterator<Item = &'a str>) -> bool {
    let mut has_output = false;
    for inner in held {
        let (name, extension) = (path::name(inner), path::extension(inner));
        let is_declaration = name.contains(".d.");
        // Nothing compiles to these, so people keep their own code here.
        if matches!(extension, "ts" | "tsx" | "go" | "kt" | "rb" | "swift") && !is_declaration {
            return false;
        }
        has_output |= is_declaration
            || name.contains(".min.")
            || name.contains(".bundle.")
            || matches!(extension, "map" | "class" | "o" | "pyc" | "rlib" | "whl" | "tsbuildinfo" | "doctree")
            || matches!(
                name,
                "CACHEDIR.TAG"
                    | "CMakeCache.txt"
                    | "lcov.info"
                    | "coverage-final.json"
                    | "status.json"
                    | ".buildinfo"
                    | "asset-manifest.json"
            )
            || inner.starts_with("lib/") && name == "__init__.py"
            || matches!(extension, "js" | "css") && has_content_hash(path::stem(inner));
    }
    has_output
}

/// `index-B4x9Qk2a` or `main.3f2a91c0`, as bundlers name their output.
fn has_content_hash(stem: &str) -> bool {
    stem.rsplit_once(['-', '.']).is_some_and(|(_, tail)| {
        tail.len() >= 8 && tail.chars().skip(1).any(|letter| letter.is_ascii_digit() || letter.is_ascii_uppercase())
    })
}
