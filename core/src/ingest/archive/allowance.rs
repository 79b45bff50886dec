//! How much an archive may unpack to, so that a small one cannot cost much time or memory.

use crate::Error;
use crate::ingest::Kind;
use crate::ingest::git::is_loaded_whole;
use crate::ingest::limits::Tally;

const MOST_UNPACKED_BYTES: u64 = 8 << 30;
/// What any archive may have read or held, however well it is compressed.
const FREE_BYTES: u64 = 16 << 20;
/// Unpacking bytes only to pass over them costs less.
const FREE_STREAM_BYTES: u64 = 1 << 30;
/// Source code shrinks to a fifth or a tenth, and copies of one file to a hundredth.
const MOST_RATIO: u64 = 200;
/// Git's objects are compressed already, and its indexes shrink to a half or a third.
const MOST_GIT_RATIO: u64 = 4;
const MOST_GIT_BYTES: u64 = 2 << 30;

/// Counts an archive's members as they are listed.
pub struct Allowance {
    tally: Tally,
    unpacked_bytes: u64,
    most_streamed_bytes: u64,
    room_for_git: u64,
}

impl Allowance {
    pub fn new(archive_size: u64) -> Self {
        let room_for_git = (FREE_BYTES + archive_size * MOST_GIT_RATIO).min(MOST_GIT_BYTES);
        Self { tally: Tally::default(), unpacked_bytes: 0, most_streamed_bytes: u64::MAX, room_for_git }
    }

    /// For a format that must unpack every member to list the next.
    pub fn for_stream(archive_size: u64) -> Self {
        Self { most_streamed_bytes: FREE_STREAM_BYTES + archive_size * MOST_RATIO, ..Self::new(archive_size) }
    }

    pub fn add(&mut self, path: &str, kind: &Kind, size: u64) -> Result<(), Error> {
        match kind {
            Kind::Folder => self.tally.add_folder(path)?,
            Kind::File | Kind::Special => self.tally.add_file(path)?,
            Kind::Link(target) => self.tally.add_file(path).and_then(|()| self.tally.add_text(target))?,
        }
        self.unpack(size)
    }

    pub fn unpack(&mut self, size: u64) -> Result<(), Error> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(size);
        if self.unpacked_bytes > MOST_UNPACKED_BYTES {
            let limit = MOST_UNPACKED_BYTES >> 30;
            return Err(Error::new(format!("the archive unpacks to more than {limit} GiB, which is the limit")));
        }
        check_ratio(self.unpacked_bytes, self.most_streamed_bytes)
    }

    /// Whether this is one of git's files, and there is room to hold it in memory.
    pub fn holds(&mut self, path: &str, size: u64) -> bool {
        let fits = size <= self.room_for_git && is_loaded_whole(path);
        if fits {
            self.room_for_git -= size;
        }
        fits
    }
}

/// Refuses to read far more text than any real archive of this size holds.
pub fn check_text(text_bytes: u64, archive_size: u64) -> Result<(), Error> {
    check_ratio(text_bytes, FREE_BYTES + archive_size * MOST_RATIO)
}

fn check_ratio(bytes: u64, most_bytes: u64) -> Result<(), Error> {
    if bytes > most_bytes {
        let excess = format!("the archive is compressed more than {MOST_RATIO} times");
        return Err(Error::new(format!("{excess}, which is the limit; unpack it first if you trust it")));
    }
    Ok(())
}
