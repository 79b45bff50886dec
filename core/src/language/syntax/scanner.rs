//! Builds a token tree from lexemes, as a language's lexer directs.

use super::tree::Word;
use super::vocabulary::Outline;
use super::{Comment, Group, Kind, Lexeme, Quote, Token, Tree};

/// How many unclosed groups a closer may end on its way to its own.
const MOST_GROUPS_ABANDONED: usize = 6;

/// Deeper than any code that people write. What opens below it is a plain symbol, and so holds no function or test.
const MOST_DEPTH: usize = 256;

/// A long text gets room for all the tokens that it may hold: unused room costs nothing, and growing leaves copies.
const LEAST_LONG_BYTES: usize = 512 << 10;

/// Short texts all get the same room, so that each is handed the memory that the last one left in the cache.
const LEAST_ROOM_FOR_TOKENS: usize = 2 << 10;

/// A group that is still open.
#[derive(Clone, Copy)]
pub struct Frame {
    pub group: Group,
    /// The lexer's own note, such as a block's indentation.
    pub state: u32,
    pub(super) quote: Option<Quote>,
    opener: u32,
}

pub struct Scanner<'a> {
    tree: Tree<'a>,
    /// The text up to where this run of code stops.
    pub(super) bytes: &'a [u8],
    frames: Vec<Frame>,
    /// Where the current lexeme starts.
    pub start: usize,
    /// Where it ends, and the next is looked for. A lexer moves it to take more or less.
    pub end: usize,
    line: u32,
    /// The next token is the first of its line.
    pub at_line_start: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes_a_token = if text.len() < LEAST_LONG_BYTES { 3 } else { 1 };
        let room = LEAST_ROOM_FOR_TOKENS.max(text.len() / bytes_a_token + 2);
        let (tokens, words) = (Vec::with_capacity(room), Vec::with_capacity(room / 2));
        let tree = Tree { text, tokens, words, comments: Vec::new() };
        let mut scanner = Self {
            tree,
            bytes: text.as_bytes(),
            frames: Vec::with_capacity(16),
            start: 0,
            end: 0,
            line: 1,
            at_line_start: true,
        };
        scanner.push(Kind::Edge);
        scanner.at_line_start = true;
        if text.starts_with("#!") && !text.starts_with("#![") {
            scanner.line_comment();
        }
        scanner
    }

    /// Goes on in a later part of the text, and stops at its end: for code inside markup.
    pub fn enter(&mut self, part: std::ops::Range<usize>) {
        self.close_all();
        self.bytes = &self.tree.text.as_bytes()[..part.end];
        self.start = self.end.min(part.start);
        self.end = part.start;
        self.count_lines();
        self.at_line_start = true;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn next(&mut self) -> Option<Lexeme> {
        let lexeme;
        (lexeme, self.start, self.end) = Lexeme::find(self.bytes, self.end)?;
        Some(lexeme)
    }

    /// Takes a lexeme for what it is in most languages.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn accept(&mut self, lexeme: Lexeme) {
        match lexeme {
            Lexeme::Newline => (self.line, self.at_line_start) = (self.line + 1, true),
            Lexeme::Word => self.push(Kind::Word),
            Lexeme::Number => self.push(Kind::Atom),
            Lexeme::Open(group) => self.open(group, 0),
            Lexeme::Close(group) => self.close(group),
            Lexeme::Slashes => self.line_comment(),
            Lexeme::SlashStar => self.block_comment("*/"),
            Lexeme::Operator | Lexeme::Mark(_) => self.push(Kind::Symbol),
        }
    }

    pub fn lexeme(&self) -> &'a [u8] {
        &self.bytes[self.start..self.end]
    }

    /// What follows the current lexeme.
    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.end..).unwrap_or_default()
    }

    /// The byte so far after the current lexeme, or zero.
    pub fn peek(&self, distance: usize) -> u8 {
        self.rest().get(distance).copied().unwrap_or(0)
    }

    /// What precedes the current lexeme.
    pub fn passed(&self) -> &'a [u8] {
        &self.bytes[..self.start]
    }

    pub fn extend(&mut self, bytes: usize) {
        self.end = (self.end + bytes).min(self.bytes.len());
    }

    pub fn extend_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        self.end += self.rest().iter().take_while(|byte| is_wanted(**byte)).count();
    }

    pub fn extend_word(&mut self) {
        self.extend_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii());
    }

    pub fn extend_line(&mut self) {
        self.extend(memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len()));
    }

    /// Extends through `closer`, or to the end of the text.
    pub fn extend_through(&mut self, closer: &[u8]) {
        let rest = self.rest();
        let found = memchr::memchr_iter(closer[0], rest).find(|&at| rest[at..].starts_with(closer));
        self.extend(found.map_or(rest.len(), |at| at + closer.len()));
    }

    /// The token so many before the next one: 0 is the last.
    pub fn earlier(&self, distance: usize) -> (Kind, &'a str) {
        self.token_at((self.tree.tokens.len() - 1).saturating_sub(distance))
    }

    /// The token before the group that the last token closed.
    pub fn before_group(&self) -> (Kind, &'a str) {
        self.token_at(self.tree.tokens.last().map_or(0, |last| last.partner.saturating_sub(1)) as usize)
    }

    fn token_at(&self, index: usize) -> (Kind, &'a str) {
        let token = &self.tree.tokens[index];
        (token.kind, self.tree.slice(token.start, token.end))
    }

    pub fn frame(&self) -> Option<Frame> {
        self.frames.last().copied()
    }

    /// How many groups are open.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Whether nothing more may open here.
    pub fn is_too_deep(&self) -> bool {
        self.frames.len() >= MOST_DEPTH
    }

    pub fn is_in(&self, group: Group) -> bool {
        self.frames.last().is_some_and(|frame| frame.group == group)
    }

    pub fn set_state(&mut self, state: u32) {
        if let Some(frame) = self.frames.last_mut() {
            frame.state = state;
        }
    }

    /// Makes the current lexeme a token. It must lie on one line.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push(&mut self, kind: Kind) {
        let has_text = self.start < self.end && !matches!(kind, Kind::Piece);
        let initial = self.tree.text.as_bytes().get(self.start).filter(|_| has_text);
        let initial = initial.copied().unwrap_or(0);
        if matches!(kind, Kind::Word) {
            let outline = Outline::new(initial, self.end - self.start);
            self.tree.words.push(Word { index: self.tree.tokens.len() as u32, outline });
        }
        self.tree.tokens.push(Token {
            start: self.start as u32,
            end: self.end as u32,
            line: self.line,
            partner: self.tree.tokens.len() as u32,
            parent: self.frames.last().map_or(0, |frame| frame.opener),
            kind,
            initial,
            starts_line: std::mem::take(&mut self.at_line_start),
        });
        self.start = self.end;
    }

    /// Makes the current lexeme a token that may span lines.
    pub fn push_lines(&mut self, kind: Kind) {
        let start = self.start;
        self.push(kind);
        self.start = start;
        self.count_lines();
    }

    /// Passes over the current lexeme, without starting a new line of code.
    pub fn count_lines(&mut self) {
        self.line += memchr::memchr_iter(b'\n', self.lexeme()).count() as u32;
        self.start = self.end;
    }

    pub fn open(&mut self, group: Group, state: u32) {
        if self.is_too_deep() && !matches!(group, Group::Hole | Group::Element) {
            return self.push(Kind::Symbol);
        }
        let opener = self.tree.tokens.len() as u32;
        self.push(Kind::Open(group));
        self.frames.push(Frame { group, state, quote: None, opener });
    }

    /// Opens a template, with an opener of no width before the current lexeme.
    pub(super) fn open_template(&mut self, quote: Quote) {
        let end = std::mem::replace(&mut self.end, self.start);
        let opener = self.tree.tokens.len() as u32;
        self.push(Kind::Open(Group::Template));
        self.frames.push(Frame { group: Group::Template, state: 0, quote: Some(quote), opener });
        self.end = end;
    }

    /// Ends the nearest such group with the current lexeme. A closer of nothing is a plain symbol.
    pub fn close(&mut self, group: Group) {
        let mut nearest = self.frames.iter().rev().take(MOST_GROUPS_ABANDONED);
        let distance = nearest.position(|frame| frame.group == group || frame.group == Group::Hole);
        let found = distance.map(|distance| (distance, self.frames[self.frames.len() - 1 - distance]));
        let ends_hole = |frame: Frame| frame.state == u32::from(self.lexeme().first().copied().unwrap_or(0));
        let Some((distance, frame)) = found.filter(|(_, frame)| frame.group == group || ends_hole(*frame)) else {
            return self.push(Kind::Symbol);
        };
        for _ in 0..distance {
            self.close_unmarked();
        }
        self.close_innermost();
        if frame.group == Group::Hole {
            self.resume_template();
        }
    }

    /// Ends the innermost group with the current lexeme.
    pub fn close_innermost(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let closer = self.tree.tokens.len();
        self.push(Kind::Close(frame.group));
        self.tree.tokens[closer].partner = frame.opener;
        self.tree.tokens[frame.opener as usize].partner = closer as u32;
    }

    /// Ends the innermost group right after its last token, with a closer of no width.
    pub fn close_unmarked(&mut self) {
        let kept = (self.start, self.end, self.line, self.at_line_start);
        let last = self.tree.tokens[self.tree.tokens.len() - 1];
        let inner_lines = memchr::memchr_iter(b'\n', self.tree.slice(last.start, last.end).as_bytes()).count();
        (self.start, self.end) = (last.end as usize, last.end as usize);
        (self.line, self.at_line_start) = (last.line + inner_lines as u32, false);
        self.close_innermost();
        (self.start, self.end, self.line, self.at_line_start) = kept;
    }

    fn close_all(&mut self) {
        while !self.frames.is_empty() {
            self.close_unmarked();
        }
    }

    /// Makes the current lexeme a comment.
    pub fn comment(&mut self) {
        let (start, end, line) = (self.start as u32, self.end as u32, self.line);
        self.count_lines();
        self.tree.comments.push(Comment { start, end, line, last_line: self.line, starts_line: self.at_line_start });
    }

    pub fn line_comment(&mut self) {
        self.extend_line();
        self.comment();
    }

    pub fn block_comment(&mut self, closer: &str) {
        self.extend_through(closer.as_bytes());
        self.comment();
    }

    /// A `/* */` comment in which others may nest.
    pub fn nested_comment(&mut self) {
        let mut depth = 1;
        while depth > 0 && !self.rest().is_empty() {
            self.extend(memchr::memchr2(b'/', b'*', self.rest()).unwrap_or(self.rest().len()));
            let change = i32::from(self.rest().starts_with(b"/*")) - i32::from(self.rest().starts_with(b"*/"));
            depth += change;
            self.extend(if change == 0 { 1 } else { 2 });
        }
        self.comment();
    }

    pub fn finish(mut self) -> Tree<'a> {
        self.close_all();
        self.start = self.end;
        self.push(Kind::Edge);
        self.tree
    }
}
