//! The tokens of C and C++.

use crate::language::braced::directives::Preprocessor;
use crate::language::syntax::{Group, Kind, Lexeme, Quote, Scanner, Tree};

const MOST_DELIMITER_BYTES: usize = 16;

pub fn lex(text: &str) -> Tree<'_> {
    let (mut scanner, mut preprocessor) = (Scanner::new(text), Preprocessor::default());
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Mark(b'#') if preprocessor.may_open(&scanner) => preprocessor.open(&mut scanner),
            Lexeme::Mark(b'\\') if scanner.peek(0) == b'\n' => {
                scanner.extend(1);
                scanner.count_lines();
            }
            Lexeme::Mark(b'<') if scanner.earlier(0).1 == "include" && scanner.is_in(Group::Block) => {
                scanner.string(Quote { kind: Kind::Atom, ..Quote::new(b'>').raw() });
            }
            Lexeme::Mark(mark @ (b'"' | b'\'')) => scanner.string(Quote::new(mark)),
            Lexeme::Word if matches!(scanner.peek(0), b'"' | b'\'') => prefixed_string(&mut scanner),
            Lexeme::Number => number(&mut scanner),
            _ => preprocessor.accept(&mut scanner, lexeme),
        }
    }
    scanner.finish()
}

/// `1'000'000` holds no character literal.
fn number(scanner: &mut Scanner<'_>) {
    while scanner.peek(0) == b'\'' && scanner.peek(1).is_ascii_hexdigit() {
        scanner.extend(1);
        scanner.extend_word();
    }
    scanner.push(Kind::Atom);
}

fn prefixed_string(scanner: &mut Scanner<'_>) {
    let (mark, rest) = (scanner.peek(0), scanner.rest());
    let bracket = rest.iter().take(MOST_DELIMITER_BYTES + 2).position(|byte| *byte == b'(');
    match (scanner.lexeme(), bracket) {
        (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", Some(bracket)) if mark == b'"' => {
            scanner.extend(bracket + 1);
            scanner.extend_through(&[b")", &rest[1..bracket], b"\""].concat());
            scanner.push_lines(Kind::Text);
        }
        (b"L" | b"u" | b"U" | b"u8", _) => {
            scanner.extend(1);
            scanner.string(Quote::new(mark));
        }
        _ => scanner.push(Kind::Word),
    }
}
