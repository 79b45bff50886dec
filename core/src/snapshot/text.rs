//! Bytes to text, and places in that text.

use std::borrow::Cow;

/// UTF-8 unless a byte-order mark says otherwise, with CRLF read as LF.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if memchr::memchr(b'\r', text.as_bytes()).is_some() { text.replace("\r\n", "\n").into() } else { text }
}

/// Finds the line of a byte offset.
pub struct Lines {
    ends: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        Self { ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    /// Counted from 1.
    pub fn at(&self, offset: usize) -> u32 {
        self.ends.partition_point(|&end| end < offset) as u32 + 1
    }
}
