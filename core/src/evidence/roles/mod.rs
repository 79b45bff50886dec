//! Each file's one role, as far as its own path tells it.

mod aside;
mod extensions;
mod test_paths;

pub use aside::{is_aside, is_example};
pub use extensions::source_language;
pub use test_paths::{is_among_tests, is_named_as_test, is_test_folder, names_test_program};

use self::extensions::CONFIGURATION_EXTENSIONS;
use self::test_paths::serves_tests;
use crate::rubric::{Edition, Term};
use crate::snapshot::text;
use crate::spelling::is_one_of;
use crate::{automation, document, ecosystem, language, path};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    Source,
    /// Tests and their helpers.
    Test,
    Documentation,
    Manifest,
    Lockfile,
    Ci,
    /// Settings, stylesheets, markup and scripts that configure a tool.
    Configuration,
    Fixture,
    Generated,
    Vendored,
    /// Hidden by the repository's ignore list.
    Ignored,
    #[default]
    Other,
}

impl Role {
    /// Other files exist only as the targets of links and imports.
    pub fn is_judged(self) -> bool {
        !matches!(self, Self::Fixture | Self::Generated | Self::Vendored | Self::Ignored)
    }
}

const GENERATED_NAME_PARTS: &[&str] = &[
    ".min.",
    ".bundle.js",
    ".generated.",
    "_generated.",
    ".gen.",
    ".pb.",
    "_pb2.",
    "_pb2_grpc.",
    "_pb.js",
    "_pb.ts",
    ".g.cs",
    ".Designer.cs",
    ".pnp.",
];

pub const TERMS: &[Term] = &[
    Term::Group(test_paths::TERMS),
    Term::Group(aside::TERMS),
    Term::List("extensions of configuration", CONFIGURATION_EXTENSIONS),
    Term::List("parts of generated files' names", GENERATED_NAME_PARTS),
];

pub fn of_path(path: &str, edition: Edition) -> Role {
    let (name, extension) = (path::name(path), path::extension(path));
    if let Some(role) = ecosystem::claim(path, edition).or_else(|| automation::claim(path, edition)) {
        role
    } else if is_named_as_generated(name) {
        Role::Generated
    } else if language::of_path(path, edition).is_some() || source_language(path).is_some() {
        of_code(path)
    } else if document::is_document(path) {
        Role::Documentation
    } else if extension.is_empty()
        || is_one_of(extension, CONFIGURATION_EXTENSIONS)
        || is_container_file(name)
        || path.contains("META-INF/")
    {
        Role::Configuration
    } else {
        Role::Other
    }
}

fn is_named_as_generated(name: &str) -> bool {
    // Every part starts with one of these signs, of which a name has few.
    let mut signs = memchr::memchr2_iter(b'.', b'_', name.as_bytes());
    signs.any(|at| GENERATED_NAME_PARTS.iter().any(|part| name[at..].starts_with(part)))
}

/// Whether or not any release reads its language.
pub fn is_code(path: &str) -> bool {
    language::of_path(path, Edition::V1_0).is_some() || source_language(path).is_some()
}

/// The role of a file that is known to hold code.
pub fn of_code(path: &str) -> Role {
    if is_tool_script(path) {
        Role::Configuration
    } else if is_named_as_test(path)
        || path.starts_with("t/")
        || outer_folders(path).any(is_test_folder)
        || serves_tests(path)
    {
        Role::Test
    } else {
        Role::Source
    }
}

pub fn is_container_file(name: &str) -> bool {
    text::pieces(name, |byte| byte == b'.').any(|part| is_one_of(part, &["Dockerfile", "Containerfile"]))
}

/// `vite.config.ts`, `.eslintrc.js`, a manual's `conf.py`. An application's `app.config.ts` under `src` is source.
fn is_tool_script(path: &str) -> bool {
    let stem = path::stem(path);
    let is_config = stem.split('.').skip(1).any(|part| matches!(part, "config" | "conf")) && !is_named_as_test(path);
    let is_test_of_config = stem.starts_with("test.") && path::folders(path).any(is_test_folder);
    is_config && !is_test_of_config && !path::folders(path).any(|folder| folder == "src")
        || stem.starts_with('.')
        || is_one_of(stem, &["gulpfile", "gruntfile", "dangerfile", "testem"])
        || stem == "conf" && is_aside(path)
        || path::extension(path) == "kts"
        || path.ends_with(".blade.php")
}

/// The folders above any `src/main`. Those below it are package names, such as `com/example`.
fn outer_folders(path: &str) -> impl Iterator<Item = &str> {
    let is_root =
        |start: &[u8]| start.ends_with(b"src/main/") | start.ends_with(b"/java/") | start.ends_with(b"/kotlin/");
    let mut ends = memchr::memchr_iter(b'/', path.as_bytes()).map(|slash| slash + 1);
    let packages = ends.find(|&end| is_root(&path.as_bytes()[..end]));
    path::folders(&path[..packages.unwrap_or(path.len())])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_part_marks_a_generated_name() {
        assert!(GENERATED_NAME_PARTS.iter().all(|part| is_named_as_generated(&format!("cart{part}"))));
    }
}
