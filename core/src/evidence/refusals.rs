//! The methods that give no reason to fail, but whose class shows that they are switched off on purpose.

use super::Files;
use crate::collections::{Map, Set};
use crate::language::{Admission, Function, Name};
use crate::rubric::Term;

const STANDARD_BASES: &[&str] = &[
    "dict",
    "list",
    "set",
    "frozenset",
    "tuple",
    "deque",
    "defaultdict",
    "OrderedDict",
    "UserDict",
    "UserList",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "IOBase",
    "RawIOBase",
    "BufferedIOBase",
    "TextIOBase",
    "Array",
    "Hash",
    "Map",
    "Set",
    "List",
    "Collection",
    "Iterator",
    "AbstractMap",
    "AbstractList",
    "AbstractSet",
    "InputStream",
    "OutputStream",
    "Stream",
    "IDictionary",
    "IList",
    "ICollection",
    "IEnumerator",
    "ArrayAccess",
    "StreamInterface",
];
const CONSTRUCTORS: &[&str] = &["__init__", "initialize", "constructor", "__construct", "init"];

pub const TERMS: &[Term] = &[
    Term::List("standard collections and streams, whose subclasses may switch methods off", STANDARD_BASES),
    Term::List("constructors, which do not show that a class works", CONSTRUCTORS),
];

/// Classes are known by their names.
#[derive(Default)]
pub struct Refusals {
    working_methods: Map<Name, usize>,
    placeholders: Map<Name, usize>,
    subclasses: Set<Name>,
    standard_subclasses: Set<Name>,
    /// What is called by the tests that expect a refusal.
    pinned: Set<Name>,
}

impl Refusals {
    pub fn new(files: &Files) -> Self {
        let mut found = Self::default();
        let standard: Set<Name> = STANDARD_BASES.iter().map(|base| Name::of(base)).collect();
        for (_, code) in files.source() {
            for class in code.classes.iter().filter(|class| !class.bases.is_empty()) {
                let name = Name::of(&class.name);
                found.subclasses.insert(name);
                if class.bases.iter().any(|base| standard.contains(base)) {
                    found.standard_subclasses.insert(name);
                }
            }
            for method in code.functions.iter().filter(|method| !CONSTRUCTORS.contains(&&*method.name)) {
                let Some(owner) = method.owner.as_deref().filter(|owner| *owner != &*method.name) else { continue };
                let tally = if method.is_placeholder { &mut found.placeholders } else { &mut found.working_methods };
                *tally.entry(Name::of(owner)).or_default() += 1;
            }
        }
        for (_, code) in files.code().filter(|(_, code)| code.expects_refusal) {
            found.pinned.extend(&code.calls);
        }
        found
    }

    /// Nothing in it speaks of work that is left, and the rest of its class works.
    pub fn include(&self, stub: &Function) -> bool {
        let Some(owner) = stub.owner.as_deref().map(Name::of) else { return false };
        let Some(working) = self.working_methods.get(&owner) else { return false };
        let mostly_works = self.placeholders.get(&owner).is_some_and(|placeholders| placeholders < working);
        let is_switched_off = stub.admission == Admission::Silent && self.subclasses.contains(&owner);
        stub.admission != Admission::Unfinished
            && (self.standard_subclasses.contains(&owner)
                || mostly_works && (is_switched_off || self.pinned.contains(&Name::of(&stub.name))))
    }
}
