//! Reads a git repository from a volume. Nothing of it is run, and its configuration only says how it is stored.

mod ancestry;
mod config;
mod history;
mod index;
mod loose;
mod objects;
mod pack;
mod refs;
mod revision;
mod settings;
mod store;
mod tree;
mod versions;

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use gix_hash::ObjectId;

use self::config::Config;
use super::names::{self, show};
use super::{Bytes, Kind, Volume};
use crate::{Error, path};

/// The names of the files that are loaded, beside objects and references.
const LOADED_NAMES: &[&str] =
    &[".git", ".gitignore", "alternates", "commondir", "config", "exclude", "index", "packed-refs", "shallow"];

pub struct Repository {
    volume: Arc<dyn Volume>,
    /// Holds what belongs to one work tree: `HEAD` and the index.
    own_folder: String,
    /// Holds what linked work trees share: objects, references and configuration.
    common_folder: String,
    pub config: Config,
    /// Opened when first needed, so that a damaged history does not stand in the way of a work tree's files.
    store: OnceLock<Result<store::Store, Error>>,
}

/// What the root of a volume is.
pub enum Discovery {
    WorkTree(Repository),
    /// A bare repository, or a `.git` folder by itself.
    Bare(Repository),
    /// Its `.git` points to a folder that is missing, or outside the volume.
    Elsewhere,
    None,
}

/// A file of the index or of a commit.
pub struct Tracked {
    pub path: String,
    pub kind: TrackedKind,
    pub id: ObjectId,
    /// A sparse checkout leaves it off the disk.
    pub is_outside_checkout: bool,
    pub staging: Staging,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Staging {
    Done,
    /// By `git add --intent-to-add`, which stages no content.
    Announced,
    /// Its id is that of one side of a merge conflict.
    Unmerged,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TrackedKind {
    File,
    Link,
    Submodule,
}

impl Repository {
    pub fn discover(volume: &Arc<dyn Volume>) -> Result<Discovery, Error> {
        let children = volume.list("")?;
        let has = |name: &str, kind: Kind| children.iter().any(|child| child.name == name && child.kind == kind);
        // Archives and browsers leave out a `refs` that is empty.
        let has_references = has("refs", Kind::Folder) || has("packed-refs", Kind::File);
        let own_folder = match children.iter().find(|child| child.name == ".git").map(|child| &child.kind) {
            Some(Kind::File) => pointer(volume.as_ref(), "", ".git", "gitdir:")?.unwrap_or_default(),
            Some(Kind::Folder | Kind::Link(_)) => ".git".to_owned(),
            _ if has("HEAD", Kind::File) && has("objects", Kind::Folder) && has_references => {
                return Ok(Discovery::Bare(Self::open(volume, String::new())?));
            }
            Some(Kind::Special) | None => return Ok(Discovery::None),
        };
        if !own_folder.is_empty() && volume.load(&names::child(&own_folder, "HEAD"))?.is_some() {
            let repository = Self::open(volume, own_folder)?;
            let is_bare = repository.config.is_bare && repository.own_folder == repository.common_folder;
            Ok(if is_bare { Discovery::Bare(repository) } else { Discovery::WorkTree(repository) })
        } else if !has(".git", Kind::Folder) {
            Ok(Discovery::Elsewhere)
        } else if volume.list(".git/objects")?.is_empty() {
            Ok(Discovery::None)
        } else {
            Err(damaged(".git/HEAD", "it is missing"))
        }
    }

    fn open(volume: &Arc<dyn Volume>, own_folder: String) -> Result<Self, Error> {
        let common_folder = pointer(volume.as_ref(), &own_folder, "commondir", "")?.unwrap_or(own_folder.clone());
        let config = Config::read(volume.as_ref(), &names::child(&common_folder, "config"))?;
        Ok(Self { volume: volume.clone(), own_folder, common_folder, config, store: OnceLock::new() })
    }

    pub fn is_shallow(&self) -> Result<bool, Error> {
        Ok(self.load_common("shallow")?.is_some_and(|commits| !commits.trim_ascii().is_empty()))
    }

    pub fn is_merging(&self) -> Result<bool, Error> {
        Ok(self.load_own("MERGE_HEAD")?.is_some())
    }

    /// Fails where the files beside `.git` are not its work tree. A setting that leads nowhere has outlived a move.
    pub fn check_work_tree(&self) -> Result<(), Error> {
        let Some(setting) = self.config.work_tree.as_deref().filter(|_| self.own_folder == ".git") else {
            return Ok(());
        };
        let children = self.volume.list(&seen_from(&self.own_folder, setting)).unwrap_or_default();
        if children.is_empty() || children.iter().any(|child| child.name == ".git") {
            return Ok(());
        }
        let place = show(setting);
        Err(Error::new(format!("core.worktree keeps its files elsewhere, in {place}; name a commit, such as HEAD")))
    }

    /// The path of this clone's own ignore rules.
    pub fn exclude_file(&self) -> String {
        names::child(&self.common_folder, "info/exclude")
    }

    fn load_own(&self, name: &str) -> Result<Option<Bytes>, Error> {
        self.volume.load(&names::child(&self.own_folder, name))
    }

    fn load_common(&self, name: &str) -> Result<Option<Bytes>, Error> {
        self.volume.load(&names::child(&self.common_folder, name))
    }
}

/// Whether [`Volume::load`] may be asked for this path, wherever in it the repository turns out to be.
pub fn is_loaded_whole(path: &str) -> bool {
    let (name, folder) = (path::name(path), path::parent(path));
    let holds_objects = |name: &str| name == "pack" || name.len() == 2;
    (path::name(path::parent(folder)) == "objects" && holds_objects(path::name(folder)))
        || LOADED_NAMES.contains(&name)
        || name.ends_with("HEAD")
        || name.starts_with("sharedindex.")
        || path::folders(path).any(|folder| folder == "refs")
}

/// The folder that the file `name` in `folder` points to, after `label`.
fn pointer(volume: &dyn Volume, folder: &str, name: &str, label: &str) -> Result<Option<String>, Error> {
    let bytes = volume.load(&names::child(folder, name))?;
    let target = bytes.as_ref().and_then(|bytes| first_line(bytes)?.strip_prefix(label));
    Ok(target.map(|target| seen_from(folder, target.trim())))
}

fn seen_from(folder: &str, target: &str) -> String {
    if names::is_absolute(&target.replace('\\', "/")) { target.into() } else { names::child(folder, target) }
}

fn first_line(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(&bytes[..bytes.len().min(super::limits::MOST_PATH_BYTES)]).ok()?.lines().next()
}

fn damaged(what: &str, cause: impl Display) -> Error {
    let cause = cause.to_string().replace(char::is_control, " ");
    Error::new(format!("git's data is damaged at {} ({cause})", show(what)))
}
