//! Notices of what is no part of the snapshot of the folder `root`.

use super::git::{Tracked, TrackedKind};
use super::names::show;
use super::source::Chosen;
use super::work_tree::ENOUGH_UNTRACKED;
use crate::collections::Order;
use crate::{path, wording};

const MOST_NAMED: usize = 5;

pub fn other_folders(root: &str) -> Option<String> {
    let consequence = "links and imports that leave it lead to nothing";
    (!root.is_empty()).then(|| format!("left out all of the repository but {}, so {consequence}", show(root)))
}

pub fn untracked_files(files: &[Chosen], root: &str) -> Option<String> {
    let at_least = if files.len() >= ENOUGH_UNTRACKED { "at least " } else { "" };
    let named = counted("untracked file", files.iter().map(|file| &file.path), root)?;
    Some(format!("left out {at_least}{named}; --untracked takes them in"))
}

pub fn submodules(tracked: &[Tracked], root: &str) -> Option<String> {
    let submodules = tracked.iter().filter(|file| file.kind == TrackedKind::Submodule);
    of_their_own("submodule", submodules.map(|file| &file.path), root)
}

pub fn repositories(folders: &[String], root: &str) -> Option<String> {
    of_their_own("untracked repository", folders.iter(), root)
}

fn of_their_own<'a>(noun: &str, folders: impl Iterator<Item = &'a String>, root: &str) -> Option<String> {
    let named = counted(noun, folders, root)?;
    Some(format!("left out {named}; each is assessed by itself, from its own folder"))
}

/// "2 submodules (`a`, `b`)", unless there is none.
fn counted<'a>(noun: &str, paths: impl Iterator<Item = &'a String>, root: &str) -> Option<String> {
    let mut paths: Vec<&str> = paths.filter_map(|path| path::below(path, root)).collect();
    paths.order();
    let named: Vec<String> = paths.iter().take(MOST_NAMED).map(|path| show(path)).collect();
    let more = if paths.len() > named.len() { ", …" } else { "" };
    (!paths.is_empty()).then(|| format!("{} ({}{more})", wording::count(paths.len(), noun), named.join(", ")))
}
