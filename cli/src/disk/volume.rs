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
use super::git_variables;

const BATCH_FILES: usize = 16;
const MOST_HELD_BYTES: u64 = 16 << 10;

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
            return self.below_root(path);
        }
        let ends = std::iter::once(path.len()).chain(path.rmatch_indices('/').map(|(slash, _)| slash));
        match ends.filter_map(|end| Some((respelled.get(&path[..end])?, path.get(end + 1..)))).next() {
            Some((real, Some(rest))) => real.join(rest),
            Some((real, None)) => real.clone(),
            None => self.below_root(path),
        }
    }

    /// As `join`, in one allocation.
    fn below_root(&self, path: &str) -> PathBuf {
        let mut whole = PathBuf::with_capacity(self.root.as_os_str().len() + 1 + path.len());
        whole.extend([self.root.as_path(), Path::new(path)]);
        whole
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

    /// Small files are all read before any is visited, as each call of the system evicts the visitor's code.
    fn read_batch(&self, batch: &[(usize, &Request<'_>)], buffers: &mut [Vec<u8>; BATCH_FILES + 1], visit: &Visit<'_>) {
        let [large, small @ ..] = buffers;
        let mut held = Vec::with_capacity(batch.len());
        for (&(index, request), buffer) in batch.iter().zip(small) {
            match OpenFile::listed_at(&self.real_path(request.path)) {
                Ok(file) if file.size() > request.most_bytes => visit(index, Content::TooLarge),
                Ok(file) if file.size() > MOST_HELD_BYTES => visit(index, content(file, large)),
                Ok(file) => held.push((index, content(file, buffer))),
                Err(_) => visit(index, Content::Unreadable),
            }
        }
        held.into_iter().for_each(|(index, content)| visit(index, content));
    }
}

fn content(file: OpenFile, buffer: &mut Vec<u8>) -> Content<'_> {
    file.read_into(buffer).map_or(Content::Unreadable, |()| Content::Bytes(buffer))
}

impl Volume for Disk {
    fn list(&self, folder: &str) -> Result<Vec<Child>, Error> {
        let entries = self.real_path(folder).read_dir();
        unless_absent(folder, entries.and_then(|entries| entries.map(|entry| self.child(folder, &entry?)).collect()))
    }

    fn load(&self, path: &str) -> Result<Option<Bytes>, Error> {
        load(path, &self.real_path(path))
    }

    fn load_index(&self, git_folder: &str) -> Result<Option<Bytes>, Error> {
        let folder = self.real_path(git_folder);
        let file = git_variables::index_file(&self.root, &folder).unwrap_or_else(|| folder.join("index"));
        load(&with_slashes(file.strip_prefix(&self.root).unwrap_or(&file)), &file)
    }

    fn read(&self, requests: &[Request<'_>], visit: &Visit<'_>) -> Result<(), Error> {
        // Files of one kind run the same code, and find it in the processor's caches when they come in a row.
        let mut by_kind: Vec<_> = requests.iter().enumerate().collect();
        by_kind.sort_by_cached_key(|(_, request)| request.path.as_bytes().last_chunk::<2>().copied());
        let batches = by_kind.par_chunks(BATCH_FILES);
        batches.for_each_init(Default::default, |buffers, batch| self.read_batch(batch, buffers, visit));
        Ok(())
    }

    fn keeps_links(&self) -> bool {
        true
    }
}

fn load(path: &str, real: &Path) -> Result<Option<Bytes>, Error> {
    unless_absent(path, OpenFile::at(real).and_then(|file| file.map(OpenFile::load).transpose()))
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
