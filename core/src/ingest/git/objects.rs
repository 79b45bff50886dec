//! Reads objects, packed or loose.

use std::sync::atomic::{AtomicU64, Ordering};

use gix_hash::{ObjectId, Prefix};
use gix_object::Kind;
use gix_pack::cache::lru::MemoryCappedHashmap;
use gix_zlib::Inflate;

use super::loose::Loose;
use super::store::Store;
use super::{Repository, damaged};
use crate::collections::Map;
use crate::ingest::Visit;
use crate::ingest::names::{self, show};
use crate::{Content, Error, parallel};

const DELTA_CACHE_BYTES: usize = 4 << 20;
/// Of a commit, a tree or a tag.
const MOST_OBJECT_BYTES: u64 = 64 << 20;
/// Of one blob under all of its names, each of which is read by itself.
const MOST_COPIED_BYTES: u64 = 1 << 30;

impl Repository {
    fn store(&self) -> Result<&Store, Error> {
        let open = || Store::open(self.volume.as_ref(), names::child(&self.common_folder, "objects"), self.config.hash);
        self.store.get_or_init(open).as_ref().map_err(Error::clone)
    }

    pub(super) fn reader(&self) -> Result<Reader<'_>, Error> {
        let cache = MemoryCappedHashmap::new(DELTA_CACHE_BYTES);
        let (inflate, buffer) = Default::default();
        Ok(Reader { repository: self, store: self.store()?, last_pack: 0, inflate, cache, buffer })
    }

    /// Visits each blob under the index before it, unless it is longer than the limit after it.
    pub fn read_blobs(&self, blobs: &[(usize, ObjectId, u64)], visit: &Visit<'_>) -> Result<(), Error> {
        let (total, mut names) = (AtomicU64::new(0), Map::<ObjectId, u64>::default());
        blobs.iter().for_each(|(_, id, _)| *names.entry(*id).or_default() += 1);
        parallel::try_each(
            blobs,
            || self.reader(),
            |reader, &(index, id, most_bytes)| {
                let bytes = reader.as_mut().map_err(|error| error.clone())?.read_blob(id, most_bytes)?;
                let size = bytes.map_or(0, |bytes| bytes.len() as u64);
                if size * names[&id] > MOST_COPIED_BYTES {
                    return Err(Error::new("the copies of one file together are over 1 GiB, which is the limit"));
                }
                self.volume.check_text(total.fetch_add(size, Ordering::Relaxed) + size)?;
                visit(index, bytes.map_or(Content::TooLarge, Content::Bytes));
                Ok(())
            },
        )
    }

    pub(super) fn has_object(&self, id: &ObjectId) -> bool {
        self.store().is_ok_and(|store| store.has(self.volume.as_ref(), id))
    }

    pub(super) fn objects_starting(&self, prefix: Prefix) -> Result<Vec<ObjectId>, Error> {
        self.store()?.objects_starting(self.volume.as_ref(), prefix)
    }
}

/// Reads objects one after another, into one buffer.
pub struct Reader<'a> {
    repository: &'a Repository,
    store: &'a Store,
    /// The next object is most often in the same pack.
    last_pack: usize,
    inflate: Inflate,
    cache: MemoryCappedHashmap,
    buffer: Vec<u8>,
}

impl Reader<'_> {
    pub fn read(&mut self, id: ObjectId) -> Result<(Kind, &[u8]), Error> {
        let kind = self.fill(id, MOST_OBJECT_BYTES)?.ok_or_else(|| damaged(&id.to_string(), "it is too long"))?;
        Ok((kind, &self.buffer))
    }

    pub fn read_as(&mut self, wanted: Kind, id: ObjectId) -> Result<&[u8], Error> {
        let (kind, bytes) = self.read(id)?;
        check_kind(id, kind, wanted).map(|()| bytes)
    }

    /// `None` for a blob of more than `most_bytes`.
    pub fn read_blob(&mut self, id: ObjectId, most_bytes: u64) -> Result<Option<&[u8]>, Error> {
        let kind = self.fill(id, most_bytes)?;
        kind.map(|kind| check_kind(id, kind, Kind::Blob).map(|()| self.buffer.as_slice())).transpose()
    }

    /// Unpacks an object into the buffer, unless it has more than `most_bytes`.
    fn fill(&mut self, id: ObjectId, most_bytes: u64) -> Result<Option<Kind>, Error> {
        let (volume, packs) = (self.repository.volume.as_ref(), &self.store.packs);
        if id.kind() != self.repository.config.hash {
            return Err(damaged(&id.to_string(), "the id is of another object format"));
        }
        for position in (self.last_pack..packs.len()).chain(0..self.last_pack) {
            let Some(packed) = packs[position].find(volume, &id)? else { continue };
            self.last_pack = position;
            let fits = packed.size(&mut self.inflate)? <= most_bytes;
            return fits.then(|| packed.unpack(&mut self.inflate, &mut self.cache, &mut self.buffer)).transpose();
        }
        let Some(stored) = self.store.loose(volume, &id)? else { return self.fill_absent(id, most_bytes) };
        let fault = || damaged(&id.to_string(), "it does not unpack");
        let loose = Loose::open(&stored, &mut self.inflate).ok_or_else(fault)?;
        if loose.size > most_bytes {
            return Ok(None);
        }
        loose.unpack(&mut self.inflate, &mut self.buffer).ok_or_else(fault)?;
        Ok(Some(loose.kind))
    }

    /// Git knows the empty tree without storing it, and may have moved another object. Any other absence is explained.
    fn fill_absent(&mut self, id: ObjectId, most_bytes: u64) -> Result<Option<Kind>, Error> {
        if id.is_empty_tree() {
            self.buffer.clear();
            return Ok(Some(Kind::Tree));
        }
        let latest = self.store.latest(self.repository.volume.as_ref())?;
        if !std::ptr::eq(latest, self.store) {
            (self.store, self.last_pack) = (latest, 0);
            return self.fill(id, most_bytes);
        }
        Err(match self.store.folders.get(1) {
            _ if self.repository.config.is_partial_clone => {
                Error::new(format!("this partial clone lacks the object {id}; clone it again without --filter"))
            }
            Some(alternate) => Error::new(format!(
                "the object {id} is neither here nor in the alternates, such as {}; `git repack -a` copies them in",
                show(alternate)
            )),
            None => damaged(&id.to_string(), "the object is missing"),
        })
    }
}

fn check_kind(id: ObjectId, kind: Kind, wanted: Kind) -> Result<(), Error> {
    if kind == wanted { Ok(()) } else { Err(damaged(&id.to_string(), format_args!("it is a {kind}, not a {wanted}"))) }
}
