//! C#'s tokens.

use crate::language::braced::directives::Preprocessor;
use crate::language::syntax::{Kind, Lexeme, Quote, Scanner, Tree};

pub fn lex(text: &str) -> Tree<'_> {
    let (mut scanner, mut preprocessor) = (Scanner::new(text), Preprocessor::default());
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Mark(b'#') if preprocessor.may_open(&scanner) => directive(&mut scanner, &mut preprocessor),
            Lexeme::Mark(b'\'') => scanner.string(Quote::new(b'\'')),
            Lexeme::Mark(b'"' | b'@') => string_or_name(&mut scanner),
            Lexeme::Word if scanner.lexeme().starts_with(b"$") => string_or_name(&mut scanner),
            _ => preprocessor.accept(&mut scanner, lexeme),
        }
    }
    scanner.finish()
}

fn directive(scanner: &mut Scanner<'_>, preprocessor: &mut Preprocessor) {
    preprocessor.open(scanner);
    // The rest of these lines is prose.
    if [b"region".as_slice(), b"endregion", b"error", b"warning"].iter().any(|word| scanner.rest().starts_with(word)) {
        scanner.extend_line();
        scanner.push(Kind::Piece);
    }
}

/// `@` makes a string verbatim or a keyword a name, and `$` lets code into a string.
fn string_or_name(scanner: &mut Scanner<'_>) {
    scanner.end = scanner.start;
    scanner.extend_while(|byte| matches!(byte, b'$' | b'@'));
    let prefix = scanner.lexeme();
    let quotes = scanner.rest().iter().take(u8::MAX.into()).take_while(|byte| **byte == b'"').count();
    let quote = match quotes {
        0 => {
            scanner.extend_word();
            return scanner.push(Kind::Word);
        }
        _ if prefix.contains(&b'@') => Quote::new(b'"').raw().spanning_lines().holding_its_closer(),
        1 | 2 => Quote::new(b'"'),
        _ => Quote { repeats: quotes as u8, ..Quote::new(b'"').raw().spanning_lines() },
    };
    scanner.extend(quote.repeats.into());
    let has_holes = matches!(prefix, b"$" | b"$@" | b"@$");
    scanner.string(if has_holes { quote.with_holes("{") } else { quote });
}
