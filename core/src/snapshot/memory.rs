//! A snapshot whose files are already in memory.

use super::{Content, Entry, History, Request, Snapshot, Source};
use crate::collections::Map;
use crate::{Error, Subject, parallel};

struct Memory {
    files: Map<String, Vec<u8>>,
    history: History,
}

impl Snapshot {
    /// What there is before a first commit.
    pub fn empty() -> Self {
        let source = Box::new(Memory { files: Map::default(), history: History::None });
        Self { entries: Vec::new(), source, subject: Subject::default(), includes_untracked: false }
    }

    /// A snapshot of these paths and bytes.
    pub fn from_files(files: impl IntoIterator<Item = (String, Vec<u8>)>, history: History) -> Result<Self, Error> {
        Self::from_entries(files.into_iter().map(|(path, bytes)| (Entry { path, link: None }, bytes)), history)
    }

    /// As [`Snapshot::from_files`], where some entries are symbolic links.
    pub fn from_entries(files: impl IntoIterator<Item = (Entry, Vec<u8>)>, history: History) -> Result<Self, Error> {
        let (entries, files) = files.into_iter().map(|(entry, bytes)| (entry.clone(), (entry.path, bytes))).unzip();
        Self::new(entries, Box::new(Memory { files, history }))
    }
}

impl Source for Memory {
    fn read(&self, requests: &[Request<'_>], visit: &(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error> {
        parallel::map(requests, |index, request| {
            let content = match self.files.get(request.path) {
                Some(bytes) if bytes.len() as u64 > request.most_bytes => Content::TooLarge,
                Some(bytes) => Content::Bytes(bytes),
                None => Content::Unreadable,
            };
            visit(index, content);
        });
        Ok(())
    }

    fn history(&self) -> Result<History, Error> {
        Ok(self.history.clone())
    }
}
