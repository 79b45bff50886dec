//! Python: packages under any root that could be on the path, the standard library, and distributions.

mod installed;

use installed::Installed;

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
    /// The names that the source registers modules under, and those that the tests do.
    aliases: Set<&'a str>,
    tests_aliases: Set<&'a str>,
    installed: Installed,
    /// The code runs inside another program, with the packages of that.
    has_host: bool,
    /// The repository holds source that could be compiled into a module.
    has_native_code: bool,
    /// A symbolic link may stand for a module or a package.
    has_links: bool,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let mut roots = Map::<&str, Set<&str>>::default();
    let (mut imported, mut fixtures) = (Set::default(), Set::default());
    let (mut aliases, mut tests_aliases) = (Set::default(), Set::default());
    for (_, file) in files_with(files, &["py", "pyi", "pyx"]) {
        if file.role == Role::Fixture {
            fixtures.extend(path::parts(&file.path).map(path::stem));
            continue;
        }
        for inner in [file.path.as_str()].into_iter().chain(path::ancestors(&file.path)) {
            roots.entry(path::stem(inner)).or_default().insert(path::parent(inner));
        }
        let registered = if file.role == Role::Test { &mut tests_aliases } else { &mut aliases };
        registered.extend(file.code.iter().flat_map(|code| &code.module_aliases).map(|name| &**name));
        imported.extend(file.imports().flat_map(|import| Usage::leading_parts(&import.module)));
    }
    let links = files.iter().filter(|file| file.link.is_some() && matches!(path::extension(&file.path), "" | "py"));
    for link in links.clone().filter(|link| files.open(&link.path).is_none()) {
        roots.entry(path::stem(&link.path)).or_default().insert(path::parent(&link.path));
    }
    let has_links = links.count() > 0;
    let has_host = HOSTS.iter().any(|host| imported.contains(host) && !roots.contains_key(host));
    let installed = Installed::new(files, packages, imported);
    let has_native_code = files_with(files, &["rs", "c", "cc", "cpp", "pyx"]).next().is_some();
    Box::new(Modules {
        files,
        packages,
        roots,
        fixtures,
        aliases,
        tests_aliases,
        installed,
        has_host,
        has_native_code,
        has_links,
    })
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
        let is_provided =
            Usage::leading_parts(dotted).any(|part| self.installed.provided.contains(&names::letters(part)));
        let roots = self.roots_for(file, top, is_standard || is_provided);
        if let Some(found) = roots
            .iter()
            .find_map(|root| self.under(root, &module, import))
            .or_else(|| self.renamed(file, &module, import))
        {
            found
        } else if is_standard || top.starts_with("__") {
            Target::Standard
        } else if !is_provided
            && (self.aliases.contains(dotted) || file.role == Role::Test && self.tests_aliases.contains(dotted))
        {
            Target::Unknown
        } else if let Some(root) = roots.iter().find(|root| {
            // A folder inside a package or a suite may be named after the dependency that it deals with.
            let home = path::parent(&file.path);
            let may_be_namesake = self.installed.has_unmatched_dependency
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
        } else if is_provided || self.installed.configured.contains(&names::letters(top)) {
            Target::Dependency
        } else if fits_any(top, SUPPLIED)
            || is_written_by_test(file, top)
            || file.role == Role::Test && self.fixtures.contains(top)
            || path::ancestors(&file.path).any(|folder| self.is_made(folder, top))
            || !roots.is_empty()
            || self.absent(path::parent(&file.path), top) != Target::Missing
        {
            Target::Unknown
        } else if self.installed.has_unmatched_dependency && !names::has_known_package(top)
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
        let mut imports = file.imports();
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
        MODULE_ENDINGS.iter().find_map(|ending| {
            let file = format!("{path}{ending}");
            let file = file.trim_start_matches('/');
            let behind_links = self.has_links.then(|| self.files.index_of(&self.files.real_path(file)?));
            behind_links.flatten().or_else(|| self.files.index_of(file))
        })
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
        let is_in_module = path::ancestors(&path)
            .any(|outer| self.files.at(&format!("{outer}.py")).is_some() || self.may_register(outer, name));
        let is_written = matches!(name, "_version" | "version" | "__version__")
            || name.contains("_pb2")
            || name.starts_with('_') && self.has_native_code;
        // What lies behind a link that leaves the repository cannot be seen.
        let may_be_folder = self.files.real_path(&path).is_none_or(|real| self.files.is_folder(&real));
        if is_in_module || is_written || may_be_folder {
            Target::Unknown
        } else if self.is_made(root, module) {
            Target::Built
        } else {
            Target::Missing
        }
    }

    /// The package in `folder` registers a module of this name, or under names that it works out.
    fn may_register(&self, folder: &str, name: &str) -> bool {
        let code = self.files.at(&format!("{folder}/__init__.py")).and_then(|file| file.code.as_ref());
        let aliases = code.map_or(&[][..], |code| &code.module_aliases);
        aliases.iter().take(MOST_ROOTS).any(|alias| &**alias == "*" || alias.rsplit('.').next() == Some(name))
    }

    /// An ignore rule or a template shows that the module, or a package of its name, is made where the code runs.
    fn is_made(&self, root: &str, module: &str) -> bool {
        let path = path::join(root, module).unwrap_or_default();
        self.files.is_git_ignored(&path) || Target::absent(&format!("{path}.py"), self.files) == Target::Built
    }
}
