//! Ruby's strings, symbols, regular expressions, `%` literals and heredocs.

use crate::language::syntax::{Kind, Lexeme, Quote, Scanner};

const OPERATOR_NAMES: &[&str] = &[
    "[]=", "[]", "<=>", "===", "==", "=~", "!=", "!~", "<<", ">>", "<=", ">=", "**", "+@", "-@", "+", "-", "*", "/",
    "%", "&", "|", "^", "<", ">", "~", "!", "`",
];

/// A heredoc whose body starts on the next line.
pub struct Heredoc<'a> {
    terminator: &'a [u8],
    may_indent: bool,
}

/// Reads the literal that the current byte starts, if it starts one.
pub fn read<'a>(scanner: &mut Scanner<'a>, starts_value: bool, heredocs: &mut Vec<Heredoc<'a>>) -> bool {
    match scanner.lexeme()[0] {
        b'\'' => scanner.string(Quote::new(b'\'').spanning_lines()),
        mark @ (b'"' | b'`') => scanner.string(interpolating(mark)),
        b'/' if starts_value => scanner.string(Quote { kind: Kind::Pattern, ..interpolating(b'/') }),
        b'%' if starts_value => return percent_literal(scanner),
        b'?' if starts_value => return character(scanner),
        b':' => return symbol(scanner),
        b'<' if scanner.peek(0) == b'<' && scanner.earlier(0).1 != "class" => {
            return heredoc_opener(scanner, starts_value).map(|heredoc| heredocs.push(heredoc)).is_some();
        }
        _ => return false,
    }
    true
}

fn interpolating(closer: u8) -> Quote {
    Quote::new(closer).spanning_lines().with_holes("#{")
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Takes the `?` or `!` that ends a method's name.
pub fn extend_name_ending(scanner: &mut Scanner<'_>) {
    let is_comparison = scanner.peek(1) == b'=' && !matches!(scanner.peek(2), b'>' | b'~' | b'=');
    if matches!(scanner.peek(0), b'?' | b'!') && !is_comparison {
        scanner.extend(1);
    }
}

fn percent_literal(scanner: &mut Scanner<'_>) -> bool {
    let letter = Some(scanner.peek(0)).filter(|letter| b"qQwWiIrsx".contains(letter));
    let opener = scanner.peek(usize::from(letter.is_some()));
    if !opener.is_ascii_punctuation() || opener == b'=' && letter.is_none() {
        return false;
    }
    let closer = b"([{<".iter().position(|bracket| *bracket == opener).map(|index| b")]}>"[index]);
    let mut quote = Quote { nests: closer.and(Some(opener)), ..interpolating(closer.unwrap_or(opener)) };
    match letter {
        Some(b'q' | b'w' | b'i' | b's') => quote.hole = "",
        Some(b'r') => quote.kind = Kind::Pattern,
        _ => {}
    }
    scanner.extend(1 + usize::from(letter.is_some()));
    scanner.string(quote);
    true
}

/// `?a` and `?\n`.
fn character(scanner: &mut Scanner<'_>) -> bool {
    let length = if scanner.peek(0) == b'\\' { 2 } else { 1 };
    let last = scanner.peek(length - 1);
    let is_character = last.is_ascii_graphic() && !(is_name_byte(last) && is_name_byte(scanner.peek(length)));
    if is_character {
        scanner.extend(length);
        scanner.push(Kind::Atom);
    }
    is_character
}

fn symbol(scanner: &mut Scanner<'_>) -> bool {
    let ends_label = scanner.passed().last().is_some_and(|byte| is_name_byte(*byte) || b"\"'?".contains(byte));
    let operator = OPERATOR_NAMES.iter().find(|name| scanner.rest().starts_with(name.as_bytes()));
    match (scanner.peek(0), operator) {
        _ if ends_label => return false,
        (mark @ (b'"' | b'\''), _) => {
            scanner.extend(1);
            scanner.string(if mark == b'"' { interpolating(mark) } else { Quote::new(mark) });
            return true;
        }
        (byte, _) if is_name_byte(byte) || b"@$".contains(&byte) => {
            scanner.extend_while(|byte| b"@$".contains(&byte));
            scanner.extend_word();
            extend_name_ending(scanner);
            scanner.extend(usize::from(scanner.peek(0) == b'=' && !b">=~".contains(&scanner.peek(1))));
        }
        (_, Some(name)) => scanner.extend(name.len()),
        _ => return false,
    }
    scanner.push(Kind::Atom);
    true
}

fn heredoc_opener<'a>(scanner: &mut Scanner<'a>, starts_value: bool) -> Option<Heredoc<'a>> {
    let may_indent = matches!(scanner.peek(1), b'~' | b'-');
    let marks = 1 + usize::from(may_indent);
    let rest = &scanner.rest()[marks..];
    let (terminator, length) = match *rest.first()? {
        mark @ (b'"' | b'\'' | b'`') => {
            let length = rest[1..].iter().take(100).position(|byte| *byte == mark || *byte == b'\n')?;
            (&rest[1..=length], Some(length + 2).filter(|_| rest[length + 1] == mark)?)
        }
        _ => {
            let length = rest.iter().take_while(|byte| is_name_byte(**byte)).count();
            (&rest[..length], length)
        }
    };
    let is_plain_heredoc = may_indent && terminator.first().is_some_and(u8::is_ascii_uppercase);
    if terminator.first().is_none_or(u8::is_ascii_digit) || !starts_value && !is_plain_heredoc {
        return None;
    }
    scanner.extend(marks + length);
    scanner.push(Kind::Text);
    Some(Heredoc { terminator, may_indent })
}

/// At a line's end: reads the bodies of the heredocs that the line opened, and starts the next line.
pub fn heredoc_bodies(scanner: &mut Scanner<'_>, heredocs: &mut Vec<Heredoc<'_>>) {
    for heredoc in heredocs.drain(..) {
        scanner.count_lines();
        while !scanner.rest().is_empty() {
            let rest = scanner.rest();
            let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            scanner.extend(line.len());
            if heredoc.terminator == if heredoc.may_indent { line.trim_ascii() } else { line } {
                break;
            }
            scanner.extend(1);
        }
        scanner.push_lines(Kind::Piece);
        scanner.extend(1);
    }
    scanner.accept(Lexeme::Newline);
}
