//! What every check reads: the evidence on both sides, and the changed files read closely.

use super::edits::{self, Edit, Version};
use super::task::{ParsedTask, Task};
use crate::collections::Map;
use crate::evidence::{Evidence, File, Role, test_helpers};
use crate::ingest::Change;
use crate::language::Code;
use crate::language::detail::{self, Declared, Detail};
use crate::report::digest;
use crate::{Error, Snapshot, parallel};

pub struct Context<'a> {
    pub before: Side<'a>,
    pub after: Side<'a>,
    pub edits: Vec<Edit>,
    pub task: Option<ParsedTask>,
}

pub struct Side<'a> {
    pub snapshot: &'a Snapshot,
    pub evidence: Evidence,
    /// By path, each changed file's place among the edits, and its closer reading.
    changed: Map<String, (usize, Option<Detail>)>,
}

/// One side of a changed file, with all that is known of it.
#[derive(Clone, Copy)]
pub struct Changed<'a> {
    pub edit: &'a Edit,
    pub index: usize,
    pub file: &'a File,
    /// Empty for a binary file.
    pub text: &'a str,
    pub detail: Option<&'a Detail>,
}

impl<'a> Context<'a> {
    pub fn gather(change: &'a Change, task: Option<&Task>) -> Result<Self, Error> {
        let edits = edits::between(&change.before, &change.after)?;
        let (before, after) = parallel::join(
            || Side::gather(&change.before, &edits, |edit| edit.before.as_ref()),
            || Side::gather(&change.after, &edits, |edit| edit.after.as_ref()),
        );
        let (before, after) = (before?, after?);
        let task = task.map(|task| ParsedTask::read(task, &after.evidence.files));
        Ok(Self { before, after, edits, task })
    }

    pub fn old_side<'c>(&'c self, edit: &'c Edit) -> Option<Changed<'c>> {
        self.before.changed(edit, edit.before.as_ref()?)
    }

    pub fn new_side<'c>(&'c self, edit: &'c Edit) -> Option<Changed<'c>> {
        self.after.changed(edit, edit.after.as_ref()?)
    }

    /// The changed files as they were.
    pub fn old_files(&self) -> impl Iterator<Item = Changed<'_>> + Clone {
        self.edits.iter().filter_map(|edit| self.old_side(edit))
    }

    /// The changed files as they are now.
    pub fn new_files(&self) -> impl Iterator<Item = Changed<'_>> + Clone {
        self.edits.iter().filter_map(|edit| self.new_side(edit))
    }

    /// The edit that left a file at this path.
    pub fn edit_at(&self, path: &str) -> Option<&Edit> {
        self.after.changed.get(path).map(|(edit, _)| &self.edits[*edit])
    }

    /// Whether the change wrote this line.
    pub fn adds(&self, path: &str, line: u32) -> bool {
        self.edit_at(path).is_some_and(|edit| edit.adds(line))
    }

    /// The index that a file had before the change, under whatever name.
    pub fn former_index(&self, path: &str) -> Option<usize> {
        let former = self.edit_at(path).map_or(Some(path), |edit| Some(edit.before.as_ref()?.path.as_str()))?;
        self.before.evidence.files.index_of(former)
    }

    pub fn digest(&self) -> String {
        let side =
            |version: &Option<Version>| version.as_ref().map(|it| (it.path.clone(), it.digest.map(const_hex::encode)));
        let edits: Vec<_> = self.edits.iter().map(|edit| (side(&edit.before), side(&edit.after))).collect();
        digest(&(edits, self.task.as_ref().map(|task| &task.plan.text)))
    }
}

impl<'a> Side<'a> {
    fn gather(snapshot: &'a Snapshot, edits: &[Edit], version: fn(&Edit) -> Option<&Version>) -> Result<Self, Error> {
        let evidence = Evidence::without_history(snapshot)?;
        let read = |edit: &Edit, Version { path, text, .. }: &Version| {
            let (file, text) = (evidence.files.at(path)?, text.as_deref()?);
            let has_other_side = edit.before.is_some() && edit.after.is_some();
            let read = || detail::of_side(file.language?, path, text, file.code.as_deref()?, has_other_side);
            parallel::in_turn_if_long(text.len(), read)
        };
        let changed =
            parallel::map(edits, |index, edit| version(edit).map(|it| (it.path.clone(), (index, read(edit, it)))));
        Ok(Self { snapshot, evidence, changed: changed.into_iter().flatten().collect() })
    }

    fn changed<'c>(&'c self, edit: &'c Edit, version: &'c Version) -> Option<Changed<'c>> {
        let index = self.evidence.files.index_of(&version.path)?;
        let detail = self.changed.get(&version.path)?.1.as_ref();
        Some(Changed { edit, index, file: &self.evidence.files[index], text: edits::text_of(Some(version)), detail })
    }
}

/// Source that is part of the product: no test, example or benchmark.
pub fn is_shipped(file: &File) -> bool {
    file.role == Role::Source && !file.is_aside && !test_helpers::is_test_support(&file.path)
}

impl<'a> Changed<'a> {
    pub fn path(self) -> &'a str {
        &self.file.path
    }

    pub fn is_shipped(&self) -> bool {
        is_shipped(self.file)
    }

    pub fn code(self) -> Option<&'a Code> {
        self.file.code.as_deref()
    }

    pub fn declared(self) -> impl Iterator<Item = &'a Declared> + Clone {
        self.detail.into_iter().flat_map(|detail| &detail.declared)
    }

    /// The lines that the change wrote, with their numbers.
    pub fn added_lines(self) -> impl Iterator<Item = (u32, &'a str)> {
        (1..).zip(self.text.lines()).filter(move |(number, _)| self.edit.adds(*number))
    }
}
