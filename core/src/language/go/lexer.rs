//! Go's tokens.

use crate::language::syntax::{Lexeme, Quote, Scanner, Tree};

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Mark(mark @ (b'"' | b'\'')) => scanner.string(Quote::new(mark)),
            Lexeme::Mark(b'`') => scanner.string(Quote::new(b'`').raw().spanning_lines()),
            _ => scanner.accept(lexeme),
        }
    }
    scanner.finish()
}
