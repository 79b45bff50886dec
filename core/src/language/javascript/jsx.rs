//! JSX elements, whose text is not code: an apostrophe or a `//` in it starts nothing.

use crate::language::syntax::{Group, Kind, Lexeme, Quote, Scanner};

/// An element's state among its children. In its opening tag, the state counts the `<` that are open.
const AMONG_CHILDREN: u32 = 0;
/// How far a closing tag is looked for.
const MOST_SEARCHED_BYTES: usize = 16 << 10;
/// How far to look for the closing tag that tells `<T>(text)</T>` from `<T>(value: T) => T`.
const MOST_BYTES_TO_CLOSING_TAG: usize = 1000;

/// After a `<` where a value may start: whether an element follows, and not type parameters.
pub fn is_ahead(scanner: &Scanner<'_>) -> bool {
    let ahead = &scanner.rest()[..scanner.rest().len().min(MOST_BYTES_TO_CLOSING_TAG)];
    let ahead = ahead.trim_ascii_start();
    let length = ahead.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_$".contains(byte)).count();
    let (name, rest) = (&ahead[..length], ahead[length..].trim_ascii_start());
    match rest {
        _ if scanner.is_too_deep() => false,
        _ if name.is_empty() => rest.starts_with(b">"),
        _ if name == b"const" || rest.starts_with(b"extends ") || rest.starts_with(b"extends\n") => false,
        [b',' | b'=', ..] => false,
        [b'>', b'(', ..] if name[0].is_ascii_uppercase() => {
            memchr::memmem::find(&rest[..rest.len().min(MOST_SEARCHED_BYTES)], &[b"</", name, b">"].concat()).is_some()
        }
        _ => true,
    }
}

pub fn open(scanner: &mut Scanner<'_>) {
    scanner.open(Group::Element, 1);
    resume(scanner);
}

/// Reads markup until the outermost element ends or a `{` returns to code.
pub fn resume(scanner: &mut Scanner<'_>) {
    while let Some(element) = scanner.frame().filter(|frame| frame.group == Group::Element) {
        let Some(lexeme) = scanner.next() else { return };
        match lexeme {
            Lexeme::Newline => scanner.accept(lexeme),
            Lexeme::Open(Group::Curly) => scanner.open(Group::Hole, b'}'.into()),
            _ if element.state == AMONG_CHILDREN => child(scanner),
            _ => tag_part(scanner, lexeme, element.state),
        }
    }
}

fn child(scanner: &mut Scanner<'_>) {
    scanner.end = scanner.start + 1;
    if scanner.lexeme() != b"<" {
        scanner.extend_while(|byte| !byte.is_ascii_whitespace() && !b"<{".contains(&byte));
        scanner.push(Kind::Piece);
    } else if scanner.peek(0) == b'/' {
        scanner.extend_while(|byte| !b">\n".contains(&byte));
        scanner.extend(usize::from(scanner.peek(0) == b'>'));
        scanner.close_innermost();
    } else if scanner.is_too_deep() {
        scanner.push(Kind::Piece);
    } else {
        scanner.open(Group::Element, 1);
    }
}

fn tag_part(scanner: &mut Scanner<'_>, lexeme: Lexeme, depth: u32) {
    match (lexeme, scanner.lexeme()[0]) {
        (_, mark @ (b'"' | b'\'')) => scanner.string(Quote::new(mark).raw().spanning_lines()),
        (Lexeme::Mark(b'/'), _) if scanner.peek(0) == b'>' => {
            scanner.extend(1);
            scanner.close_innermost();
        }
        (_, bracket @ (b'<' | b'>')) => {
            scanner.end = scanner.start + 1;
            scanner.set_state(if bracket == b'<' { depth + 1 } else { depth - 1 });
            scanner.push(Kind::Symbol);
        }
        (Lexeme::Open(_) | Lexeme::Close(_), _) => scanner.push(Kind::Piece),
        _ => scanner.accept(lexeme),
    }
}
