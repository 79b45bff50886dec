//! Bytes to text, and places in that text.

use std::borrow::Cow;

/// UTF-8 unless a byte-order mark says otherwise, with CRLF and a lone CR read as LF.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The standard library's decoders, because encoding_rs would add 140 KB of other encodings' tables to the page.
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest),
    };
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        None => text,
    }
}

/// As `String::from_utf8_lossy`, which is several times slower on sound text.
pub fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}

/// How many lines hold more than ASCII white space.
pub fn filled_lines(text: &str) -> u32 {
    // A build for size is not vectorised, and is faster line by line.
    let at_once = (!cfg!(target_family = "wasm")).then(|| filled_lines_if_trimmed(text.as_bytes()));
    at_once.flatten().unwrap_or_else(|| filled_lines_one_by_one(text))
}

/// Where no line ends in a blank, the byte before each line's end tells whether it is filled.
fn filled_lines_if_trimmed(bytes: &[u8]) -> Option<u32> {
    const STRETCH: usize = 224;
    let mut count = u32::from(!bytes.rsplit(|byte| *byte == b'\n').next()?.trim_ascii().is_empty());
    for (lasts, nexts) in bytes.chunks(STRETCH).zip(bytes.get(1..)?.chunks(STRETCH)) {
        let (mut ended, mut filled) = (0_u8, 0_u8);
        for (last, next) in lasts.iter().zip(nexts) {
            ended = ended.wrapping_add(u8::from((*next == b'\n') & (*last != b'\n')));
            filled = filled.wrapping_add(u8::from((*next == b'\n') & (*last > b' ')));
        }
        count += u32::from(Some(filled).filter(|filled| *filled == ended)?);
    }
    Some(count)
}

fn filled_lines_one_by_one(text: &str) -> u32 {
    let (mut rest, mut count) = (text.as_bytes().trim_ascii_start(), 0);
    while !rest.is_empty() {
        count += 1;
        rest = rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..].trim_ascii_start();
    }
    count
}

/// As `str::find`, whose searcher costs more to set up than a short text does to scan.
pub fn find(text: &str, part: &str) -> Option<usize> {
    const MOST_SHORT_BYTES: usize = 256;
    let (text, part) = (text.as_bytes(), part.as_bytes());
    match part {
        [only] => memchr::memchr(*only, text),
        [_, ..] if text.len() <= MOST_SHORT_BYTES => super::short_search::first(text, part),
        _ => memchr::memmem::find(text, part),
    }
}

/// As `str::split`, which is several times slower on a long text.
pub fn split<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find(text, mark);
        rest = end.map(|end| &text[end + mark.len()..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// What lies between some ASCII marks. Unlike `str::split`, it decodes no character and sets up no searcher.
pub fn pieces(text: &str, is_mark: impl Fn(u8) -> bool) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.as_bytes().split(move |byte| is_mark(*byte));
    pieces.map(move |piece| &text[piece.as_ptr().addr() - text.as_ptr().addr()..][..piece.len()])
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

    /// The same, and faster where the offset lies on the line that is guessed or on the next.
    pub fn at_or_near(&self, offset: usize, guess: u32) -> u32 {
        match self.ends.get((guess as usize).wrapping_sub(2)..) {
            Some(&[above, end, next_end, ..]) if above < offset && offset <= next_end => {
                guess + u32::from(end < offset)
            }
            _ => self.at(offset),
        }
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

    #[test]
    fn lines_are_counted_alike_at_once_and_one_by_one() {
        for (text, lines) in [("", 0), ("a", 1), ("\n\né\n\nb\n ", 2), ("a \n \t\n\u{1}\nb", 3)] {
            assert_eq!((filled_lines(text), filled_lines_one_by_one(text)), (lines, lines), "{text:?}");
        }
        assert_eq!(filled_lines_if_trimmed("total\n\n".repeat(300).as_bytes()), Some(300));
    }

    #[test]
    fn no_guess_changes_a_line() {
        let text = "a\n\nbc\nd\n\n\nef";
        let lines = Lines::new(text);
        for offset in 0..=text.len() {
            assert!((0..10).all(|guess| lines.at_or_near(offset, guess) == lines.at(offset)), "at {offset}");
        }
    }
}
