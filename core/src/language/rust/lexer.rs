//! Rust's tokens.

use crate::language::syntax::{Kind, Lexeme, Quote, Scanner, Tree};

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::SlashStar => scanner.nested_comment(),
            Lexeme::Mark(b'"') => scanner.string(Quote::new(b'"').spanning_lines()),
            Lexeme::Mark(b'\'') => character_or_lifetime(&mut scanner),
            Lexeme::Word if matches!(scanner.peek(0), b'"' | b'#' | b'\'') => prefixed(&mut scanner),
            Lexeme::Operator if scanner.lexeme()[0] == b'?' => {
                scanner.end = scanner.start + 1;
                scanner.push(Kind::Symbol);
            }
            _ => scanner.accept(lexeme),
        }
    }
    scanner.finish()
}

fn character_or_lifetime(scanner: &mut Scanner<'_>) {
    let first_length = (scanner.peek(0).leading_ones() as usize).max(1);
    if scanner.peek(0) == b'\\' || scanner.peek(first_length) == b'\'' {
        scanner.string(Quote::new(b'\''));
    } else {
        scanner.extend_word();
        scanner.push(Kind::Symbol);
    }
}

/// `b"…"`, `b'…'`, `r#"…"#` or `r#name`.
fn prefixed(scanner: &mut Scanner<'_>) {
    let hashes = scanner.rest().iter().take(255).take_while(|byte| **byte == b'#').count();
    match (scanner.lexeme(), scanner.peek(hashes)) {
        (b"r" | b"br" | b"cr", b'"') => {
            scanner.extend(hashes + 1);
            scanner.extend_through(format!("\"{}", "#".repeat(hashes)).as_bytes());
            scanner.push_lines(Kind::Text);
        }
        (b"b" | b"c", mark @ (b'"' | b'\'')) if hashes == 0 => {
            scanner.extend(1);
            scanner.string(Quote::new(mark).spanning_lines());
        }
        (b"r", _) if hashes == 1 => {
            scanner.start = scanner.end + 1;
            scanner.extend(1);
            scanner.extend_word();
            scanner.push(Kind::Word);
        }
        _ => scanner.push(Kind::Word),
    }
}
