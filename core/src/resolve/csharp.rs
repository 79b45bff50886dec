//! C#: a `using` opens a namespace, and the names that a file then uses lead to other files.

use super::declared::Declared;
use super::{Group, Resolution, Resolver, Target, files_with};
use crate::collections::Set;
use crate::ecosystem::{Scope, nuget};
use crate::evidence::{File, Files, Packages, Role};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::rubric::{Edition, Term};

pub static RESOLUTION: Resolution = Resolution { extensions: &["cs"], since: Edition::V1_1, prepare };

const STANDARD_ROOTS: &[&str] = &["System", "Microsoft", "Windows"];
const MARKUP: &[&str] = &["razor", "cshtml", "xaml", "axaml", "aspx", "tscn", "unity"];
const OTHER_SOURCES: &[&str] = &["proto", "tt", "xsd", "wsdl", "g4", "nswag", "dll", "fs", "vb", "projitems", "asmdef"];

pub const TERMS: &[Term] = &[
    Term::List("roots of C#'s standard namespaces", STANDARD_ROOTS),
    Term::List("markup that uses C# classes", MARKUP),
    Term::List("other files that give C# namespaces", OTHER_SOURCES),
];

struct Namespaces<'a> {
    files: &'a Files,
    packages: &'a Packages,
    declared: Declared<'a>,
    /// Each namespace, and every start of one.
    namespaces: Set<&'a str>,
    /// Those that source declares.
    of_source: Set<&'a str>,
    /// The first part of each dependency's name.
    dependency_roots: Set<&'a str>,
    /// Markup and generated code take their namespaces from their folders.
    unread_folders: Set<&'a str>,
    has_markup: bool,
    has_other_sources: bool,
    /// No project takes a package, or a platform that brings its own namespaces.
    is_self_contained: bool,
    /// Some project takes in files from outside its folder.
    links_files: bool,
}

fn starts(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('.').map(|(end, _)| &name[..end]).chain([name])
}

fn root(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

fn namespaces_of(file: &File) -> impl Iterator<Item = &str> {
    file.code.iter().flat_map(|code| &code.module_names).map(|name| &**name)
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let code = || files_with(files, &["cs"]).map(|(_, file)| file);
    let manifests = || packages.of(&nuget::ECOSYSTEM).iter().map(|package| &package.manifest);
    let dependencies = || manifests().flat_map(|manifest| &manifest.dependencies);
    let is_unread =
        |file: &&File| file.is_written_in(MARKUP) || file.is_written_in(&["cs", "resx"]) && file.code.is_none();
    let uses_compiler = || {
        code()
            .flat_map(|file| &file.code)
            .flat_map(|code| &code.imports)
            .any(|import| import.module.starts_with("Microsoft.CodeAnalysis"))
    };
    Box::new(Namespaces {
        files,
        packages,
        declared: Declared::new(files, &["cs"]),
        namespaces: code().flat_map(namespaces_of).flat_map(starts).collect(),
        of_source: code().filter(|file| file.role == Role::Source).flat_map(namespaces_of).collect(),
        dependency_roots: dependencies().map(|dependency| root(&dependency.name)).collect(),
        unread_folders: files
            .iter()
            .filter(is_unread)
            .flat_map(|file| path::folders(&file.path))
            .flat_map(|name| name.split('.'))
            .collect(),
        has_markup: files_with(files, MARKUP).next().is_some(),
        has_other_sources: files_with(files, OTHER_SOURCES).next().is_some()
            || files.at(".gitmodules").is_some()
            || dependencies().any(|dependency| dependency.key.contains("generat"))
            || uses_compiler(),
        is_self_contained: manifests().all(|manifest| !manifest.has_computed_dependencies)
            && dependencies().all(|dependency| dependency.scope == Scope::Development),
        links_files: manifests().any(|manifest| manifest.words.contains(nuget::LINKS_FILES)),
    })
}

impl Namespaces<'_> {
    fn opened(&self, file: &File, name: &str) -> Target {
        let (root, last) = (root(name), name.rsplit('.').next().unwrap_or(name));
        let mut enclosing = namespaces_of(file).take(4).flat_map(starts);
        let is_declared = self.namespaces.contains(name)
            || enclosing.any(|outer| self.namespaces.contains(format!("{outer}.{name}").as_str()));
        if STANDARD_ROOTS.contains(&root) {
            Target::Standard
        } else if self.dependency_roots.contains(root) {
            Target::Dependency
        } else if is_declared || self.has_other_sources || self.unread_folders.contains(last) {
            Target::Unknown
        } else if self.namespaces.contains(root) {
            Target::Missing
        } else if self.is_self_contained && file.role == Role::Source && self.packages.around(file).next().is_some() {
            Target::Undeclared
        } else {
            Target::Unknown
        }
    }
}

impl Resolver for Namespaces<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let last = import.module.rsplit('.').next().unwrap_or_default();
        if import.kind == ImportKind::Mention {
            let attribute = || self.declared.find(file, &format!("{last}Attribute"));
            return self.declared.find(file, last).or_else(attribute).unwrap_or(Target::Unknown);
        }
        match self.opened(&self.files[file], &import.module) {
            // `using static` and an alias name a class.
            Target::Missing | Target::Undeclared if self.declared.find(file, last).is_some() => Target::Unknown,
            target => target,
        }
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        self.declared.called_by(file)
    }

    fn shares_package(&self, file: usize) -> bool {
        let file = &self.files[file];
        let imports = file.imports().filter(|import| import.kind == ImportKind::Module);
        let mut opened = imports.map(|import| &*import.module).chain(namespaces_of(file));
        opened.any(|name| self.of_source.contains(name) && !STANDARD_ROOTS.contains(&root(name)))
    }

    /// Frameworks find classes by what they extend, and markup is not read.
    fn is_entry(&self, file: usize) -> bool {
        let classes = self.files[file].code.as_ref().map_or(&[][..], |code| &code.classes);
        self.has_markup
            || classes.is_empty()
            || classes.iter().any(|class| {
                !class.bases.is_empty()
                    || ["Controller", "Function", "Functions", "Startup"]
                        .iter()
                        .any(|ending| class.name.ends_with(ending))
            })
    }

    fn is_undeclared(&self, file: usize) -> bool {
        let has_projects = self.packages.of(&nuget::ECOSYSTEM).iter().any(nuget::is_project);
        has_projects
            && !self.links_files
            && !self.has_other_sources
            && !self.packages.around(&self.files[file]).any(nuget::is_project)
    }
}
