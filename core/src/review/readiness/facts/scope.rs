//! What is shipped, as against tests, fixtures, docs, examples, tooling and others' code.

use crate::collections::Set;
use crate::evidence::test_helpers::is_test_support;
use crate::evidence::{Evidence, File, Files, Role, roles};
use crate::language::Code;
use crate::path;

/// At the root. Their code builds or checks the rest.
const TOOLING_FOLDERS: &[&str] = &["scripts", "script", "xtask", "fuzz", "fuzzing", "hack", "ci", "buildSrc"];
/// Of stories, benchmarks and sample requests.
const SAMPLE_NAME_PARTS: &[&str] = &[".stories.", ".story.", ".bench."];
const SAMPLE_EXTENSIONS: &[&str] = &["http", "snap"];

pub struct Scope {
    /// The indexes of the source files that are shipped. Tooling counts only where there is nothing else.
    pub source: Vec<usize>,
    /// The folders of the packages that only try out, test or show off a library.
    beside_a_library: Set<String>,
}

impl Scope {
    pub fn of(evidence: &Evidence) -> Self {
        let Evidence { files, packages, .. } = evidence;
        let is_library = packages.projects().iter().all(|project| project.is_tooling() || project.is_library())
            && packages.own().any(|package| !package.is_tooling);
        let beside = packages.own().filter(|package| is_library && package.is_tooling && !package.folder.is_empty());
        let mut scope = Self { source: Vec::new(), beside_a_library: beside.map(|it| it.folder.clone()).collect() };
        let is_source =
            |file: &File| file.role == Role::Source && file.link.is_none() && scope.holds(&file.path, file.role);
        let source = (0..files.len()).filter(|&index| is_source(&files[index]));
        let (tooling, product): (Vec<_>, Vec<_>) = source.partition(|&index| is_tooling(&files[index].path));
        scope.source = if product.is_empty() { tooling } else { product };
        scope
    }

    /// For a file of any kind. Settings, manifests and built files are shipped along with the source.
    pub fn holds(&self, path: &str, role: Role) -> bool {
        let is_for_tests =
            if role == Role::Source { is_test_support(path) } else { path::folders(path).any(roles::is_test_folder) };
        let is_sample = roles::is_aside(path)
            || super::holds_any(path::name(path), SAMPLE_NAME_PARTS)
            || SAMPLE_EXTENSIONS.contains(&path::extension(path))
            || path::ancestors(path).any(|folder| self.beside_a_library.contains(folder));
        !matches!(role, Role::Test | Role::Fixture | Role::Documentation | Role::Vendored | Role::Ignored)
            && !is_for_tests
            && !is_sample
    }

    pub fn holds_path(&self, files: &Files, path: &str) -> bool {
        self.holds(path, files.at(path).map_or(Role::Other, |file| file.role))
    }

    /// It is shipped, and is no part of the tooling.
    pub fn runs(&self, files: &Files, path: &str) -> bool {
        let is_source = files.index_of(path).is_some_and(|index| self.source.binary_search(&index).is_ok());
        is_source || self.holds_path(files, path) && !is_tooling(path)
    }

    /// The source whose language is read.
    pub fn code<'a>(&'a self, files: &'a Files) -> impl Iterator<Item = (&'a File, &'a Code)> {
        self.source.iter().filter_map(|&index| Some((&files[index], files[index].code.as_deref()?)))
    }
}

pub fn is_tooling(path: &str) -> bool {
    path::folders(path).next().is_some_and(|top| top.starts_with('.') || TOOLING_FOLDERS.contains(&top))
}

/// Whether the line holds more than a comment, an import or a test.
pub fn is_code_line(code: &Code, line: u32) -> bool {
    code.lines.binary_search_by_key(&line, |own| own.number).is_ok()
}
