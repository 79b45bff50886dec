//! The placeholders in the source that nothing else fills in.

use std::cell::LazyCell;

use super::lineage::Lineage;
use super::refusals::{self, Refusals};
use super::test_helpers::is_test_support;
use super::{File, Files};
use crate::collections::{Map, Set};
use crate::language::{Function, Name};
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

/// Of a class's bases, and of the methods that each supplies.
const MOST_FOLLOWED: usize = 64;
const LEAST_SUBCLASSES_OF_A_BASE: usize = 3;
const PLATFORM_ENDINGS: &[&str] =
    &["_windows", "_darwin", "_plan9", "_js", "_wasm", "_wasip1", "_other", "_others", "_unsupported"];
const DOUBLE_WORDS: &[&str] = &["mock", "mocks", "fake", "fakes", "inmem", "inmemory", "doubles"];

pub const TERMS: &[Term] = &[
    Term::List("words in the paths of test doubles", DOUBLE_WORDS),
    Term::List("endings of the names of files for another platform", PLATFORM_ENDINGS),
    Term::Number("least subclasses that show a class to be only their base", LEAST_SUBCLASSES_OF_A_BASE as u64),
    Term::Group(refusals::TERMS),
];

pub fn find(files: &Files) -> impl Iterator<Item = (&File, &Function)> {
    let functions = files.source().flat_map(|(file, code)| code.functions.iter().map(move |function| (file, function)));
    let is_exempt = |function: &Function| function.is_abstract || function.is_in_test || function.is_test_double;
    let stubs: Vec<_> = functions
        .filter(|(file, function)| function.is_placeholder && !is_exempt(function) && !may_hold_stubs(file))
        .collect();
    let overridden = overridden(files, &stubs.iter().map(|(_, stub)| &*stub.name).collect());
    // Subclasses may fill a member in by other means than a method.
    let mut subclasses = Map::<Name, usize>::default();
    for class in files.source().filter(|_| !stubs.is_empty()).flat_map(|(_, code)| &code.classes) {
        class.bases.iter().for_each(|base| *subclasses.entry(*base).or_default() += 1);
    }
    let refusals = if stubs.is_empty() { Refusals::default() } else { Refusals::new(files) };
    stubs.into_iter().filter(move |(_, stub)| {
        stub.owner.as_deref().map(Name::of).is_none_or(|owner| {
            !overridden.contains(&(owner, &*stub.name))
                && !refusals.include(stub)
                && subclasses.get(&owner).is_none_or(|number| *number < LEAST_SUBCLASSES_OF_A_BASE)
        })
    })
}

fn may_hold_stubs(file: &File) -> bool {
    file.is_aside
        || is_test_support(&file.path)
        || file.path.split(['/', '.', '_', '-']).any(|word| is_one_of(word, DOUBLE_WORDS))
        || file.path.starts_with("build/")
        || PLATFORM_ENDINGS.iter().any(|ending| path::stem(&file.path).ends_with(ending))
}

/// Each class with each of these methods that one of its descendants defines, or takes from an earlier base.
fn overridden<'a>(files: &'a Files, methods: &Set<&str>) -> Set<(Name, &'a str)> {
    let mut overridden = Set::default();
    if methods.is_empty() {
        return overridden;
    }
    let lineage = Lineage::of(files);
    let mut defined = Map::<Name, Vec<&str>>::default();
    for (_, code) in files.code() {
        let imported = LazyCell::new(|| {
            code.imports.iter().flat_map(|import| &import.names).map(|name| &**name).collect::<Set<_>>()
        });
        for method in
            code.functions.iter().filter(|function| methods.contains(&*function.name) && !function.is_placeholder)
        {
            let Some(owner) = method.owner.as_deref() else { continue };
            defined.entry(Name::of(owner)).or_default().push(&method.name);
            // A class may extend its namesake, which it imports under another name.
            let namesake = imported.contains(owner).then(|| Name::of(owner));
            let ancestors = lineage.ancestors(Name::of(owner)).into_iter().chain(namesake);
            overridden.extend(ancestors.map(|ancestor| (ancestor, &*method.name)));
        }
    }
    for class in files.code().flat_map(|(_, code)| &code.classes).filter(|class| class.bases.len() > 1) {
        let mut supplied: Vec<&str> = Vec::new();
        for &base in class.bases.iter().take(MOST_FOLLOWED) {
            overridden.extend(supplied.iter().map(|method| (base, *method)));
            let line = lineage.ancestors(base).into_iter().chain([base]);
            supplied.extend(line.filter_map(|class| defined.get(&class)).flatten().take(MOST_FOLLOWED));
        }
    }
    overridden
}
