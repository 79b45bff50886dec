//! The pieces that all languages share. A language's lexer decides what each one starts.

use logos::Logos;

use super::Group;

/// Bytes are matched, not characters: anything outside ASCII is part of a word, on every target alike.
#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\r\x0b\x0c]+")]
pub enum Lexeme {
    #[token(b"\n")]
    Newline,
    #[regex(br"(?-u)[A-Za-z_$\x80-\xff][A-Za-z0-9_$\x80-\xff]*")]
    Word,
    #[regex(br"[0-9][A-Za-z0-9_]*(\.[0-9][A-Za-z0-9_]*)?")]
    Number,
    #[token(b"(", |_| Group::Round)]
    #[token(b"[", |_| Group::Square)]
    #[token(b"{", |_| Group::Curly)]
    Open(Group),
    #[token(b")", |_| Group::Round)]
    #[token(b"]", |_| Group::Square)]
    #[token(b"}", |_| Group::Curly)]
    Close(Group),
    #[token(b"//")]
    Slashes,
    #[token(b"/*")]
    SlashStar,
    /// `<<` and `>>` stay apart, since they also open and close generics.
    #[regex(br"=>|->|::|===?|!==?|&&|\|\||\?\?|\?\.|\.\.\.?|\+\+|--|[-+*:<>]=")]
    Operator,
    #[regex(br##"[-!"#%&'*+,./:;<=>?@\\^`|~]"##, |lexer| lexer.slice()[0])]
    Mark(u8),
}
