//! Whether the plan takes on too much, or builds what is already there.

use super::{Raised, raise};
use crate::collections::{Map, Set};
use crate::evidence::Evidence;
use crate::review::plan::context::Context;
use crate::review::plan::names::{NewName, Sort};
use crate::review::plan::reading::{Intent, Mention, mentions, without_short_names};
use crate::review::{Check, Severity};
use crate::wording::quote;

const MANY_WORKED_FILES: usize = 8;
const MANY_NEW_ABSTRACTIONS: usize = 2;
const FEW_NAMED: usize = 4;

pub const MANY_FILES: Check = Check {
    id: "scope-files",
    title: "The plan touches many files",
    why: "A plan that works on 8 or more files often holds a smaller one that would reach the goal.",
    severity: Severity::Warning,
};
pub const MANY_ABSTRACTIONS: Check = Check {
    id: "scope-abstractions",
    title: "The plan brings in several new abstractions",
    why: "Each new class, service or layer must be learned and kept; 2 or more deserve a second look.",
    severity: Severity::Warning,
};
pub const ALREADY_EXISTS: Check = Check {
    id: "already-exists",
    title: "Something new already exists",
    why: "Creating a file or a name that the repository has overwrites it or doubles it.",
    severity: Severity::Warning,
};

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let mut raised: Vec<_> = many_files(context).into_iter().chain(many_abstractions(context)).collect();
    if let Some(evidence) = context.evidence {
        raised.extend(existing_files(context, evidence));
        raised.extend(existing_names(context, evidence));
    }
    raised
}

fn many_files(context: &Context<'_>) -> Option<Raised> {
    let worked_on: Vec<Mention> =
        context.plan.stated_paths().into_iter().filter(|path| path.intent.is_work() && path.is_file()).collect();
    let mut files = Map::<&str, u32>::default();
    for file in without_short_names(&worked_on) {
        files.entry(&file.path).or_insert(file.line);
    }
    let (_, line) = files.get_index(MANY_WORKED_FILES - 1)?;
    let message =
        format!("The plan's scope is {} files, and {MANY_WORKED_FILES} or more call for a second look.", files.len());
    Some(raise(
        &MANY_FILES,
        *line,
        message,
        "Keep the smallest change that meets the goal, and move the rest to a later plan.",
    ))
}

fn many_abstractions(context: &Context<'_>) -> Option<Raised> {
    let mut distinct = Map::<String, &NewName>::default();
    for new in context.new_names.iter().filter(|new| new.sort == Sort::Abstraction) {
        distinct.entry(new.name.replace([' ', '-', '_'], "").to_lowercase()).or_insert(new);
    }
    // Words such as "a new caching layer" may describe one that is named elsewhere.
    let (described, named): (Vec<_>, Vec<_>) = distinct.into_values().partition(|new| new.name.contains(' '));
    let shares_line = |new: &&NewName| named.iter().take(FEW_NAMED).any(|other| other.line == new.line);
    let beside: Vec<_> = described.iter().copied().filter(shares_line).collect();
    let found = if described.len() > named.len() { described } else { [named, beside].concat() };
    let line = found.get(MANY_NEW_ABSTRACTIONS - 1)?.line;
    let names: Vec<_> = found.iter().take(FEW_NAMED).map(|new| quote(&new.name)).collect();
    let rest = if found.len() > FEW_NAMED { " and more" } else { "" };
    let message = format!("The plan's scope has {} new abstractions: {}{rest}.", found.len(), names.join(", "));
    Some(raise(
        &MANY_ABSTRACTIONS,
        line,
        message,
        "Say what each one solves that existing code cannot, and drop the others.",
    ))
}

fn existing_files(context: &Context<'_>, evidence: &Evidence) -> Vec<Raised> {
    let is_done = |checkpoint: usize| context.plan.checkpoints[checkpoint].entries[0].ticked == Some(true);
    let open = context
        .passages
        .iter()
        .filter(|(block, checkpoint)| block.ticked != Some(true) && !checkpoint.is_some_and(is_done));
    let created = open.flat_map(|(block, _)| mentions(block)).filter(|file| file.intent == Intent::Create);
    let mut seen = Set::default();
    let existing = created.filter(|file| evidence.files.at(&file.path).is_some() && seen.insert(file.path.clone()));
    let concern = |file: Mention| {
        let message = format!("The plan calls {} new, but it already exists.", quote(&file.path));
        raise(
            &ALREADY_EXISTS,
            file.line,
            message,
            "Plan to extend the existing file, or give the new one another path.",
        )
    };
    existing.map(concern).collect()
}

fn existing_names(context: &Context<'_>, evidence: &Evidence) -> Vec<Raised> {
    let mut wanted = Map::<&str, &NewName>::default();
    for new in context.new_names.iter().filter(|new| new.is_called_new && !new.is_done && new.sort != Sort::Store) {
        wanted.entry(&new.name).or_insert(new);
    }
    let mut raised = Vec::new();
    for (file, code) in evidence.files.source() {
        let functions = code.functions.iter().filter(|function| !function.is_in_test);
        let callable = functions.map(|function| function.owner.as_ref().unwrap_or(&function.name));
        let declared = code.classes.iter().map(|class| &class.name).chain(callable).chain(&code.declared_names);
        for new in declared.filter_map(|name| wanted.swap_remove(&**name)) {
            let message =
                format!("The plan calls {} new, but it already exists in {}.", quote(&new.name), quote(&file.path));
            raised.push(raise(
                &ALREADY_EXISTS,
                new.line,
                message,
                "Plan to reuse or extend it, or choose another name.",
            ));
        }
    }
    raised
}
