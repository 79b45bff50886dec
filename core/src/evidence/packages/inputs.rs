//! The manifests that a project keeps as data: what its tests are fed, and copies of others' packages.

use crate::ecosystem::Package;
use crate::evidence::Files;
use crate::evidence::roles::is_test_folder;
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const DATA_FOLDERS: &[&str] = &[
    "data",
    "dataset",
    "datasets",
    "resources",
    "assets",
    "static",
    "public",
    "files",
    "cases",
    "projects",
    "repos",
    "inputs",
    "corpus",
    "stubs",
    "mocks",
];
const PROJECT_FOLDERS: &[&str] = &["projects", "repos"];

pub const TERMS: &[Term] = &[
    Term::List(
        "folders whose manifests are data, also with `test` in front, unless a workspace lists them",
        DATA_FOLDERS,
    ),
    Term::List("those that need `test` in front", PROJECT_FOLDERS),
];

/// A suite may have a manifest of its own, but those deeper inside it are what it tests with.
pub fn is_in_suite(folder: &str) -> bool {
    path::folders(folder).any(is_test_folder) || is_test_folder(path::name(folder)) && folder.contains("src/")
}

/// Where all the source lies in such folders, they are the project.
pub fn set_aside(packages: &mut [Package], files: &Files) {
    if files.source().all(|(file, _)| path::folders(&file.path).any(holds_data)) {
        return;
    }
    for package in packages.iter_mut().filter(|package| package.workspace == package.folder) {
        let name = path::name(&package.folder);
        let has_code = || package.source(files).any(|file| package.ecosystem.serves(file));
        let is_data = path::folders(&package.folder).any(holds_data)
            || holds_data(name) && (name.starts_with("test") || !has_code());
        package.is_own &= !is_data;
    }
}

fn holds_data(folder: &str) -> bool {
    match folder.strip_prefix("test") {
        Some(rest) => is_one_of(rest.trim_start_matches(['-', '_']), DATA_FOLDERS),
        None => DATA_FOLDERS.contains(&folder) && !PROJECT_FOLDERS.contains(&folder),
    }
}
