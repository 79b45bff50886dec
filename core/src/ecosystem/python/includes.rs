//! What a list of requirements takes from those that it names with `-r` and `-c`.

use crate::collections::{Map, Set};
use crate::ecosystem::{Dependency, Manifest, Package, Pin, Scope};
use crate::evidence::Files;
use crate::path;

const MOST_INCLUDED_LISTS: usize = 16;

/// The key under which a list's details hold the paths that this option names.
pub fn kind_of(option: &str) -> Option<&'static str> {
    match option {
        "-r" | "--requirement" => Some("requirements"),
        "-c" | "--constraint" => Some("constraints"),
        _ => None,
    }
}

pub fn settle(packages: &mut [Package], files: &Files) {
    let by_path: Map<String, usize> = (0..).zip(&*packages).map(|(index, list)| (list.path.clone(), index)).collect();
    adopt(packages, &by_path);
    for index in 0..packages.len() {
        let (required, constraining) =
            (reached(packages, index, &by_path, "requirements"), named(&packages[index], "constraints"));
        let is_unread = |path: &String| !by_path.contains_key(path) && files.exists(path);
        packages[index].manifest.has_unread_list = required.iter().any(is_unread);

        let pinning = constraining.iter().chain(&required).filter_map(|path| by_path.get(path));
        let pinned = pinning.flat_map(|&other| &packages[other].manifest.dependencies);
        let pinned: Set<String> = pinned.filter(|held| held.pin == Pin::Exact).map(|held| held.key.clone()).collect();
        let may_be_pinned = constraining.iter().any(is_unread);
        for dependency in packages[index].manifest.dependencies.iter_mut().filter(|own| own.pin == Pin::Range) {
            dependency.pin = Pin::exact_if(may_be_pinned || pinned.contains(&dependency.key));
        }
        required.iter().filter_map(|path| by_path.get(path)).for_each(|&other| borrow(packages, index, other));
    }
}

/// A list that neither its name nor its folder marks as one speaks for the folder of the list that includes it.
/// Where none does, it is any text file, and speaks for no folder.
fn adopt(packages: &mut [Package], by_path: &Map<String, usize>) {
    let mut homes = Map::<String, usize>::default();
    for index in (0..packages.len()).filter(|&index| !is_unmarked(&packages[index])) {
        let included = reached(packages, index, by_path, "requirements");
        for path in included.into_iter().chain(named(&packages[index], "constraints")) {
            homes.entry(path).or_insert(index);
        }
    }
    for index in 0..packages.len() {
        if is_unmarked(&packages[index]) {
            let home = homes.get(&packages[index].path).map(|&includer| packages[includer].folder.clone());
            let list = &mut packages[index];
            if home.is_none() {
                (list.is_own, list.manifest, list.malformed) = (false, Manifest::default(), None);
            }
            list.folder = home.unwrap_or_else(|| list.path.clone());
            list.workspace.clone_from(&list.folder);
        }
    }
}

fn is_unmarked(list: &Package) -> bool {
    let name = list.file_name().to_ascii_lowercase();
    super::is_list(list)
        && !(name.contains("requirements")
            || name.starts_with("constraints")
            || path::parent(&list.path).ends_with("requirements"))
}

fn named(list: &Package, kind: &str) -> Set<String> {
    let paths = list.manifest.details.entries().filter(|(key, _)| *key == kind).filter_map(|(_, path)| path.text());
    paths.filter_map(|named| path::join(path::parent(&list.path), named)).take(MOST_INCLUDED_LISTS).collect()
}

fn reached(packages: &[Package], start: usize, by_path: &Map<String, usize>, kind: &str) -> Set<String> {
    let mut paths = named(&packages[start], kind);
    for next in 0..MOST_INCLUDED_LISTS {
        if let Some(&list) = paths.get_index(next).and_then(|path| by_path.get(path)) {
            paths.extend(named(&packages[list], kind));
        }
    }
    paths
}

/// Code may import what a list in another folder declares, and that list's own folder need not use it.
fn borrow(packages: &mut [Package], borrower: usize, lender: usize) {
    if path::below(&packages[borrower].path, &packages[lender].folder).is_some() {
        return;
    }
    let lent = packages[lender].manifest.dependencies.iter_mut().filter(|lent| lent.scope != Scope::Optional);
    let borrowed = lent.map(|lent| {
        lent.is_implicit = true;
        Dependency { scope: Scope::Optional, ..lent.clone() }
    });
    let borrowed: Vec<Dependency> = borrowed.collect();
    packages[borrower].manifest.dependencies.extend(borrowed);
}
