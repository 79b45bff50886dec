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
        let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
        let results = self.snapshot.read_texts(&paths, |index, text| Some(read(files[index], text)))?;
        self.unread.extend(paths.iter().zip(&results).filter(|(_, result)| result.is_none()).map(|(path, _)| *path));
        Ok(results.into_iter().flatten().flatten().collect())
    }

    /// The files that were too large, or were not to be had.
    pub fn unread(self) -> Vec<&'a str> {
        self.unread.into_iter().collect()
    }
}
