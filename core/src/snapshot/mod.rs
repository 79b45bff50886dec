//! What every input becomes: a sorted manifest of files, a way to read them, and a history.

mod excerpt;
mod history;
mod memory;
mod past;
pub(crate) mod text;

pub use excerpt::Excerpt;
pub use history::{Commit, History, HistoryMode, Identity};

pub use past::Past;
pub(crate) use past::{Version, Versions};

use std::sync::OnceLock;

use crate::collections::Order;
use crate::{Error, Subject};

pub(crate) const MOST_ENTRIES: usize = 1_000_000;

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

/// What `keep` makes of each of these files, in their order.
pub(crate) fn read_each<T: Send + Sync>(
    snapshot: &Snapshot,
    paths: &[&str],
    most_bytes: u64,
    keep: impl Fn(usize, Content<'_>) -> Option<T> + Sync,
) -> Result<Vec<T>, Error> {
    let requests: Vec<_> = paths.iter().map(|path| Request { path, most_bytes }).collect();
    let slots: Vec<OnceLock<Option<T>>> = paths.iter().map(|_| OnceLock::new()).collect();
    snapshot.source().read(&requests, &|index, content| _ = slots[index].get_or_init(|| keep(index, content)))?;
    Ok(slots.into_iter().filter_map(OnceLock::into_inner).flatten().collect())
}

/// What `read` makes of each file's text, in their order. `None` for one that is too large or unreadable.
pub(crate) fn read_texts<T: Send + Sync>(
    snapshot: &Snapshot,
    paths: &[&str],
    most_bytes: u64,
    read: impl Fn(usize, &str) -> T + Sync,
) -> Result<Vec<Option<T>>, Error> {
    let requests: Vec<_> = paths.iter().map(|path| Request { path, most_bytes }).collect();
    let slots: Vec<OnceLock<T>> = paths.iter().map(|_| OnceLock::new()).collect();
    snapshot.source().read(&requests, &|index, content| {
        if let Content::Bytes(bytes) = content {
            slots[index].get_or_init(|| read(index, &text::decode(bytes)));
        }
    })?;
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
            return Err(Error::new(format!("two files have the path {:?}", pair[0].path)));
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

    /// The same files, read through a source that wraps this one: to watch it, or to give it a history.
    pub fn map_source(self, wrap: impl FnOnce(Box<dyn Source>) -> Box<dyn Source>) -> Self {
        Self { source: wrap(self.source), ..self }
    }
}
