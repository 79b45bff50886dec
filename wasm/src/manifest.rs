//! A repository that JavaScript gives as a list of files and a list of commits.

use assessor_core::{Commit, Entry, Error, History, Identity, Release, Snapshot, ingest};
use serde::Deserialize;
use serde_bytes::ByteBuf;

#[derive(Deserialize)]
pub struct Manifest {
    files: Vec<File>,
    commits: Option<Vec<ListedCommit>>,
}

#[derive(Deserialize)]
struct File {
    path: String,
    content: Option<Content>,
    link: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a file's content must be a string or a Uint8Array")]
pub enum Content {
    Text(String),
    Bytes(ByteBuf),
}

#[derive(Deserialize)]
struct ListedCommit {
    author: Author,
    message: String,
}

#[derive(Deserialize)]
struct Author {
    name: String,
    email: String,
}

impl Content {
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.into_bytes(),
            Self::Bytes(bytes) => bytes.into_vec(),
        }
    }
}

impl Manifest {
    pub fn into_snapshot(self) -> Result<Snapshot, Error> {
        let files = self.files.into_iter().map(|file| (Entry { path: file.path, link: file.link }, file.content));
        let (entries, contents): (Vec<Entry>, Vec<_>) = ingest::manifest(files)?.into_iter().unzip();
        if let Some(index) = needed(&entries).find(|&index| contents[index].is_none()) {
            return Err(Error::new(format!("{:?} is read by the assessment, but has no content", entries[index].path)));
        }
        let bytes = contents.into_iter().map(|content| content.map(Content::into_bytes).unwrap_or_default());
        Snapshot::from_entries(entries.into_iter().zip(bytes), history(self.commits))
    }
}

/// Spelt as they were given.
pub fn needed_paths(paths: Vec<String>) -> Result<Vec<String>, Error> {
    let files = paths.into_iter().map(|path| (Entry { path: path.clone(), link: None }, path));
    let (entries, given): (Vec<Entry>, Vec<String>) = ingest::manifest(files)?.into_iter().unzip();
    Ok(needed(&entries).map(|index| given[index].clone()).collect())
}

/// The index of each of these sorted entries that a release reads.
fn needed(entries: &[Entry]) -> impl Iterator<Item = usize> {
    let requests = Release::requests_of_any(entries).into_iter();
    requests.map(|request| entries.partition_point(|entry| entry.path.as_str() < request.path))
}

fn history(commits: Option<Vec<ListedCommit>>) -> History {
    let commit =
        |listed: ListedCommit| Commit::new(Identity::new(&listed.author.name, &listed.author.email), &listed.message);
    match commits {
        None => History::Unavailable,
        Some(commits) if commits.is_empty() => History::None,
        Some(commits) => History::Complete(commits.into_iter().map(commit).collect()),
    }
}
