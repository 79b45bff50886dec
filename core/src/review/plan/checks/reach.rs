//! Checkpoints that could wait, and checkpoints that can do wide harm.

use super::dependencies::Graph;
use super::{Raised, raise};
use crate::collections::{Map, Set};
use crate::evidence::{Evidence, Role};
use crate::resolve::Target;
use crate::review::plan::context::Context;
use crate::review::plan::reading::{Block, Field, Shape};
use crate::review::words::{Phrases, Words, is_among};
use crate::review::{Check, Severity};
use crate::wording::quote;

pub const DEFERRABLE: Check = Check {
    id: "deferrable",
    title: "A checkpoint serves no success criterion",
    why: "The plan can succeed without it.",
    severity: Severity::Info,
};
pub const WIDELY_IMPORTED: Check = Check {
    id: "widely-imported",
    title: "A checkpoint changes a file that many import",
    why: "A mistake there reaches every file that imports it.",
    severity: Severity::Info,
};
pub const IRREVERSIBLE: Check = Check {
    id: "irreversible-data",
    title: "Data is dropped or migrated with no way back",
    why: "Reverting the code will not bring the data back.",
    severity: Severity::Info,
};

const MANY_IMPORTERS: usize = 5;
/// Stems that any two parts of a plan share.
const UNTELLING: Phrases = "test|check|crit|accep|succ|scop|work|run|fil|cod|statu|show|exit|npm|pytes|cargo";
const DESTROYING: Phrases = "drop|drops|dropping|truncate*|purge*|wipe*|migrate|migrates|migrating|backfill*";
const DATA: Phrases = "table|tables|column|columns|database|collection|data|rows|records";
const DESTRUCTIVE: Phrases = "data migration|delete all rows|delete all records|destructive migration";
const WAYS_BACK: Phrases = "rollback*|roll back|rolled back|backup*|back up|backed up|reversible|down migration*|downgrade|restor*|revert*|undo";

pub fn check(context: &Context<'_>, graph: &Graph) -> Vec<Raised> {
    let imported = context.evidence.map(|evidence| widely_imported(context, evidence));
    deferrable(context, graph).into_iter().chain(imported.into_iter().flatten()).chain(irreversible(context)).collect()
}

/// A checkpoint serves a criterion if they share a word, if it cites one, or if one that does so depends on it.
fn deferrable(context: &Context<'_>, graph: &Graph) -> Vec<Raised> {
    let criteria: Vec<Words> = context.success_criteria().map(|criterion| Words::of_all(criterion.text)).collect();
    let wanted: Set<&str> = criteria.iter().flat_map(Words::stems).filter(|stem| !is_among(stem, UNTELLING)).collect();
    let serves = |entry: &Block| {
        let words = Words::of_all(entry.value());
        let is_telling = !matches!(entry.field, Field::Type | Field::Effort | Field::DependsOn);
        entry.field == Field::Requirements
            || words.has("success criteri*|sc|sc1|sc2|sc3")
            || is_telling && words.stems().any(|stem| wanted.contains(stem))
    };
    let checkpoints = context.plan.checkpoints.iter().enumerate();
    let (serving, idle): (Vec<_>, Vec<_>) =
        checkpoints.partition(|(_, checkpoint)| wanted.is_empty() || checkpoint.entries.iter().any(serves));
    let unneeded =
        idle.into_iter().filter(|(index, _)| !serving.iter().any(|(server, _)| graph.depends(*server, *index)));
    let concerns = unneeded.map(|(_, checkpoint)| {
        let message =
            format!("{} shares no subject with any success criterion, so it may be deferred.", checkpoint.name());
        raise(&DEFERRABLE, checkpoint.line, message, "Defer it, or add the success criterion that it serves.")
    });
    concerns.collect()
}

fn widely_imported(context: &Context<'_>, evidence: &Evidence) -> Vec<Raised> {
    let mut touched = Map::default();
    for (checkpoint, own) in context.plan.checkpoints.iter().enumerate() {
        for path in own.paths.iter().filter(|path| path.intent.is_work()) {
            if let Some(file) = evidence.files.index_of(&path.path) {
                touched.entry(file).or_insert((checkpoint, path, Set::default()));
            }
        }
    }
    for (importer, _) in evidence.files.iter().enumerate().filter(|(_, file)| file.role == Role::Source) {
        let targets = evidence.imports_of(importer).map(|(_, target)| target);
        let groups = targets.filter_map(|target| if let Target::Files(group) = target { Some(group) } else { None });
        for file in groups.flat_map(|group| group.iter()).filter(|file| **file != importer) {
            touched.get_mut(file).map(|(.., importers)| importers.insert(importer));
        }
    }
    let wide = touched.into_values().filter(|(.., importers)| importers.len() >= MANY_IMPORTERS);
    let concerns = wide.map(|(checkpoint, path, importers)| {
        let (name, file) = (context.name_of(checkpoint), quote(&path.path));
        let message = format!("{name} has a wide blast radius: {} files import {file}.", importers.len());
        raise(
            &WIDELY_IMPORTED,
            path.line,
            message,
            "Keep its interface as it is, or add a criterion that covers its importers.",
        )
    });
    concerns.collect()
}

fn irreversible(context: &Context<'_>) -> Vec<Raised> {
    let offers_way_back =
        |block: &Block| block.field != Field::OutOfScope && Words::of_all(&block.text).affirms(WAYS_BACK);
    let mut settled: Set<Option<usize>> = context
        .passages
        .iter()
        .filter(|(block, _)| offers_way_back(block))
        .map(|(_, checkpoint)| *checkpoint)
        .collect();
    if settled.contains(&None) {
        return Vec::new();
    }
    let harmful = context
        .passages
        .iter()
        .filter(|(block, checkpoint)| block.field.binds() && destroys(block) && settled.insert(*checkpoint));
    let concerns = harmful.filter_map(|(block, checkpoint)| {
        let message = format!(
            "{} has a wide blast radius: it drops or migrates data with no way back.",
            context.name_of((*checkpoint)?)
        );
        Some(raise(
            &IRREVERSIBLE,
            block.line,
            message,
            "Add a backup or a down migration, and a criterion that tries it.",
        ))
    });
    concerns.collect()
}

fn destroys(block: &Block) -> bool {
    let words = Words::of_all(&block.text);
    if block.shape == Shape::Code {
        return words.has("drop table|drop column|drop database|truncate table");
    }
    let takes_data = |(_, rest): (Words, Words)| rest.iter().take(7).any(|word| is_among(word, DATA));
    words.affirms(DESTRUCTIVE)
        || words.affirms(DESTROYING) && !words.has("drag") && words.split(DESTROYING).is_some_and(takes_data)
}
