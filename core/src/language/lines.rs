//! Counts a file's lines of code, and hashes those that duplication is judged on.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::Line;
use super::syntax::{Group, Kind, Token, Tree};

/// `unlisted` holds ranges of tokens, sorted by their starts.
pub fn measure(tree: &Tree<'_>, unlisted: &[Range<usize>]) -> (u32, Vec<Line>) {
    (count(tree), list(tree, unlisted))
}

fn bytes_of<'a>(tree: &Tree<'a>, token: &Token) -> &'a [u8] {
    &tree.text.as_bytes()[token.start as usize..token.end as usize]
}

fn count(tree: &Tree<'_>) -> u32 {
    let (mut count, mut last_line) = (0, 0);
    let mut count_line = |line| count += u32::from(std::mem::replace(&mut last_line, line) != line);
    for (token, next) in tree.tokens.iter().zip(&tree.tokens[1..]) {
        if matches!(token.kind, Kind::Text | Kind::Piece | Kind::Pattern) && next.line > token.line {
            let lines = bytes_of(tree, token).split(|byte| *byte == b'\n').zip(token.line..);
            lines.filter(|(text, _)| !text.trim_ascii().is_empty()).for_each(|(_, line)| count_line(line));
        } else if token.start < token.end {
            count_line(token.line);
        }
    }
    count
}

/// A string that spans lines belongs, whole, to the line where it starts.
fn list(tree: &Tree<'_>, mut unlisted: &[Range<usize>]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut draft = Draft::default();
    let mut index = 1;
    while index < tree.tokens.len() - 1 {
        if let Some((range, rest)) = unlisted.split_first().filter(|(range, _)| range.start <= index) {
            (index, unlisted) = (index.max(range.end), rest);
            continue;
        }
        let mut token = tree.tokens[index];
        if token.kind == Kind::Open(Group::Template) {
            index = token.partner as usize;
            token.end = tree.tokens[index].end;
        }
        index += 1;
        if token.start < token.end {
            if token.line != draft.number {
                lines.extend(draft.take());
            }
            draft.add(&token, bytes_of(tree, &token));
        }
    }
    lines.extend(draft.take());
    lines
}

#[derive(Default)]
struct Draft {
    /// The tokens so far, each followed by a zero byte.
    bytes: Vec<u8>,
    number: u32,
    tokens: usize,
    gaps: usize,
    end: u32,
}

impl Draft {
    fn add(&mut self, token: &Token, bytes: &[u8]) {
        self.gaps += usize::from(self.tokens > 0 && token.start > self.end);
        self.tokens += 1;
        self.bytes.extend_from_slice(bytes);
        self.bytes.push(0);
        (self.number, self.end) = (token.line, token.end);
    }

    fn take(&mut self) -> Option<Line> {
        let tokens = Some(std::mem::take(&mut self.tokens)).filter(|tokens| *tokens > 0)?;
        let characters = self.bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count() - tokens;
        let width = u16::try_from(characters + std::mem::take(&mut self.gaps)).unwrap_or(u16::MAX);
        let line = Line { hash: xxh3_64(&self.bytes), number: self.number, width };
        self.bytes.clear();
        Some(line)
    }
}
