//! Rust: each crate's tree of modules, and the crates that it depends on.

use super::{Resolution, Resolver, Target, files_with, standard};
use crate::collections::{Map, Set};
use crate::ecosystem::{Package, cargo};
use crate::evidence::{Files, Packages};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::rubric::Edition;

pub static RESOLUTION: Resolution = Resolution { extensions: &["rs"], since: Edition::V1_0, prepare };

const PRIMITIVES: &[&str] = &[
    "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
    "usize",
];

/// Where a file stands in a crate.
struct Module {
    root: usize,
    parent: Option<usize>,
    /// Where its `mod x;` are looked for.
    folder: String,
    children: Map<String, usize>,
}

struct Crates<'a> {
    files: &'a Files,
    packages: &'a Packages,
    /// By file.
    modules: Map<usize, Module>,
    /// By the library's name and by its package's.
    libraries: Map<String, usize>,
    /// By a package's folder: the names of its dependencies in code, with their packages' names.
    dependencies: Map<&'a str, Map<String, String>>,
    /// By a package's folder: every name that its code brings into a scope.
    local_names: Map<&'a str, Set<&'a str>>,
    /// Those of them that it gives to modules.
    module_names: Map<&'a str, Set<&'a str>>,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let (modules, libraries, dependencies, local_names, module_names) = Default::default();
    let mut crates = Crates { files, packages, modules, libraries, dependencies, local_names, module_names };
    for package in packages.of(&cargo::ECOSYSTEM) {
        let details = &package.manifest.details;
        let library = package
            .path_of(details["lib"]["path"].text().unwrap_or("src/lib.rs"))
            .and_then(|path| files.index_of(&path));
        let names = [details["lib"]["name"].text(), package.manifest.name.as_deref()].into_iter().flatten();
        crates.libraries.extend(names.filter_map(|name| Some((name.replace('-', "_"), library?))));
        library.into_iter().chain(targets(package, files)).for_each(|root| crates.grow(root));
        let dependencies = package.manifest.dependencies.iter();
        let names = dependencies.flat_map(|dependency| {
            cargo::crate_names(dependency).into_iter().map(|name| (name, dependency.key.replace('-', "_")))
        });
        crates.dependencies.insert(&package.folder, names.collect());
    }
    for (_, file) in files_with(files, RESOLUTION.extensions) {
        let Some((package, code)) = packages.around(file).next().zip(file.code.as_ref()) else { continue };
        let taken = code.imports.iter().flat_map(|import| {
            import.names.iter().map(|name| &**name).chain(import.module.rsplit_once("::").map(|(_, last)| last))
        });
        let declared = code.module_names.iter().map(|name| &**name);
        crates.local_names.entry(&package.folder).or_default().extend(taken.chain(declared.clone()));
        crates.module_names.entry(&package.folder).or_default().extend(declared);
    }
    Box::new(crates)
}

/// The roots of a package's crates, as it declares them and as Cargo finds them.
fn targets(package: &Package, files: &Files) -> Vec<usize> {
    let declared = package.manifest.wires.iter().flat_map(|wire| wire.files.iter().copied());
    let usual =
        ["src/main.rs", "build.rs"].into_iter().filter_map(|relative| files.index_of(&package.path_of(relative)?));
    let mut roots: Vec<usize> =
        declared.chain(usual).filter(|&root| path::extension(&files[root].path) == "rs").collect();
    for (kind, folder) in cargo::TARGET_FOLDERS {
        let switch = if kind == "bench" { "autobenches".to_owned() } else { format!("auto{kind}s") };
        let Some(folder) = package.path_of(folder).filter(|_| !package.manifest.details["package"][&switch].is_false())
        else {
            continue;
        };
        let is_root = |path: &str| {
            path::parent(path.strip_suffix("/main.rs").unwrap_or(path)) == folder || path::parent(path) == folder
        };
        let found =
            files.below(&folder).iter().filter(|file| path::extension(&file.path) == "rs" && is_root(&file.path));
        roots.extend(found.filter_map(|file| files.index_of(&file.path)));
    }
    roots
}

impl Crates<'_> {
    fn grow(&mut self, root: usize) {
        let mut waiting = vec![(root, None, true)];
        while let Some((index, parent, owns_folder)) = waiting.pop() {
            if self.modules.contains_key(&index) {
                continue;
            }
            let file = &self.files[index];
            let is_beside_children = owns_folder || path::name(&file.path) == "mod.rs";
            let folder = if is_beside_children { path::parent(&file.path) } else { file.path.trim_end_matches(".rs") };
            let mut module = Module { root, parent, folder: folder.to_owned(), children: Map::default() };
            for import in file.imports() {
                if let Some(child) = self
                    .declared_file(index, &module.folder, import)
                    .filter(|&child| self.files[child].is_written_in(&["rs"]))
                {
                    module.children.insert(path::stem(&import.module).to_owned(), child);
                    waiting.push((child, Some(index), import.kind == ImportKind::File));
                }
            }
            self.modules.insert(index, module);
        }
    }

    /// The file that a `mod`, a `#[path]` or an `include!` names.
    fn declared_file(&self, file: usize, folder: &str, import: &Import) -> Option<usize> {
        let at =
            |folder: &str, relative: &str| self.files.index_of(&self.files.real_path(&path::join(folder, relative)?)?);
        match import.kind {
            ImportKind::File => {
                at(path::parent(&self.files[file].path), &import.module).or_else(|| at(folder, &import.module))
            }
            ImportKind::Submodule => {
                let relative = import.module.replace("::", "/").replace("r#", "");
                at(folder, &format!("{relative}.rs")).or_else(|| at(folder, &format!("{relative}/mod.rs")))
            }
            _ => None,
        }
    }

    /// The files of the deepest module on a path, and of the modules among the names taken from it.
    fn descend<'p>(&self, start: usize, parts: impl Iterator<Item = &'p str>, import: &Import) -> Target {
        let step = |from: usize, part: &str| {
            let module = self.modules.get(&from)?;
            if part == "super" { module.parent } else { module.children.get(part).copied() }
        };
        let deepest = parts.fold(start, |at, part| step(at, part).unwrap_or(at));
        Target::Files([deepest].into_iter().chain(import.names.iter().filter_map(|name| step(deepest, name))).collect())
    }

    /// Nothing in the package declares or imports the name, and nothing in the crate's root could do so unseen.
    fn lacks_module(&self, root: usize, name: &str) -> bool {
        let root = &self.files[root];
        let Some((package, code)) = self.packages.around(root).next().zip(root.code.as_ref()) else { return false };
        let is_open =
            code.has_item_macro || code.imports.iter().any(|import| import.names.iter().any(|name| &**name == "*"));
        let is_imported = code
            .imports
            .iter()
            .any(|import| &*import.module == name || import.names.iter().any(|taken| &**taken == name));
        let is_declared = self.module_names.get(package.folder.as_str()).is_some_and(|names| names.contains(name));
        name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
            && name != "self"
            && !(is_open || is_imported || is_declared)
    }

    fn external(&self, file: usize, first: &str, import: &Import) -> Target {
        let Some(package) = self.packages.around(&self.files[file]).next() else { return Target::Unknown };
        let declared = self.dependencies.get(package.folder.as_str()).and_then(|names| names.get(first));
        let is_local = self.local_names.get(package.folder.as_str()).is_some_and(|names| names.contains(first));
        let mut imports = self.files[file].imports();
        if let Some(&library) = self.libraries.get(first).or_else(|| self.libraries.get(declared?)) {
            self.descend(library, import.module.split("::").skip(1), import)
        } else if declared.is_some() {
            Target::Dependency
        } else if import.kind == ImportKind::Mention
            || is_local
            || PRIMITIVES.contains(&first)
            || !first.starts_with(|letter: char| letter.is_ascii_lowercase())
        {
            Target::Unknown
        } else if package.manifest.dependencies.iter().any(|dependency| cargo::may_be_named(dependency, first)) {
            Target::Stray
        } else if self.modules.contains_key(&file) && !imports.any(takes_unseen_names) {
            Target::Undeclared
        } else {
            Target::Unknown
        }
    }
}

/// A glob import from another crate brings in names that cannot be listed.
fn takes_unseen_names(import: &Import) -> bool {
    let first = import.module.split("::").next().unwrap_or_default();
    import.names.iter().any(|name| &**name == "*") && !matches!(first, "self" | "super" | "crate")
}

impl Resolver for Crates<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let module = self.modules.get(&file);
        let home = path::parent(&self.files[file].path);
        let parts = || import.module.split("::").filter(|part| !part.is_empty());
        match (import.kind, parts().next().unwrap_or_default(), module) {
            (ImportKind::File | ImportKind::Submodule, ..) => {
                let folder = module.map_or(home, |module| &module.folder);
                let ending = if import.kind == ImportKind::File { "" } else { ".rs" };
                let expected = path::join(folder, &format!("{}{ending}", import.module)).filter(|_| module.is_some());
                let found = self.declared_file(file, folder, import).map(Target::file);
                found.or_else(|| expected.map(|path| Target::absent(&path, self.files))).unwrap_or(Target::Unknown)
            }
            (ImportKind::Module, "crate", Some(module))
                if parts().nth(1).is_some_and(|name| self.lacks_module(module.root, name)) =>
            {
                Target::Missing
            }
            (_, "crate", Some(module)) => self.descend(module.root, parts().skip(1), import),
            (_, "self" | "super", Some(_)) => self.descend(file, parts(), import),
            (_, "crate" | "self" | "super", None) => Target::Unknown,
            (_, first, Some(module)) if module.children.contains_key(first) => self.descend(file, parts(), import),
            (_, first, _) if standard::RUST.contains(&first) => Target::Standard,
            (_, first, _) => self.external(file, first, import),
        }
    }

    fn is_entry(&self, file: usize) -> bool {
        self.modules.get(&file).is_some_and(|module| module.root == file)
    }

    fn is_undeclared(&self, file: usize) -> bool {
        let package = self.packages.around(&self.files[file]).next().filter(|package| package.manifest.name.is_some());
        let Some(package) = package.filter(|_| !self.modules.contains_key(&file)) else { return false };
        // A macro or a harness may take in a folder of files by its name.
        let folder = path::below(path::parent(&self.files[file].path), &package.folder).unwrap_or_default();
        let siblings = self.files.below(&package.folder).iter().filter(|other| other.is_written_in(&["rs"]));
        let mut strings = siblings.filter_map(|other| other.code.as_ref()).flat_map(|code| &code.strings);
        let is_test_input = folder.starts_with("tests/") && folder.split('/').any(|name| name == "src");
        let is_named = folder.contains('/') && strings.any(|string| string.starts_with(folder));
        !is_test_input && !is_named
    }
}
