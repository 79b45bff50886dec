//! Every file that any commit held.

use std::sync::Arc;

use gix_hash::ObjectId;
use gix_object::{Kind, TreeRefIter};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::history::RawCommit;
use super::objects::Reader;
use super::{Repository, damaged};
use crate::Error;
use crate::collections::Set;
use crate::ingest::limits::{MOST_BYTES_OF_ALL_PATHS, MOST_PATH_BYTES};
use crate::ingest::names;
use crate::snapshot::{Version, Versions};

/// Of files and folders together.
const MOST_VERSIONS: usize = 4_000_000;

#[derive(Default)]
struct Walk {
    /// A hash of each path, with each object that stood there. An unchanged folder is never opened again.
    seen: Set<(u64, ObjectId)>,
    paths: Set<Arc<str>>,
    path_bytes: usize,
    list: Vec<Version>,
}

impl Repository {
    pub fn versions(&self, head: ObjectId, most_commits: usize) -> Result<Versions, Error> {
        let mut reader = self.reader()?;
        let (mut commits, mut trees) = (Set::from_iter([head]), Vec::new());
        while let Some(&id) = commits.get_index(trees.len()).filter(|_| trees.len() < most_commits) {
            let commit = RawCommit::read(&mut reader, id)?;
            trees.push((id, commit.tree));
            commits.extend(commit.parents);
        }
        let (mut walk, mut walked) = (Walk::default(), 0);
        for &(commit, tree) in trees.iter().rev() {
            if !walk.add(&mut reader, commit, tree)? {
                break;
            }
            walked += 1;
        }
        Ok(Versions { list: walk.list, commits: walked, is_whole: walked == commits.len() })
    }
}

impl Walk {
    /// Adds what is new in one commit. False where a limit stops it.
    fn add(&mut self, reader: &mut Reader<'_>, commit: ObjectId, root: ObjectId) -> Result<bool, Error> {
        let mut pending: Vec<(Arc<str>, u64, ObjectId)> = vec![("".into(), 0, root)];
        while let Some((folder, folder_hash, tree)) = pending.pop() {
            for entry in TreeRefIter::from_bytes(reader.read_as(Kind::Tree, tree)?, tree.kind()) {
                let entry = entry.map_err(|error| damaged(&tree.to_string(), error))?;
                let (path_hash, id) = (xxh3_64_with_seed(entry.filename, folder_hash), entry.oid.to_owned());
                if !self.seen.insert((path_hash, id)) {
                    continue;
                }
                let Some(path) = self.keep(names::child(&folder, &names::spell(entry.filename))) else {
                    return Ok(false);
                };
                if entry.mode.is_tree() {
                    pending.push((path, path_hash, id));
                } else if entry.mode.is_blob() {
                    self.list.push(Version { path, blob: id, commit });
                }
            }
        }
        Ok(true)
    }

    /// The one copy of this path, while the limits allow.
    fn keep(&mut self, path: String) -> Option<Arc<str>> {
        let length = path.len();
        let (index, is_new) = self.paths.insert_full(path.into());
        self.path_bytes += if is_new { length } else { 0 };
        let fits =
            self.seen.len() <= MOST_VERSIONS && length <= MOST_PATH_BYTES && self.path_bytes <= MOST_BYTES_OF_ALL_PATHS;
        fits.then(|| self.paths[index].clone())
    }
}
