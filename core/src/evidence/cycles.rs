//! The groups of source files whose imports lead back to themselves.

use super::{Evidence, Role};
use crate::language::{Code, Import, ImportKind};
use crate::path;
use crate::resolve::Target;

/// The files that stand for their folder. Those below them import them as a matter of course.
const FOLDER_ROOTS: &[&str] = &["mod", "lib", "main", "__init__"];

pub struct Cycles {
    /// By file, the line of each import that counts, and a file that it leads to.
    imports: Vec<Vec<(u32, usize)>>,
    /// By file, its place in `groups`.
    group_of: Vec<usize>,
    groups: Vec<Vec<usize>>,
}

impl Cycles {
    /// Kosaraju's two passes, without recursion.
    pub fn find(evidence: &Evidence) -> Self {
        let imports: Vec<_> = (0..evidence.files.len()).map(|file| loaded_by(evidence, file)).collect();
        let mut importers = vec![Vec::new(); imports.len()];
        for (from, links) in imports.iter().enumerate() {
            links.iter().for_each(|&(_, to)| importers[to].push(from));
        }
        let (mut group_of, mut groups) = (vec![None; imports.len()], Vec::new());
        for root in finishing_order(&imports).into_iter().rev() {
            let (mut pending, mut members) = (vec![root], Vec::new());
            while let Some(file) = pending.pop() {
                if group_of[file].is_none() {
                    group_of[file] = Some(groups.len());
                    members.push(file);
                    pending.extend(&importers[file]);
                }
            }
            groups.push(members);
        }
        Self { imports, group_of: group_of.into_iter().flatten().collect(), groups }
    }

    /// The cycle that a file is in, if any.
    pub fn of(&self, file: usize) -> Option<usize> {
        Some(self.group_of[file]).filter(|&group| self.groups[group].len() > 1)
    }

    pub fn members(&self, cycle: usize) -> &[usize] {
        &self.groups[cycle]
    }

    pub fn imports(&self, file: usize) -> &[(u32, usize)] {
        &self.imports[file]
    }
}

fn finishing_order(imports: &[Vec<(u32, usize)>]) -> Vec<usize> {
    let (mut is_seen, mut order) = (vec![false; imports.len()], Vec::new());
    let mut pending: Vec<(usize, bool)> = (0..imports.len()).map(|file| (file, false)).collect();
    while let Some((file, is_finished)) = pending.pop() {
        if is_finished {
            order.push(file);
        } else if !std::mem::replace(&mut is_seen[file], true) {
            pending.push((file, true));
            pending.extend(imports[file].iter().map(|&(_, to)| (to, false)));
        }
    }
    order
}

fn loaded_by(evidence: &Evidence, index: usize) -> Vec<(u32, usize)> {
    let file = &evidence.files[index];
    let (Some(code), Some(links), Role::Source) = (file.code.as_deref(), evidence.imports.of(index), file.role) else {
        return Vec::new();
    };
    let is_above = |other: &str| {
        let folder =
            if FOLDER_ROOTS.contains(&path::stem(other)) { path::parent(other) } else { other.trim_end_matches(".rs") };
        matches!(path::extension(other), "rs" | "py") && path::below(&file.path, folder).is_some()
    };
    let groups = code.imports.iter().zip(&links.targets).filter_map(|(import, target)| match target {
        Target::Files(group) if loads(code, import) => Some(group.iter().map(|&to| (import.line, to))),
        _ => None,
    });
    groups.flatten().filter(|&(_, to)| to != index && !is_above(&evidence.files[to].path)).collect()
}

/// An import of types, on first use, under a condition or inside a function is how a cycle is avoided.
fn loads(code: &Code, import: &Import) -> bool {
    let earlier = &code.functions[..code.functions.partition_point(|function| function.line <= import.line)];
    matches!(import.kind, ImportKind::Module | ImportKind::File)
        && !import.is_guarded
        && !import.is_deferred
        && !import.is_in_test
        && earlier.iter().rev().take(64).all(|function| function.last_line < import.line)
}
