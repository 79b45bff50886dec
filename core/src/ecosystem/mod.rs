//! Package managers: their manifests, lockfiles and import names.

pub mod bundler;
pub mod cargo;
pub mod cmake;
pub mod composer;
pub mod go;
pub mod jvm;
mod lock;
mod manifest;
pub mod npm;
pub mod nuget;
mod package;
mod pinning;
pub mod python;
mod script;
pub mod swift;
mod usage;
mod version;
mod words;

use std::sync::{Arc, LazyLock};

pub use lock::{Disagreement, Lock, Lockfile};
pub use manifest::{Dependency, Label, LabelKind, Manifest, Pin, Presence, Purpose, Scope, Wire};
pub use package::Package;
pub use usage::{Usage, Use};
pub use words::{Words, is_asset};

use crate::data::Malformed;
use crate::evidence::{File, Files, Role};
use crate::language::TEMPLATE_TAGS;
use crate::path;
use crate::patterns::{Endings, fits};
use crate::rubric::{Edition, Term};

pub struct Ecosystem {
    pub name: &'static str,
    /// The first release that reads it.
    pub since: Edition,
    /// The ends of paths, in which `*` stands for any part of a name.
    pub manifests: &'static [&'static str],
    pub lockfiles: &'static [&'static str],
    /// Of the code that imports its packages.
    pub extensions: &'static [&'static str],
    /// Whether code in a nested package can import what an outer one declares.
    pub is_inherited: bool,
    pub read_manifest: fn(path: &str, text: &str) -> Result<Manifest, Malformed>,
    pub read_lock: fn(path: &str, text: &str) -> Result<Lock, Malformed>,
    /// Settles what takes more than one file: inherited versions, wired paths, what a package is for.
    pub complete: fn(&mut [Package], &Files),
    pub use_of: fn(&Dependency, &Usage<'_>) -> Use,
}

pub static ECOSYSTEMS: &[&Ecosystem] = &[
    &npm::ECOSYSTEM,
    &python::ECOSYSTEM,
    &cargo::ECOSYSTEM,
    &go::ECOSYSTEM,
    &jvm::maven::ECOSYSTEM,
    &jvm::gradle::ECOSYSTEM,
    &bundler::ECOSYSTEM,
    &nuget::ECOSYSTEM,
    &composer::ECOSYSTEM,
    &swift::ECOSYSTEM,
    &cmake::ECOSYSTEM,
];

/// What decides whether a dependency is used.
pub const USE_TERMS: &[Term] = &[
    Term::Group(words::TERMS),
    Term::Group(pinning::TERMS),
    Term::Group(usage::TERMS),
    Term::Group(npm::usage::TERMS),
    Term::Group(python::names::TERMS),
    Term::Group(cargo::USE_TERMS),
    Term::Group(jvm::names::TERMS),
    Term::Group(bundler::USE_TERMS),
    Term::Since(Edition::V1_1, &[Term::Group(nuget::USE_TERMS), Term::Group(composer::USE_TERMS)]),
];

/// What decides which dependencies are for run time, and what a package is for.
pub const PURPOSE_TERMS: &[Term] = &[
    Term::Group(npm::purpose::TERMS),
    Term::Group(python::TERMS),
    Term::Group(jvm::gradle::TERMS),
    Term::Group(bundler::TERMS),
    Term::Since(Edition::V1_1, &[Term::Group(composer::TERMS), Term::Group(swift::TERMS), Term::Group(cmake::TERMS)]),
];

/// What decides whether a wired path is there.
pub const WIRING_TERMS: &[Term] = &[
    Term::Group(npm::scripts::TERMS),
    Term::Group(npm::outputs::TERMS),
    Term::Group(npm::wiring::TERMS),
    Term::Since(Edition::V1_1, composer::WIRING_TERMS),
];

#[derive(Default)]
pub struct Facts {
    pub manifest: Option<Result<Manifest, Malformed>>,
    pub lock: Option<Arc<Result<Lock, Malformed>>>,
    /// What a file of settings, styles, markup or commands mentions.
    pub words: Words,
    /// What a compiler's or bundler's settings say about where modules are.
    pub module_settings: Option<npm::ModuleSettings>,
}

impl Ecosystem {
    pub fn is(&self, other: &Self) -> bool {
        self.name == other.name
    }

    /// Whether the file is code that could import this ecosystem's packages.
    pub fn serves(&self, file: &File) -> bool {
        file.is_written_in(self.extensions)
    }
}

pub fn known(edition: Edition) -> impl Iterator<Item = &'static Ecosystem> {
    ECOSYSTEMS.iter().copied().filter(move |ecosystem| ecosystem.since <= edition)
}

/// The ecosystem that reads a file, and the role that it gives it.
pub fn of_path(path: &str, edition: Edition) -> Option<(&'static Ecosystem, Role)> {
    static ENDINGS: LazyLock<Endings> = LazyLock::new(|| {
        Endings::of(ECOSYSTEMS.iter().flat_map(|known| known.lockfiles.iter().chain(known.manifests)))
    });
    if !ENDINGS.may_fit(path::name(path)) {
        return None;
    }
    let is_among = |patterns: &[&str]| patterns.iter().any(|pattern| ends_as(path, pattern));
    known(edition).find_map(|ecosystem| {
        let role = is_among(ecosystem.lockfiles).then_some(Role::Lockfile);
        Some((ecosystem, role.or_else(|| is_among(ecosystem.manifests).then_some(Role::Manifest))?))
    })
}

/// The role of a file that an ecosystem reads, by its path alone.
pub fn claim(path: &str, edition: Edition) -> Option<Role> {
    of_path(path, edition).map(|(_, role)| role)
}

/// Called for every file that is read.
pub fn read(path: &str, text: &str, role: Role, edition: Edition) -> Option<Facts> {
    let reader = || of_path(path, edition).map(|(ecosystem, _)| ecosystem);
    match role {
        Role::Manifest => {
            let manifest = (reader()?.read_manifest)(path, text);
            // A generator fills in the tags of such a file, which is no manifest until then.
            if manifest.is_err() && path.contains('/') && TEMPLATE_TAGS.iter().any(|tag| text.contains(tag)) {
                return None;
            }
            let manifest = manifest.map(|manifest| Manifest { pinning_lines: pinning::lines(text), ..manifest });
            Some(Facts { manifest: Some(manifest), ..Facts::default() })
        }
        Role::Lockfile => {
            let lock = (reader()?.read_lock)(path, text).and_then(Lock::if_whole);
            Some(Facts { lock: Some(Arc::new(lock)), ..Facts::default() })
        }
        _ => {
            let (words, module_settings) = (Words::of_file(path, text, role), npm::ModuleSettings::read(path, text));
            (!words.is_empty() || module_settings.is_some()).then(|| Facts {
                words,
                module_settings,
                ..Facts::default()
            })
        }
    }
}

fn ends_as(path: &str, pattern: &str) -> bool {
    // Nearly every path is turned away by its last two bytes.
    if pattern.as_bytes().last_chunk::<2>().is_some_and(|end| !path.as_bytes().ends_with(end)) {
        return false;
    }
    let mut names = path::parts(path).rev();
    path::parts(pattern).rev().all(|part| names.next().is_some_and(|name| fits(name, part)))
}

/// Rows of a name, which may hold a `*`, and the names that go with it.
pub type Table = &'static [(&'static str, &'static [&'static str])];

/// Everything that a table lists for `name`.
pub fn listed_for(table: Table, name: &str) -> impl Iterator<Item = &'static str> {
    table.iter().filter(move |(pattern, _)| fits(name, pattern)).flat_map(|(_, listed)| listed.iter().copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_may_name_the_folder() {
        assert_eq!(claim("api/requirements/notes.txt", Edition::V1_0), Some(Role::Manifest));
        assert_eq!(claim("api/notes.txt", Edition::V1_0), None);
        assert_eq!(claim("my-package.json", Edition::V1_0), None);
    }
}
