//! Opens what a path on disk holds.

use std::path::Path;

use assessor_core::{Error, History, Snapshot};

/// Which of a repository's files to take.
pub struct Selection {
    pub rev: Option<String>,
    pub untracked: bool,
}

pub struct Opened {
    pub snapshot: Snapshot,
    /// For stderr: what was left out, and how to take it in.
    pub notices: Vec<String>,
}

pub fn open(path: &Path, selection: &Selection) -> Result<Opened, Error> {
    if selection.rev.is_some() || selection.untracked {
        return Err(Error::new("git is not read yet"));
    }
    let walk = ignore::WalkBuilder::new(path).hidden(false).filter_entry(|entry| entry.file_name() != ".git").build();
    let files =
        walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file())).filter_map(|entry| {
            Some((entry.path().strip_prefix(path).ok()?.to_str()?.to_owned(), std::fs::read(entry.path()).ok()?))
        });
    Ok(Opened { snapshot: Snapshot::from_files(files, History::Unavailable)?, notices: Vec::new() })
}
