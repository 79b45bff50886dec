//! CMake's syntax: commands with their arguments.

use logos::Logos;

use crate::data::Malformed;
use crate::snapshot::text::Lines;

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n]+")]
enum Piece {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("#")]
    Comment,
    #[regex(r"#?\[=*\[", priority = 10)]
    Bracket,
    #[regex(r#""([^"\\]|\\(.|\n))*""#)]
    Quoted,
    #[regex(r#"([^ \t\r\n()#"\\\[]|\\(.|\n))([^ \t\r\n()#"\\]|\\(.|\n))*"#)]
    Bare,
}

#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub text: &'a str,
    pub line: u32,
}

pub struct Command<'a> {
    /// In lower case.
    pub name: String,
    pub line: u32,
    pub arguments: Vec<Argument<'a>>,
}

impl<'a> Command<'a> {
    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.arguments.iter().map(|argument| argument.text)
    }

    /// The argument that follows a keyword.
    pub fn value(&self, keyword: &str) -> Option<&'a str> {
        self.texts().skip_while(|text| *text != keyword).nth(1)
    }
}

pub fn read(text: &str) -> Result<Vec<Command<'_>>, Malformed> {
    let (lines, mut lexer) = (Lines::new(text), Piece::lexer(text));
    let (mut commands, mut depth, mut name) = (Vec::<Command<'_>>::new(), 0_usize, "");
    while let Some(piece) = lexer.next() {
        let (slice, line) = (lexer.slice(), lines.at(lexer.span().start));
        let length_through =
            |end: &str| lexer.remainder().find(end).map_or(lexer.remainder().len(), |at| at + end.len());
        match (piece.unwrap_or(Piece::Bare), depth) {
            (Piece::Comment, _) => lexer.bump(length_through("\n")),
            (Piece::Bracket, _) => lexer.bump(length_through(&slice.trim_start_matches('#').replace('[', "]"))),
            (Piece::Open, _) => {
                commands.extend((depth == 0).then(|| Command {
                    name: name.to_ascii_lowercase(),
                    line,
                    arguments: Vec::new(),
                }));
                depth += 1;
            }
            (Piece::Close, 0) => return Err(Malformed { line, cause: "a bracket closes nothing".into() }),
            (Piece::Close, _) => depth -= 1,
            (_, 0) => name = slice,
            _ => commands
                .last_mut()
                .into_iter()
                .for_each(|last| last.arguments.push(Argument { text: slice.trim_matches('"'), line })),
        }
    }
    match commands.last().filter(|_| depth > 0) {
        Some(last) => Err(Malformed { line: last.line, cause: "a command's bracket is never closed".into() }),
        None => Ok(commands),
    }
}
