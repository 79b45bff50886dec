//! The signs that a package's files give of using its dependencies.

use std::cell::{LazyCell, OnceCell};

use super::{Dependency, Package, Table, listed_for};
use crate::collections::Set;
use crate::patterns::{fits, fits_any};
use crate::rubric::Term;

const RUNTIMES_OF_GENERATED_CODE: &[&str] = &["*protobuf*", "*grpc*", "*protos", "thrift", "antlr4*", "flatbuffers"];
const SCHEMAS: &[&str] = &["proto", "thrift", "g4", "fbs"];

pub(super) const TERMS: &[Term] = &[
    Term::List("packages that generated code imports", RUNTIMES_OF_GENERATED_CODE),
    Term::List("extensions of the schemas that it is generated from", SCHEMAS),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Imported or named, or of a kind that works without either.
    Used,
    /// The name that would import it is not known.
    Unknown,
    Unused,
}

impl Use {
    pub(super) fn used_if(is_used: bool) -> Self {
        if is_used { Self::Used } else { Self::Unused }
    }
}

/// Most dependencies are imported, so what else may name them is gathered only when it is asked for.
pub type LazyNames<'a> = LazyCell<Set<&'a str>, Box<dyn FnOnce() -> Set<&'a str> + 'a>>;

pub struct Usage<'a> {
    pub package: &'a Package,
    /// The dependencies of every manifest in its folder.
    pub declared: Set<&'a str>,
    /// Each module that its code imports, and every leading part of it.
    pub modules: Set<String>,
    /// The imports that neither a file, a dependency nor the standard library accounts for.
    pub strays: Set<&'a str>,
    /// Each module that its code imports, as written.
    pub specifiers: Set<&'a str>,
    /// The strings in its code.
    pub strings: LazyNames<'a>,
    /// Their leading parts, where they are paths or dotted names.
    pub string_starts: LazyNames<'a>,
    /// The leading parts of the words in its settings, styles, markup and scripts.
    pub words: LazyNames<'a>,
    /// The same for the pipelines and scripts that serve the whole repository.
    pub shared_words: &'a Set<&'a str>,
    /// In lower case, the folders in the addresses of the scripts and styles that its pages load.
    pub assets: Set<String>,
    pub extensions: Set<&'a str>,
    /// Some of its code was not read, because it is generated, yet to be built or a fixture.
    pub has_unread_code: bool,
    pub spellings: OnceCell<Set<String>>,
    /// Its declared peers, and the names that its plug-ins and wrappers are named after.
    pub likely_peers: OnceCell<Set<&'a str>>,
}

impl Usage<'_> {
    pub(super) fn imports(&self, module: &str) -> bool {
        self.modules.contains(module)
    }

    pub(super) fn configures(&self, name: &str) -> bool {
        self.words.contains(name) || self.shared_words.contains(name)
    }

    pub(super) fn quotes(&self, name: &str) -> bool {
        self.strings.contains(name) || self.string_starts.contains(name)
    }

    /// By an import, a string, a setting or a script.
    pub(super) fn names(&self, name: &str) -> bool {
        self.imports(name) || self.quotes(name) || self.configures(name)
    }

    /// The names in use, as the package's ecosystem spells them. They are worked out once.
    pub(super) fn spellings<Names: Iterator<Item = String>>(&self, spell: impl FnOnce() -> Names) -> &Set<String> {
        self.spellings.get_or_init(|| spell().collect())
    }

    /// What its imports and settings name, and the starts of its strings.
    pub(super) fn telling_names(&self) -> impl Iterator<Item = &str> {
        self.modules.iter().map(String::as_str).chain(self.string_starts.iter().chain(self.words.iter()).copied())
    }

    /// Whether a lockfile says that another declared package needs this one.
    pub(super) fn is_needed_by_another(&self, key: &str) -> bool {
        let locks = self.package.lockfiles.iter().filter_map(|lockfile| lockfile.lock());
        locks.filter_map(|lock| lock.peer_of.get(key)).flatten().any(|owner| self.declared.contains(owner.as_str()))
    }

    pub(super) fn serves_generated_code(&self, key: &str) -> bool {
        fits_any(key, RUNTIMES_OF_GENERATED_CODE)
            && (self.has_unread_code || SCHEMAS.iter().any(|schema| self.extensions.contains(schema)))
    }

    /// Whether a table of companions lists `key` with something else that is declared.
    pub(super) fn has_companion(&self, key: &str, companions: Table) -> bool {
        let mut leaders = companions.iter().filter(|(_, listed)| fits_any(key, listed));
        leaders.any(|(leader, _)| self.declared.iter().any(|other| *other != key && fits(other, leader)))
    }

    /// Whether a table lists, for this dependency, a word that stands for it in a script or a setting.
    pub(super) fn has_sign(&self, dependency: &Dependency, signs: Table) -> bool {
        listed_for(signs, &dependency.key).any(|sign| self.configures(sign) || self.extensions.contains(sign))
    }

    /// Each start of `text` that ends where a part of a path or a dotted name does, and the whole.
    pub fn leading_parts(text: &str) -> impl Iterator<Item = &str> {
        const MOST_PARTS: usize = 16;
        let ends = (1..text.len()).filter(|&end| matches!(text.as_bytes()[end], b'/' | b'.' | b':' | b'?' | b'@'));
        ends.take(MOST_PARTS).map(|end| &text[..end]).chain([text])
    }
}
