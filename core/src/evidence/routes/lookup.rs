//! Every shipped file's wiring, and where a name in one of them leads.

use std::cell::RefCell;

use super::Guard;
use crate::collections::{Map, Set};
use crate::evidence::{Evidence, File};
use crate::language::routes::{self, DEFAULT_EXPORT, Defines, Definition, Reference, Region, Wiring};
use crate::language::{Code, Name};
use crate::resolve::Target;
use crate::{Error, Snapshot, path};

const MOST_REEXPORTS: usize = 4;
/// A name with more definitions than this says too little to be followed.
const MOST_DEFINITIONS: usize = 12;
const SELVES: &[&str] = &["self", "this", "$this", "Self", "cls"];

pub struct Program<'a> {
    pub evidence: &'a Evidence,
    /// By the index of the file.
    wirings: Map<usize, Wiring>,
    definers: Map<Name, Vec<usize>>,
    imported: Map<usize, Set<usize>>,
    /// What each region was found to do, by its file and how many calls were followed from it.
    pub judged: RefCell<Map<(usize, Region, u8), Guard>>,
}

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub file: usize,
    pub name: Name,
    pub definition: &'a Definition,
}

impl<'a> Program<'a> {
    pub fn read(snapshot: &Snapshot, evidence: &'a Evidence) -> Result<Self, Error> {
        let files = &evidence.files;
        let shipped: Vec<_> = files.source().filter(|(file, _)| !file.is_aside).collect();
        let read = |(file, code): (&File, &Code), text: &str| {
            let mut wiring = routes::read(file.language?, &file.path, text, code)?;
            let in_tests: Vec<_> = code.functions.iter().filter(|function| function.is_in_test).take(1000).collect();
            wiring
                .endpoints
                .retain(|found| !in_tests.iter().any(|test| (test.line..=test.last_line).contains(&found.line)));
            Some((files.index_of(&file.path)?, wiring))
        };
        let wirings = snapshot.read_texts(&shipped, |(file, _)| &file.path, read)?;
        let wirings: Map<usize, Wiring> = wirings.into_iter().flatten().collect();
        let mut definers = Map::<Name, Vec<usize>>::default();
        for (file, wiring) in &wirings {
            wiring.definitions.keys().for_each(|name| definers.entry(*name).or_default().push(*file));
        }
        let imported =
            wirings.keys().map(|&file| (file, evidence.imports.imported_by(file).take(2000).collect())).collect();
        Ok(Self { evidence, wirings, definers, imported, judged: RefCell::default() })
    }

    pub fn wirings(&self) -> impl Iterator<Item = (usize, &Wiring)> {
        self.wirings.iter().map(|(file, wiring)| (*file, wiring))
    }

    /// Only for a file that was read.
    pub fn wiring(&self, file: usize) -> &Wiring {
        &self.wirings[&file]
    }

    pub fn share_language(&self, one: usize, other: usize) -> bool {
        let language = |file: usize| self.evidence.files[file].language.map(|language| language.name);
        language(one) == language(other)
    }

    /// What a name means in this file, as far as imports and neighbours tell.
    pub fn find(&self, file: usize, reference: Reference) -> Vec<Found<'_>> {
        let name = reference.name;
        let qualifier = reference.qualifier.filter(|qualifier| !SELVES.iter().any(|word| Name::of(word) == *qualifier));
        let found = match qualifier {
            Some(module) if self.wiring(file).bindings.contains_key(&module) => self.member(file, module, name),
            Some(_) => Vec::new(),
            None => self.named(file, name, MOST_REEXPORTS),
        };
        if !found.is_empty() || self.wiring(file).bindings.contains_key(&qualifier.unwrap_or(name)) {
            return found;
        }
        self.among(name, qualifier, |other| other == file || self.imported[&file].contains(&other))
    }

    /// The same for a handler or middleware, which a framework may find with no import.
    pub fn find_anywhere(&self, file: usize, reference: Reference) -> Vec<Found<'_>> {
        let owned = self.among(reference.name, reference.qualifier, |other| self.share_language(file, other));
        let is_owned =
            |found: &Found<'_>| reference.qualifier.is_some() && found.definition.owner == reference.qualifier;
        if owned.iter().any(is_owned) {
            return owned;
        }
        let locals = self.defined_in(file, reference.name).filter(|found| found.definition.kind == Defines::Local);
        let local =
            locals.filter(|found| reference.qualifier.is_none() && found.definition.region.end <= reference.at).last();
        let near = local.map_or_else(|| self.find(file, reference), |local| vec![local]);
        let root = reference.qualifier.unwrap_or(reference.name);
        if self.wiring(file).bindings.contains_key(&root) {
            return if near.is_empty() && !self.modules(file, root).is_empty() { owned } else { near };
        }
        let is_missing_method = reference.qualifier.is_some() && self.classes_named(root).next().is_some();
        match near.is_empty() {
            _ if is_missing_method => Vec::new(),
            true => owned,
            false => near,
        }
    }

    /// The files that declare a class of this name.
    pub fn classes_named(&self, name: Name) -> impl Iterator<Item = usize> {
        let definers = self.definers.get(&name).into_iter().flatten().copied().take(MOST_DEFINITIONS);
        definers.filter(move |file| self.wiring(*file).classes.contains_key(&name))
    }

    /// The files that an imported name comes from. Of a package's files, the one of that name is meant.
    pub fn modules(&self, file: usize, name: Name) -> Vec<usize> {
        let files = &self.evidence.files;
        let (Some(binding), Some(code), Some(links)) =
            (self.wiring(file).bindings.get(&name), &files[file].code, self.evidence.imports.of(file))
        else {
            return Vec::new();
        };
        let targets =
            code.imports.iter().zip(&links.targets).take(500).filter(|(import, _)| import.module == binding.module);
        let groups =
            targets.filter_map(|(_, target)| if let Target::Files(group) = target { Some(group) } else { None });
        let all: Vec<_> = groups
            .flat_map(|group| group.iter().copied())
            .filter(|other| self.wirings.contains_key(other))
            .take(64)
            .collect();
        let named = all.iter().find(|other| Name::of(path::stem(&files[**other].path)) == binding.original);
        named.map_or_else(|| all.clone(), |named| vec![*named])
    }

    fn defined_in(&self, file: usize, name: Name) -> impl Iterator<Item = Found<'_>> {
        let definitions = self.wiring(file).definitions.get(&name).into_iter().flatten().take(MOST_DEFINITIONS);
        definitions.map(move |definition| Found { file, name, definition })
    }

    fn exported_by(&self, file: usize, name: Name) -> impl Iterator<Item = Found<'_>> {
        self.defined_in(file, name).filter(|found| found.definition.kind != Defines::Local)
    }

    fn named(&self, file: usize, name: Name, steps: usize) -> Vec<Found<'_>> {
        let own: Vec<_> = self.exported_by(file, name).collect();
        let Some(binding) = self.wiring(file).bindings.get(&name).filter(|_| own.is_empty() && steps > 0) else {
            return own;
        };
        if binding.module.is_empty() {
            return self.named(file, binding.original, steps - 1);
        }
        let modules = self.modules(file, name);
        let first = |name| {
            modules.iter().take(4).map(|module| self.named(*module, name, steps - 1)).find(|found| !found.is_empty())
        };
        let passed_on = || {
            self.among(binding.original, None, |other| {
                modules.iter().any(|module| *module == other || self.imported[module].contains(&other))
            })
        };
        first(binding.original)
            .unwrap_or_else(|| if binding.original == Name::of(DEFAULT_EXPORT) { Vec::new() } else { passed_on() })
    }

    fn member(&self, file: usize, module: Name, name: Name) -> Vec<Found<'_>> {
        self.modules(file, module)
            .into_iter()
            .take(MOST_DEFINITIONS)
            .flat_map(|module| self.named(module, name, 2))
            .collect()
    }

    /// The definitions in these files, or only those of the type or module that the qualifier names.
    fn among(&self, name: Name, qualifier: Option<Name>, is_meant: impl Fn(usize) -> bool) -> Vec<Found<'_>> {
        let files = self.definers.get(&name).into_iter().flatten().copied().take(1000).filter(|file| is_meant(*file));
        let all: Vec<_> = files.flat_map(|file| self.exported_by(file, name)).collect();
        let is_qualified = |found: &Found<'_>| {
            let file = &self.evidence.files[found.file].path;
            let names = [
                found.definition.owner,
                Some(Name::of(path::stem(file))),
                Some(Name::of(path::name(path::parent(file)))),
            ];
            qualifier.is_some() && names.contains(&qualifier)
        };
        let meant: Vec<_> =
            if all.iter().any(is_qualified) { all.into_iter().filter(is_qualified).collect() } else { all };
        if meant.len() <= MOST_DEFINITIONS { meant } else { Vec::new() }
    }
}
