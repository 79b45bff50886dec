//! Bytes in, [`Snapshot`] out: archives, folders and git objects.
//!
//! Every input becomes a [`Volume`], and one set of rules then chooses its files and its history.

mod access;
mod archive;
mod change;
mod choose;
mod earlier;
mod git;
mod ignores;
mod left_out;
mod limits;
mod listed;
mod listing;
mod names;
mod source;
mod volume;
mod walk;
mod work_tree;

use std::sync::Arc;

pub use access::RandomAccess;
pub use change::{Change, Target};
use choose::Form;
pub use choose::Input;
pub use listed::Folder;
pub use names::{manifest, spell};
pub use volume::{Bytes, Child, Kind, Visit, Volume};

use crate::{Error, Snapshot};

const ARCHIVE_ENDINGS: &[&str] = &[".zip", ".tar.gz", ".tgz", ".tar"];

/// Which of a repository's files to take. The default is those that git tracks, as they are now.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Take this commit's files instead.
    pub rev: Option<String>,
    /// Also take the files that git neither tracks nor ignores.
    pub untracked: bool,
}

/// A snapshot, and what its user should know of how it was taken.
pub struct Opened {
    pub snapshot: Snapshot,
    /// What was left out, and how to take it in.
    pub notices: Vec<String>,
}

/// Takes one snapshot of an [`Input::archive`].
pub fn archive(name: &str, bytes: impl RandomAccess + 'static, selection: &Selection) -> Result<Opened, Error> {
    Input::archive(name, bytes)?.open(selection)
}

/// Takes one snapshot of an [`Input::folder`].
pub fn folder(name: &str, folder: impl Folder + 'static, selection: &Selection) -> Result<Opened, Error> {
    Input::folder(name, folder)?.open(selection)
}

impl Input {
    /// A zip, a tar or a gzipped tar, whatever its file's `name` says.
    pub fn archive(name: &str, bytes: impl RandomAccess + 'static) -> Result<Self, Error> {
        let archive::Unpacked { volume, top_folder, commit } = archive::open(Box::new(bytes))?;
        let stem = ARCHIVE_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
        let name = top_folder.as_deref().filter(|top| *top != ".git").unwrap_or(stem).to_owned();
        Ok(Self { name, volume, root: String::new(), form: commit.map_or(Form::Archive, Form::GitArchive) })
    }

    /// A listed folder, with its history where it holds `.git`.
    pub fn folder(name: &str, folder: impl Folder + 'static) -> Result<Self, Error> {
        Ok(Self::volume(name, listed::Listed::new(Box::new(folder))?, ""))
    }

    /// The folder `root` of a volume. For a subfolder of a work tree, the volume starts at the work tree's root.
    pub fn volume(name: &str, volume: impl Volume + 'static, root: &str) -> Self {
        Self { name: name.to_owned(), volume: Arc::new(volume), root: root.to_owned(), form: Form::Folder }
    }

    /// A file below the root that no snapshot need hold, because git ignores it.
    pub(crate) fn read_unlisted(&self, path: &str, most_bytes: u64) -> Option<Vec<u8>> {
        let path = crate::path::join(&self.root, path)?;
        crate::snapshot::keep_one(|visit| self.volume.read(&[crate::Request { path: &path, most_bytes }], visit))
    }
}
