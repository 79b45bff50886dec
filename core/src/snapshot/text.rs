//! Bytes to text, and places in that text.

use std::borrow::Cow;

/// UTF-8 unless a byte-order mark says otherwise, with CRLF and a lone CR read as LF.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        None => text,
    }
}

/// Finds the line of a byte offset.
#[derive(Default)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_and_mark_reads_alike() {
        for saved in [&b"a\r\nb\r\n"[..], b"a\rb\r", b"\xef\xbb\xbfa\nb\n", b"\xfe\xff\0a\0\n\0b\0\n"] {
            assert_eq!(decode(saved), "a\nb\n");
        }
    }
}
