//! A folder on disk, as a volume.

use std::collections::BTreeMap;
use std::fs::DirEntry;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use assessor_core::ingest::{Bytes, Child, Kind, RandomAccess, Visit, Volume, spell};
use assessor_core::{Content, Error, Request};
use rayon::prelude::*;

use super::file::OpenFile;

pub struct Disk {
    root: PathBuf,
    /// The real path of each listed entry whose name on disk is decomposed, or is not UTF-8.
    respelled: RwLock<BTreeMap<String, PathBuf>>,
}

impl Disk {
    /// `start` is the folder at or below `root` that will be walked.
    pub fn new(root: &Path, start: &Path) -> Self {
        let disk = Self { root: root.to_owned(), respelled: RwLock::default() };
        if let Ok(below) = start.strip_prefix(root) {
            for folder in below.ancestors().filter(|folder| !folder.as_os_str().as_encoded_bytes().is_ascii()) {
                disk.remember(with_slashes(folder), root.join(folder));
            }
        }
        disk
    }

    fn remember(&self, path: String, real: PathBuf) {
        self.respelled.write().unwrap_or_else(PoisonError::into_inner).insert(path, real);
    }

    fn real_path(&self, path: &str) -> PathBuf {
        let respelled = self.respelled.read().unwrap_or_else(PoisonError::into_inner);
        if respelled.is_empty() {
            return self.root.join(path);
        }
        let ends = std::iter::once(path.len()).chain(path.rmatch_indices('/').map(|(slash, _)| slash));
        match ends.filter_map(|end| Some((respelled.get(&path[..end])?, path.get(end + 1..)))).next() {
            Some((real, Some(rest))) => real.join(rest),
            Some((real, None)) => real.clone(),
            None => self.root.join(path),
        }
    }

    fn child(&self, folder: &str, entry: &DirEntry) -> io::Result<Child> {
        let stored = entry.file_name();
        let name = spell(stored.as_encoded_bytes()).into_owned();
        if stored != *name {
            self.remember(if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") }, entry.path());
        }
        let kind = match entry.file_type()? {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            kind if kind.is_symlink() => Kind::Link(with_slashes(&entry.path().read_link()?)),
            _ => Kind::Special,
        };
        Ok(Child { name, kind })
    }

    fn content<'a>(&self, request: &Request<'_>, buffer: &'a mut Vec<u8>) -> io::Result<Content<'a>> {
        let file = OpenFile::listed_at(&self.real_path(request.path))?;
        if file.size() > request.most_bytes {
            return Ok(Content::TooLarge);
        }
        file.read_into(buffer).map(|()| Content::Bytes(buffer))
    }
}

impl Volume for Disk {
    fn list(&self, folder: &str) -> Result<Vec<Child>, Error> {
        let entries = self.real_path(folder).read_dir();
        unless_absent(folder, entries.and_then(|entries| entries.map(|entry| self.child(folder, &entry?)).collect()))
    }

    fn load(&self, path: &str) -> Result<Option<Bytes>, Error> {
        unless_absent(path, OpenFile::at(&self.real_path(path)).and_then(|file| file.map(OpenFile::load).transpose()))
    }

    fn read(&self, requests: &[Request<'_>], visit: &Visit<'_>) -> Result<(), Error> {
        requests.par_iter().enumerate().for_each_init(Vec::new, |buffer, (index, request)| {
            visit(index, self.content(request, buffer).unwrap_or(Content::Unreadable));
        });
        Ok(())
    }

    fn keeps_links(&self) -> bool {
        true
    }
}

fn with_slashes(path: &Path) -> String {
    spell(path.as_os_str().as_encoded_bytes()).replace(MAIN_SEPARATOR, "/")
}

/// What is not there is empty, and any other failure is an error.
fn unless_absent<T: Default>(path: &str, outcome: io::Result<T>) -> Result<T, Error> {
    outcome.or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(T::default()),
        _ if path.is_empty() => Err(super::unreadable(error)),
        _ => Err(Error::new(format!("`{}` cannot be read: {error}", path.escape_debug()))),
    })
}
