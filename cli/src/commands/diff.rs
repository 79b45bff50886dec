//! `assessor diff`.

use std::path::{Path, PathBuf};

use assessor_core::change::{self, ChangeReview, Task};
use assessor_core::ingest::Target;
use assessor_core::{Error, MOST_TEXT_BYTES, Reviewed};

use super::Exit;
use crate::arguments::Diff;
use crate::output::Destinations;
use crate::{console, disk};

pub fn run(asked: &Diff) -> Result<Exit, Error> {
    let inputs: Vec<_> = asked.task.iter().map(PathBuf::as_path).collect();
    let destinations = Destinations::plan_review(&asked.output, &inputs)?;
    let (folder, revisions) = operands(asked)?;
    let target = target(revisions, asked.staged)?;
    let from_folder = |task: &PathBuf| if task.exists() { task.clone() } else { folder.join(task) };
    let task = asked.task.as_ref().map(from_folder);
    let reviewed = console::patiently("Reviewing the change", || review(folder, &target, task.as_deref()))?;
    destinations.write(|format, style| reviewed.render(format, style))?;
    Ok(Exit::of(if asked.strict { reviewed.result.findings.is_empty() } else { reviewed.succeeds() }))
}

pub fn target(revisions: Option<&str>, is_staged: bool) -> Result<Target, Error> {
    match (revisions, is_staged) {
        (Some(_), true) => Err(Error::new("the staged changes are compared with HEAD, so they take no revision")),
        (Some(revisions), false) => Ok(Target::Revisions(revisions.to_owned())),
        (None, true) => Ok(Target::Staged),
        (None, false) => Ok(Target::WorkTree),
    }
}

pub fn review(folder: &Path, target: &Target, task: Option<&Path>) -> Result<Reviewed<ChangeReview>, Error> {
    let task = task.map(read_task).transpose()?;
    change::review(&disk::change(folder, target)?, task.as_ref())
}

/// An operand that names both a folder and a revision is the revision.
fn operands(asked: &Diff) -> Result<(&Path, Option<&str>), Error> {
    let base = asked.repo.as_deref().unwrap_or(Path::new("."));
    let is_folder = |operand: &str| {
        let is_path = operand.split(['/', '\\']).any(|part| matches!(part, "" | "." | ".."));
        let is_revision = || disk::change(base, &Target::Revisions(format!("{operand}..{operand}"))).is_ok();
        asked.repo.is_none() && Path::new(operand).exists() && (is_path || !is_revision())
    };
    match asked.operands.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Ok((base, None)),
        [folder] if is_folder(folder) => Ok((Path::new(folder), None)),
        [revisions] => Ok((base, Some(revisions))),
        [folder, revisions] if is_folder(folder) => Ok((Path::new(folder), Some(revisions))),
        [revisions, folder] if is_folder(folder) => Ok((Path::new(folder), Some(revisions))),
        _ => Err(Error::new("give one revision, or a range as A..B or A...B")),
    }
}

fn read_task(path: &Path) -> Result<Task, Error> {
    let bytes = disk::read(path, MOST_TEXT_BYTES)?;
    Ok(Task { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes })
}
