//! Go: a package is a folder, and an import is a module's path followed by that folder.

use super::{Group, Resolution, Resolver, Target, files_with, standard};
use crate::collections::{Map, Set};
use crate::ecosystem::go;
use crate::evidence::{File, Files, Packages, Role};
use crate::language::Import;
use crate::path;
use crate::rubric::Edition;

pub static RESOLUTION: Resolution = Resolution { extensions: &["go"], since: Edition::V1_0, prepare };

struct Modules<'a> {
    files: &'a Files,
    packages: &'a Packages,
    /// Each folder's files, less its tests.
    folders: Map<&'a str, Group>,
    /// Each module of the repository with its folder.
    own: Map<&'a str, &'a str>,
    /// By the folder of the workspace that requires it.
    required: Set<(&'a str, &'a str)>,
    /// The folders with a list for `-modfile`, such as `go.tools.mod`, which is not read.
    with_second_list: Set<&'a str>,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let mut folders = Map::<&str, Vec<usize>>::default();
    for (index, file) in files_with(files, RESOLUTION.extensions).filter(|(_, file)| !file.path.ends_with("_test.go")) {
        folders.entry(path::parent(&file.path)).or_default().push(index);
    }
    let modules = packages.of(&go::ECOSYSTEM);
    let required = modules.iter().flat_map(|module| {
        module.manifest.dependencies.iter().map(|dependency| (module.workspace.as_str(), dependency.name.as_str()))
    });
    let second_lists = files.iter().filter(|file| file.path.ends_with(".mod") && path::name(&file.path) != "go.mod");
    Box::new(Modules {
        files,
        packages,
        folders: folders.into_iter().map(|(folder, files)| (folder, files.into())).collect(),
        own: modules
            .iter()
            .filter_map(|module| Some((module.manifest.name.as_deref()?, module.folder.as_str())))
            .collect(),
        required: required.collect(),
        with_second_list: second_lists.map(|file| path::parent(&file.path)).collect(),
    })
}

impl Modules<'_> {
    /// A test, a tool or what Go's own builds pass over may be built with another list than `go.mod`.
    fn may_use_second_list(&self, file: &File) -> bool {
        let is_apart = |name: &str| name.starts_with('_') || name.contains("tool") || name.starts_with("gen");
        (file.role == Role::Test || path::parts(&file.path).any(is_apart))
            && path::ancestors(&file.path).any(|folder| self.with_second_list.contains(folder))
    }

    /// An ignore rule covers the files that a generator would put in the folder.
    fn is_generated(&self, folder: &str) -> bool {
        ["a.pb.go", "a.gen.go", "a_gen.go", "a_mock.go", "mock_a.go"]
            .iter()
            .any(|name| self.files.is_git_ignored(&format!("{folder}/{name}")))
    }
}

impl Resolver for Modules<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let module = &*import.module;
        let starts = || [module].into_iter().chain(path::ancestors(module));
        let own = starts().find_map(|start| path::join(self.own.get(start)?, &module[start.len()..]));
        let home = self.packages.around(&self.files[file]).next();
        if let Some(group) = own.as_ref().and_then(|folder| self.folders.get(folder.as_str())) {
            return Target::Files(group.clone());
        } else if standard::GO.contains(&module.split('/').next().unwrap_or_default()) && own.is_none() {
            return Target::Standard;
        }
        match (home, own) {
            (Some(home), _) if starts().any(|start| self.required.contains(&(home.workspace.as_str(), start))) => {
                Target::Dependency
            }
            (_, Some(folder)) if self.is_generated(&folder) => Target::Built,
            (_, Some(folder)) => Target::absent(&folder, self.files),
            (Some(_), None) if self.may_use_second_list(&self.files[file]) => Target::Unknown,
            (Some(home), None) if home.malformed.is_none() => Target::Undeclared,
            // Without a module's path, the end of an import is all that can be matched.
            _ => {
                let mut ends = module.match_indices('/').map(|(at, _)| &module[at + 1..]);
                ends.find_map(|end| self.folders.get(end)).cloned().map_or(Target::Unknown, Target::Files)
            }
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        let package = |index: usize| self.files[index].code.as_ref().and_then(|code| code.package.as_deref());
        let group = self.folders.get(path::parent(&self.files[file].path))?;
        (!package(file)?.ends_with("_test")).then(|| group.clone())
    }

    fn shares_package(&self, file: usize) -> bool {
        self.neighbours(file).is_some_and(|group| group.iter().any(|&index| self.files[index].role == Role::Source))
    }

    /// A file that only imports tools, or only documents its package, is meant to be imported by nothing.
    fn is_entry(&self, file: usize) -> bool {
        matches!(path::name(&self.files[file].path), "tools.go" | "doc.go" | "magefile.go" | "generate.go" | "gen.go")
    }
}
