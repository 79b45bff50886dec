//! Chosen files and where their bytes are, as a snapshot.

use std::sync::Arc;

use gix_hash::ObjectId;

use super::git::Repository;
use super::{Kind, Visit, Volume};
use crate::collections::Order;
use crate::snapshot::{self, Version, Versions};
use crate::{Content, Entry, Error, History, Request, Snapshot, Source, path};

pub struct Chosen {
    /// From the volume's root.
    pub path: String,
    pub location: Location,
}

pub enum Location {
    /// In the volume, at its own path.
    Volume,
    /// In the volume, at a path that differs in letter case.
    VolumeAt(String),
    Blob(ObjectId),
    /// A symbolic link, with its target.
    Link(String),
    Unreadable,
}

impl Chosen {
    /// A file as a walk found it.
    pub fn found((path, kind): (String, Kind)) -> Self {
        let location = match kind {
            Kind::File => Location::Volume,
            Kind::Link(target) => Location::Link(target),
            Kind::Folder | Kind::Special => Location::Unreadable,
        };
        Self { path, location }
    }
}

/// The history of the chosen files.
pub enum Past {
    /// What this commit reaches. A head that cannot be read matters only if the history is asked for.
    From(Result<ObjectId, Error>),
    Unavailable,
    None,
}

pub struct Choice {
    pub volume: Arc<dyn Volume>,
    pub repository: Option<Repository>,
    /// The folder that is assessed. It holds all of `files`.
    pub root: String,
    pub files: Vec<Chosen>,
    pub past: Past,
}

impl Choice {
    pub fn into_snapshot(mut self) -> Result<Snapshot, Error> {
        self.files.order_by(|left, right| left.path.cmp(&right.path));
        let entry = |file: &Chosen| {
            let link = if let Location::Link(target) = &file.location { Some(target.clone()) } else { None };
            Entry { path: self.relative(file).to_owned(), link }
        };
        Snapshot::new(self.files.iter().map(entry).collect(), Box::new(self))
    }

    fn relative<'a>(&self, file: &'a Chosen) -> &'a str {
        path::below(&file.path, &self.root).unwrap_or(&file.path)
    }

    fn file(&self, path: &str) -> Option<&Chosen> {
        self.files.binary_search_by(|file| self.relative(file).cmp(path)).ok().map(|index| &self.files[index])
    }
}

impl Source for Choice {
    fn read(&self, requests: &[Request<'_>], visit: &Visit<'_>) -> Result<(), Error> {
        let (mut stored, mut blobs) = (Vec::new(), Vec::new());
        for (index, request) in requests.iter().enumerate() {
            match self.file(request.path).map(|file| (&file.path, &file.location)) {
                Some((path, Location::Volume) | (_, Location::VolumeAt(path))) => {
                    stored.push((index, Request { path, ..*request }));
                }
                Some((_, Location::Blob(id))) => blobs.push((index, *id, request.most_bytes)),
                Some((_, Location::Link(_) | Location::Unreadable)) | None => visit(index, Content::Unreadable),
            }
        }
        let (indexes, stored): (Vec<usize>, Vec<Request<'_>>) = stored.into_iter().unzip();
        self.volume.read(&stored, &|request, content| visit(indexes[request], content))?;
        self.repository.as_ref().map_or(Ok(()), |repository| repository.read_blobs(&blobs, visit))
    }

    fn content_id(&self, path: &str) -> Option<&[u8]> {
        if let Location::Blob(id) = &self.file(path)?.location { Some(id.as_slice()) } else { None }
    }

    fn past(&self) -> Option<&dyn snapshot::Past> {
        Some(self)
    }

    fn history(&self) -> Result<History, Error> {
        match (&self.past, &self.repository) {
            (Past::From(head), Some(repository)) => {
                let commits = head.clone().and_then(|head| repository.commits(head));
                let way_out = |error| Error::new(format!("{error}; --no-history assesses the files alone"));
                commits.map(History::Complete).map_err(way_out)
            }
            (Past::None, _) => Ok(History::None),
            _ => Ok(History::Unavailable),
        }
    }
}

impl snapshot::Past for Choice {
    fn versions(&self, most_commits: usize) -> Result<Versions, Error> {
        match (&self.past, &self.repository) {
            (Past::From(head), Some(repository)) => repository.versions(head.clone()?, most_commits),
            _ => Err(Error::new("there is no complete history")),
        }
    }

    fn read_versions(&self, versions: &[&Version], most_bytes: u64, visit: &Visit<'_>) -> Result<(), Error> {
        let blobs: Vec<_> =
            versions.iter().enumerate().map(|(index, version)| (index, version.blob, most_bytes)).collect();
        self.repository.as_ref().map_or(Ok(()), |repository| repository.read_blobs(&blobs, visit))
    }
}
