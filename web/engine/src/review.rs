//! Runs the plan review and the change review on what the page gave.

use assessor_core::change::{self, Task};
use assessor_core::ingest::{Change, Target};
use assessor_core::{PlanInput, Snapshot, review_plan};
use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;

use crate::opening::{self, Opened, Reach};
use crate::{Base, Document, Input, Problem, ShownReview, command, progress};

const MOST_LISTED_DOCUMENTS: usize = 500;

pub async fn plan(plan: Document, opened: Option<&Opened>) -> Result<ShownReview, Problem> {
    let (name, bytes) = read(plan, "plan.md", opened).await?;
    progress::begin("Reviewing the plan");
    let plan = PlanInput { name: &name, bytes: &bytes };
    let reviewed = match opened.and_then(|opened| opened.input.as_ref()) {
        Some(input) => input.review_plan(&plan),
        None => review_plan(&plan, opened.map(|opened| &opened.snapshot)),
    };
    let command = command::reviewing_plan(&name, opened);
    Ok(ShownReview::of_plan(&reviewed.map_err(unreviewable)?, command))
}

pub async fn change(opened: &Opened, base: Base, task: Option<Document>) -> Result<ShownReview, Problem> {
    let named =
        |(path, bytes): (String, _)| Task { name: path.rsplit('/').next().unwrap_or_default().to_owned(), bytes };
    let task = match task {
        Some(task) => Some(named(read(task, "task.md", Some(opened)).await?)),
        None => None,
    };
    let unopened = || Problem::new("This needs the repository itself", "Drop it as an archive or a folder.");
    let input = opened.input.as_ref().ok_or_else(unopened)?;
    let (change, command) = match base {
        Base::Revisions(revisions) => {
            let command = command::reviewing_change(opened, &revisions, task.as_ref());
            let target = if revisions.is_empty() { Target::WorkTree } else { Target::Revisions(revisions) };
            (input.change(&target).map_err(unreviewable)?, Some(command))
        }
        Base::Archive(file) => {
            let before = opening::open(Input::Archive(file), Reach::Rubric).await?.snapshot;
            (Change::between(before, input.open(&Default::default())?.snapshot), None)
        }
    };
    progress::begin("Reviewing the change");
    ShownReview::of_change(&change::review(&change, task.as_ref()).map_err(unreviewable)?, &change, command)
}

/// A repository's Markdown files, those that look like plans first.
pub fn documents(snapshot: &Snapshot) -> Vec<String> {
    let paths = snapshot.entries().iter().filter(|entry| entry.link.is_none()).map(|entry| &entry.path);
    let mut documents: Vec<_> = paths.filter(|path| path.to_ascii_lowercase().ends_with(".md")).cloned().collect();
    documents.sort_by_cached_key(|path| {
        !["plan", "task", "spec"].iter().any(|word| path.to_ascii_lowercase().contains(word))
    });
    documents.truncate(MOST_LISTED_DOCUMENTS);
    documents
}

/// A document's name and bytes.
async fn read(document: Document, pasted_name: &str, opened: Option<&Opened>) -> Result<(String, Vec<u8>), Problem> {
    let (name, bytes) = match document {
        Document::Pasted(text) => (pasted_name.to_owned(), Some(text.into_bytes())),
        Document::Picked(file) if file.size() as u64 > PlanInput::MOST_BYTES => (file.name(), None),
        Document::Picked(file) => {
            let buffer = JsFuture::from(file.array_buffer()).await.ok();
            (file.name(), buffer.map(|buffer| Uint8Array::new(&buffer).to_vec()))
        }
        Document::Stored(path) => {
            let bytes = opened.and_then(|opened| opened.snapshot.source().read_one(&path, PlanInput::MOST_BYTES));
            (path, bytes)
        }
    };
    let unread = || Problem::new("This could not be reviewed", format!("{name} cannot be read, or is over 1 MiB."));
    let bytes = bytes.ok_or_else(unread)?;
    Ok((name, bytes))
}

fn unreviewable(error: assessor_core::Error) -> Problem {
    Problem::caused_by("This could not be reviewed", &error)
}
