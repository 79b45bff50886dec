//! Bytes in, [`Snapshot`] out: archives, folders and git objects.

mod access;
mod names;

pub use access::RandomAccess;
pub use names::{manifest, spell};

use crate::{Error, Snapshot};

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

/// A folder that is known by a list of its files, as a browser gives it.
pub trait Folder: Send + Sync {
    /// Every file, those under `.git` too, from the folder (without its own name) and with `/` between the parts.
    fn paths(&self) -> Vec<String>;

    /// Opens one of [`Folder::paths`].
    fn open(&self, path: &str) -> std::io::Result<Box<dyn RandomAccess>>;
}

/// Opens a zip, a tar or a gzipped tar, whatever its file's `name` says.
pub fn archive(name: &str, _bytes: impl RandomAccess + 'static, _selection: &Selection) -> Result<Opened, Error> {
    Err(Error::new(format!("{name}: archives are not read yet")))
}

/// Opens a listed folder, with its history where it holds `.git`.
pub fn folder(name: &str, _folder: impl Folder + 'static, _selection: &Selection) -> Result<Opened, Error> {
    Err(Error::new(format!("{name}: folders are not read yet")))
}
