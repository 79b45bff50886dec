//! The few pieces of a repository that a model is shown, with their secrets removed.

use assessor_core::readiness::{self, Examined, Item};
use assessor_core::{MOST_TEXT_BYTES, Snapshot};
use serde::Serialize;

const MOST_README_CHARACTERS: usize = 6000;
const MOST_SAMPLE_CHARACTERS: usize = 1500;
const MOST_SAMPLES: usize = 6;
const DATA_ENDINGS: &[&str] = &[".csv", ".tsv", ".json", ".jsonl", ".sql"];
const DATA_WORDS: &[&str] = &["data", "seed", "sample", "fixture"];
const INTERFACE_WORDS: &[&str] =
    &["page", "view", "route", "controller", "handler", "api", "cli", "command", "main", "app."];

#[derive(Serialize)]
pub struct Sample<'a> {
    pub path: &'a str,
    text: String,
    is_cut: bool,
}

/// The README, and files that are spread evenly over those that bear on the item.
pub fn take<'a>(item: Item, snapshot: &'a Snapshot, examined: &'a Examined) -> Vec<Sample<'a>> {
    let holds = |path: &str, words: &[&str]| words.iter().any(|word| path.to_lowercase().contains(word));
    let is_data = |path: &&str| {
        DATA_ENDINGS.iter().any(|ending| path.ends_with(ending))
            && holds(path, DATA_WORDS)
            && !holds(path, &["secret", "credential"])
    };
    let files = snapshot.entries().iter().filter(|entry| entry.link.is_none()).map(|entry| entry.path.as_str());
    let mut paths: Vec<_> = match item {
        Item::ProblemSubstantiveness => files.filter(is_data).collect(),
        Item::UxMechanics => examined.shipped_source().filter(|path| holds(path, INTERFACE_WORDS)).collect(),
        _ => Vec::new(),
    };
    if paths.is_empty() {
        paths.extend(examined.shipped_source());
    }
    let spread = paths.iter().step_by(paths.len().div_ceil(MOST_SAMPLES).max(1));
    let readme = examined.readme().and_then(|path| sample(snapshot, path, MOST_README_CHARACTERS));
    readme.into_iter().chain(spread.filter_map(|path| sample(snapshot, path, MOST_SAMPLE_CHARACTERS))).collect()
}

/// Secrets go before the text is cut, since half of one would not be recognised.
fn sample<'a>(snapshot: &Snapshot, path: &'a str, most_characters: usize) -> Option<Sample<'a>> {
    let bytes = snapshot.source().read_one(path, MOST_TEXT_BYTES)?;
    let whole = readiness::shown_text(&bytes);
    let text: String = whole.chars().take(most_characters).collect();
    Some(Sample { path, is_cut: text.len() < whole.len(), text })
}
