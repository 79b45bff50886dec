//! Folders of others' code, installed or copied in.

use super::Folder;
use crate::evidence::borrowed;
use crate::evidence::roles::{is_named_as_test, is_test_folder};
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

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

pub const TERMS: &[Term] = &[
    Term::List("installed folders, besides a site's theme that has a `theme.toml`", INSTALLED_FOLDERS),
    Term::List("vendor folders, where they hold others' packages", VENDOR_FOLDERS),
    Term::List("copies of test frameworks, under a test or vendor folder", TEST_FRAMEWORK_COPIES),
];

pub fn is_vendored(folder: Folder<'_>) -> bool {
    let name = folder.name();
    INSTALLED_FOLDERS.contains(&name)
        || is_framework_copy(folder.path) && folder.held().any(is_framework_code)
        || name == "bats" && folder.has("libexec/bats-core/bats")
        || folder.parent().name() == "themes" && folder.has("theme.toml")
        || borrowed::is_foreign_package(folder.entries, folder.path)
        || name.contains("env") && folder.has("pyvenv.cfg")
        || folder.is_one_of(VENDOR_FOLDERS)
            && (is_plainly_third_party(folder.path) && !folder.held().all(is_named_as_test)
                || folder.held().any(is_sign_of_vendoring))
}

pub fn is_framework_copy(path: &str) -> bool {
    TEST_FRAMEWORK_COPIES.contains(&path::name(path))
        && path::folders(path).any(|folder| is_test_folder(folder) || is_one_of(folder, VENDOR_FOLDERS))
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
