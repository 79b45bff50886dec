//! Strings of every shape, with or without code in them.

use super::{Group, Kind, Scanner};

/// How a string goes on once it is open.
#[derive(Debug, Clone, Copy)]
pub struct Quote {
    pub closer: u8,
    /// How many closers in a row end it.
    pub repeats: u8,
    /// The bracket that nests inside it, as in Ruby's `%q(a (b))`.
    pub nests: Option<u8>,
    pub depth: u32,
    pub has_escapes: bool,
    pub spans_lines: bool,
    /// One closer more than it takes to end it is text, as in `@"a""b"`.
    pub holds_its_closer: bool,
    /// Quotes nest inside `${…}`, as in the shell.
    pub has_expansions: bool,
    /// What opens code inside it: `${`, `#{`, `\(`. A lone `{` is escaped by doubling.
    pub hole: &'static str,
    /// The token it makes when it holds no code.
    pub kind: Kind,
}

enum Stop {
    End,
    Hole,
}

impl Quote {
    /// With backslash escapes, on one line.
    pub const fn new(closer: u8) -> Self {
        Self {
            closer,
            repeats: 1,
            nests: None,
            depth: 0,
            has_escapes: true,
            spans_lines: false,
            holds_its_closer: false,
            has_expansions: false,
            hole: "",
            kind: Kind::Text,
        }
    }

    pub const fn spanning_lines(self) -> Self {
        Self { spans_lines: true, ..self }
    }

    pub const fn raw(self) -> Self {
        Self { has_escapes: false, ..self }
    }

    pub const fn holding_its_closer(self) -> Self {
        Self { holds_its_closer: true, ..self }
    }

    pub const fn with_expansions(self) -> Self {
        Self { has_expansions: true, ..self }
    }

    pub const fn with_holes(self, hole: &'static str) -> Self {
        Self { hole, ..self }
    }
}

impl Scanner<'_> {
    /// After one quote mark: takes two more if they follow, and says how that string goes on.
    pub fn single_or_triple(&mut self, mark: u8) -> Quote {
        if self.rest().starts_with(&[mark, mark]) {
            self.extend(2);
            Quote { repeats: 3, ..Quote::new(mark).spanning_lines() }
        } else {
            Quote::new(mark)
        }
    }

    /// Reads the string that the current lexeme opens, up to its end or its first hole.
    pub fn string(&mut self, mut quote: Quote) {
        if self.is_too_deep() {
            quote.hole = "";
        }
        if let Some(length) = self.plain_length(&quote) {
            self.extend(length);
            return self.push(quote.kind);
        }
        match self.extend_to_stop(&mut quote) {
            Stop::End => self.push_lines(quote.kind),
            Stop::Hole => {
                self.open_template(quote);
                self.open_hole(quote);
            }
        }
    }

    /// Most strings end at their first closer, with no escape or line end before it.
    fn plain_length(&self, quote: &Quote) -> Option<usize> {
        let is_plain = quote.repeats == 1 && quote.nests.is_none() && quote.hole.is_empty() && quote.kind == Kind::Text;
        let rest = Some(self.rest()).filter(|_| is_plain && !quote.holds_its_closer && !quote.has_expansions)?;
        let stop = memchr::memchr3(quote.closer, b'\\', b'\n', rest)?;
        (!matches!(rest[stop], b'\\' | b'\n') && quote.depth == 0).then_some(stop + 1)
    }

    /// Extends to the end of a string that holds no code.
    pub fn extend_string(&mut self, mut quote: Quote) {
        self.extend_to_stop(&mut quote);
    }

    /// Extends through the `${…}` that comes next.
    pub fn extend_expansion(&mut self) {
        self.extend(2);
        let mut depth = 1;
        while depth > 0 && !self.rest().is_empty() {
            depth += i32::from(self.rest().starts_with(b"${")) - i32::from(self.peek(0) == b'}');
            self.extend(if self.peek(0) == b'\\' { 2 } else { 1 });
        }
    }

    pub(super) fn resume_template(&mut self) {
        let Some((mut quote, depth)) = self.frame().and_then(|frame| Some((frame.quote?, frame.state))) else { return };
        quote.depth = depth;
        match self.extend_to_stop(&mut quote) {
            Stop::Hole => self.open_hole(quote),
            Stop::End => {
                self.push_lines(Kind::Piece);
                self.close_innermost();
            }
        }
    }

    fn open_hole(&mut self, quote: Quote) {
        self.set_state(quote.depth);
        self.push_lines(Kind::Piece);
        self.extend(quote.hole.len());
        self.open(Group::Hole, u32::from(if quote.hole.ends_with('(') { b')' } else { b'}' }));
    }

    fn extend_to_stop(&mut self, quote: &mut Quote) -> Stop {
        let (closer, nests, hole) = (quote.closer, quote.nests.unwrap_or(quote.closer), quote.hole.as_bytes());
        let hole_start = hole.first().copied().unwrap_or(closer);
        loop {
            self.extend_while(|byte| {
                byte != closer && byte != nests && byte != hole_start && !matches!(byte, b'\\' | b'\n')
            });
            let rest = self.rest();
            match rest {
                [] => break,
                [b'\n', ..] if !quote.spans_lines => break,
                [b'{', b'{', ..] if hole == b"{" => self.extend(2),
                _ if !hole.is_empty() && rest.starts_with(hole) => return Stop::Hole,
                [b'\\', b'{', ..] if hole == b"{" => self.extend(1),
                [b'\\', ..] if quote.has_escapes => self.extend(2),
                [b'$', b'{', ..] if quote.has_expansions => self.extend_expansion(),
                _ if quote.holds_its_closer
                    && rest.get(..=quote.repeats.into()).is_some_and(|run| run.iter().all(|byte| *byte == closer)) =>
                {
                    self.extend(if quote.repeats == 1 { 2 } else { 1 });
                }
                [byte, ..] if *byte == closer && quote.depth == 0 => {
                    let run = rest.iter().take(quote.repeats.into()).take_while(|byte| **byte == closer).count();
                    self.extend(run);
                    if run == usize::from(quote.repeats) {
                        break;
                    }
                }
                [byte, ..] => {
                    quote.depth = quote.depth + u32::from(Some(*byte) == quote.nests) - u32::from(*byte == closer);
                    self.extend(1);
                }
            }
        }
        if quote.kind == Kind::Pattern {
            self.extend_while(|byte| byte.is_ascii_lowercase());
        }
        Stop::End
    }
}
