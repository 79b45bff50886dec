//! The words and strings of a manifest that is a program, such as `setup.py`, a Gemfile or a build script.

use logos::Logos;

use crate::data::{Node, Value};
use crate::snapshot::text::Lines;

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n]+")]
pub enum Kind {
    #[regex(r"[A-Za-z_][A-Za-z0-9_.]*")]
    Word,
    #[regex(r#""([^"\\\n]|\\.)*""#)]
    #[regex(r"'([^'\\\n]|\\.)*'")]
    Text,
    /// Any other one character.
    #[regex(r".", priority = 0)]
    Mark,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// A string is without its quotes.
    pub text: &'a str,
    pub line: u32,
}

/// The openings and ends of what is not code.
pub type Comments = &'static [(&'static str, &'static str)];

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.kind != Kind::Text && self.text == text
    }

    pub fn string(&self) -> Option<&'a str> {
        (self.kind == Kind::Text).then_some(self.text)
    }

    /// 1 for an opening bracket, and -1 for a closing one.
    pub fn nesting(&self) -> i32 {
        let is_any = |marks: [&str; 3]| i32::from(marks.iter().any(|mark| self.is(mark)));
        is_any(["(", "[", "{"]) - is_any([")", "]", "}"])
    }

    pub fn to_node(self) -> Node {
        Node { line: self.line, value_line: self.line, value: Value::Scalar(self.text.to_owned()) }
    }
}

pub fn tokens(text: &str, comments: Comments) -> Vec<Token<'_>> {
    let lines = Lines::new(text);
    let mut lexer = Kind::lexer(text);
    let mut tokens = Vec::new();
    while let Some(kind) = lexer.next() {
        let (kind, start, slice) = (kind.unwrap_or(Kind::Mark), lexer.span().start, lexer.slice());
        if let Some((opening, end)) = comments.iter().find(|(opening, _)| text[start..].starts_with(opening)) {
            let body = start + opening.len();
            let after = text[body..].find(end).map_or(text.len(), |length| body + length + end.len());
            lexer.bump(after.saturating_sub(lexer.span().end));
        } else {
            let text = if kind == Kind::Text { &slice[1..slice.len() - 1] } else { slice };
            tokens.push(Token { kind, text, line: lines.at(start) });
        }
    }
    tokens
}

/// One for each line, but a line that ends in a comma, `(` or `[` goes on.
pub fn statements<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|one, next| {
        !one.is(";") && (one.line == next.line || [",", "(", "["].iter().any(|mark| one.is(mark)))
    })
}

/// The string that follows `key:`, `key =` or `:key =>`.
pub fn option<'a>(statement: &[Token<'a>], key: &str) -> Option<&'a str> {
    let after = &statement[statement.iter().position(|token| token.is(key))? + 1..];
    after.iter().find(|token| token.kind != Kind::Mark)?.string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_dropped_but_not_from_strings() {
        let found = tokens("a '//b' // c\n/* d\n */ e", &[("//", "\n"), ("/*", "*/")]);
        assert_eq!(
            found.iter().map(|token| (token.text, token.line)).collect::<Vec<_>>(),
            [("a", 1), ("//b", 1), ("e", 3)]
        );
    }
}
