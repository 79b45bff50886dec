//! Bytes that can be read at any offset, without being in memory.

use std::io;

/// A file on disk, a browser's `Blob`, or bytes in memory.
pub trait RandomAccess: Send + Sync {
    fn size(&self) -> u64;

    /// Fills the start of `buffer` from `offset`, and says with how many bytes. Zero means the end.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;
}

impl RandomAccess for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..)).unwrap_or_default();
        io::Read::read(&mut rest, buffer)
    }
}

/// Reads a [`RandomAccess`] from its start to its end.
pub(super) struct Stream<'a> {
    bytes: &'a dyn RandomAccess,
    offset: u64,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a dyn RandomAccess) -> Self {
        Self { bytes, offset: 0 }
    }
}

impl io::Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let filled = self.bytes.read_at(self.offset, buffer)?;
        self.offset += filled as u64;
        Ok(filled)
    }
}

/// The next `size` bytes. It fails, and does not abort, where they do not fit in memory.
pub(super) fn read_exactly(reader: &mut impl io::Read, size: u64) -> io::Result<Vec<u8>> {
    let size = usize::try_from(size).map_err(|_| io::ErrorKind::OutOfMemory)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size)?;
    bytes.resize(size, 0);
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The zip reader and git's each have their own, and their tables would add 32 KB to the page.
pub fn crc32(bytes: &[u8]) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    checksum.sum()
}
