//! Kotlin's tokens.

use crate::language::syntax::{Kind, Lexeme, Quote, Scanner, Tree};

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::SlashStar => scanner.nested_comment(),
            Lexeme::Mark(b'\'') => scanner.string(Quote::new(b'\'')),
            Lexeme::Mark(b'`') => scanner.string(Quote { kind: Kind::Word, ..Quote::new(b'`').raw() }),
            Lexeme::Mark(b'"') => {
                let hole = if scanner.passed().ends_with(b"$$") { "$${" } else { "${" };
                let quote = scanner.single_or_triple(b'"').with_holes(hole);
                scanner.string(if quote.repeats > 1 { quote.raw().holding_its_closer() } else { quote });
            }
            _ => scanner.accept(lexeme),
        }
    }
    scanner.finish()
}
