//! Counts a file's lines of code, and hashes those that duplication is judged on.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::Line;
use super::syntax::{Group, Kind, Token, Tree};
use crate::rubric::Term;

const LEAST_TABLE_LITERALS: usize = 100;
const LITERALS_TO_A_NAME: usize = 4;
const LEAST_ROW_NUMBERS: usize = 4;

pub const TABLE_TERMS: &[Term] = &[
    Term::Number("least literals in a file that is a table of data", LEAST_TABLE_LITERALS as u64),
    Term::Number("least literals there for each name that is no key", LITERALS_TO_A_NAME as u64),
    Term::Number("least numbers in a row of data, which counts once where it repeats itself", LEAST_ROW_NUMBERS as u64),
];

fn bytes_of<'a>(tree: &Tree<'a>, token: &Token) -> &'a [u8] {
    &tree.text.as_bytes()[token.start as usize..token.end as usize]
}

pub fn count(tree: &Tree<'_>) -> u32 {
    let (mut count, mut last_line) = (0, 0);
    let mut rest = tree.tokens.as_slice();
    while let [token, later @ ..] = rest {
        rest = later;
        let ends_line = later.first().is_some_and(|next| next.line > token.line);
        if ends_line & matches!(token.kind, Kind::Text | Kind::Piece | Kind::Pattern) {
            let lines = bytes_of(tree, token).split(|byte| *byte == b'\n').zip(token.line..);
            for (_, line) in lines.filter(|(text, _)| !text.trim_ascii().is_empty()) {
                count += u32::from(std::mem::replace(&mut last_line, line) != line);
            }
        } else if token.start < token.end {
            count += u32::from(std::mem::replace(&mut last_line, token.line) != token.line);
        }
    }
    count
}

pub fn is_table(tree: &Tree<'_>) -> bool {
    let (mut literals, mut names) = (0, 0);
    for (token, next) in tree.tokens.iter().zip(&tree.tokens[1..]) {
        match token.kind {
            Kind::Text | Kind::Atom => literals += 1,
            Kind::Word => names += usize::from(next.initial != b':'),
            _ => {}
        }
        if names * LITERALS_TO_A_NAME > tree.tokens.len() {
            return false;
        }
    }
    literals >= LEAST_TABLE_LITERALS.max(names * LITERALS_TO_A_NAME)
}

/// A string that spans lines belongs, whole, to the line where it starts. `unlisted` holds ranges of tokens,
/// sorted by their starts.
pub fn list(tree: &Tree<'_>, mut unlisted: &[Range<usize>]) -> Vec<Line> {
    let mut lines = Vec::with_capacity(tree.tokens.len() / 4);
    let mut draft = Draft::default();
    let is_ascii = tree.text.is_ascii();
    let (mut index, last) = (1, tree.tokens.len() - 1);
    while index < last {
        if let Some((range, rest)) = unlisted.split_first().filter(|(range, _)| range.start <= index) {
            (index, unlisted) = (index.max(range.end), rest);
            continue;
        }
        let stretch = &tree.tokens[..unlisted.first().map_or(last, |range| range.start.min(last))];
        while index < stretch.len() {
            let token = &stretch[index];
            let mut end = token.end;
            if matches!(token.kind, Kind::Open(Group::Template)) {
                index = token.partner as usize;
                end = tree.tokens[index].end;
            }
            index += 1;
            if token.start < end {
                if token.line != draft.number {
                    draft.move_to(&mut lines);
                    draft.number = token.line;
                }
                let (rest, length) = (&tree.text.as_bytes()[token.start as usize..], (end - token.start) as usize);
                draft.add(
                    token,
                    end,
                    digest(rest, length),
                    if is_ascii { length } else { characters_in(&rest[..length]) },
                );
            }
        }
    }
    draft.move_to(&mut lines);
    // An allocator keeps the spare room of a small list that shrinks.
    lines.as_slice().into()
}

fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}

/// Of the first `length` bytes of `rest`. Most tokens fit in a word, and are their own digest.
#[inline(always)]
fn digest(rest: &[u8], length: usize) -> u64 {
    match rest.first_chunk() {
        _ if length > 8 => xxh3_64(&rest[..length]),
        Some(word) => u64::from_le_bytes(*word) & u64::MAX >> (64 - 8 * length),
        None => rest[..length].iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte)),
    }
}

#[derive(Default)]
struct Draft {
    hash: u64,
    number: u32,
    width: usize,
    end: u32,
    numbers: usize,
    is_more_than_numbers: bool,
}

impl Draft {
    #[inline(always)]
    fn add(&mut self, token: &Token, end: u32, digest: u64, characters: usize) {
        const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = self.hash.rotate_left(23) ^ digest;
        if !self.is_more_than_numbers {
            self.numbers += usize::from(token.initial.is_ascii_digit());
            self.is_more_than_numbers = !matches!(token.initial, b'0'..=b'9' | b',' | b'-' | b'[' | b']' | b'{' | b'}');
        }
        self.width += characters + usize::from((self.width > 0) & (token.start > self.end));
        (self.hash, self.end) = (hash.wrapping_mul(ODD_MULTIPLIER), end);
    }

    #[inline(always)]
    fn move_to(&mut self, lines: &mut Vec<Line>) {
        let Self { hash, number, width, numbers, is_more_than_numbers, .. } = std::mem::take(self);
        // A lookup table fills its gaps with one row over and over.
        let is_filling =
            !is_more_than_numbers && numbers >= LEAST_ROW_NUMBERS && lines.last().is_some_and(|last| last.hash == hash);
        if width > 0 && !is_filling {
            lines.push(Line { hash, number, width: u16::try_from(width).unwrap_or(u16::MAX) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_has_one_digest_wherever_it_stands() {
        for token in ["a", "total", "subtotal", "subtotals"] {
            assert_eq!(
                digest(format!("{token} + shipping").as_bytes(), token.len()),
                digest(token.as_bytes(), token.len())
            );
        }
    }
}
