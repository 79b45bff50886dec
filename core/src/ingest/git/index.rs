//! The index: which files git tracks.

use gix_index::entry::{Flags, Mode};
use gix_index::extension::Link;
use gix_index::{Entry, State};

use super::{Repository, Staging, Tracked, TrackedKind, damaged};
use crate::Error;
use crate::collections::Order;
use crate::ingest::limits::{MOST_BYTES_OF_ALL_PATHS, Tally};
use crate::ingest::names;

const MOST_DECODED_BYTES: usize = 256 << 20;

/// An entry, with its path as it is stored.
type Named<'a> = (&'a [u8], &'a Entry);

impl Repository {
    /// Each tracked path once. `None` where there is no index, as before the first `git add`.
    pub fn index(&self) -> Result<Option<Vec<Tracked>>, Error> {
        let Some(bytes) = self.volume.load_index(&self.own_folder)? else { return Ok(None) };
        let index = self.decode_index("index", &bytes)?;
        let Some(link) = index.link().filter(|link| !link.shared_index_checksum.is_null()) else {
            return self.tracked(named(&index)).map(Some);
        };
        let name = format!("sharedindex.{}", link.shared_index_checksum);
        let shared = self.load_own(&name)?.ok_or_else(|| damaged(&name, "it is missing"))?;
        let shared = self.decode_index(&name, &shared)?;
        let entries = join_split(named(&shared), named(&index), link);
        self.tracked(entries.ok_or_else(|| damaged("index", "it does not fit its shared part"))?).map(Some)
    }

    fn decode_index(&self, name: &str, bytes: &[u8]) -> Result<State, Error> {
        if !has_right_checksum(bytes, self.config.hash) {
            return Err(damaged(name, "its checksum is wrong"));
        }
        if has_swollen_paths(bytes, self.config.hash).unwrap_or(false) {
            return Err(damaged(name, "its paths are longer than the limit"));
        }
        let options = gix_index::decode::Options {
            thread_limit: Some(1),
            alloc_limit_bytes: Some(MOST_DECODED_BYTES),
            ..Default::default()
        };
        let decoded = State::from_bytes(bytes, filetime::FileTime::zero(), self.config.hash, options);
        Ok(decoded.map_err(|error| damaged(name, error))?.0)
    }

    fn tracked(&self, mut entries: Vec<Named<'_>>) -> Result<Vec<Tracked>, Error> {
        // A file with a merge conflict is there once for each side.
        entries.order_by_key(|(path, _)| *path);
        entries.dedup_by_key(|(path, _)| *path);
        let (mut files, mut sparse_folders, mut tally) = (Vec::new(), Vec::new(), Tally::default());
        for (path, entry) in entries {
            let path = names::clean(&names::spell(path))?;
            tally.add_file(&path)?;
            let kind = match entry.mode {
                _ if path.is_empty() => return Err(damaged("index", "an entry has no path")),
                _ if !crate::path::parts(&path).all(names::is_content) => continue,
                Mode::DIR => {
                    sparse_folders.push((path, entry.id));
                    continue;
                }
                Mode::SYMLINK => TrackedKind::Link,
                Mode::COMMIT => TrackedKind::Submodule,
                _ => TrackedKind::File,
            };
            let is_outside_checkout = entry.flags.contains(Flags::SKIP_WORKTREE);
            let staging = match entry.stage_raw() {
                0 if entry.flags.contains(Flags::INTENT_TO_ADD) => Staging::Announced,
                0 => Staging::Done,
                _ => Staging::Unmerged,
            };
            files.push(Tracked { path, kind, id: entry.id, is_outside_checkout, staging });
        }
        if !sparse_folders.is_empty() {
            files.append(&mut self.files_below(sparse_folders, &mut tally)?);
        }
        Ok(files)
    }
}

fn named(index: &State) -> Vec<Named<'_>> {
    index.entries().iter().map(|entry| (&**entry.path(index), entry)).collect()
}

/// A split index replaces and deletes entries of its shared part by their positions, and adds the rest of its own.
fn join_split<'a>(shared: Vec<Named<'a>>, own: Vec<Named<'a>>, link: &Link) -> Option<Vec<Named<'a>>> {
    let mut slots: Vec<Option<Named<'a>>> = shared.into_iter().map(Some).collect();
    let mut own = own.into_iter();
    if let Some(bitmaps) = &link.bitmaps {
        bitmaps.replace.for_each_set_bit(|position| {
            slots.get_mut(position)?.as_mut()?.1 = own.next()?.1;
            Some(())
        })?;
        bitmaps.delete.for_each_set_bit(|position| slots.get_mut(position)?.take().map(drop))?;
    }
    Some(slots.into_iter().flatten().chain(own).collect())
}

/// In version 4 a path repeats the start of the one before it, and gix unpacks them all, however long they grow.
fn has_swollen_paths(bytes: &[u8], hash: gix_hash::Kind) -> Option<bool> {
    const STATUS_BYTES: usize = 40;
    const HAS_MORE_FLAGS: u8 = 0x40;
    let (entries, mut rest) = bytes.strip_prefix(b"DIRC\0\0\0\x04")?.split_first_chunk()?;
    let (mut length, mut total) = (0_u64, 0);
    for _ in 0..u32::from_be_bytes(*entries) {
        let flags = rest.get(STATUS_BYTES + hash.len_in_bytes()..)?;
        rest = flags.get(if flags.first()? & HAS_MORE_FLAGS == 0 { 2 } else { 4 }..)?;
        let (dropped, _) = gix_utils::decode::leb64_from_read(&mut rest).ok()?;
        let added = memchr::memchr(0, rest)?;
        (length, rest) = (length.checked_sub(dropped)? + added as u64, &rest[added + 1..]);
        total += length;
        if total > MOST_BYTES_OF_ALL_PATHS as u64 {
            return Some(true);
        }
    }
    Some(false)
}

/// With `index.skipHash`, git writes zeros in its place.
fn has_right_checksum(bytes: &[u8], hash: gix_hash::Kind) -> bool {
    let Some(length) = bytes.len().checked_sub(hash.len_in_bytes()) else { return false };
    let (content, checksum) = bytes.split_at(length);
    checksum.iter().all(|&byte| byte == 0) || {
        let mut hasher = gix_hash::hasher(hash);
        hasher.update(content);
        hasher.try_finalize().is_ok_and(|digest| digest.as_slice() == checksum)
    }
}
