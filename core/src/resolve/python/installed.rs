//! The names that a repository's Python distributions may be imported by.

use crate::collections::{Map, Set};
use crate::ecosystem::python::{self, names, usage};
use crate::evidence::{File, Files, Packages};
use crate::path;

pub struct Installed {
    /// The letters of every name that a declared or locked package may be imported by.
    pub provided: Set<String>,
    /// The letters of the words in settings and scripts, which install packages too.
    pub configured: Set<String>,
    /// Some dependency or submodule is imported by a name that is not known.
    pub has_unmatched_dependency: bool,
}

impl Installed {
    pub fn new(files: &Files, packages: &Packages, imported: Set<&str>) -> Self {
        let imported: Set<String> = imported.into_iter().map(names::letters).collect();
        let manifests = packages.of(&python::ECOSYSTEM);
        let declared: Set<&str> = manifests
            .iter()
            .flat_map(|package| &package.manifest.dependencies)
            .map(|dependency| dependency.key.as_str())
            .collect();
        let locks: Map<_, _> = manifests
            .iter()
            .flat_map(|package| &package.lockfiles)
            .filter_map(|lockfile| Some((&lockfile.path, lockfile.lock()?)))
            .collect();
        let locked = locks.values().flat_map(|lock| lock.versions.keys()).map(String::as_str);
        let companions = declared.iter().flat_map(|key| usage::companions(key)).flat_map(names::import_names);
        // The parts of a namespace, such as `google.cloud`, each come from a package whose name starts alike.
        let namespaces = declared.iter().filter_map(|key| Some(key.split_once('-')?.0.to_owned()));
        let provided = declared
            .iter()
            .copied()
            .chain(locked)
            .flat_map(names::import_names)
            .chain(companions)
            .chain(namespaces)
            .collect();
        let mut runtime = manifests.iter().flat_map(|package| package.manifest.runtime_dependencies());
        let has_unmatched_dependency = manifests.iter().any(|package| package.manifest.has_computed_dependencies)
            || files.at(".gitmodules").is_some()
            || runtime.any(|dependency| {
                !names::is_known(&dependency.key)
                    && !names::import_names(&dependency.key).any(|name| imported.contains(&name))
            });
        let installers = files.iter().filter(|file| installs_packages(file)).filter_map(|file| file.ecosystem.as_ref());
        let configured: Set<&str> = installers.flat_map(|facts| facts.words.iter()).collect();
        let configured = configured
            .into_iter()
            .flat_map(|word| names::import_names(&names::normal(word)).collect::<Vec<_>>())
            .collect();
        Self { provided, configured, has_unmatched_dependency }
    }
}

fn installs_packages(file: &File) -> bool {
    let name = path::name(&file.path);
    let has_word = |word| file.ecosystem.as_ref().is_some_and(|facts| facts.words.contains(word));
    matches!(name, "tox.ini" | "pixi.toml" | "meta.yaml" | ".pre-commit-config.yaml")
        || name.starts_with("environment")
        || name.starts_with("conda")
        || path::extension(name) == "py"
        || has_word("pip")
        || has_word("pip3")
}
