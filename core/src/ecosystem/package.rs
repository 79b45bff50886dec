//! A manifest in its place in the repository.

use super::{Ecosystem, Lockfile, Manifest};
use crate::data::Malformed;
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
        !matches!(path::extension(&self.path), "txt" | "in" | "mod" | "work")
    }

    /// The repository path of a path that the manifest gives.
    pub fn path_of(&self, relative: &str) -> Option<String> {
        path::join(&self.folder, relative)
    }
}
