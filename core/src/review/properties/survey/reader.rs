//! Reads some files again, each into a small fact.

use crate::collections::Set;
use crate::evidence::File;
use crate::{Error, Snapshot};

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
        let results = self.snapshot.read_texts(&files, |file| &file.path, |file, text| Some(read(file, text)))?;
        let unread = files.iter().zip(&results).filter(|(_, result)| result.is_none());
        self.unread.extend(unread.map(|(file, _)| file.path.as_str()));
        Ok(results.into_iter().flatten().flatten().collect())
    }

    /// The files that were too large, or were not to be had.
    pub fn unread(self) -> Vec<&'a str> {
        self.unread.into_iter().collect()
    }
}
