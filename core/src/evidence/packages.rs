//! The repository's packages, their workspaces, and the projects that they form.

use super::roles::{self, is_test_folder};
use super::{File, Files, Role};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::ecosystem::{self, Ecosystem, Lockfile, Manifest, Package, Pin, Purpose};
use crate::path;
use crate::patterns::Globs;
use crate::rubric::{Edition, Term};

const DEPLOYMENT_FILES: &[&str] = &[
    "Procfile",
    "fly.toml",
    "render.yaml",
    "railway.json",
    "railway.toml",
    "app.yaml",
    "serverless.yml",
    "serverless.yaml",
    "wrangler.toml",
    "wrangler.json",
    "wrangler.jsonc",
    "heroku.yml",
    "config.ru",
];
const CONTAINER_STARTS: &[&str] = &["CMD", "ENTRYPOINT", "EXPOSE"];
const CONTAINER_CHECKS: &[&str] = &["pytest", "tox", "nox", "rspec", "phpunit", "test", "bash", "/bin/bash"];
const SOURCE_FILES_FOR_EACH_OF_A_TOOL: usize = 10;
/// Each pair of manifests in a folder is compared.
const MOST_NEIGHBOURS: usize = 32;
const TOOLING_FOLDERS: &[&str] = &[
    "fuzz",
    "fuzzing",
    "xtask",
    "tools",
    "tool",
    "tooling",
    "scripts",
    "script",
    "ci",
    "codegen",
    "hack",
    "integration",
    "testing",
    "buildSrc",
    "build-logic",
    "website",
    "site",
    "www",
    "gemfiles",
    "perf",
    "dev",
    "devtools",
    "binder",
    "contrib",
    "eng",
    "packaging",
];
const TOOLING_WORDS: &[&str] = &[
    "test",
    "tests",
    "testing",
    "fuzz",
    "xtask",
    "bench",
    "benchmarks",
    "codegen",
    "sample",
    "example",
    "demo",
    "docs",
    "playground",
];

const CHORE_FOLDERS: &[&str] = &["ci", "hack"];
const SCRIPT_FOLDERS: &[&str] = &["scripts", "script"];
const APPLICATION_FOLDERS: &[&str] = &["app", "apps", "services", "server"];
const LIBRARIES_FOR_EACH_HELPER: usize = 3;

pub const TERMS: &[Term] = &[
    Term::List("files that deploy their folder", DEPLOYMENT_FILES),
    Term::List("instructions that make a container file a deployment", CONTAINER_STARTS),
    Term::List("words of a listed package's container file that only tests it or opens a shell", CONTAINER_CHECKS),
    Term::Number(
        "source files of a library for each in the language of its tooling",
        SOURCE_FILES_FOR_EACH_OF_A_TOOL as u64,
    ),
    Term::List("folders of tooling, besides dot folders and those of tests", TOOLING_FOLDERS),
    Term::List("words in the name of a tooling folder", TOOLING_WORDS),
    Term::List("folders of chores, besides those of tests", CHORE_FOLDERS),
    Term::List("folders in which a bare list of dependencies is for chores, besides dot folders", SCRIPT_FOLDERS),
    Term::List("folders whose programs are never a library's helpers", APPLICATION_FOLDERS),
    Term::Number(
        "listed libraries in a workspace for each program that only helps them",
        LIBRARIES_FOR_EACH_HELPER as u64,
    ),
    Term::Group(ecosystem::PURPOSE_TERMS),
];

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

        for file in files.iter().filter(|file| is_deployment(file)) {
            let neighbours = by_folder.get(path::parent(&file.path)).map_or(&[][..], Vec::as_slice);
            neighbours.iter().for_each(|&index| list[index].is_deployed = true);
            if !neighbours.iter().any(|&index| is_a_convenience(file, &list[index])) {
                neighbours.iter().for_each(|&index| list[index].manifest.purpose = Purpose::Application);
            }
        }
        mark_helpers(&mut list);
        for neighbours in by_folder.values().filter(|neighbours| neighbours.len() <= MOST_NEIGHBOURS) {
            let serves_library =
                |index: &usize| neighbours.iter().any(|&other| is_tool_of(&list[*index], &list[other], files));
            let tools: Vec<usize> = neighbours.iter().copied().filter(serves_library).collect();
            tools.into_iter().for_each(|index| list[index].is_tooling = true);
        }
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
    /// Something in it can be published, and nothing but its tests and tools is an application.
    pub fn is_library(&self) -> bool {
        let has =
            |purpose| self.packages.iter().any(|package| package.manifest.purpose == purpose && !package.is_tooling);
        has(Purpose::Library) && !has(Purpose::Application)
    }

    /// Listed libraries far outnumber its programs, and none of those is deployed or kept as an application.
    pub fn is_mostly_libraries(&self) -> bool {
        let with = |purpose| {
            self.packages.iter().filter(move |package| package.manifest.purpose == purpose && !package.is_tooling)
        };
        let listed = with(Purpose::Library).filter(|library| library.manifest.is_listed).count();
        listed >= with(Purpose::Application).count().max(1) * LIBRARIES_FOR_EACH_HELPER
            && with(Purpose::Application).all(|program| {
                !program.is_deployed && !program.folder.split('/').any(|name| APPLICATION_FOLDERS.contains(&name))
            })
    }

    pub fn is_tooling(&self) -> bool {
        self.packages.iter().all(|package| package.is_tooling)
    }

    /// Each once.
    pub fn lockfiles(&self) -> Vec<&Lockfile> {
        let lockfiles = self.packages.iter().flat_map(|package| &package.lockfiles);
        lockfiles.map(|lockfile| (&lockfile.path, lockfile)).collect::<Map<_, _>>().into_values().collect()
    }
}

/// It serves the tests, the pipeline or a maintainer's script, so nothing that it asks for is needed at run time.
pub fn is_for_chores(package: &Package) -> bool {
    package.folder.split('/').any(|name| {
        is_test_folder(name)
            || CHORE_FOLDERS.contains(&name)
            || (name.starts_with('.') || SCRIPT_FOLDERS.contains(&name)) && !package.has_metadata()
    })
}

fn is_in_tooling_folder(folder: &str) -> bool {
    folder.split('/').any(|name| name.starts_with('.') || is_test_folder(name) || TOOLING_FOLDERS.contains(&name))
        || folder.split(['/', '-', '_', '.']).any(|word| path::is_one_of(word, TOOLING_WORDS))
}

/// A project that lies inside a library's folder and takes it by path is there to try that library out.
fn mark_trials(packages: &mut [Package]) {
    let libraries = packages.iter().filter(|package| package.manifest.purpose == Purpose::Library);
    let libraries: Map<String, String> =
        libraries.filter_map(|library| Some((library.manifest.name.clone()?, library.folder.clone()))).collect();
    for package in packages {
        let local = package.manifest.dependencies.iter().filter(|dependency| dependency.pin == Pin::Local);
        let mut homes = local.filter_map(|dependency| libraries.get(&dependency.name));
        package.is_tooling |=
            homes.any(|home| *home != package.workspace && path::below(&package.workspace, home).is_some());
    }
}

/// Where the repository is a listed library, what lies inside it and is neither published nor deployed is there to help.
fn mark_helpers(packages: &mut [Package]) {
    let is_the_library = |package: &&Package| {
        package.folder.is_empty() && package.manifest.is_listed && package.manifest.purpose == Purpose::Library
    };
    let ecosystems: Set<&str> = packages.iter().filter(is_the_library).map(|library| library.ecosystem.name).collect();
    for package in packages.iter_mut().filter(|package| ecosystems.contains(package.ecosystem.name)) {
        package.is_tooling |=
            !package.folder.is_empty() && package.manifest.purpose != Purpose::Library && !package.is_deployed;
    }
}

fn is_deployment(file: &File) -> bool {
    let name = path::name(&file.path);
    let starts = |facts: &ecosystem::Facts| CONTAINER_STARTS.iter().any(|word| facts.words.contains(word));
    DEPLOYMENT_FILES.contains(&name)
        || matches!(name, "Dockerfile" | "Containerfile") && file.ecosystem.as_deref().is_some_and(starts)
}

/// Beside a library, a manifest for a language that it hardly holds brings the tools that build, check or document it.
fn is_tool_of(package: &Package, library: &Package, files: &Files) -> bool {
    let served_by = |package: &Package| package.source(files).filter(|file| package.ecosystem.serves(file)).count();
    library.manifest.purpose == Purpose::Library
        && !package.ecosystem.is(library.ecosystem)
        && package.manifest.members.is_none()
        && served_by(package) * SOURCE_FILES_FOR_EACH_OF_A_TOOL < served_by(library)
}

/// A listed package's image deploys nothing of this tree where it installs a release, or only runs its command, its tests or a shell.
fn is_a_convenience(deployment: &File, package: &Package) -> bool {
    let manifest = &package.manifest;
    let runs_it = deployment.words().any(|word| manifest.programs.iter().any(|program| program == path::name(word)));
    let is_image = roles::is_container_file(path::name(&deployment.path));
    let has = |words: &[&str]| deployment.words().any(|word| words.contains(&word));
    let installs_release = has(&["install"]) && !has(&["COPY", "ADD", "--mount"]);
    // A library for web servers keeps this to be tried out.
    let is_trial = path::extension(&package.path) == "gemspec" && path::name(&deployment.path) == "config.ru";
    is_trial
        || manifest.is_listed
            && is_image
            && (installs_release || (runs_it || has(CONTAINER_CHECKS)) && !has(&["EXPOSE"]))
}

fn packages_of(ecosystem: &'static Ecosystem, own_files: &[&File], files: &Files) -> Vec<Package> {
    let manifests = own_files.iter().filter_map(|file| Some((*file, file.ecosystem.as_ref()?.manifest.clone()?)));
    let mut packages: Vec<Package> = manifests.map(|(file, manifest)| package(ecosystem, file, manifest)).collect();
    join_workspaces(&mut packages);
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
    mark_trials(&mut packages);
    packages
}

fn package(ecosystem: &'static Ecosystem, file: &File, manifest: Result<Manifest, Malformed>) -> Package {
    let folder = path::parent(&file.path);
    // A suite may have a manifest of its own, but those deeper inside it are what it tests with.
    let is_test_input =
        path::folders(folder).any(is_test_folder) || is_test_folder(path::name(folder)) && folder.contains("src/");
    Package {
        ecosystem,
        path: file.path.clone(),
        folder: folder.to_owned(),
        workspace: folder.to_owned(),
        is_own: !file.is_aside && !is_test_input,
        is_tooling: is_in_tooling_folder(folder),
        is_deployed: false,
        malformed: manifest.as_ref().err().cloned(),
        manifest: manifest.unwrap_or_default(),
        lockfiles: Vec::new(),
    }
}

/// The folders that a workspace takes in, and those that it leaves out.
struct Members {
    included: Globs,
    excluded: Globs,
    takes_everything: bool,
}

impl Members {
    fn new(patterns: &[&str]) -> Self {
        let set = |is_exclusion: bool| {
            let patterns = patterns.iter().filter(|pattern| pattern.starts_with('!') == is_exclusion);
            Globs::new(patterns.map(|pattern| path::join("", pattern.trim_start_matches('!')).unwrap_or_default()))
        };
        Self { included: set(false), excluded: set(true), takes_everything: patterns.contains(&"**") }
    }

    fn include(&self, folder: &str) -> bool {
        self.included.is_match(folder) && !self.excluded.is_match(folder)
    }
}

fn join_workspaces(packages: &mut [Package]) {
    let mut patterns = Map::<&str, Vec<&str>>::default();
    for (package, members) in packages.iter().filter_map(|package| Some((package, package.manifest.members.as_ref()?)))
    {
        patterns.entry(&package.folder).or_default().extend(members.iter().map(String::as_str));
    }
    let roots: Map<String, Members> =
        patterns.into_iter().map(|(folder, patterns)| (folder.to_owned(), Members::new(&patterns))).collect();
    let outer_root = |folder: &&str| {
        // A root inside another joins it only by name, never by a pattern that takes everything.
        let is_root = roots.contains_key(*folder);
        path::ancestors(folder).filter(|_| !folder.is_empty()).find_map(|outer| {
            let (root, members) = roots.get_key_value(outer)?;
            let is_member = members.include(path::below(folder, outer)?) && !(is_root && members.takes_everything);
            is_member.then_some(root.as_str())
        })
    };
    for package in packages {
        let root = std::iter::successors(outer_root(&package.folder.as_str()), outer_root).last();
        package.workspace = root.unwrap_or(&package.folder).to_owned();
    }
}
