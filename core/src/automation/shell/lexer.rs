//! Shell text as words and operators.

use super::is_name_byte;

const OPERATORS: &[&str] = &["&&", "||", ";;&", ";;", ";&", "|&", ";", "|", "&", "(", ")", "\n"];

pub struct Token<'a> {
    pub line: u32,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Word(Word<'a>),
    Operator(&'static str),
    /// Its target is the next word.
    Redirection {
        is_output: bool,
    },
    HereDocument {
        line: u32,
        body: &'a str,
    },
}

#[derive(Default)]
pub struct Word<'a> {
    pub text: String,
    pub is_quoted: bool,
    /// The text of each command substitution, with its line.
    pub substitutions: Vec<(u32, &'a str)>,
}

pub fn tokens(text: &str, first_line: u32) -> Vec<Token<'_>> {
    let mut lexer = Lexer { text, at: 0, line: first_line, tokens: Vec::new(), awaited: Vec::new() };
    while lexer.at < text.len() {
        lexer.token();
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    line: u32,
    tokens: Vec<Token<'a>>,
    /// The token and closing word of each here-document whose body starts on the next line.
    awaited: Vec<(usize, String)>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.ceil_char_boundary(length)];
        self.at += taken.len();
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        taken
    }

    fn take_while(&mut self, is_taken: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest().bytes().take_while(|&byte| is_taken(byte)).count())
    }

    fn token(&mut self) {
        let (rest, line) = (self.rest(), self.line);
        let after_descriptor = rest.strip_prefix(|first: char| first.is_ascii_digit() || first == '&').unwrap_or(rest);
        let kind = if rest.starts_with([' ', '\t', '\r']) || rest.starts_with("\\\n") {
            self.take(if rest.starts_with('\\') { 2 } else { 1 });
            return;
        } else if rest.starts_with('#') {
            self.take_while(|byte| byte != b'\n');
            return;
        } else if after_descriptor.starts_with(['<', '>']) && !rest.get(1..).is_some_and(|next| next.starts_with('(')) {
            self.take(rest.len() - after_descriptor.len());
            self.redirection()
        } else if let Some(operator) =
            OPERATORS.iter().find(|operator| rest.starts_with(**operator) && !rest.starts_with("(("))
        {
            self.take(operator.len());
            if *operator == "\n" {
                self.here_document_bodies();
            }
            Kind::Operator(operator)
        } else {
            Kind::Word(self.word())
        };
        self.tokens.push(Token { line, kind });
    }

    fn redirection(&mut self) -> Kind<'a> {
        let operator = self.take_while(|byte| matches!(byte, b'<' | b'>' | b'&' | b'|'));
        if operator != "<<" {
            return Kind::Redirection { is_output: operator.ends_with('>') };
        }
        self.take_while(|byte| matches!(byte, b'-' | b' '));
        let closing_word = self.word().text;
        self.awaited.push((self.tokens.len(), closing_word));
        Kind::HereDocument { line: self.line, body: "" }
    }

    fn here_document_bodies(&mut self) {
        for (index, closing_word) in std::mem::take(&mut self.awaited) {
            let lines = self.rest().split_inclusive('\n').take_while(|line| line.trim() != closing_word);
            let line = self.line;
            self.tokens[index].kind = Kind::HereDocument { line, body: self.take(lines.map(str::len).sum()) };
            self.take_while(|byte| byte != b'\n');
            self.take(1);
        }
    }

    fn word(&mut self) -> Word<'a> {
        let mut word = Word::default();
        let start = self.at;
        let mut is_in_quotes = false;
        while let Some(&byte) = self.rest().as_bytes().first() {
            let next = self.rest().as_bytes().get(1).copied();
            match (byte, next) {
                (b'"', _) => {
                    (is_in_quotes, word.is_quoted) = (!is_in_quotes, true);
                    self.take(1);
                }
                (b'\\', _) => self.escape(&mut word),
                (b'$', Some(b'(')) => self.substitution(&mut word),
                (b'$', Some(b'{')) => word.text += self.take(1 + bracketed_length(&self.rest()[1..], b'{', b'}')),
                (b'`', _) => {
                    word.substitutions.push((self.line, self.enclosed(b'`')));
                    word.text += "$()";
                }
                _ if is_in_quotes => word.text += self.take(1),
                (b'\'', _) => {
                    word.is_quoted = true;
                    word.text += self.enclosed(b'\'');
                }
                (b'<' | b'>', Some(b'(')) => self.substitution(&mut word),
                (b'(', Some(b'(')) if self.at == start => {
                    word.text += self.take(bracketed_length(self.rest(), b'(', b')'))
                }
                (b'(', _) if word.text.ends_with('=') => word.text += &self.array(),
                (b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>', _) => break,
                _ => word.text += self.take(1),
            }
        }
        word
    }

    /// A backslash before a letter is kept as a slash: it is far more often a Windows path than an escape.
    fn escape(&mut self, word: &mut Word<'a>) {
        self.take(1);
        match self.take(1) {
            "\n" => {}
            escaped => {
                if escaped.bytes().all(|byte| is_name_byte(byte) || byte == b'.') && !word.text.is_empty() {
                    word.text.push('/');
                }
                word.text += escaped;
            }
        }
    }

    fn enclosed(&mut self, quote: u8) -> &'a str {
        self.take(1);
        let inside = self.take_while(|byte| byte != quote);
        self.take(1);
        inside
    }

    fn parenthesised(&mut self) -> &'a str {
        let inside = &self.take(bracketed_length(self.rest(), b'(', b')'))[1..];
        inside.strip_suffix(')').unwrap_or(inside)
    }

    fn array(&mut self) -> String {
        let items = self.parenthesised().split_whitespace().map(|item| item.trim_matches(['"', '\'']));
        items.collect::<Vec<_>>().join(" ")
    }

    fn substitution(&mut self, word: &mut Word<'a>) {
        self.take(1);
        let (line, inside) = (self.line, self.parenthesised());
        let looked_up = ["which ", "command -v "].iter().find_map(|lookup| inside.strip_prefix(lookup));
        word.text += looked_up.and_then(|rest| rest.split_whitespace().next()).unwrap_or("$()");
        if !inside.starts_with('(') {
            word.substitutions.push((line, inside));
        }
    }
}

/// The length of `text` up to the bracket that closes its first, or all of it.
pub fn bracketed_length(text: &str, open: u8, close: u8) -> usize {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            // An apostrophe in a comment must not hide the rest of the script.
            b'\n' => quote = None,
            _ if quote == Some(byte) => quote = None,
            _ if quote.is_some() => {}
            b'"' | b'\'' => quote = Some(byte),
            _ if byte == open => depth += 1,
            _ if byte == close && depth <= 1 => return index + 1,
            _ if byte == close => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
