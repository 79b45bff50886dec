//! PHP's tokens. Markup outside the PHP tags is literal text.

use crate::language::syntax::{Kind, Lexeme, Quote, Scanner, Tree};

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    markup(&mut scanner);
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Mark(b'#') if scanner.peek(0) == b'[' => scanner.push(Kind::Symbol),
            Lexeme::Mark(b'#') | Lexeme::Slashes => line_comment(&mut scanner),
            Lexeme::Mark(b'\'') => scanner.string(Quote::new(b'\'').spanning_lines()),
            Lexeme::Mark(mark @ (b'"' | b'`')) => scanner.string(Quote::new(mark).spanning_lines().with_holes("{$")),
            Lexeme::Mark(b'<') if scanner.rest().starts_with(b"<<") => heredoc(&mut scanner),
            Lexeme::Mark(b'?') if scanner.peek(0) == b'>' => {
                scanner.extend(1);
                scanner.push(Kind::Symbol);
                markup(&mut scanner);
            }
            _ => scanner.accept(lexeme),
        }
    }
    scanner.finish()
}

/// Passes over markup and the tag that ends it.
fn markup(scanner: &mut Scanner<'_>) {
    let rest = scanner.rest();
    let tag = memchr::memmem::find_iter(rest, "<?").find(|at| !rest[*at..].starts_with(b"<?xml"));
    scanner.extend(tag.unwrap_or(rest.len()));
    if !scanner.lexeme().trim_ascii().is_empty() {
        scanner.push_lines(Kind::Piece);
    }
    scanner.extend(2);
    let is_long = scanner.rest().get(..3).is_some_and(|word| word.eq_ignore_ascii_case(b"php"));
    scanner.extend(if is_long { 3 } else { usize::from(scanner.peek(0) == b'=') });
    scanner.count_lines();
    scanner.at_line_start = true;
}

/// A closing tag ends it, as the line's end does.
fn line_comment(scanner: &mut Scanner<'_>) {
    let rest = scanner.rest();
    let end = memchr::memchr2_iter(b'\n', b'?', rest).find(|at| rest[*at] == b'\n' || rest[*at..].starts_with(b"?>"));
    scanner.extend(end.unwrap_or(rest.len()));
    scanner.comment();
}

fn heredoc(scanner: &mut Scanner<'_>) {
    scanner.extend_while(|byte| b"< \t'\"".contains(&byte));
    let label_start = scanner.lexeme().len();
    scanner.extend_word();
    let label = &scanner.lexeme()[label_start..];
    if label.is_empty() {
        return scanner.push(Kind::Symbol);
    }
    while !scanner.rest().is_empty() {
        scanner.extend_through(b"\n");
        scanner.extend_while(|byte| byte == b' ' || byte == b'\t');
        let word_start = scanner.lexeme().len();
        scanner.extend_word();
        if &scanner.lexeme()[word_start..] == label {
            break;
        }
    }
    scanner.push_lines(Kind::Text);
}
