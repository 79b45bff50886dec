//! An object in a file of its own.

use gix_object::Kind;
use gix_zlib::{Inflate, Status};

/// Enough for the longest kind and the longest size.
const HEADER_BYTES: usize = 32;

pub struct Loose<'a> {
    stored: &'a [u8],
    pub kind: Kind,
    pub size: u64,
    header_size: usize,
}

impl<'a> Loose<'a> {
    /// Unpacks only the header. `None` where it is damaged.
    pub fn open(stored: &'a [u8], inflate: &mut Inflate) -> Option<Self> {
        let mut header = [0; HEADER_BYTES];
        inflate.reset();
        let (_, _, filled) = inflate.prefix(stored, &mut header).ok()?;
        let (kind, size, header_size) = gix_object::decode::loose_header(&header[..filled]).ok()?;
        Some(Self { stored, kind, size, header_size })
    }

    /// Replaces `buffer` with the object's content. `None` where it is damaged.
    pub fn unpack(&self, inflate: &mut Inflate, buffer: &mut Vec<u8>) -> Option<()> {
        buffer.resize(self.header_size + usize::try_from(self.size).ok()?, 0);
        inflate.reset();
        let (status, _, filled) = inflate.once(self.stored, buffer).ok()?;
        (status == Status::StreamEnd && filled == buffer.len()).then(|| drop(buffer.drain(..self.header_size)))
    }
}
