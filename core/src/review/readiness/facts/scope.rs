//! What is shipped, as against tests, fixtures, docs, examples, tooling and others' code.

use crate::evidence::tests::is_test_support;
use crate::evidence::{File, Files, Role, roles};
use crate::language::Code;
use crate::path;

/// At the root. Their code builds or checks the rest.
const TOOLING_FOLDERS: &[&str] = &["scripts", "script", "xtask", "fuzz", "fuzzing", "hack", "ci", "buildSrc"];
const STORY_NAME_PARTS: &[&str] = &[".stories.", ".story.", ".bench."];

/// Tooling counts only where there is nothing else.
pub fn shipped_source(files: &Files) -> Vec<usize> {
    let is_source = |file: &File| file.role == Role::Source && file.link.is_none() && is_shipped(&file.path, file.role);
    let source = (0..files.len()).filter(|&index| is_source(&files[index]));
    let (tooling, product): (Vec<_>, Vec<_>) = source.partition(|&index| is_tooling(&files[index].path));
    if product.is_empty() { tooling } else { product }
}

/// Those of these files whose language is read.
pub fn with_code<'a>(files: &'a Files, indexes: &'a [usize]) -> impl Iterator<Item = (&'a File, &'a Code)> {
    indexes.iter().filter_map(|&index| Some((&files[index], files[index].code.as_deref()?)))
}

/// For a file of any kind. Settings, manifests and built files are shipped along with the source.
pub fn is_shipped(path: &str, role: Role) -> bool {
    let is_beside_tests = role != Role::Source && path::folders(path).any(roles::is_test_folder);
    !matches!(role, Role::Test | Role::Fixture | Role::Documentation | Role::Vendored | Role::Ignored)
        && !is_beside_tests
        && !roles::is_aside(path)
        && !(role == Role::Source && is_test_support(path))
        && !super::holds_any(path::name(path), STORY_NAME_PARTS)
}

pub fn is_shipped_path(files: &Files, path: &str) -> bool {
    is_shipped(path, files.at(path).map_or(Role::Other, |file| file.role))
}

pub fn is_tooling(path: &str) -> bool {
    path::folders(path).next().is_some_and(|top| top.starts_with('.') || TOOLING_FOLDERS.contains(&top))
}

/// Whether the line holds more than a comment, an import or a test.
pub fn is_code_line(code: &Code, line: u32) -> bool {
    code.lines.binary_search_by_key(&line, |own| own.number).is_ok()
}
