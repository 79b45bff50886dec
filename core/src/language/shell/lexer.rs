//! The shell's tokens. `if`, `case` and `do` open blocks.

use crate::language::syntax::{Group, Kind, Lexeme, Quote, Scanner, Tree};

/// A group's states. In a `case`, a `)` ends a pattern. In arithmetic, `<<` and `#` are operators.
const IN_COMMANDS: u32 = 0;
const IN_CASE: u32 = 1;
const IN_ARITHMETIC: u32 = 2;

const OPERATORS: &[&[u8]] = &[b"&&", b"||", b";;", b"<<<"];

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    let mut heredocs = Vec::new();
    while let Some(lexeme) = scanner.next() {
        scanner.end = scanner.start + 1;
        match scanner.lexeme()[0] {
            b'\n' => {
                scanner.accept(lexeme);
                heredocs.drain(..).for_each(|label: Vec<u8>| heredoc_body(&mut scanner, &label));
            }
            b'\\' if scanner.peek(0) == b'\n' => {
                scanner.extend(1);
                scanner.count_lines();
            }
            b'#' if starts_word(&scanner) && state(&scanner) != IN_ARITHMETIC => scanner.line_comment(),
            b'\'' => scanner.string(Quote::new(b'\'').raw().spanning_lines()),
            b'$' if scanner.peek(0) == b'\'' => {
                scanner.extend(1);
                scanner.string(Quote::new(b'\'').spanning_lines());
            }
            b'"' => scanner.string(Quote::new(b'"').spanning_lines().with_holes("$(").with_expansions()),
            b'(' => {
                let is_arithmetic = scanner.passed().ends_with(b"(") || state(&scanner) == IN_ARITHMETIC;
                scanner.open(Group::Round, if is_arithmetic { IN_ARITHMETIC } else { IN_COMMANDS });
            }
            b')' if state(&scanner) == IN_CASE => scanner.push(Kind::Symbol),
            b')' => scanner.accept(Lexeme::Close(Group::Round)),
            b'<' | b'>' | b';' | b'&' | b'|' | b'`' => operator(&mut scanner, &mut heredocs),
            _ => word(&mut scanner),
        }
    }
    scanner.finish()
}

fn state(scanner: &Scanner<'_>) -> u32 {
    scanner.frame().map_or(IN_COMMANDS, |frame| frame.state)
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b";&|()<>".contains(&byte)
}

fn starts_word(scanner: &Scanner<'_>) -> bool {
    scanner.passed().last().is_none_or(|byte| byte.is_ascii_whitespace() || b";&".contains(byte))
}

fn operator(scanner: &mut Scanner<'_>, heredocs: &mut Vec<Vec<u8>>) {
    scanner.end = scanner.start;
    let length =
        OPERATORS.iter().find(|operator| scanner.rest().starts_with(operator)).map_or(1, |operator| operator.len());
    let opens_heredoc = length == 1 && scanner.rest().starts_with(b"<<") && state(scanner) != IN_ARITHMETIC;
    scanner.extend(length);
    if opens_heredoc {
        scanner.extend_while(|byte| b"<-".contains(&byte));
        scanner.extend_while(|byte| byte == b' ');
        let (start, quote) = (scanner.lexeme().len(), scanner.peek(0));
        if matches!(quote, b'"' | b'\'') {
            scanner.extend(1);
            scanner.extend_while(|byte| byte != quote && byte != b'\n');
        }
        scanner.extend_while(|byte| !is_separator(byte));
        heredocs.push(scanner.lexeme()[start..].iter().copied().filter(|byte| !b"\"'\\".contains(byte)).collect());
    } else if matches!(scanner.lexeme(), b">" | b"<") {
        scanner.extend_while(|byte| b">&|".contains(&byte));
    }
    scanner.push(Kind::Symbol);
}

fn heredoc_body(scanner: &mut Scanner<'_>, label: &[u8]) {
    scanner.start = scanner.end;
    while !scanner.rest().is_empty() {
        let start = scanner.lexeme().len();
        scanner.extend_line();
        let is_last = scanner.lexeme()[start..].trim_ascii() == label;
        scanner.extend(1);
        if is_last {
            break;
        }
    }
    scanner.at_line_start = false;
    scanner.push_lines(Kind::Piece);
    scanner.at_line_start = true;
}

fn word(scanner: &mut Scanner<'_>) {
    scanner.end = scanner.start;
    loop {
        match scanner.rest() {
            [b'\\', next, ..] if *next != b'\n' => scanner.extend(2),
            [b'$', b'{', ..] => scanner.extend_expansion(),
            [b'$', b'\'', ..] | [b'\\', b'\n', ..] | [b'"' | b'\'' | b'`', ..] | [] => break,
            [byte, ..] if is_separator(*byte) => break,
            _ => scanner.extend(1),
        }
    }
    let (kind, previous) = scanner.earlier(0);
    let is_first = scanner.at_line_start
        || matches!(kind, Kind::Open(_) | Kind::Close(Group::Curly | Group::Block | Group::Round))
        || matches!(previous, ";" | ";;" | "&" | "&&" | "||" | "|" | "!" | ")" | "then" | "else");
    match scanner.lexeme() {
        b"if" | b"do" if is_first => scanner.open(Group::Block, IN_COMMANDS),
        b"case" if is_first => scanner.open(Group::Block, IN_CASE),
        b"fi" | b"done" | b"esac"
            if is_first
                && scanner.is_in(Group::Block)
                && (scanner.peek(0) != b')' || state(scanner) != IN_CASE || scanner.lexeme() == b"esac") =>
        {
            scanner.close_innermost()
        }
        b"{" => scanner.open(Group::Curly, IN_COMMANDS),
        b"}" if scanner.is_in(Group::Curly) => scanner.close_innermost(),
        [first, ..] if first.is_ascii_digit() => scanner.push_lines(Kind::Atom),
        text if text.iter().all(u8::is_ascii_punctuation) && !text.starts_with(b"$") => scanner.push(Kind::Symbol),
        _ => scanner.push_lines(Kind::Word),
    }
}
