//! PHP: classes by their full names, and included files. What a dependency holds cannot be known.

use super::declared::Declared;
use super::endings::Endings;
use super::{Group, Resolution, Resolver, Target, files_with, is_conventional, loaders};
use crate::collections::{Map, Set};
use crate::ecosystem::{Package, composer};
use crate::evidence::{File, Files, Packages, Role};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::rubric::Edition;

pub static RESOLUTION: Resolution = Resolution { extensions: &["php", "phpt"], since: Edition::V1_1, prepare };

pub const ENTRIES: &[&str] =
    &["*Controller", "*Policy", "*Listener", "*Observer", "Listeners/*", "Policies/*", "Controller*/*", "Livewire/*"];
/// A test that extends one of these starts the application.
const APPLICATION_TESTS: &[&str] = &["Illuminate\\Foundation\\Testing\\", "Symfony\\Bundle\\FrameworkBundle\\Test\\"];

struct Classes<'a> {
    files: &'a Files,
    packages: &'a Packages,
    declared: Declared<'a>,
    endings: Endings<'a>,
    /// By full name, in lower case.
    classes: Map<String, Vec<usize>>,
    /// Each namespace, and every start of one.
    namespaces: Set<&'a str>,
    of_source: Set<&'a str>,
    /// Fixtures are not read, and may declare any namespace.
    has_fixtures: bool,
}

fn namespace_of(file: &File) -> Option<&str> {
    file.code.as_ref()?.package.as_deref()
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let code = || files_with(files, &["php"]);
    let mut classes = Map::<String, Vec<usize>>::default();
    for (index, file) in code() {
        for class in file.code.iter().flat_map(|code| &code.classes) {
            let name =
                namespace_of(file).map_or(class.name.to_string(), |namespace| format!("{namespace}\\{}", class.name));
            classes.entry(name.to_ascii_lowercase()).or_default().push(index);
        }
    }
    let starts = |name: &'a str| name.match_indices('\\').map(|(end, _)| &name[..end]).chain([name]);
    Box::new(Classes {
        files,
        packages,
        declared: Declared::new(files, &["php"]),
        endings: Endings::new(files),
        classes,
        has_fixtures: code().any(|(_, file)| file.role == Role::Fixture),
        namespaces: code().filter_map(|(_, file)| namespace_of(file)).flat_map(starts).collect(),
        of_source: code()
            .filter(|(_, file)| file.role == Role::Source)
            .filter_map(|(_, file)| namespace_of(file))
            .collect(),
    })
}

impl Classes<'_> {
    fn class(&self, name: &str) -> Option<Target> {
        Some(Target::Files(self.classes.get(&name.to_ascii_lowercase())?.as_slice().into()))
    }

    /// A name in the file's own namespace, in the global one, or under a namespace that it imports.
    fn mentioned(&self, file: usize, name: &str) -> Option<Target> {
        let last = name.rsplit('\\').next().unwrap_or(name);
        let is_used_elsewhere =
            self.files[file].role != Role::Test || name.contains('\\') || namespace_of(&self.files[file]).is_none();
        let beside = || self.class(&format!("{}\\{name}", namespace_of(&self.files[file])?));
        beside().or_else(|| self.declared.find(file, last).filter(|_| is_used_elsewhere))
    }

    /// A class that no file is known to declare.
    fn absent(&self, file: &File, name: &str) -> Target {
        let places = |package: &Package| -> Vec<String> {
            let vendor = name.split('\\').next().unwrap_or_default();
            if composer::takes_from_vendor(package, vendor) {
                Vec::new()
            } else {
                composer::autoloaded_paths(package, name)
            }
        };
        let paths: Vec<String> = self.packages.around(file).flat_map(places).collect();
        let is_there = |path: &String| {
            let is_among_fixtures =
                self.files.below(path::parent(path)).first().is_some_and(|other| !other.role.is_judged());
            is_among_fixtures
                || self.files.is_folder(path)
                || Target::absent(&format!("{path}.php"), self.files) == Target::Built
        };
        // Only a file's first namespace is known, and one with several is not named after its classes.
        let (namespace, class) = name.rsplit_once('\\').unwrap_or(("", name));
        let declaring = self.declared.all(class).and_then(|group| group.first());
        let is_in_other_file = declaring.is_some_and(|&index| path::stem(&self.files[index].path) != class);
        let may_be_fixture = self.has_fixtures
            && file.role == Role::Test
            && !self.namespaces.contains(namespace)
            && namespace.contains("Test");
        if paths.is_empty() || is_in_other_file || may_be_fixture || self.namespaces.contains(name) {
            Target::Unknown
        } else if paths.iter().any(is_there) {
            Target::Built
        } else {
            Target::Missing
        }
    }

    fn included(&self, file: &File, relative: &str) -> Target {
        match path::join(path::parent(&file.path), relative) {
            Some(path) if !path::folders(&path).any(|folder| folder == "vendor") => {
                self.files.index_of(&path).map(Target::file).unwrap_or_else(|| {
                    match Target::absent(&path, self.files) {
                        Target::Built => Target::Unknown,
                        target => target,
                    }
                })
            }
            _ => Target::Unknown,
        }
    }
}

impl Resolver for Classes<'_> {
    fn resolve(&self, index: usize, import: &Import) -> Target {
        let (file, name) = (&self.files[index], &*import.module);
        match import.kind {
            ImportKind::File => self.included(file, name),
            ImportKind::Glob => self.endings.find(name).unwrap_or(Target::Unknown),
            ImportKind::Mention => self.mentioned(index, name).unwrap_or(Target::Unknown),
            _ => self.class(name).unwrap_or_else(|| self.absent(file, name)),
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        let called = self.declared.called_by(file)?;
        let loaded = loaders::loaded_by(&self.files[file], self.files);
        Some(if loaded.is_empty() { called } else { called.iter().copied().chain(loaded).collect() })
    }

    fn shares_package(&self, file: usize) -> bool {
        let file = &self.files[file];
        let mut imports = file.imports();
        namespace_of(file).is_some_and(|namespace| self.of_source.contains(namespace))
            || path::folders(&file.path).any(|folder| folder == "Feature") && self.files.at("artisan").is_some()
            || imports.any(|import| APPLICATION_TESTS.iter().any(|start| import.module.starts_with(start)))
    }

    /// A server runs any file that declares nothing, and frameworks find classes by what they extend.
    fn is_entry(&self, file: usize) -> bool {
        let file = &self.files[file];
        let classes = file.code.as_ref().map_or(&[][..], |code| &code.classes);
        classes.is_empty()
            || classes.iter().any(|class| !class.bases.is_empty())
            || is_conventional(&file.path, ENTRIES)
    }
}
