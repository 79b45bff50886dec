//! One regular file, open for reading.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use assessor_core::ingest::{Bytes, RandomAccess};

/// Below this, reading a file costs less than mapping it.
const LEAST_MAPPED_BYTES: u64 = 64 << 10;

pub struct OpenFile {
    file: File,
    size: u64,
}

impl OpenFile {
    /// `None` for all but a regular file. Opening a pipe would wait for ever, so it is looked at first.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        path.metadata()?.is_file().then(|| Self::listed_at(path)).transpose()
    }

    /// Opens what a listing has just shown to be a regular file.
    pub fn listed_at(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { size: file.metadata()?.len(), file })
    }

    /// Replaces `buffer` with the file's bytes.
    pub fn read_into(self, buffer: &mut Vec<u8>) -> io::Result<()> {
        buffer.clear();
        buffer.reserve(self.size as usize);
        self.file.take(self.size).read_to_end(buffer).map(drop)
    }

    /// Only the parts of a pack that are read come into memory.
    pub fn load(self) -> io::Result<Bytes> {
        if self.size < LEAST_MAPPED_BYTES {
            let mut bytes = Vec::new();
            return self.read_into(&mut bytes).map(|()| Bytes::new(bytes));
        }
        // SAFETY: git replaces its files by renaming, and never changes one in place. It maps them itself.
        #[expect(unsafe_code, reason = "there is no safe way to map a file")]
        unsafe { memmap2::Mmap::map(&self.file) }.map(Bytes::new)
    }
}

impl RandomAccess for OpenFile {
    fn size(&self) -> u64 {
        self.size
    }

    #[cfg(unix)]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        // A damaged archive can name an offset that the system would refuse.
        std::os::unix::fs::FileExt::read_at(&self.file, buffer, offset.min(self.size))
    }

    #[cfg(windows)]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        std::os::windows::fs::FileExt::seek_read(&self.file, buffer, offset.min(self.size))
    }
}
