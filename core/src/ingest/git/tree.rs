//! The files of a commit.

use gix_hash::ObjectId;
use gix_object::tree::EntryKind;
use gix_object::{Kind, TreeRefIter};

use super::history::RawCommit;
use super::{Repository, Staging, Tracked, TrackedKind, damaged};
use crate::Error;
use crate::ingest::limits::{MOST_PATH_BYTES, Tally};
use crate::ingest::names;
use crate::ingest::source::Location;

impl Repository {
    pub fn files_of(&self, commit: ObjectId) -> Result<Vec<Tracked>, Error> {
        let tree = RawCommit::read(&mut self.reader()?, commit)?.tree;
        self.files_below(vec![(String::new(), tree)], &mut Tally::default())
    }

    /// The files of these trees, each with the path of its folder.
    pub(super) fn files_below(
        &self,
        mut trees: Vec<(String, ObjectId)>,
        tally: &mut Tally,
    ) -> Result<Vec<Tracked>, Error> {
        let (mut reader, mut files) = (self.reader()?, Vec::new());
        while let Some((folder, tree)) = trees.pop() {
            for entry in TreeRefIter::from_bytes(reader.read_as(Kind::Tree, tree)?, self.config.hash) {
                let entry = entry.map_err(|error| damaged(&tree.to_string(), error))?;
                let (name, id) = (names::spell(entry.filename), entry.oid.to_owned());
                let path = names::child(&folder, &name);
                if matches!(&*name, "" | "." | "..") || name.contains('/') {
                    return Err(damaged(&path, "no file can have that name"));
                }
                if entry.mode.is_tree() { tally.add_folder(&path) } else { tally.add_file(&path) }?;
                let kind = match entry.mode.kind() {
                    _ if !names::is_content(&name) => continue,
                    EntryKind::Tree => {
                        trees.push((path, id));
                        continue;
                    }
                    EntryKind::Blob | EntryKind::BlobExecutable => TrackedKind::File,
                    EntryKind::Link => TrackedKind::Link,
                    EntryKind::Commit => TrackedKind::Submodule,
                };
                files.push(Tracked { path, kind, id, is_outside_checkout: true, staging: Staging::Done });
            }
        }
        Ok(files)
    }

    /// Where git keeps what `file` holds. `None` for a submodule.
    pub fn locate(&self, file: &Tracked) -> Result<Option<Location>, Error> {
        Ok(match file.kind {
            TrackedKind::File => Some(Location::Blob(file.id)),
            TrackedKind::Submodule => None,
            TrackedKind::Link => Some(match self.reader()?.read_blob(file.id, MOST_PATH_BYTES as u64)? {
                Some(target) => Location::Link(names::spell(target).into()),
                None => Location::Blob(file.id),
            }),
        })
    }
}
