//! What a lockfile holds, and where it departs from a manifest.

use std::sync::Arc;

use super::{Dependency, Package, Pin, Scope, version};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::evidence::{File, Role};
use crate::path;
use crate::patterns::fits;

/// Ten times what the largest projects lock.
const MOST_VERSIONS: usize = 250_000;

#[derive(Debug, Clone, Default)]
pub struct Lock {
    /// The package manager that keeps it. Empty for a copy exported from another lockfile.
    pub manager: &'static str,
    /// The name of the manifests that it is made from.
    pub made_from: &'static str,
    /// Its format cannot be read, so it is taken to hold everything.
    pub is_on_trust: bool,
    /// It holds what development needs too.
    pub has_development: bool,
    /// Each package with its versions.
    pub versions: Map<String, Vec<String>>,
    /// What each manifest asked for when the lock was made, by the manifest's folder as seen from the lockfile.
    pub requests: Map<String, Map<String, String>>,
    /// For each package, the others that expect their user to bring it, or to choose its version.
    pub peer_of: Map<String, Vec<String>>,
    /// How many versions it lists, with any that there was no room for.
    pub(super) listed: usize,
}

#[derive(Clone)]
pub struct Lockfile {
    pub path: String,
    pub content: Arc<Result<Lock, Malformed>>,
}

pub enum Disagreement<'a> {
    /// The manifest declares it, and the lock lacks it.
    Absent(&'a Dependency),
    /// The lock was made for this other requirement, or holds only this version, which the manifest rules out.
    Differs(&'a Dependency, &'a str),
    /// The lock says that the manifest declares this, and it does not.
    Dropped(&'a str),
}

impl Lock {
    pub(super) fn new(manager: &'static str, made_from: &'static str) -> Self {
        Self { manager, made_from, has_development: true, ..Self::default() }
    }

    pub(super) fn hold(&mut self, name: &str, version: &str) {
        self.listed += 1;
        if self.listed <= MOST_VERSIONS {
            self.versions.entry(name.to_owned()).or_default().push(version.to_owned());
        }
    }

    pub(super) fn if_whole(self) -> Result<Self, Malformed> {
        if self.listed > MOST_VERSIONS {
            return Err(Malformed { line: 1, cause: "it lists too many versions".into() });
        }
        Ok(self)
    }

    pub(super) fn request(&mut self, folder: &str, name: &str, requirement: &str) {
        let folder = if folder == "." { "" } else { folder };
        self.requests.entry(folder.to_owned()).or_default().insert(name.to_owned(), requirement.to_owned());
    }

    pub(super) fn expect_peer(&mut self, name: &str, peer: &str) {
        self.peer_of.entry(peer.to_owned()).or_default().push(name.to_owned());
    }

    pub fn holds(&self, dependency: &Dependency) -> bool {
        self.is_on_trust || self.versions.contains_key(&dependency.key)
    }

    fn departure<'a>(&'a self, dependency: &'a Dependency, requested: Option<&'a str>) -> Option<Disagreement<'a>> {
        let Some(versions) = self.versions.get(&dependency.key) else { return Some(Disagreement::Absent(dependency)) };
        let requirement = &dependency.requirement;
        let other_request = requested.filter(|requested| version::are_different_ranges(requested, requirement));
        let is_ruled_out = versions.iter().all(|locked| version::admits(requirement, locked) == Some(false));
        let other_version = versions.first().filter(|_| is_ruled_out);
        other_version.map(String::as_str).or(other_request).map(|other| Disagreement::Differs(dependency, other))
    }
}

impl Lockfile {
    pub fn of(file: &File) -> Option<Self> {
        let content = match (file.conflict_line, file.ecosystem.as_ref().and_then(|facts| facts.lock.clone())) {
            (Some(line), Some(_)) => Arc::new(Err(Malformed { line, cause: "it holds a merge conflict".into() })),
            (None, Some(content)) => content,
            // Too large, hidden or a link: it is there, and nothing can be said against it.
            (_, None) => Arc::new(Ok(Lock { is_on_trust: true, ..Lock::default() })),
        };
        (file.role != Role::Fixture).then(|| Self { path: file.path.clone(), content })
    }

    pub fn lock(&self) -> Option<&Lock> {
        self.content.as_ref().as_ref().ok()
    }

    /// None for a manifest that the lock is not made from.
    pub fn disagreements<'a>(&'a self, package: &'a Package) -> Vec<Disagreement<'a>> {
        let lock = self.lock().filter(|lock| !lock.is_on_trust && fits(package.file_name(), lock.made_from));
        let Some(lock) = lock else { return Vec::new() };
        let home = path::parent(&self.path);
        let folder = if package.folder == home { Some("") } else { path::below(&package.folder, home) };
        let requests = folder.and_then(|folder| lock.requests.get(folder));
        let dependencies = &package.manifest.dependencies;
        let mut times_declared = Map::<&str, usize>::default();
        dependencies.iter().for_each(|dependency| *times_declared.entry(&dependency.key).or_default() += 1);
        let is_due = |dependency: &&Dependency| {
            let is_in_scope =
                dependency.scope == Scope::Runtime || dependency.scope == Scope::Development && lock.has_development;
            is_in_scope && dependency.pin != Pin::Local && !dependency.is_conditional
        };
        let departures = dependencies.iter().filter(is_due).filter_map(|dependency| {
            // Of two declarations, a lock records one.
            let requests = requests.filter(|_| times_declared[dependency.key.as_str()] == 1);
            lock.departure(dependency, requests.and_then(|requests| requests.get(&dependency.key)).map(String::as_str))
        });
        let requested: Set<&str> = requests.into_iter().flat_map(Map::keys).map(String::as_str).collect();
        let is_dropped =
            |name: &&str| !package.manifest.has_computed_dependencies && !times_declared.contains_key(name);
        departures.chain(requested.into_iter().filter(is_dropped).map(Disagreement::Dropped)).collect()
    }
}
