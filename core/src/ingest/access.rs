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
