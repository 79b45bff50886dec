//! What a manifest says, in terms that no criterion needs a package manager for.

use super::Words;
use crate::data::Node;
use crate::evidence::Files;
use crate::path;

#[derive(Debug, Clone, Default)]
pub struct Manifest {
    pub name: Option<String>,
    pub purpose: Purpose,
    /// It may be published, but as a program, with nothing to import.
    pub is_only_a_command: bool,
    /// It carries keywords or classifiers, by which a registry lists it.
    pub is_listed: bool,
    pub dependencies: Vec<Dependency>,
    /// Some dependencies are worked out when the manifest runs, so the list is not whole.
    pub has_computed_dependencies: bool,
    /// It takes in a list that is not read, which may hold any dependency.
    pub has_unread_list: bool,
    /// It lists everything for development, so what it needs at run time is only inferred.
    pub has_inferred_runtime: bool,
    /// In order, the lines that a comment says are there only to fix a version.
    pub pinning_lines: Vec<u32>,
    pub wires: Vec<Wire>,
    pub labels: Vec<Label>,
    /// Patterns for the folders of its workspace's members. One that starts with `!` leaves folders out.
    pub members: Option<Vec<String>>,
    /// Where its dependencies are put, if it chooses the folder.
    pub dependency_folder: Option<String>,
    /// The names of the programs that it installs.
    pub programs: Vec<String>,
    /// What its scripts and its settings for tools mention.
    pub words: Words,
    /// What only its own ecosystem has a use for.
    pub details: Node,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// It can be published, and has nothing to deploy.
    Library,
    Application,
    /// It is not published and shows no sign of running alone: a workspace's root, a shared part, a tool.
    #[default]
    Internal,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dependency {
    /// As the manifest spells it.
    pub name: String,
    /// As lockfiles spell it.
    pub key: String,
    pub line: u32,
    pub scope: Scope,
    /// The versions asked for, as written.
    pub requirement: String,
    pub pin: Pin,
    /// A lockfile may rightly leave it out or hold another version: it has a condition, or is overridden.
    pub is_conditional: bool,
    /// The manifest itself shows that it is there for something other than an import.
    pub is_implicit: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Runtime,
    /// An extra that users ask for, or a peer that they bring.
    Optional,
    Development,
    /// Listed only because another dependency needs it.
    Indirect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pin {
    /// One version, here or in a file that this one takes its versions from.
    Exact,
    Range,
    /// A folder of this repository, or another member of the workspace.
    Local,
}

impl Pin {
    pub(super) fn exact_if(is_exact: bool) -> Self {
        if is_exact { Self::Exact } else { Self::Range }
    }
}

impl Dependency {
    pub(super) fn new(name: &str, line: u32, scope: Scope, requirement: &str, pin: Pin) -> Self {
        Self {
            name: name.to_owned(),
            key: name.to_owned(),
            line,
            scope,
            requirement: requirement.trim().to_owned(),
            pin,
            is_conditional: false,
            is_implicit: false,
        }
    }
}

/// A path that a manifest names, and that must be there for the package to work.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wire {
    pub line: u32,
    /// What it is to the package: "entry point", "binary", "script file".
    pub noun: &'static str,
    pub written: String,
    pub presence: Presence,
    /// The files that it leads to, or that it is built from.
    pub files: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Committed,
    Built,
    Missing,
}

impl Wire {
    /// A wire that is yet to be looked up.
    pub(super) fn unsettled(noun: &'static str, line: u32, written: &str) -> Self {
        Self { line, noun, written: written.to_owned(), presence: Presence::Missing, files: Vec::new() }
    }

    pub(super) const SCRIPT: &str = "script file";

    pub fn is_script(&self) -> bool {
        self.noun == Self::SCRIPT
    }

    /// A wire that is met by any of these paths, which are seen from `folder`. One that leaves the repository cannot
    /// be judged, and gives no wire.
    pub(super) fn to_any(
        noun: &'static str,
        line: u32,
        written: &str,
        folder: &str,
        candidates: &[impl AsRef<str>],
        files: &Files,
    ) -> Option<Self> {
        let paths = candidates.iter().map(|candidate| path::join(folder, &candidate.as_ref().replace('\\', "/")));
        let paths = paths.collect::<Option<Vec<_>>>()?;
        let found = paths.iter().find(|path| files.exists(path));
        let presence = match found {
            Some(_) => Presence::Committed,
            None if paths.first().is_some_and(|path| files.is_git_ignored(path)) => Presence::Built,
            None => Presence::Missing,
        };
        let index = found.and_then(|path| files.index_of(&files.real_path(path)?));
        Some(Self { line, noun, written: written.to_owned(), presence, files: index.into_iter().collect() })
    }
}

/// Words that a person was meant to fill in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub kind: LabelKind,
    pub line: u32,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelKind {
    Author,
    Description,
}

impl Manifest {
    /// Takes a text, a table with a name and an address, or a list of either.
    pub(super) fn label(&mut self, kind: LabelKind, node: &Node) {
        for item in node.items() {
            for part in [item, &item["name"], &item["email"]] {
                self.labels.extend(part.text().map(|text| Label { kind, line: part.line, text: text.to_owned() }));
            }
        }
    }

    pub fn runtime_dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.dependencies.iter().filter(|dependency| dependency.scope == Scope::Runtime)
    }
}
