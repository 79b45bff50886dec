//! Imports that close a cycle where there was none.

use crate::collections::{Map, Set};
use crate::evidence::cycles::Cycles;
use crate::review::change::checks::CYCLE;
use crate::review::change::context::{Changed, Context};
use crate::review::change::finding::Finding;
use crate::wording::quote;

pub fn check(context: &Context<'_>) -> Vec<Finding> {
    let (before, after) = (Cycles::find(&context.before.evidence), Cycles::find(&context.after.evidence));
    let files = &context.after.evidence.files;
    let former_cycle = |file: usize| before.of(context.former_index(&files[file].path)?);
    let (mut reported, mut ages, mut findings) = (Set::default(), Map::default(), Vec::new());
    for new in context.new_files().filter(Changed::is_shipped) {
        let Some(cycle) = after.of(new.index) else { continue };
        let mut closing =
            after.imports(new.index).iter().filter(|(line, to)| new.edit.adds(*line) && after.of(*to) == Some(cycle));
        // A file that joins an old tangle does not make it.
        let has_old_member = || after.members(cycle).iter().any(|&file| former_cycle(file).is_some());
        let is_old = *ages.entry(cycle).or_insert_with(has_old_member);
        let Some(&(line, to)) =
            closing.find(|(_, to)| !is_old || former_cycle(*to).or(former_cycle(new.index)).is_none())
        else {
            continue;
        };
        if reported.insert(cycle) {
            let message =
                format!("This imports {}, whose imports lead back to {}.", quote(&files[to].path), quote(new.path()));
            findings.push(CYCLE.at(
                new.path(),
                line,
                &message,
                "Move what both need into a file that imports neither.",
            ));
        }
    }
    findings
}
