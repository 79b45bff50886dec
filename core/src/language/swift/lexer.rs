//! Swift's tokens.

use crate::language::braced::directives::Preprocessor;
use crate::language::syntax::{Kind, Lexeme, Quote, Scanner, Tree};

const MOST_PATTERN_BYTES: usize = 400;

pub fn lex(text: &str) -> Tree<'_> {
    let (mut scanner, mut preprocessor) = (Scanner::new(text), Preprocessor::default());
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::SlashStar => scanner.nested_comment(),
            Lexeme::Mark(b'#') if preprocessor.may_open(&scanner) && is_condition(scanner.rest()) => {
                preprocessor.open(&mut scanner);
            }
            Lexeme::Mark(b'#') => raw_literal_or_macro(&mut scanner),
            Lexeme::Mark(b'`') => scanner.string(Quote { kind: Kind::Word, ..Quote::new(b'`').raw() }),
            Lexeme::Mark(b'/') if starts_pattern(&scanner) => {
                scanner.string(Quote { kind: Kind::Pattern, ..Quote::new(b'/') })
            }
            Lexeme::Mark(b'"') => {
                let quote = scanner.single_or_triple(b'"');
                scanner.string(quote.with_holes("\\("));
            }
            _ => preprocessor.accept(&mut scanner, lexeme),
        }
    }
    scanner.finish()
}

fn is_condition(rest: &[u8]) -> bool {
    [b"if".as_slice(), b"else", b"endif"].iter().any(|word| rest.starts_with(word))
}

/// `#"…"#`, `#/…/#` or `#expect`.
fn raw_literal_or_macro(scanner: &mut Scanner<'_>) {
    scanner.extend_while(|byte| byte == b'#');
    let hashes = scanner.lexeme();
    let (opener, kind): (&[u8], _) = match scanner.rest() {
        [b'"', b'"', b'"', b'\n' | b' ', ..] => (b"\"\"\"", Kind::Text),
        [b'"', ..] => (b"\"", Kind::Text),
        [b'/', ..] => (b"/", Kind::Pattern),
        _ => {
            scanner.extend_word();
            return scanner.push(Kind::Word);
        }
    };
    scanner.extend(opener.len());
    scanner.extend_through(&[opener, hashes].concat());
    scanner.push_lines(kind);
}

fn starts_pattern(scanner: &Scanner<'_>) -> bool {
    let mut line = scanner.rest().iter().take(MOST_PATTERN_BYTES).take_while(|byte| **byte != b'\n');
    matches!(scanner.earlier(0).1, "(" | "," | "=" | ":" | "return" | "try")
        && !matches!(scanner.peek(0), b' ' | b')' | b',')
        && line.any(|byte| *byte == b'/')
}
