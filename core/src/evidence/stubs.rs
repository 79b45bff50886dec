//! The placeholders in the source that nothing else fills in.

use super::tests::is_test_support;
use super::{File, Files};
use crate::collections::{Map, Set};
use crate::language::{Function, Name};

const MOST_ANCESTORS: usize = 64;

pub fn find(files: &Files) -> impl Iterator<Item = (&File, &Function)> {
    let functions = files.source().flat_map(|(file, code)| code.functions.iter().map(move |function| (file, function)));
    let is_exempt = |function: &Function| function.is_abstract || function.is_in_test || function.is_test_double;
    let stubs: Vec<_> = functions
        .filter(|(file, function)| {
            function.is_placeholder && !is_exempt(function) && !is_test_support(&file.path) && !file.is_aside
        })
        .collect();
    let overridden = overridden(files, &stubs.iter().map(|(_, stub)| &*stub.name).collect());
    stubs.into_iter().filter(move |(_, stub)| {
        stub.owner.as_deref().is_none_or(|owner| !overridden.contains(&(Name::of(owner), &*stub.name)))
    })
}

/// Each class with each of these methods that one of its descendants defines.
fn overridden<'a>(files: &'a Files, methods: &Set<&str>) -> Set<(Name, &'a str)> {
    let mut overridden = Set::default();
    if methods.is_empty() {
        return overridden;
    }
    let mut bases: Map<Name, Set<Name>> = Map::default();
    for class in files.code().flat_map(|(_, code)| &code.classes) {
        bases.entry(Name::of(&class.name)).or_default().extend(&class.bases);
    }
    let functions = files.code().flat_map(|(_, code)| &code.functions);
    for method in functions.filter(|function| methods.contains(&*function.name) && !function.is_placeholder) {
        let Some(owner) = method.owner.as_deref() else { continue };
        overridden.extend(ancestors(Name::of(owner), &bases).into_iter().map(|ancestor| (ancestor, &*method.name)));
    }
    overridden
}

fn ancestors(class: Name, bases: &Map<Name, Set<Name>>) -> Set<Name> {
    let bases_of = |class: Name| bases.get(&class).into_iter().flatten().copied().take(MOST_ANCESTORS);
    let mut ancestors: Set<Name> = bases_of(class).collect();
    for index in 0..MOST_ANCESTORS {
        let Some(&ancestor) = ancestors.get_index(index) else { break };
        ancestors.extend(bases_of(ancestor));
    }
    ancestors
}
