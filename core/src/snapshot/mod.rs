//! What every input becomes: a sorted manifest of files, a way to read them, and a history.

pub(crate) mod conflict;
mod excerpt;
mod history;
mod memory;
mod past;
pub mod short_search;
pub(crate) mod text;

pub use excerpt::Excerpt;
pub use history::{Commit, History, HistoryMode, Identity};

pub use past::Past;
pub(crate) use past::{Version, Versions};

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::collections::Order;
use crate::{Error, Subject};

pub(crate) const MOST_ENTRIES: usize = 1_000_000;
/// A longer file is not read as text, unless it is a lockfile.
pub const MOST_TEXT_BYTES: u64 = 4 << 20;

/// A file or a symbolic link. Folders exist through what they hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// From the root, with `/` between its parts, in Unicode NFC.
    pub path: String,
    /// What a symbolic link points to, as it is stored.
    pub link: Option<String>,
}

/// One file that the core wants to read.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub path: &'a str,
    /// A longer file is answered with [`Content::TooLarge`], without being read.
    pub most_bytes: u64,
}

/// The answer to a [`Request`].
#[derive(Debug, Clone, Copy)]
pub enum Content<'a> {
    Bytes(&'a [u8]),
    TooLarge,
    Unreadable,
}

impl<'a> Content<'a> {
    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        if let Self::Bytes(bytes) = self { Some(text::decode(bytes)) } else { None }
    }
}

/// Where a snapshot's bytes and commits come from.
pub trait Source: Send + Sync {
    /// Calls `visit` once for each request, with its index, in any order and from any thread.
    fn read(&self, requests: &[Request<'_>], visit: &(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error>;

    /// One file's bytes, unless it is absent, unreadable or too large.
    fn read_one(&self, path: &str, most_bytes: u64) -> Option<Vec<u8>> {
        keep_one(|visit| self.read(&[Request { path, most_bytes }], visit))
    }

    /// Walks the history. It is called while files are being read.
    fn history(&self) -> Result<History, Error>;

    /// The files of earlier commits, where they are at hand.
    fn past(&self) -> Option<&dyn Past> {
        None
    }

    /// A name for a file's content that is known without reading it. Files with the same one are the same.
    fn content_id(&self, _path: &str) -> Option<&[u8]> {
        None
    }
}

/// The bytes that a read of one file gives.
pub(crate) fn keep_one(
    read: impl FnOnce(&(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error>,
) -> Option<Vec<u8>> {
    let kept = OnceLock::new();
    read(&|_, content| {
        if let Content::Bytes(bytes) = content {
            kept.get_or_init(|| bytes.to_vec());
        }
    })
    .ok()?;
    kept.into_inner()
}

/// What `keep` makes of each of the `count` files of a read, in their order. `None` for one that had no answer.
pub(crate) fn keep_each<T: Send + Sync>(
    count: usize,
    read: impl FnOnce(&(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error>,
    keep: impl Fn(usize, Content<'_>) -> Option<T> + Sync,
) -> Result<Vec<Option<T>>, Error> {
    let slots: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    read(&|index, content| _ = keep(index, content).map(|kept| slots[index].set(kept)))?;
    Ok(slots.into_iter().map(OnceLock::into_inner).collect())
}

/// A repository at one moment.
pub struct Snapshot {
    entries: Vec<Entry>,
    source: Box<dyn Source>,
    /// Names the repository in reports, outside the hash.
    pub subject: Subject,
    /// Whether `--untracked` added files that git does not track.
    pub includes_untracked: bool,
}

impl Snapshot {
    /// Fails where there are no entries, too many, or two with one path.
    pub fn new(mut entries: Vec<Entry>, source: Box<dyn Source>) -> Result<Self, Error> {
        if entries.is_empty() {
            return Err(Error::new("there are no files to assess"));
        }
        if entries.len() > MOST_ENTRIES {
            return Err(Error::new(format!("there are more than {MOST_ENTRIES} files, which is the limit")));
        }
        entries.order_by(|left, right| left.path.cmp(&right.path));
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].path == pair[1].path) {
            let path = &pair[0].path;
            let cause = if path.is_ascii() { "" } else { ", once its accents are composed (NFC); rename one" };
            return Err(Error::new(format!("two files have the path {path:?}{cause}")));
        }
        Ok(Self { entries, source, subject: Subject::default(), includes_untracked: false })
    }

    /// Sorted by the bytes of their paths.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn source(&self) -> &dyn Source {
        self.source.as_ref()
    }

    /// What `keep` makes of each of these files, in their order.
    pub(crate) fn read_each<T: Send + Sync>(
        &self,
        paths: &[&str],
        most_bytes: u64,
        keep: impl Fn(usize, Content<'_>) -> Option<T> + Sync,
    ) -> Result<Vec<Option<T>>, Error> {
        let requests: Vec<_> = paths.iter().map(|path| Request { path, most_bytes }).collect();
        keep_each(paths.len(), |visit| self.source.read(&requests, visit), keep)
    }

    /// The same for their texts. `None` also for a file that is too large or unreadable. `keep` must read no other.
    pub(crate) fn read_texts<'a, F: Copy + Sync, T: Send + Sync>(
        &self,
        files: &[F],
        path_of: impl Fn(F) -> &'a str,
        keep: impl Fn(F, &str) -> Option<T> + Sync,
    ) -> Result<Vec<Option<T>>, Error> {
        let paths: Vec<&str> = files.iter().copied().map(path_of).collect();
        self.read_each(&paths, MOST_TEXT_BYTES, |index, content| {
            let text = content.text()?;
            crate::parallel::in_turn_if_long(text.len(), || keep(files[index], &text))
        })
    }

    /// The same files, read through a source that wraps this one: to watch it, or to give it a history.
    pub fn map_source(self, wrap: impl FnOnce(Box<dyn Source>) -> Box<dyn Source>) -> Self {
        Self { source: wrap(self.source), ..self }
    }
}
