//! One pack of objects, with its index.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};

use gix_hash::{ObjectId, Prefix, oid};
use gix_object::Kind;
use gix_pack::cache::DecodeEntry;
use gix_pack::data::decode::{entry, header};
use gix_pack::{data, index};
use gix_zlib::Inflate;

use super::damaged;
use crate::Error;
use crate::ingest::access::crc32;
use crate::ingest::{Bytes, Volume};

/// Git writes no longer chain.
const MOST_DELTAS: u32 = 4095;
/// Git's aggressive setting of old. Each object on a longer chain pays for the rest of it.
const MOST_FREE_DELTAS: u32 = 250;
const MOST_DELTA_WORK_BYTES: u64 = 2 << 30;
/// What applying a delta costs beside copying its result.
const DELTA_BYTES: u64 = 4 << 10;
/// Applying deltas takes room for two versions of an object, and the longest that is read has 64 MiB.
const MOST_DECODING_BYTES: usize = 160 << 20;
const DRIFT_BITS: u32 = 10;
const LEAPS: usize = 3;
const MOST_STEPS: usize = 12;

pub struct Pack {
    path: String,
    index: index::File<Bytes>,
    /// Loaded when first needed: in an archive, that means unpacking all of it. `None` if it is gone by then.
    data: OnceLock<Result<Option<data::File<Bytes>>, Error>>,
    delta_work_bytes: AtomicU64,
    /// For each stretch of the index, how far its last id stood from where it was expected.
    drifts: Box<[AtomicI64]>,
}

/// An object's place in its pack.
pub struct Packed<'a> {
    pack: &'a Pack,
    data: &'a data::File<Bytes>,
    entry: data::Entry,
    checksum: Option<u32>,
}

impl Pack {
    /// `stem` is the path of both files, without `.idx` or `.pack`. `None` if it is gone.
    pub fn open(volume: &dyn Volume, stem: &str, hash: gix_hash::Kind) -> Result<Option<Self>, Error> {
        let path = format!("{stem}.idx");
        let Some(bytes) = volume.load(&path)? else { return Ok(None) };
        let index = index::File::from_data(bytes, path.as_str().into(), hash).map_err(|error| damaged(&path, error))?;
        let drifts = (0..1 << DRIFT_BITS).map(|_| AtomicI64::new(0)).collect();
        Ok(Some(Self {
            path: format!("{stem}.pack"),
            index,
            data: OnceLock::new(),
            delta_work_bytes: AtomicU64::new(0),
            drifts,
        }))
    }

    pub fn has(&self, id: &oid) -> bool {
        self.index.lookup(id).is_some()
    }

    pub fn objects_starting(&self, prefix: Prefix) -> impl Iterator<Item = ObjectId> {
        let mut positions = 0..0;
        self.index.lookup_prefix(prefix, Some(&mut positions));
        positions.map(|position| self.index.oid_at_index(position).to_owned())
    }

    pub fn find(&self, volume: &dyn Volume, id: &oid) -> Result<Option<Packed<'_>>, Error> {
        let Some(position) = self.guess_position(id).or_else(|| self.index.lookup(id)) else { return Ok(None) };
        let data = self.data.get_or_init(|| self.load(volume)).as_ref().map_err(Error::clone)?;
        let Some(data) = data else { return Ok(None) };
        let checksum = self.index.crc32_at_index(position);
        let entry = self.entry(data, position).ok_or_else(|| damaged(&self.path, "an object is not in its place"))?;
        Ok(Some(Packed { pack: self, data, entry, checksum }))
    }

    /// Ids are spread evenly, so their values tell how far apart they stand. A few leaps by that measure, and then single
    /// steps, touch much less of a large index than halving it does.
    fn guess_position(&self, id: &oid) -> Option<u32> {
        let count = self.index.num_objects();
        let value = |id: &oid| id.as_bytes().first_chunk().copied().map_or(0, u32::from_be_bytes);
        let expected = |value: u32| ((u64::from(value) * u64::from(count)) >> u32::BITS) as i64;
        let wanted = value(id);
        let drift = &self.drifts[(wanted >> (u32::BITS - DRIFT_BITS)) as usize];
        let mut position = expected(wanted) + drift.load(Ordering::Relaxed);
        for attempt in 0..LEAPS + MOST_STEPS {
            let here = u32::try_from(position).ok().filter(|here| *here < count)?;
            let found = self.index.oid_at_index(here);
            if value(found) == wanted {
                drift.store(position - expected(wanted), Ordering::Relaxed);
                return (found == id).then_some(here);
            }
            let step = wanted.cmp(&value(found)) as i64;
            position += if attempt < LEAPS { expected(wanted) - expected(value(found)) } else { step };
        }
        None
    }

    fn load(&self, volume: &dyn Volume) -> Result<Option<data::File<Bytes>>, Error> {
        let Some(bytes) = volume.load(&self.path)? else { return Ok(None) };
        let data = data::File::from_data(bytes, self.path.as_str().into(), self.index.object_hash());
        Ok(Some(data.map_err(|error| damaged(&self.path, error))?.with_alloc_limit_bytes(Some(MOST_DECODING_BYTES))))
    }

    fn entry(&self, data: &data::File<Bytes>, position: u32) -> Option<data::Entry> {
        let offset = self.index.pack_offset_at_index(position);
        (offset < data.pack_end() as u64).then(|| data.entry(offset).ok())?
    }
}

impl Packed<'_> {
    pub fn size(&self, inflate: &mut Inflate) -> Result<u64, Error> {
        if self.entry.header.is_base() {
            return Ok(self.entry.decompressed_size);
        }
        let base = |id: &oid| Ok(self.base(id).map(header::ResolvedBase::InPack));
        let header = self.data.decode_header(self.entry.clone(), inflate, &base).map_err(|error| self.fault(error))?;
        if header.num_deltas > MOST_DELTAS {
            return Err(self.fault(format_args!("a chain of deltas is longer than {MOST_DELTAS}")));
        }
        self.pay_for_chain(header.num_deltas, header.object_size).map(|()| header.object_size)
    }

    fn pay_for_chain(&self, deltas: u32, size: u64) -> Result<(), Error> {
        let paid_deltas = u64::from(deltas.saturating_sub(MOST_FREE_DELTAS));
        let work = paid_deltas * (size.min(MOST_DECODING_BYTES as u64) + DELTA_BYTES);
        if work > 0 && self.pack.delta_work_bytes.fetch_add(work, Ordering::Relaxed) + work > MOST_DELTA_WORK_BYTES {
            return Err(Error::new(
                "git's chains of deltas are longer than the limit; `git repack -adf` shortens them",
            ));
        }
        Ok(())
    }

    /// Replaces `buffer` with the object's content.
    pub fn unpack(
        &self,
        inflate: &mut Inflate,
        cache: &mut dyn DecodeEntry,
        buffer: &mut Vec<u8>,
    ) -> Result<Kind, Error> {
        let base = |id: &oid, _: &mut Vec<u8>| Ok(self.base(id).map(entry::ResolvedBase::InPack));
        let outcome = self.data.decode_entry(self.entry.clone(), buffer, inflate, &base, cache);
        let outcome = outcome.map_err(|error| self.fault(error))?;
        // A damaged index could lead to another object that is sound in itself.
        let stored = self.entry.pack_offset()..self.entry.data_offset + outcome.compressed_size as u64;
        if self.checksum.is_some() && self.checksum != self.data.entry_slice(stored).map(crc32) {
            return Err(self.fault("an object's checksum is wrong"));
        }
        Ok(outcome.kind)
    }

    /// A pack on disk holds the base of each of its deltas.
    fn base(&self, id: &oid) -> Option<data::Entry> {
        self.pack.entry(self.data, self.pack.index.lookup(id)?)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        damaged(&self.pack.path, cause)
    }
}
