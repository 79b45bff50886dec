//! A manifest in its place in the repository.

use super::{Ecosystem, Lockfile, Manifest, Wire};
use crate::data::Malformed;
use crate::evidence::{File, Files, Role};
use crate::path;

pub struct Package {
    pub ecosystem: &'static Ecosystem,
    /// Of the manifest.
    pub path: String,
    /// The folder whose code it speaks for. Several manifests may share one.
    pub folder: String,
    /// The root folder of its workspace, or its own.
    pub workspace: String,
    /// It is the project's, and not an example's, a benchmark's, a manual's or a test's input.
    pub is_own: bool,
    /// It tests, fuzzes, builds or shows off the rest.
    pub is_tooling: bool,
    /// A file in its folder deploys it.
    pub is_deployed: bool,
    /// Empty where the file does not parse.
    pub manifest: Manifest,
    pub malformed: Option<Malformed>,
    /// Its own, and then its workspace's.
    pub lockfiles: Vec<Lockfile>,
}

impl Package {
    pub fn file_name(&self) -> &str {
        path::name(&self.path)
    }

    /// Whether a manifest of its kind holds more than a list of dependencies.
    pub fn has_metadata(&self) -> bool {
        !matches!(path::extension(&self.path), "txt" | "in" | "mod" | "work") || self.file_name() == "CMakeLists.txt"
    }

    /// What its folder ships, in any language.
    pub fn source<'a>(&self, files: &'a Files) -> impl Iterator<Item = &'a File> + use<'a> {
        files.below(&self.folder).iter().filter(|file| file.role == Role::Source && !file.is_aside)
    }

    /// Most of the source in its folder could not import its dependencies.
    pub fn is_among_other_source(&self, files: &Files) -> bool {
        self.source(files).filter(|file| self.ecosystem.serves(file)).count() * 2 < self.source(files).count()
    }

    /// Looks up each wire at the paths where it may lie.
    pub(super) fn settle_wires(&mut self, files: &Files, places: impl Fn(&Wire) -> Vec<String>) {
        let settle =
            |wire: &Wire| Wire::to_any(wire.noun, wire.line, &wire.written, &self.folder, &places(wire), files);
        self.manifest.wires = self.manifest.wires.iter().filter_map(settle).collect();
    }

    /// Whether a path, as seen from its folder, leads to something.
    pub(super) fn has(&self, relative: &str, files: &Files) -> bool {
        self.path_of(relative).is_some_and(|path| files.exists(&path))
    }

    /// The repository path of a path that the manifest gives.
    pub fn path_of(&self, relative: &str) -> Option<String> {
        path::join(&self.folder, relative)
    }
}
