//! From an import to what it means: files of the repository, a dependency, the standard library, or nothing.

mod c;
mod csharp;
mod declared;
mod endings;
mod go;
mod java;
mod javascript;
mod kotlin;
mod loaders;
mod php;
mod python;
mod ruby;
mod rust;
mod shell;
pub mod standard;
mod swift;

use std::sync::Arc;

use crate::evidence::{File, Files, Packages};
use crate::language::Import;
use crate::path;
use crate::patterns::fits;
use crate::rubric::{Edition, Term};

const INPUT_ENDINGS: &[&str] = &[
    "in", "example", "sample", "template", "dist", "tpl", "j2", "c", "cpp", "proto", "pegjs", "peggy", "jison", "ne",
    "res",
];
const MOST_NAMESAKES: usize = 16;

/// Indexes of files. Many imports of one package share one list.
pub type Group = Arc<[usize]>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Files(Group),
    /// The project's own, but written by its build.
    Built,
    Standard,
    Dependency,
    /// A tool may supply it, or it is not an import that has to resolve.
    Unknown,
    /// Nothing is known to supply it, but a dependency whose import names are not known might.
    Stray,
    /// It names a package that no manifest declares.
    Undeclared,
    /// It names a part of this repository that is not there.
    Missing,
}

impl Target {
    fn file(index: usize) -> Self {
        Self::Files(Arc::new([index]))
    }

    /// A path that was looked for in vain.
    fn absent(path: &str, files: &Files) -> Self {
        if files.exists(path) || files.is_git_ignored(path) || has_input(path, files) {
            Self::Built
        } else {
            Self::Missing
        }
    }
}

/// `settings.py.example` or `parser.peggy` stands where `path` would.
fn has_input(path: &str, files: &Files) -> bool {
    let name = path::name(path);
    let start = format!("{}.", &path[..path.len() - name.len() + name.find('.').unwrap_or(name.len())]);
    let later = files[files.partition_point(|file| file.path < start)..].iter().take(MOST_NAMESAKES);
    later
        .map_while(|file| file.path.strip_prefix(&start))
        .any(|rest| rest.split('.').any(|ending| INPUT_ENDINGS.contains(&ending)))
}

/// The rules by which one language finds its modules. Files are given by their indexes.
pub trait Resolver: Send + Sync {
    fn resolve(&self, file: usize, import: &Import) -> Target;

    /// The files that come with this one, though it does not import them.
    fn neighbours(&self, _file: usize) -> Option<Group> {
        None
    }

    /// Whether a test stands in the same package as some source, and so needs no import to use it.
    fn shares_package(&self, _file: usize) -> bool {
        false
    }

    /// Whether a framework or a tool starts the file because of its name or its place.
    fn is_entry(&self, file: usize) -> bool;

    /// Whether the language builds only the files that are declared, and nothing declares this one.
    fn is_undeclared(&self, _file: usize) -> bool {
        false
    }
}

pub struct Resolution {
    /// Of the files whose imports it resolves.
    pub extensions: &'static [&'static str],
    pub since: Edition,
    pub prepare: for<'a> fn(&'a Files, &'a Packages) -> Box<dyn Resolver + 'a>,
}

pub static RESOLUTIONS: &[&Resolution] = &[
    &javascript::RESOLUTION,
    &python::RESOLUTION,
    &rust::RESOLUTION,
    &go::RESOLUTION,
    &java::RESOLUTION,
    &ruby::RESOLUTION,
    &csharp::RESOLUTION,
    &php::RESOLUTION,
    &kotlin::RESOLUTION,
    &swift::RESOLUTION,
    &c::RESOLUTION,
    &shell::RESOLUTION,
];

/// What decides whether an import resolves.
pub const TERMS: &[Term] = &[
    Term::Group(standard::TERMS),
    Term::Group(javascript::TERMS),
    Term::Group(java::TERMS),
    Term::List("Python modules that a host supplies or a tool writes", python::SUPPLIED),
    Term::List("hosts whose plug-ins may import whatever the host brings", python::HOSTS),
    Term::List("openings of a template's tag", crate::language::TEMPLATE_TAGS),
    Term::List("endings of a template or an input from which a module of its name is made", INPUT_ENDINGS),
    Term::Since(
        Edition::V1_1,
        &[Term::Group(csharp::TERMS), Term::Group(kotlin::TERMS), Term::Group(swift::TERMS), Term::Group(c::TERMS)],
    ),
];

/// What decides whether a file is an entry point by convention.
pub const ENTRY_TERMS: &[Term] = &[
    Term::Group(javascript::entries::TERMS),
    Term::Group(loaders::TERMS),
    Term::List("Python entry points", python::ENTRIES),
    Term::List("Ruby entry points", ruby::ENTRIES),
    Term::List(
        "annotations that do not mark a Java class as found by its framework",
        crate::language::PLAIN_ANNOTATIONS,
    ),
    Term::List("imports that mark a Java class as found by its framework", java::FRAMEWORKS),
    Term::Since(
        Edition::V1_1,
        &[
            Term::List("the same for Kotlin, besides those", kotlin::FRAMEWORKS),
            Term::List("PHP entry points", php::ENTRIES),
        ],
    ),
];

/// The files with one of these extensions, read or not, each with its index.
fn files_with<'a>(files: &'a Files, extensions: &'a [&str]) -> impl Iterator<Item = (usize, &'a File)> {
    files.iter().enumerate().filter(|(_, file)| file.is_written_in(extensions))
}

/// The files that a pattern from the repository's root may mean. It errs towards too many.
fn matching(pattern: &str, files: &Files) -> Target {
    let start = pattern.find(['*', '{', '[', '(']).unwrap_or(pattern.len());
    let plain = if pattern.contains(['{', '[', '(']) {
        format!("{}*", &pattern[..start])
    } else {
        pattern.replace("**/", "*") + "*"
    };
    let found = files.below(path::parent(&pattern[..start])).iter().filter(|file| fits(&file.path, &plain));
    let found: Group = found.filter_map(|file| files.index_of(&file.path)).collect();
    if found.is_empty() { Target::Unknown } else { Target::Files(found) }
}

/// Whether a path, less its extension, ends as one of these patterns does.
fn is_conventional(path: &str, patterns: &[&str]) -> bool {
    let stem = ["/", path::parent(path), "/", path::stem(path)].concat();
    let mut anywhere = String::from("*/");
    let may_fit = |pattern: &&&str| pattern.ends_with('*') || pattern.as_bytes().last() == stem.as_bytes().last();
    patterns.iter().filter(may_fit).any(|pattern| {
        if !pattern.as_bytes().contains(&b'*') {
            return stem.strip_suffix(pattern).is_some_and(|start| start.ends_with('/'));
        }
        anywhere.truncate(2);
        anywhere.push_str(pattern);
        fits(&stem, &anywhere)
    })
}

/// Where nothing declares a language's dependencies beside other packages, its files are their helper scripts.
fn undeclared(file: &File, packages: &Packages) -> Target {
    let is_helper = packages.around(file).next().is_none() && packages.own().next().is_some();
    if is_helper { Target::Stray } else { Target::Undeclared }
}
