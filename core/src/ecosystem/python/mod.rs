//! Python's packaging: pip, uv, Poetry, PDM, Pipenv, setuptools, Hatch and Flit.

mod includes;
mod locks;
pub mod names;
mod pyproject;
mod requirements;
mod setup;
pub mod usage;

use std::sync::Arc;

use super::{Ecosystem, Lock, Lockfile, Manifest, Package, Pin, Presence, Purpose, Scope, Wire};
use crate::collections::{Map, Set};
use crate::data::{Malformed, Node};
use crate::evidence::Files;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "pip, uv, Poetry, PDM and Pipenv",
    since: Edition::V1_0,
    manifests: &[
        "pyproject.toml",
        "setup.py",
        "setup.cfg",
        "Pipfile",
        "*requirements*.txt",
        "*requirements*.in",
        "*Requirements*.txt",
        "REQUIREMENTS*.txt",
        "requirements/*.txt",
        "requirements/*.in",
        "constraints*.txt",
        "*.requirements/*.txt",
        // The rest count only where another list includes them.
        "requirements/*/*.txt",
        "*reqs*.txt",
        "reqs/*.txt",
        "deps/*.txt",
        "dependencies/*.txt",
        "deps.txt",
        "dependencies.txt",
        "base.txt",
        "common.txt",
        "prod.txt",
        "production.txt",
    ],
    lockfiles: &[
        "uv.lock",
        "poetry.lock",
        "pdm.lock",
        "Pipfile.lock",
        "pylock*.toml",
        "requirements.lock",
        "requirements*lock.txt",
        "pixi.lock",
        "conda-lock.yml",
    ],
    extensions: EXTENSIONS,
    is_inherited: true,
    read_manifest,
    read_lock: locks::read,
    complete,
    use_of: usage::use_of,
};

pub const EXTENSIONS: &[&str] = &["py", "pyi"];
const APPLICATION_FILES: &[&str] = &["manage.py", "wsgi.py", "asgi.py"];
const WEB_SERVERS: &[&str] = &["uvicorn", "gunicorn", "hypercorn", "waitress", "daphne", "granian", "uwsgi"];
const WEB_FRAMEWORKS: &[&str] = &["fastapi", "flask", "django", "litestar", "quart"];

pub(super) const TERMS: &[Term] = &[
    Term::Group(requirements::TERMS),
    Term::List("files that mark a Python application", APPLICATION_FILES),
    Term::List("servers that, beside a web framework, make a package without classifiers a service", WEB_SERVERS),
    Term::List("those frameworks", WEB_FRAMEWORKS),
];

fn read_manifest(path: &str, text: &str) -> Result<Manifest, Malformed> {
    match path::name(path) {
        "pyproject.toml" => pyproject::read(text),
        "Pipfile" => pyproject::read_pipfile(text),
        "setup.py" => Ok(setup::read_script(text)),
        "setup.cfg" => Ok(setup::read_settings(text)),
        _ => requirements::read(path, text),
    }
}

fn is_list(package: &Package) -> bool {
    matches!(path::extension(&package.path), "txt" | "in")
}

fn complete(packages: &mut [Package], files: &Files) {
    let listed: Set<String> =
        packages.iter().filter(|package| package.manifest.is_listed).map(|package| package.folder.clone()).collect();
    for package in packages.iter_mut() {
        if is_list(package) && path::name(&package.folder).ends_with("requirements") {
            package.folder = path::parent(&package.folder).to_owned();
            package.workspace.clone_from(&package.folder);
        }
        if is_application(package, listed.contains(&package.folder), files) {
            package.manifest.purpose = Purpose::Application;
        }
        let wires = std::mem::take(&mut package.manifest.wires);
        package.manifest.wires = wires.into_iter().filter_map(|wire| locate(wire, package, files)).collect();
    }
    includes::settle(packages, files);
    let members: Set<(String, String)> = packages
        .iter()
        .filter_map(|package| Some((package.workspace.clone(), names::normal(package.manifest.name.as_ref()?))))
        .collect();
    let mut folders = Map::<String, Vec<&mut Package>>::default();
    for package in packages {
        for dependency in &mut package.manifest.dependencies {
            if members.contains(&(package.workspace.clone(), dependency.key.clone())) {
                dependency.pin = Pin::Local;
            }
        }
        folders.entry(package.folder.clone()).or_default().push(package);
    }
    folders.values_mut().for_each(|neighbours| settle_lists(neighbours));
}

/// A listed package may keep its framework's `manage.py` to run its tests.
fn is_application(package: &Package, is_listed: bool, files: &Files) -> bool {
    let has = |name: &&str| package.has(name, files);
    let cannot_be_built = package.file_name() == "pyproject.toml"
        && package.manifest.details["build-system"].is_null()
        && !has(&"setup.py");
    let needs_any = |names: &[&str]| package.manifest.runtime_dependencies().any(|it| names.contains(&it.key.as_str()));
    APPLICATION_FILES.iter().filter(|name| !is_listed || **name != "manage.py").any(has)
        || cannot_be_built && ["main.py", "app.py"].iter().any(has)
        || !is_listed && needs_any(WEB_SERVERS) && needs_any(WEB_FRAMEWORKS)
}

/// Lists of requirements beside other manifests pin their versions, or are for development.
fn settle_lists(neighbours: &mut [&mut Package]) {
    let mut pinned = Lock::default();
    for list in neighbours.iter().filter(|package| is_list(package)) {
        let exact = list.manifest.dependencies.iter().filter(|dependency| dependency.pin == Pin::Exact);
        exact.for_each(|dependency| pinned.hold(&dependency.key, &dependency.requirement));
    }
    let compiled: Map<String, Lockfile> = neighbours.iter().filter_map(|package| as_compiled_lock(package)).collect();
    let paths: Set<String> = neighbours.iter().map(|package| package.path.clone()).collect();
    let declares =
        |package: &&mut Package| !is_list(package) && package.manifest.runtime_dependencies().next().is_some();
    let is_library = neighbours.iter().any(|package| package.manifest.purpose == Purpose::Library);
    let is_declared_elsewhere = neighbours.iter().any(declares)
        || is_library
            && !neighbours.iter().any(|package| !is_list(package) && package.manifest.has_computed_dependencies)
            && neighbours.iter().any(|package| !package.manifest.details["project"]["dependencies"].is_null());
    let has_runtime_list =
        neighbours.iter().any(|it| is_list(it) && it.manifest.runtime_dependencies().next().is_some());
    for package in neighbours {
        // With no list beside it to read them from, a script may work out any dependencies.
        package.manifest.has_unread_list |=
            package.manifest.has_computed_dependencies && package.file_name() == "setup.py" && !has_runtime_list;
        let has_source = package.path.strip_suffix(".txt").is_some_and(|stem| paths.contains(&format!("{stem}.in")));
        let is_for_development = is_list(package) && (is_declared_elsewhere || has_source);
        for dependency in
            package.manifest.dependencies.iter_mut().filter(|dependency| dependency.scope == Scope::Runtime)
        {
            if is_for_development {
                dependency.scope = Scope::Development;
            } else if dependency.pin == Pin::Range && pinned.holds(dependency) {
                dependency.pin = Pin::Exact;
            }
        }
        if is_list(package) && !is_library && package.manifest.runtime_dependencies().next().is_some() {
            package.manifest.purpose = Purpose::Application;
        }
        package.lockfiles.extend(compiled.get(&package.path).cloned());
    }
}

/// A `.txt` list as the lock of the `.in` list of the same name, under that list's path.
fn as_compiled_lock(package: &Package) -> Option<(String, Lockfile)> {
    let source = format!("{}.in", package.path.strip_suffix(".txt")?);
    let content = package.malformed.clone().map_or_else(|| Ok(locks::of_list(&package.manifest, "*.in")), Err);
    Some((source, Lockfile { path: package.path.clone(), content: Arc::new(content) }))
}

/// Finds the module or script that a wire names. One that belongs to a dependency gives no wire.
fn locate(wire: Wire, package: &Package, files: &Files) -> Option<Wire> {
    if wire.is_script() {
        return Wire::to_any(wire.noun, wire.line, &wire.written, &package.folder, &[&wire.written], files);
    }
    let module = wire.written.split([':', '[', ' ']).next()?.replace('.', "/");
    let (top, below_top) = module.split_once('/').unwrap_or((&module, ""));
    let renamed = package_folders(&package.manifest.details).find(|(name, _)| *name == top);
    let renamed = renamed.and_then(|(_, folder)| package.path_of(&format!("{folder}/{below_top}")));
    let mut candidates = files.below(&package.folder).iter().map(|file| file.path.as_str());
    let found = candidates
        .find(|path| is_module(path, &module) || renamed.as_ref().is_some_and(|module| is_module(path, module)));
    // Packages that share a namespace are named after it, and none of them owns its folder.
    let is_shared = ["", "src/"].iter().all(|root| !package.has(&format!("{root}{top}/__init__.py"), files));
    let is_foreign = package.manifest.dependencies.iter().any(|dependency| {
        names::provides(&dependency.key, top) || is_shared && dependency.key.split('-').next() == Some(top)
    });
    let is_compiled = package.manifest.details["build-system"]["requires"]
        .texts()
        .any(|tool| fits_any(tool, &["maturin*", "scikit-build*"]));
    let places = || ["", "src"].into_iter().filter_map(|root| package.path_of(&format!("{root}/{module}")));
    let is_ignored = places().any(|path| files.is_git_ignored(&format!("{path}.py")));
    let is_namespace = !wire.written.contains(':') && places().any(|path| files.is_folder(&path));
    let presence = match found {
        Some(_) => Presence::Committed,
        None if is_namespace => Presence::Committed,
        None if is_foreign => return None,
        None if is_compiled || is_ignored => Presence::Built,
        None => Presence::Missing,
    };
    Some(Wire { presence, files: found.and_then(|path| files.index_of(path)).into_iter().collect(), ..wire })
}

fn is_module(path: &str, module: &str) -> bool {
    let stem = ["/__init__.py", ".py", ".pyx"].iter().find_map(|ending| path.strip_suffix(ending));
    stem.and_then(|stem| stem.strip_suffix(module)).is_some_and(|root| root.is_empty() || root.ends_with('/'))
}

/// Each package that is kept in a folder of another name. The empty name stands for all.
pub fn package_folders(details: &Node) -> impl Iterator<Item = (&str, &str)> {
    let tables = [&details["tool"]["setuptools"]["package-dir"], &details["package_dir"]];
    let named = tables.into_iter().flat_map(Node::entries).filter_map(|(name, folder)| Some((name, folder.text()?)));
    let moved = details["tool"]["hatch"]["build"]["targets"]["wheel"]["sources"].entries();
    named.chain(moved.filter_map(|(folder, name)| Some((name.text()?, folder))))
}

impl Manifest {
    /// `ledger.cli:main`, to be located once the files are known.
    fn wire_module(&mut self, noun: &'static str, line: u32, written: &str) {
        let written = written.trim().to_owned();
        self.wires.push(Wire { line, noun, written, presence: Presence::Missing, files: Vec::new() });
    }
}
