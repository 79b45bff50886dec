//! What each package is for: a library, an application, or a tool that helps one.

use std::cell::LazyCell;

use super::{Project, deployments};
use crate::collections::{Map, Set};
use crate::ecosystem::{self, Package, Pin, Purpose};
use crate::evidence::Files;
use crate::evidence::roles::is_test_folder;
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const SOURCE_FILES_FOR_EACH_OF_A_TOOL: usize = 10;
/// Each pair of manifests in a folder is compared.
pub const MOST_NEIGHBOURS: usize = 32;
const TOOLING_FOLDERS: &[&str] = &[
    "fuzz",
    "fuzzing",
    "xtask",
    "tools",
    "tool",
    "tooling",
    "scripts",
    "script",
    "ci",
    "codegen",
    "hack",
    "integration",
    "testing",
    "buildSrc",
    "build-logic",
    "website",
    "site",
    "www",
    "gemfiles",
    "perf",
    "dev",
    "devtools",
    "binder",
    "contrib",
    "eng",
    "packaging",
];
const TOOLING_WORDS: &[&str] = &[
    "test",
    "tests",
    "testing",
    "conformance",
    "fuzz",
    "xtask",
    "bench",
    "benchmarks",
    "codegen",
    "sample",
    "example",
    "demo",
    "docs",
    "playground",
];

const CHORE_FOLDERS: &[&str] = &["ci", "hack"];
const SCRIPT_FOLDERS: &[&str] = &["scripts", "script"];
const APPLICATION_FOLDERS: &[&str] = &["app", "apps", "services", "service", "server", "backend", "web"];

pub const TERMS: &[Term] = &[
    Term::Group(deployments::TERMS),
    Term::Number(
        "source files of a library for each in the language of its tooling",
        SOURCE_FILES_FOR_EACH_OF_A_TOOL as u64,
    ),
    Term::List("folders of tooling, besides dot folders and those of tests", TOOLING_FOLDERS),
    Term::List("words in the name of a tooling folder", TOOLING_WORDS),
    Term::List("folders of chores, besides those of tests", CHORE_FOLDERS),
    Term::List("folders in which a bare list of dependencies is for chores, besides dot folders", SCRIPT_FOLDERS),
    Term::List("words in the names of folders whose programs are never a library's helpers", APPLICATION_FOLDERS),
    Term::Group(super::inputs::TERMS),
    Term::Group(ecosystem::PURPOSE_TERMS),
];

impl Project<'_> {
    /// Something in it can be published, and nothing but its tests and tools is an application.
    pub fn is_library(&self) -> bool {
        self.with(Purpose::Library).next().is_some() && self.with(Purpose::Application).next().is_none()
    }

    /// It has more listed libraries than programs, and none of those is deployed or kept as an application.
    pub fn is_mostly_libraries(&self) -> bool {
        let listed = self.with(Purpose::Library).filter(|library| library.manifest.is_listed).count();
        listed > self.with(Purpose::Application).count()
            && self.with(Purpose::Application).all(|program| !shows_application(program))
    }

    /// It is tooling that holds no code to import its dependencies, so they are programs that a script or a pipeline runs.
    pub fn only_brings_tools(&self, files: &Files) -> bool {
        self.packages.iter().all(|package| {
            let runs =
                package.is_deployed || package.has_metadata() && package.manifest.purpose == Purpose::Application;
            package.is_tooling && !runs && served_files(package, files) == 0
        })
    }

    /// Its packages of this purpose, tooling aside.
    fn with(&self, purpose: Purpose) -> impl Iterator<Item = &&Package> {
        self.packages.iter().filter(move |package| package.manifest.purpose == purpose && !package.is_tooling)
    }
}

pub(super) fn shows_application(package: &Package) -> bool {
    package.is_deployed || package.folder.split(['/', '-', '_']).any(|word| APPLICATION_FOLDERS.contains(&word))
}

fn served_files(package: &Package, files: &Files) -> usize {
    package.source(files).filter(|file| package.ecosystem.serves(file)).count()
}

/// Corrects what each manifest says of itself by the files and packages around it.
pub(super) fn settle(list: &mut [Package], by_folder: &Map<String, Vec<usize>>, files: &Files) {
    deployments::mark(list, by_folder, files);
    mark_helpers(list);
    mark_minor_lists(list, files);
    for neighbours in by_folder.values().filter(|neighbours| neighbours.len() <= MOST_NEIGHBOURS) {
        let serves_library =
            |index: &usize| neighbours.iter().any(|&other| is_tool_of(&list[*index], &list[other], files));
        let tools: Vec<usize> = neighbours.iter().copied().filter(serves_library).collect();
        tools.into_iter().for_each(|index| list[index].is_tooling = true);
    }
}

/// It serves the tests, the pipeline or a maintainer's script, so nothing that it asks for is needed at run time.
pub fn is_for_chores(package: &Package) -> bool {
    package.folder.split('/').any(|name| {
        is_test_folder(name)
            || CHORE_FOLDERS.contains(&name)
            || (name.starts_with('.') || SCRIPT_FOLDERS.contains(&name)) && !package.has_metadata()
    })
}

pub(super) fn is_in_tooling_folder(folder: &str) -> bool {
    folder.split('/').any(|name| name.starts_with('.') || is_test_folder(name) || TOOLING_FOLDERS.contains(&name))
        || is_named_for_trials(folder)
}

/// `load-tests`, `perfTest` or `ui-playground`.
pub fn is_named_for_trials(folder: &str) -> bool {
    folder.split(['/', '-', '_', '.']).any(|word| is_one_of(word, TOOLING_WORDS) || word.ends_with("Test"))
}

/// A project that lies inside a library's folder and takes it by path is there to try that library out.
pub(super) fn mark_trials(packages: &mut [Package]) {
    let libraries = packages.iter().filter(|package| package.manifest.purpose == Purpose::Library);
    let libraries: Map<String, String> =
        libraries.filter_map(|library| Some((library.manifest.name.clone()?, library.folder.clone()))).collect();
    for package in packages {
        let local = package.manifest.dependencies.iter().filter(|dependency| dependency.pin == Pin::Local);
        let mut homes = local.filter_map(|dependency| libraries.get(&dependency.name));
        package.is_tooling |=
            homes.any(|home| *home != package.workspace && path::below(&package.workspace, home).is_some());
    }
}

pub(super) fn is_the_library(package: &Package) -> bool {
    package.folder.is_empty() && package.manifest.is_listed && package.manifest.purpose == Purpose::Library
}

/// Where the repository is a listed library, what lies inside it and is neither published nor deployed is there to help.
fn mark_helpers(packages: &mut [Package]) {
    let ecosystems: Set<&str> =
        packages.iter().filter(|it| is_the_library(it)).map(|library| library.ecosystem.name).collect();
    for package in packages.iter_mut().filter(|package| ecosystems.contains(package.ecosystem.name)) {
        package.is_tooling |=
            !package.folder.is_empty() && package.manifest.purpose != Purpose::Library && !package.is_deployed;
    }
}

/// Where the repository is a library, a bare list of dependencies for a small corner of it serves that corner's scripts.
fn mark_minor_lists(packages: &mut [Package], files: &Files) {
    let Some(library) =
        packages.iter().find(|package| package.folder.is_empty() && package.manifest.purpose == Purpose::Library)
    else {
        return;
    };
    let size = LazyCell::new(|| served_files(library, files));
    let is_minor = |list: &Package| {
        !list.has_metadata()
            && !list.folder.is_empty()
            && !shows_application(list)
            && served_files(list, files) * SOURCE_FILES_FOR_EACH_OF_A_TOOL < *size
    };
    let minor: Vec<usize> = (0..packages.len()).filter(|&index| is_minor(&packages[index])).collect();
    minor.into_iter().for_each(|index| packages[index].is_tooling = true);
}

/// Beside a library, a manifest for a language that it hardly holds brings the tools that build, check or document it.
/// So does a bare list beside any package, for a language that it does not hold at all.
fn is_tool_of(package: &Package, library: &Package, files: &Files) -> bool {
    let served_by = |package: &Package| served_files(package, files);
    !package.ecosystem.is(library.ecosystem)
        && (library.manifest.purpose == Purpose::Library || !package.has_metadata() && served_by(package) == 0)
        && package.manifest.members.is_none()
        && served_by(package) * SOURCE_FILES_FOR_EACH_OF_A_TOOL < served_by(library)
}
