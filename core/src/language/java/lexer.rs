//! Java's tokens.

use crate::language::syntax::{Lexeme, Quote, Scanner, Tree};

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Mark(b'\'') => scanner.string(Quote::new(b'\'')),
            Lexeme::Mark(b'"') => {
                let quote = scanner.single_or_triple(b'"');
                scanner.string(quote);
            }
            _ => scanner.accept(lexeme),
        }
    }
    scanner.finish()
}
