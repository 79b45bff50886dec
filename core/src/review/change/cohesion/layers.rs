//! Task lists whose steps each build one layer, where each should give one capability.

use crate::collections::Set;
use crate::review::change::checks::LAYERED_TASKS;
use crate::review::change::finding::Finding;
use crate::review::change::task::ParsedTask;
use crate::review::plan::reading::Checkpoint;
use crate::review::words::{Phrases, Words};

const TESTS: &str = "tests";
const LAYERS: &[(&str, Phrases)] = &[
    (
        "data",
        "database|db|schema*|migration*|model|models|table|tables|entities|persistence|data layer|\
        data access|repositories|repository layer|storage layer",
    ),
    ("logic", "service|services|business logic|domain layer|domain logic"),
    ("API", "api|apis|endpoint*|controller*|route|routes|handlers|backend|back end|resolvers"),
    ("interface", "ui|frontend|front end|component*|view|views|page|pages|screen*|form|forms"),
    (TESTS, "test|tests|testing"),
];
/// A title with one of these says what someone can do.
const CAPABILITY_WORDS: Phrases = "can|lets|story|end to end|slice|as a";
const CHORES: Phrases = "setup|set up|scaffold*|polish|document*|docs|deploy*|cleanup";
/// Words that widen a layer to everything.
const SWEEPING_WORDS: Phrases = "all|layer|backend|back end|frontend|front end";
const LEAST_LAYERS: usize = 3;

pub fn check(task: &ParsedTask) -> Option<Finding> {
    let steps: Vec<_> = task.plan.checkpoints.iter().map(|step| (step, Words::of(&step.title))).collect();
    let work: Vec<_> = steps.iter().filter(|(_, title)| !title.has(CHORES) || layer(title).is_some()).collect();
    let layered: Vec<(&Checkpoint, &Words, &str)> =
        work.iter().filter_map(|(step, title)| Some((*step, title, layer(title)?))).collect();
    let layers: Set<&str> = layered.iter().map(|(.., layer)| *layer).collect();
    let built = layers.iter().filter(|layer| **layer != TESTS).count();
    let is_sweeping = layered.iter().all(|(_, title, layer)| title.has(SWEEPING_WORDS) || *layer == TESTS);
    let is_cut = (built >= LEAST_LAYERS || built == 2 && (is_sweeping || layers.contains(TESTS)))
        && layered.len() * 4 >= work.len() * 3;
    let (first, ..) = layered.first().filter(|_| is_cut)?;
    let named = layers.iter().copied().collect::<Vec<_>>().join(", ");
    let message =
        format!("{} of {} steps each build one layer ({named}), so none works by itself.", layered.len(), steps.len());
    Some(LAYERED_TASKS.at(
        &task.path,
        first.line,
        &message,
        "Cut it by capability, each step going through the layers that it needs.",
    ))
}

/// The one layer that a title names. Its own tests do not make a second.
fn layer(title: &Words) -> Option<&'static str> {
    let mut named = LAYERS.iter().filter(|(_, words)| title.has(words)).map(|(name, _)| *name);
    let first = named.next().filter(|_| !title.has(CAPABILITY_WORDS))?;
    let is_backend = |second: &str| first == "logic" && second == "API";
    named.all(|second| second == TESTS || is_backend(second)).then_some(first)
}
