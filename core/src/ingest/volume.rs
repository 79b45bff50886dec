//! What a disk, an archive and a listed folder have in common.

use std::ops::Deref;
use std::sync::Arc;

use crate::{Content, Error, Request};

/// Folders and files, by paths from a root. Names are as [`spell`](super::spell) gives them.
///
/// The paths of git's own data may be absolute or climb out of the root. A volume that ends there has no such file.
pub trait Volume: Send + Sync {
    /// What is directly in `folder`, in any order. A folder that does not exist holds nothing.
    fn list(&self, folder: &str) -> Result<Vec<Child>, Error>;

    /// A whole file of git's: its data, or a `.gitignore`. `None` where there is no such file.
    fn load(&self, path: &str) -> Result<Option<Bytes>, Error>;

    /// The index that belongs to a git folder.
    fn load_index(&self, git_folder: &str) -> Result<Option<Bytes>, Error> {
        self.load(&super::names::child(git_folder, "index"))
    }

    /// As [`Source::read`](crate::Source::read), for paths that were listed as files.
    fn read(&self, requests: &[Request<'_>], visit: &Visit<'_>) -> Result<(), Error>;

    /// False where whatever filled the volume may have followed symbolic links, or left them out.
    fn keeps_links(&self) -> bool;

    /// Refuses to read this much text, from its files or from git's objects, if it is far more than its size explains.
    fn check_text(&self, _bytes: u64) -> Result<(), Error> {
        Ok(())
    }
}

pub type Visit<'a> = dyn Fn(usize, Content<'_>) + Sync + 'a;

pub struct Child {
    pub name: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// With its target.
    Link(String),
    /// A pipe, a socket or a device.
    Special,
}

/// A file's bytes, in memory or mapped. Cloning shares them.
#[derive(Clone)]
pub struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}
