//! Python: packages under any root that could be on the path, the standard library, and distributions.

use super::{
    Group, Resolution, Resolver, Target, files_with, is_conventional, loaders, matching, standard, undeclared,
};
use crate::collections::{Map, Set};
use crate::ecosystem::Usage;
use crate::ecosystem::python::{self, names};
use crate::evidence::{File, Files, Packages, Role, roles};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::Edition;

pub static RESOLUTION: Resolution = Resolution { extensions: python::EXTENSIONS, since: Edition::V1_0, prepare };

pub const ENTRIES: &[&str] = &[
    "__main__",
    "main",
    "app",
    "application",
    "*_app",
    "server",
    "run",
    "cli",
    "bot",
    "manage",
    "wsgi",
    "asgi",
    "handler",
    "lambda_function",
    "settings",
    "settings/*",
    "urls",
    "admin",
    "apps",
    "tasks",
    "celery",
    "migrations/*",
    "alembic/*",
    "management/*",
    "templatetags/*",
    "scripts/*",
    "bin/*",
    "tools/*",
    "pages/*",
    "dags/*",
    "spiders/*",
    "noxfile",
    "*_build",
    "gunicorn*",
    "*_wsgi",
    "fabfile",
    "locustfile",
    "sitecustomize",
    ".*/*",
];
pub const SUPPLIED: &[&str] = &[
    "_*",
    "pytest",
    "bpy*",
    "bmesh",
    "mathutils",
    "sublime*",
    "gdb",
    "lldb",
    "js",
    "pyodide*",
    "uwsgi",
    "gi",
    "maya",
    "qgis",
    "xbmc*",
    "machine",
    "micropython",
    "*_rc",
    "ui_*",
];
pub const HOSTS: &[&str] = &[
    "homeassistant",
    "odoo",
    "frappe",
    "ansible",
    "aqt",
    "calibre",
    "FreeCAD",
    "krita",
    "hou",
    "nuke",
    "arcpy",
    "idaapi",
    "digitalio",
    "awsglue",
];
const MODULE_ENDINGS: [&str; 5] = [".py", "/__init__.py", ".pyi", "/__init__.pyi", ".pyx"];
const MOST_ROOTS: usize = 32;

struct Modules<'a> {
    files: &'a Files,
    packages: &'a Packages,
    /// For each name of a module or a folder of modules, the folders that hold one.
    roots: Map<&'a str, Set<&'a str>>,
    /// The names of the modules and their folders among fixtures, which a test may put on the path.
    fixtures: Set<&'a str>,
    /// The letters of every name that a declared or locked package may be imported by.
    provided: Set<String>,
    /// The letters of the words in settings and scripts, which install packages too.
    configured: Set<String>,
    /// Some dependency or submodule is imported by a name that is not known.
    has_unmatched_dependency: bool,
    /// The code runs inside another program, with the packages of that.
    has_host: bool,
    /// The repository holds source that could be compiled into a module.
    has_native_code: bool,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let mut roots = Map::<&str, Set<&str>>::default();
    let (mut imported, mut fixtures) = (Set::default(), Set::default());
    for (_, file) in files_with(files, &["py", "pyi", "pyx"]) {
        if file.role == Role::Fixture {
            fixtures.extend(path::parts(&file.path).map(path::stem));
            continue;
        }
        for inner in [file.path.as_str()].into_iter().chain(path::ancestors(&file.path)) {
            roots.entry(path::stem(inner)).or_default().insert(path::parent(inner));
        }
        imported.extend(
            file.code.iter().flat_map(|code| &code.imports).flat_map(|import| Usage::leading_parts(&import.module)),
        );
    }
    let has_host = HOSTS.iter().any(|host| imported.contains(host) && !roots.contains_key(host));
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
    let companions = declared.iter().flat_map(|key| names::companions(key)).flat_map(names::import_names);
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
    let configured =
        configured.into_iter().flat_map(|word| names::import_names(&names::normal(word)).collect::<Vec<_>>()).collect();
    let has_native_code = files_with(files, &["rs", "c", "cc", "cpp", "pyx"]).next().is_some();
    Box::new(Modules {
        files,
        packages,
        roots,
        fixtures,
        provided,
        configured,
        has_unmatched_dependency,
        has_host,
        has_native_code,
    })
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

/// A test that has a module's name in a string makes that module up.
fn is_written_by_test(file: &File, module: &str) -> bool {
    let has = |name: &str| {
        file.code.as_ref().is_some_and(|code| code.strings.binary_search_by(|string| (**string).cmp(name)).is_ok())
    };
    file.role == Role::Test && (has(module) || has(&format!("{module}.py")))
}

impl Resolver for Modules<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let file = &self.files[file];
        let dotted = import.module.trim_start_matches('.');
        let (levels, module) = (import.module.len() - dotted.len(), dotted.replace('.', "/"));
        let top = module.split('/').next().unwrap_or_default();
        if levels > 0 {
            let Some(root) = path::ancestors(&file.path).nth(levels - 1) else { return Target::Unknown };
            return self.under(root, &module, import).unwrap_or_else(|| self.absent(root, &module));
        }
        let is_standard = standard::PYTHON.contains(&top);
        let is_provided = Usage::leading_parts(dotted).any(|part| self.provided.contains(&names::letters(part)));
        let roots = self.roots_for(file, top, is_standard || is_provided);
        if let Some(found) = roots
            .iter()
            .find_map(|root| self.under(root, &module, import))
            .or_else(|| self.renamed(file, &module, import))
        {
            found
        } else if is_standard || top.starts_with("__") {
            Target::Standard
        } else if let Some(root) = roots.iter().find(|root| {
            // A folder inside a package or a suite may be named after the dependency that it deals with.
            let home = path::parent(&file.path);
            let may_be_namesake = self.has_unmatched_dependency
                && (self.is_package(root) || roles::is_among_tests(root))
                || file.role == Role::Test && path::name(home) == top && !self.is_package(home);
            !is_provided
                && !may_be_namesake
                && path::ancestors(&file.path)
                    .any(|folder| folder == root.trim_end_matches("src").trim_end_matches('/'))
        }) {
            self.absent(root, &module)
        } else if self
            .packages
            .around(file)
            .filter_map(|package| package.manifest.name.as_ref())
            .any(|name| names::letters(name) == names::letters(top))
            && self.has_native_code
        {
            Target::Built
        } else if is_provided || self.configured.contains(&names::letters(top)) {
            Target::Dependency
        } else if fits_any(top, SUPPLIED)
            || is_written_by_test(file, top)
            || file.role == Role::Test && self.fixtures.contains(top)
            || path::ancestors(&file.path).any(|folder| self.is_made(folder, top))
            || !roots.is_empty()
            || self.absent(path::parent(&file.path), top) != Target::Missing
        {
            Target::Unknown
        } else if self.has_unmatched_dependency && !names::has_known_package(top)
            || self.has_host
            || self.packages.around(file).any(|package| package.manifest.has_unread_list)
        {
            Target::Stray
        } else {
            undeclared(file, self.packages)
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        let file = &self.files[file];
        let beside = |name| {
            path::ancestors(&file.path).filter_map(move |folder| self.files.index_of(&path::join(folder, name)?))
        };
        Some(if file.role == Role::Test {
            beside("conftest.py").collect()
        } else {
            beside("__init__.py").chain(loaders::loaded_by(file, self.files)).collect()
        })
    }

    fn is_entry(&self, file: usize) -> bool {
        let file = &self.files[file];
        let mut imports = file.code.iter().flat_map(|code| &code.imports);
        is_conventional(&file.path, ENTRIES)
            || path::extension(&file.path) == "pyi"
            || imports.any(|import| matches!(&*import.module, "streamlit" | "django.db"))
    }
}

impl<'a> Modules<'a> {
    /// The folders from which `top` could be imported, nearest first. A name that is also taken must be in plain reach.
    fn roots_for(&self, file: &File, top: &str, is_taken: bool) -> Vec<&'a str> {
        let Some(all) = self.roots.get(top) else { return Vec::new() };
        let near = path::ancestors(&file.path)
            .flat_map(|folder| ["", "src", "lib"].map(|inner| path::join(folder, inner)))
            .flatten();
        let near = near.filter_map(|folder| all.get(folder.as_str()).copied());
        let far = all.iter().copied().take(MOST_ROOTS).filter(|_| !standard::PYTHON.contains(&top));
        near.chain(far).filter(|root| !is_taken || !self.is_package(root)).collect()
    }

    fn is_package(&self, folder: &str) -> bool {
        path::join(folder, "__init__.py").is_some_and(|path| self.files.at(&path).is_some())
    }

    fn module(&self, path: &str) -> Option<usize> {
        MODULE_ENDINGS.iter().find_map(|ending| self.files.index_of(format!("{path}{ending}").trim_start_matches('/')))
    }

    fn under(&self, root: &str, module: &str, import: &Import) -> Option<Target> {
        let path = path::join(root, module)?;
        if import.kind == ImportKind::Glob {
            return Some(matching(&path, self.files));
        }
        let submodules = import.names.iter().filter_map(|name| self.module(&format!("{path}/{name}")));
        let found: Group = self.module(&path).into_iter().chain(submodules).collect();
        (!found.is_empty()).then_some(Target::Files(found))
    }

    /// In a package that its manifest keeps in a folder of another name.
    fn renamed(&self, file: &File, module: &str, import: &Import) -> Option<Target> {
        let (top, rest) = module.split_once('/').unwrap_or((module, ""));
        self.packages.around(file).find_map(|package| {
            let (_, folder) = python::package_folders(&package.manifest.details).find(|(name, _)| *name == top)?;
            self.under(&package.path_of(folder)?, rest, import)
        })
    }

    fn absent(&self, root: &str, module: &str) -> Target {
        let path = path::join(root, module).unwrap_or_default();
        let name = path::name(&path);
        // A module may make up submodules, and a build may write or compile one.
        let is_in_module = path::ancestors(&path).any(|outer| self.files.at(&format!("{outer}.py")).is_some());
        let is_written = matches!(name, "_version" | "version" | "__version__")
            || name.contains("_pb2")
            || name.starts_with('_') && self.has_native_code;
        if is_in_module || is_written || self.files.is_folder(&path) {
            Target::Unknown
        } else if self.is_made(root, module) {
            Target::Built
        } else {
            Target::Missing
        }
    }

    /// An ignore rule or a template shows that the module, or a package of its name, is made where the code runs.
    fn is_made(&self, root: &str, module: &str) -> bool {
        let path = path::join(root, module).unwrap_or_default();
        self.files.is_git_ignored(&path) || Target::absent(&format!("{path}.py"), self.files) == Target::Built
    }
}
