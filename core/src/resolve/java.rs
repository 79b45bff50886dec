//! Java: classes by their packages. What a dependency holds, or brings along, cannot be known.

use super::{Group, Resolution, Resolver, Target, files_with};
use crate::collections::{Map, Set};
use crate::evidence::{File, Files, Packages, Role};
use crate::language::{Import, ImportKind, Name};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static RESOLUTION: Resolution = Resolution { extensions: &["java"], since: Edition::V1_0, prepare };

pub const FRAMEWORKS: &[&str] = &[
    "org.springframework.*",
    "jakarta.*",
    "javax.inject*",
    "javax.ws.*",
    "javax.servlet*",
    "javax.persistence*",
    "javax.ejb*",
    "javafx.fxml.*",
    "io.micronaut.*",
    "io.quarkus.*",
    "org.mapstruct*",
    "org.aspectj.*",
    "org.apache.ibatis.*",
    "org.flywaydb.*",
    "com.google.auto.service*",
];
const GENERATED_CLASSES: &[&str] =
    &["R", "BuildConfig", "Q*", "*_*", "Dagger*", "Immutable*", "*Impl", "*Builder", "*Binding", "*Kt"];
const GENERATORS: &[&str] =
    &["*generat*", "*codegen*", "*proto*", "*avro*", "*antlr*", "*jooq*", "*jaxb*", "*templating*", "*javacc*"];

pub const TERMS: &[Term] = &[
    Term::List("Java classes that a build may write", GENERATED_CLASSES),
    Term::List("words of a build that writes Java", GENERATORS),
];

struct Classes<'a> {
    files: &'a Files,
    packages: &'a Packages,
    /// By package, and then by name.
    classes: Map<String, Map<&'a str, Vec<usize>>>,
    /// The groups of the declared dependencies.
    groups: Set<&'a str>,
    has_generator: bool,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let mut classes = Map::<String, Map<&str, Vec<usize>>>::default();
    let mut has_generator = false;
    for (index, file) in files_with(files, &["java", "kt", "scala", "groovy"]) {
        has_generator |= file.code.is_none() && file.role == Role::Source;
        let declared = file.code.iter().flat_map(|code| &code.classes).map(|class| &*class.name);
        let package = classes.entry(package_of(file)).or_default();
        declared
            .chain(file.code.iter().flat_map(|code| &code.declared_names).map(|name| &**name))
            .chain([path::stem(&file.path)])
            .collect::<Set<_>>()
            .into_iter()
            .for_each(|name| package.entry(name).or_default().push(index));
    }
    let builds = || {
        packages
            .iter()
            .filter(|package| package.ecosystem.extensions.contains(&"java"))
            .map(|package| &package.manifest)
    };
    has_generator |= builds().flat_map(|build| build.words.iter()).any(|word| fits_any(word, GENERATORS));
    let groups =
        builds().flat_map(|build| &build.dependencies).filter_map(|dependency| Some(dependency.key.split_once(':')?.0));
    Box::new(Classes { files, packages, classes, groups: groups.collect(), has_generator })
}

/// As the file declares it, or as its path shows where it was not read.
fn package_of(file: &File) -> String {
    let by_path = || {
        ["/java/", "/kotlin/", "/scala/", "/groovy/"]
            .iter()
            .find_map(|root| Some(path::parent(file.path.split_once(root)?.1).replace('/', ".")))
    };
    file.code.as_ref().map_or_else(by_path, |code| code.package.as_deref().map(str::to_owned)).unwrap_or_default()
}

impl Classes<'_> {
    fn class(&self, package: &str, name: &str) -> Option<Target> {
        Some(Target::Files(Group::from(self.classes.get(package)?.get(name)?.as_slice())))
    }

    /// A dependency may find a class by what it extends.
    fn extends_a_framework(&self, file: &File) -> bool {
        let Some(code) = &file.code else { return false };
        let bases: Set<Name> = code.classes.iter().flat_map(|class| class.bases.iter().copied()).collect();
        code.imports.iter().any(|import| {
            let (package, name) = split(&import.module);
            let is_foreign =
                !package.is_empty() && !package.starts_with("java.") && !self.classes.contains_key(package);
            is_foreign && bases.contains(&Name::of(name))
        })
    }

    fn mentioned(&self, file: &File, name: &str) -> Option<Target> {
        let code = file.code.as_ref()?;
        let opened = code
            .imports
            .iter()
            .take_while(|import| import.kind != ImportKind::Mention)
            .filter(|import| !import.names.is_empty());
        let mut packages =
            [code.package.as_deref().unwrap_or_default()].into_iter().chain(opened.map(|import| &*import.module));
        packages.find_map(|package| self.class(package, name))
    }
}

/// `a.b.C.D` as its package and its outermost class.
fn split(module: &str) -> (&str, &str) {
    let starts = [0].into_iter().chain(module.match_indices('.').map(|(at, _)| at + 1));
    let Some(start) = starts.into_iter().find(|&start| module[start..].starts_with(char::is_uppercase)) else {
        return (module, "");
    };
    (module[..start].trim_end_matches('.'), module[start..].split('.').next().unwrap_or_default())
}

impl Resolver for Classes<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let (package, name) = split(&import.module);
        let found =
            if package.is_empty() { self.mentioned(&self.files[file], name) } else { self.class(package, name) };
        let outer = || package.match_indices('.').map(|(end, _)| &package[..end]).chain([package]);
        if let Some(found) = found {
            found
        } else if matches!(package.split('.').next(), Some("java" | "javax" | "jdk" | "sun")) {
            Target::Standard
        } else if import.kind == ImportKind::Mention || name.is_empty() && self.classes.contains_key(package) {
            Target::Unknown
        } else if outer().any(|start| self.groups.contains(start)) {
            Target::Dependency
        } else if outer().any(|start| self.classes.contains_key(start))
            && !self.has_generator
            && !fits_any(name, GENERATED_CLASSES)
        {
            Target::Missing
        } else {
            Target::Unknown
        }
    }

    fn shares_package(&self, file: usize) -> bool {
        let mut members = self.classes.get(&package_of(&self.files[file])).into_iter().flat_map(Map::values).flatten();
        members.any(|&index| self.files[index].role == Role::Source)
    }

    /// A build that keeps its source in the usual place finds tests only under `src`, unless it names another folder.
    fn is_undeclared(&self, file: usize) -> bool {
        let file = &self.files[file];
        let Some(build) = self.packages.around(file).next().filter(|_| !file.is_aside) else { return false };
        let inner = path::below(&file.path, &build.folder).unwrap_or_default();
        let top = path::folders(inner).next();
        let mut words = self.packages.around(file).flat_map(|build| build.manifest.words.iter());
        build.path_of("src/main").is_some_and(|usual| self.files.is_folder(&usual))
            && path::folders(inner).all(|folder| folder != "src")
            && !words.any(|word| word.split('/').any(|part| Some(part) == top))
    }

    fn is_entry(&self, file: usize) -> bool {
        let file = &self.files[file];
        // The build runs each source set beside the main ones for a purpose of its own.
        let source_set = file.path.rsplit_once("src/").and_then(|(_, inner)| inner.split_once('/'));
        let is_in_other_set = source_set.is_some_and(|(set, inner)| {
            !set.ends_with("ain") && (inner.starts_with("java/") || inner.starts_with("kotlin/"))
        });
        is_in_other_set
            || self.extends_a_framework(file)
            || path::stem(&file.path).ends_with("-info")
            || file.code.as_ref().is_some_and(|code| code.is_annotated)
            || file.imports().any(|import| fits_any(&import.module, FRAMEWORKS))
    }
}
