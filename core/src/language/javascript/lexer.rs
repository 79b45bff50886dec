//! JavaScript's and TypeScript's tokens. What precedes a `/` or a `<` decides what it starts.

use super::{component, jsx};
use crate::language::syntax::{Group, Kind, Lexeme, Quote, Scanner, Tree};
use crate::path;
use crate::spelling::is_one_of;

const KEYWORDS_BEFORE_VALUES: &[&str] = &[
    "return",
    "typeof",
    "case",
    "in",
    "of",
    "delete",
    "void",
    "throw",
    "new",
    "else",
    "do",
    "yield",
    "await",
    "instanceof",
    "default",
];

pub fn lex<'a>(path: &str, text: &'a str) -> Tree<'a> {
    let mut scanner = Scanner::new(text);
    if let Some(scripts) = component::scripts(path, text) {
        for script in scripts {
            scanner.enter(script.code);
            scan(&mut scanner, script.has_jsx);
        }
    } else {
        scan(&mut scanner, !is_one_of(path::extension(path), &["ts", "mts", "cts"]));
    }
    scanner.finish()
}

fn scan(scanner: &mut Scanner<'_>, has_jsx: bool) {
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Mark(mark @ (b'"' | b'\'')) => scanner.string(Quote::new(mark)),
            Lexeme::Mark(b'`') => scanner.string(Quote::new(b'`').spanning_lines().with_holes("${")),
            Lexeme::Mark(b'/') if expects_value(scanner) => pattern(scanner),
            Lexeme::Mark(b'<') if has_jsx && expects_value(scanner) && jsx::is_ahead(scanner) => jsx::open(scanner),
            Lexeme::Mark(b'#') => {
                scanner.extend_word();
                scanner.push(Kind::Word);
            }
            Lexeme::Close(_) => {
                scanner.accept(lexeme);
                jsx::resume(scanner);
            }
            _ => scanner.accept(lexeme),
        }
    }
}

fn expects_value(scanner: &Scanner<'_>) -> bool {
    match scanner.earlier(0) {
        (Kind::Word, word) => KEYWORDS_BEFORE_VALUES.contains(&word) && scanner.earlier(1).1 != ".",
        (Kind::Close(Group::Round), _) => matches!(scanner.before_group().1, "if" | "while" | "for"),
        (Kind::Close(Group::Curly), _) => scanner.at_line_start,
        // After a value, `!` says that it is not null.
        (Kind::Symbol, "!") => !scanner.passed().ends_with(b"! ") && scanner.earlier(1).1 != "]",
        (Kind::Symbol, "<") => !scanner.passed().ends_with(b"<"),
        (Kind::Symbol, symbol) => !matches!(symbol, "++" | "--" | "?."),
        (kind, _) => matches!(kind, Kind::Open(_) | Kind::Edge),
    }
}

/// A regular expression. Inside `[…]` a `/` does not end it.
fn pattern(scanner: &mut Scanner<'_>) {
    let mut is_in_class = false;
    while !matches!(scanner.rest(), [] | [b'\n', ..]) {
        let byte = scanner.peek(0);
        scanner.extend(if byte == b'\\' { 2 } else { 1 });
        match byte {
            b'[' | b']' => is_in_class = byte == b'[',
            b'/' if !is_in_class => break,
            _ => {}
        }
    }
    scanner.extend_word();
    scanner.push_lines(Kind::Pattern);
}
