//! The repository's packages, their workspaces, and the projects that they form.

mod deployments;
mod inputs;
mod purposes;
mod workspaces;

pub use purposes::{MOST_NEIGHBOURS, TERMS, is_for_chores, is_named_for_trials};

use super::{File, Files, Role};
use crate::collections::Map;
use crate::data::Malformed;
use crate::ecosystem::{self, Ecosystem, Lockfile, Manifest, Package};
use crate::path;
use crate::rubric::Edition;

/// By ecosystem, and then by path.
pub struct Packages {
    list: Vec<Package>,
    by_folder: Map<String, Vec<usize>>,
}

/// A workspace, or the manifests of one ecosystem in a folder that belongs to none.
pub struct Project<'a> {
    /// The project's own, so at least one.
    pub packages: Vec<&'a Package>,
}

impl Packages {
    pub(super) fn gather(files: &Files, edition: Edition) -> Self {
        let claimed = files.iter().filter(|file| matches!(file.role, Role::Manifest | Role::Lockfile));
        let claimed: Vec<_> =
            claimed.filter_map(|file| Some((ecosystem::of_path(&file.path, edition)?.0, file))).collect();
        let mut list = Vec::new();
        for ecosystem in ecosystem::known(edition) {
            let own_files: Vec<&File> =
                claimed.iter().filter(|(reader, _)| reader.is(ecosystem)).map(|(_, file)| *file).collect();
            list.extend(packages_of(ecosystem, &own_files, files));
        }
        let mut by_folder = Map::<String, Vec<usize>>::default();
        for (index, package) in list.iter().enumerate() {
            by_folder.entry(package.folder.clone()).or_default().push(index);
        }

        inputs::set_aside(&mut list, files);
        purposes::settle(&mut list, &by_folder, files);
        Self { list, by_folder }
    }

    /// Those that are the project's.
    pub fn own(&self) -> impl Iterator<Item = &Package> {
        self.list.iter().filter(|package| package.is_own)
    }

    pub fn in_folder(&self, folder: &str) -> impl Iterator<Item = &Package> + use<'_> {
        self.by_folder.get(folder).into_iter().flatten().map(|&index| &self.list[index])
    }

    pub fn of(&self, ecosystem: &Ecosystem) -> &[Package] {
        let mut runs = self.list.chunk_by(|one, next| one.ecosystem.is(next.ecosystem));
        runs.find(|run| run[0].ecosystem.is(ecosystem)).unwrap_or_default()
    }

    /// The packages that could give a file of code its dependencies, innermost first.
    pub fn around<'a, 'f>(&'a self, file: &'f File) -> impl Iterator<Item = &'a Package> + use<'a, 'f> {
        let packages = path::ancestors(&file.path).filter_map(|folder| self.by_folder.get(folder)).flatten();
        packages.map(|&index| &self.list[index]).filter(|package| package.ecosystem.serves(file))
    }

    /// The locked packages of its ecosystem in the folders around one, innermost first.
    pub fn locked_around<'a>(&'a self, package: &'a Package) -> impl Iterator<Item = &'a Package> {
        let folders = path::ancestors(&package.folder).filter(|folder| *folder != package.folder);
        let outer = folders.flat_map(|folder| self.in_folder(folder).take(purposes::MOST_NEIGHBOURS));
        outer.filter(|outer| outer.ecosystem.is(package.ecosystem) && !outer.lockfiles.is_empty())
    }

    pub fn projects(&self) -> Vec<Project<'_>> {
        let mut projects = Map::<_, Vec<&Package>>::default();
        for package in self.own() {
            projects.entry((package.ecosystem.name, package.workspace.as_str())).or_default().push(package);
        }
        projects.into_values().map(|packages| Project { packages }).collect()
    }
}

impl std::ops::Deref for Packages {
    type Target = [Package];

    fn deref(&self) -> &[Package] {
        &self.list
    }
}

impl Project<'_> {
    pub fn is_tooling(&self) -> bool {
        self.packages.iter().all(|package| package.is_tooling)
    }

    /// Each once.
    pub fn lockfiles(&self) -> Vec<&Lockfile> {
        let lockfiles = self.packages.iter().flat_map(|package| &package.lockfiles);
        lockfiles.map(|lockfile| (&lockfile.path, lockfile)).collect::<Map<_, _>>().into_values().collect()
    }
}

fn packages_of(ecosystem: &'static Ecosystem, own_files: &[&File], files: &Files) -> Vec<Package> {
    let manifests = own_files.iter().filter_map(|file| Some((*file, file.ecosystem.as_ref()?.manifest.clone()?)));
    let mut packages: Vec<Package> = manifests.map(|(file, manifest)| package(ecosystem, file, manifest)).collect();
    workspaces::join(&mut packages);
    let mut lockfiles = Map::<&str, Vec<Lockfile>>::default();
    for file in own_files.iter().filter(|file| file.role == Role::Lockfile) {
        lockfiles.entry(path::parent(&file.path)).or_default().extend(Lockfile::of(file));
    }
    for package in &mut packages {
        let outer = (package.workspace != package.folder).then_some(package.workspace.as_str());
        let folders = [package.folder.as_str()].into_iter().chain(outer);
        package.lockfiles = folders.filter_map(|folder| lockfiles.get(folder)).flatten().cloned().collect();
    }
    (ecosystem.complete)(&mut packages, files);
    purposes::mark_trials(&mut packages);
    packages
}

fn package(ecosystem: &'static Ecosystem, file: &File, manifest: Result<Manifest, Malformed>) -> Package {
    let folder = path::parent(&file.path);
    Package {
        ecosystem,
        path: file.path.clone(),
        folder: folder.to_owned(),
        workspace: folder.to_owned(),
        is_own: !file.is_aside && !inputs::is_in_suite(folder),
        is_tooling: purposes::is_in_tooling_folder(folder),
        is_deployed: false,
        malformed: manifest.as_ref().err().cloned(),
        manifest: manifest.unwrap_or_default(),
        lockfiles: Vec::new(),
    }
}
