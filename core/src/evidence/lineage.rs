//! Which classes extend which, by their last names, and the test cases that they hand down.

use super::{Files, Role};
use crate::collections::{Map, Set};
use crate::language::Name;

const MOST_ANCESTORS: usize = 64;

pub struct Lineage {
    bases: Map<Name, Set<Name>>,
}

#[derive(Default)]
pub struct InheritedCases {
    /// Their runs beyond the one that is counted where each is written.
    pub repeats: usize,
    /// How many a class inherits.
    pub by_class: Map<Name, usize>,
}

impl Lineage {
    pub fn of(files: &Files) -> Self {
        let mut bases: Map<Name, Set<Name>> = Map::default();
        for class in files.code().flat_map(|(_, code)| &code.classes) {
            bases.entry(Name::of(&class.name)).or_default().extend(&class.bases);
        }
        Self { bases }
    }

    pub fn ancestors(&self, class: Name) -> Set<Name> {
        self.with_ancestors(self.bases_of(class).collect())
    }

    fn bases_of(&self, class: Name) -> impl Iterator<Item = Name> {
        self.bases.get(&class).into_iter().flatten().copied().take(MOST_ANCESTORS)
    }

    fn with_ancestors(&self, mut classes: Set<Name>) -> Set<Name> {
        for index in 0..MOST_ANCESTORS {
            let Some(&class) = classes.get_index(index) else { break };
            classes.extend(self.bases_of(class));
        }
        classes
    }
}

/// A case runs once for each test class that inherits it. A class that others extend may be abstract, and is left out.
pub fn inherited_cases(files: &Files) -> InheritedCases {
    let lineage = Lineage::of(files);
    let extended: Set<Name> = lineage.bases.values().flatten().copied().collect();
    let (written, mut handed_down) = (written_cases(files), Set::<Name>::default());
    let mut inherited = InheritedCases::default();
    let tests = files.code().filter(|(file, _)| file.role == Role::Test);
    for class in tests.flat_map(|(_, code)| &code.classes).filter(|class| !extended.contains(&Name::of(&class.name))) {
        let mut all = 0;
        for ancestor in lineage.with_ancestors(class.bases.iter().copied().collect()) {
            let cases = written.get(&ancestor).copied().unwrap_or_default();
            all += cases;
            inherited.repeats += if handed_down.insert(ancestor) { 0 } else { cases };
        }
        inherited.by_class.insert(Name::of(&class.name), all);
    }
    inherited
}

/// By class. A file with a bare skip hands none down, or the skip would be thinned out by its own repeats.
fn written_cases(files: &Files) -> Map<Name, usize> {
    let mut written = Map::<Name, usize>::default();
    for (_, code) in files.code().filter(|(_, code)| code.skips.iter().all(|skip| skip.has_reason)) {
        let cases: Set<&str> = code.cases.iter().filter(|case| !case.is_skipped).map(|case| &*case.name).collect();
        let mut own = Map::<Name, usize>::default();
        for method in code.functions.iter().filter(|function| cases.contains(&*function.name)) {
            *own.entry(Name::of(method.owner.as_deref().unwrap_or_default())).or_default() += 1;
        }
        written.extend(own);
    }
    written
}
