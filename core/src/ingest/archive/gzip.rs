//! A gzip stream of any number of members, and the zeros that macOS's tar pads it with.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// `None` after the last member.
pub struct Gunzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Gunzip<R> {
    pub fn new(stored: R) -> Self {
        Self(Some(GzDecoder::new(stored)))
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let filled = member.read(buffer)?;
            if filled > 0 || buffer.is_empty() {
                return Ok(filled);
            }
            let has_more = member.get_mut().fill_buf()?.first().is_some_and(|&byte| byte != 0);
            self.0 = self.0.take().filter(|_| has_more).map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}
