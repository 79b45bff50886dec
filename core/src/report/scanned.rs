//! What an assessment saw, and what it did not.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::canonical::shorten;
use crate::evidence::files::Reading;
use crate::evidence::{File, Files, Role, roles};
use crate::language;
use crate::rubric::Edition;

/// Counts of files, unless the name says lines.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Scanned {
    pub files: u32,
    /// Source files that were read and hold code.
    pub code: u32,
    /// Test files and their helpers that were read and hold code.
    pub tests: u32,
    /// Lines of code in both.
    pub lines: u64,
    /// Hidden by `.assessorignore`.
    pub ignored: u32,
    /// The lines of text in those of them that would have been read.
    pub ignored_lines: u64,
    /// Code that is not judged because it is generated.
    pub generated: u32,
    /// Code that is not judged because it is vendored.
    pub vendored: u32,
    /// Code that is not judged because it is a fixture.
    pub fixtures: u32,
    /// Findings that waivers took away.
    pub waived: u32,
    pub too_large: u32,
    pub unreadable: u32,
    /// Source and tests in languages that this release does not read, by language.
    pub unread_languages: BTreeMap<String, u32>,
}

impl Scanned {
    pub(crate) fn set_aside(&self) -> u32 {
        self.generated.saturating_add(self.vendored).saturating_add(self.fixtures)
    }

    pub(crate) fn count(files: &Files, edition: Edition) -> Self {
        let mut scanned = Self { files: files.len() as u32, ..Self::default() };
        for file in files.iter() {
            scanned.add(file, edition);
        }
        scanned
    }

    fn add(&mut self, file: &File, edition: Edition) {
        let is_read_language = || file.language.is_some() || language::of_path(&file.path, edition).is_some();
        let is_code = || u32::from(is_read_language() || roles::source_language(&file.path).is_some());
        match (file.role, file.reading) {
            (Role::Ignored, _) => {
                self.ignored += 1;
                self.ignored_lines += u64::from(file.text_lines);
            }
            (Role::Generated, _) => self.generated += is_code(),
            (Role::Vendored, _) => self.vendored += is_code(),
            (Role::Fixture, _) => self.fixtures += is_code(),
            (_, Reading::TooLarge) => self.too_large += 1,
            (_, Reading::Unreadable) => self.unreadable += 1,
            (Role::Source | Role::Test, Reading::Read(_)) => match &file.code {
                Some(code) if code.lines_of_code > 0 => {
                    self.lines += u64::from(code.lines_of_code);
                    *if file.role == Role::Source { &mut self.code } else { &mut self.tests } += 1;
                }
                None if let Some(name) = roles::source_language(&file.path) => {
                    *self.unread_languages.entry(name.to_owned()).or_default() += 1
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// For each file in order: its path, a zero byte, one letter for its state, any content, and a zero byte.
pub fn tree_digest(files: &Files) -> String {
    let mut hasher = Sha256::new();
    for file in files.iter() {
        let (state, content): (&[u8], &[u8]) = match (&file.link, &file.reading) {
            (Some(target), _) => (b"L", target.as_bytes()),
            (None, Reading::Read(digest)) => (b"T", digest),
            (None, Reading::NotNeeded) => (b"P", b""),
            (None, Reading::TooLarge) => (b"B", b""),
            (None, Reading::Unreadable) => (b"U", b""),
        };
        for part in [file.path.as_bytes(), b"\0", state, content, b"\0"] {
            hasher.update(part);
        }
    }
    shorten(hasher)
}
