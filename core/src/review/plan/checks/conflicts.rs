//! A success criterion and a checkpoint that ask for one artifact in two ways.

use super::{Raised, raise};
use crate::collections::Map;
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::reading::is_file;
use crate::review::words::{Phrases, Words, code_spans, is_among, tokens};
use crate::review::{Check, Severity};
use crate::wording::quote;

pub const CONFLICT: Check = Check {
    id: "conflicting-artifact",
    title: "An artifact is required in conflicting ways",
    why: "Meeting the checkpoint would fail the success criterion.",
    severity: Severity::Warning,
};

/// Each aspect of an artifact, with choices that exclude each other. A choice goes by its first phrase.
const ASPECTS: &[(&str, &[Phrases])] = &[
    ("shape", &["json", "csv", "yaml", "xml", "markdown", "html", "pdf", "plain text", "ndjson|jsonl"]),
    ("shape", &["array|list of", "object|map of|keyed by"]),
    ("source", &["live|real|production|staging", "fixture*|mock*|stub*|recorded|synthetic|canned|fake|sample data"]),
    ("time", &["before", "after"]),
    (
        "time",
        &["build time|during the build", "runtime|run time|request time|on request|on demand", "startup|start up"],
    ),
    ("time", &["hourly", "daily|nightly", "weekly", "every commit|each commit|every push"]),
];
const ARTIFACT_NOUNS: Phrases = "report|screenshot|screenshots|transcript|snapshot|recording|export|manifest|dataset";

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let mut required = Map::<String, (u32, Vec<Vec<Phrases>>)>::default();
    for criterion in context.success_criteria() {
        let asked = choices(criterion);
        for artifact in artifacts(criterion).filter(|_| asked.iter().any(|chosen| !chosen.is_empty())) {
            required.entry(artifact).or_insert_with(|| (criterion.line(), asked.clone()));
        }
    }
    let statements = context.commitments().filter_map(|statement| Some((statement, statement.checkpoint?)));
    let concerns = statements.filter_map(|(statement, checkpoint)| {
        let (artifact, (line, asked)) = artifacts(statement).find_map(|artifact| required.get_key_value(&artifact))?;
        let (aspect, there, here) = clash(asked, &choices(statement))?;
        let (name, artifact) = (context.name_of(checkpoint), quote(artifact));
        let message = format!(
            "{name} and a success criterion conflict on the {aspect} of {artifact}: `{here}` here, `{there}` there."
        );
        Some(raise(&CONFLICT, statement.line(), message, format!("Agree with line {line}, or name two artifacts.")))
    });
    concerns.collect()
}

/// Its files, its code spans, and phrases such as "latency report".
fn artifacts(statement: &Statement<'_>) -> impl Iterator<Item = String> {
    let words: Vec<&str> = statement.words.iter().collect();
    let pairs =
        words.windows(2).filter(|pair| is_among(pair[1], ARTIFACT_NOUNS) && !is_among(pair[0], "a|an|the|and|to"));
    let described: Vec<String> = pairs.map(|pair| pair.join(" ")).collect();
    let named = tokens(statement.text).filter(|token| is_file(token)).chain(code_spans(statement.text));
    named.map(str::to_owned).chain(described)
}

/// For each aspect, the choices that the sentence makes. A file's extension makes none.
fn choices(statement: &Statement<'_>) -> Vec<Vec<Phrases>> {
    let is_path = |piece: &str| tokens(piece).any(is_file);
    let prose = statement.text.split('`').step_by(2).flat_map(str::split_whitespace).filter(|piece| !is_path(piece));
    let words = Words::of(&prose.collect::<Vec<_>>().join(" "));
    let cites_fixture = tokens(statement.text).any(|token| token.contains("fixtures/"));
    let makes = |choice: &Phrases| words.affirms(choice) || cites_fixture && choice.starts_with("fixture");
    ASPECTS.iter().map(|(_, choices)| choices.iter().copied().filter(makes).collect()).collect()
}

fn clash(there: &[Vec<Phrases>], here: &[Vec<Phrases>]) -> Option<(&'static str, &'static str, &'static str)> {
    let name = |choice: Phrases| choice.split(['|', '*']).next().unwrap_or(choice);
    ASPECTS.iter().zip(there.iter().zip(here)).find_map(|((aspect, _), (there, here))| {
        let agrees = there.iter().any(|choice| here.contains(choice));
        Some((*aspect, name(there.first()?), name(here.first()?))).filter(|_| !agrees)
    })
}
