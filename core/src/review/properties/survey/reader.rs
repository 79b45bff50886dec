//! Reads some files again, each into a small fact.

use std::sync::OnceLock;

use crate::collections::Set;
use crate::evidence::File;
use crate::snapshot::text;
use crate::{Content, Error, Request, Snapshot};

const MOST_BYTES: u64 = 4 << 20;

pub struct Reader<'a> {
    snapshot: &'a Snapshot,
    unread: Set<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, unread: Set::default() }
    }

    /// What `read` makes of each file's text, in the files' order.
    pub fn scan<T: Send + Sync>(
        &mut self,
        files: impl Iterator<Item = &'a File>,
        read: impl Fn(&'a File, &str) -> Option<T> + Sync,
    ) -> Result<Vec<T>, Error> {
        let files: Vec<&File> = files.filter(|file| file.link.is_none()).collect();
        let requests: Vec<_> = files.iter().map(|file| Request { path: &file.path, most_bytes: MOST_BYTES }).collect();
        let slots: Vec<OnceLock<Option<T>>> = files.iter().map(|_| OnceLock::new()).collect();
        self.snapshot.source().read(&requests, &|index, content| {
            if let Content::Bytes(bytes) = content {
                slots[index].get_or_init(|| read(files[index], &text::decode(bytes)));
            }
        })?;
        let missed = files.iter().zip(&slots).filter(|(_, slot)| slot.get().is_none());
        self.unread.extend(missed.map(|(file, _)| file.path.as_str()));
        Ok(slots.into_iter().filter_map(|slot| slot.into_inner()?).collect())
    }

    /// The files that were too large, or were not to be had.
    pub fn unread(self) -> Vec<&'a str> {
        self.unread.into_iter().collect()
    }
}
