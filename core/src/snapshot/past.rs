//! The files of earlier commits.

use std::sync::Arc;

use gix_hash::ObjectId;

use super::Content;
use crate::Error;

/// A history whose files can be read.
pub trait Past {
    /// What the commits held, going back from the head until `most_commits` are seen.
    fn versions(&self, most_commits: usize) -> Result<Versions, Error>;

    /// Calls `visit` once for each version, with its index, in any order and from any thread.
    fn read_versions(
        &self,
        versions: &[&Version],
        most_bytes: u64,
        visit: &(dyn Fn(usize, Content<'_>) + Sync),
    ) -> Result<(), Error>;
}

pub struct Versions {
    /// Each content of each path once, roughly oldest first.
    pub(crate) list: Vec<Version>,
    pub(crate) commits: usize,
    /// No ceiling cut the walk short.
    pub(crate) is_whole: bool,
}

/// One content that a path had.
pub struct Version {
    pub(crate) path: Arc<str>,
    pub(crate) blob: ObjectId,
    /// An early commit that held it.
    pub(crate) commit: ObjectId,
}
