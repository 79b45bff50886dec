//! Python's tokens. The `:` of a compound statement opens a block, which its indentation ends.

use crate::language::syntax::{Group, Kind, Lexeme, Scanner, Tree};

const TAB_WIDTH: u32 = 8;

/// The statement being read.
#[derive(Default)]
struct Statement {
    indentation: u32,
    awaits_block: bool,
    /// Nothing but docstrings has come yet.
    is_empty: bool,
}

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    let mut statement = Statement::default();
    while let Some(lexeme) = scanner.next() {
        if !matches!(lexeme, Lexeme::Newline | Lexeme::Mark(b'#')) {
            statement.is_empty = scanner.earlier(0).0 == Kind::Open(Group::Block);
            if scanner.at_line_start && is_between_statements(&scanner) {
                statement = start_statement(&mut scanner);
            }
        }
        match lexeme {
            Lexeme::Mark(b'#') => scanner.line_comment(),
            Lexeme::Mark(b'\\') if scanner.peek(0) == b'\n' => {
                scanner.extend(1);
                scanner.count_lines();
            }
            Lexeme::Mark(mark @ (b'"' | b'\'')) => string(&mut scanner, mark, false, &statement),
            Lexeme::Word if matches!(scanner.peek(0), b'"' | b'\'') && is_prefix(scanner.lexeme()) => {
                let (mark, has_holes) = (scanner.peek(0), scanner.lexeme().iter().any(|byte| b"fFtT".contains(byte)));
                scanner.extend(1);
                string(&mut scanner, mark, has_holes, &statement);
            }
            Lexeme::Mark(b':') | Lexeme::Operator if scanner.is_in(Group::Hole) && scanner.lexeme()[0] == b':' => {
                format_specification(&mut scanner);
            }
            Lexeme::Mark(b':') if statement.awaits_block && is_between_statements(&scanner) => {
                statement.awaits_block = false;
                scanner.open(Group::Block, statement.indentation);
            }
            Lexeme::Slashes | Lexeme::SlashStar => scanner.push(Kind::Symbol),
            _ => scanner.accept(lexeme),
        }
    }
    scanner.finish()
}

fn is_between_statements(scanner: &Scanner<'_>) -> bool {
    scanner.frame().is_none_or(|frame| frame.group == Group::Block)
}

fn start_statement(scanner: &mut Scanner<'_>) -> Statement {
    let margin = scanner.passed().iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t'));
    let indentation = margin.map(|byte| if *byte == b'\t' { TAB_WIDTH } else { 1 }).sum();
    while scanner.frame().is_some_and(|block| block.state >= indentation) {
        scanner.close_unmarked();
    }
    let awaits_block = matches!(
        scanner.lexeme(),
        b"def"
            | b"class"
            | b"async"
            | b"if"
            | b"elif"
            | b"else"
            | b"for"
            | b"while"
            | b"with"
            | b"try"
            | b"except"
            | b"finally"
            | b"match"
            | b"case"
    );
    Statement { indentation, awaits_block, is_empty: true }
}

fn is_prefix(word: &[u8]) -> bool {
    word.len() <= 2 && word.iter().all(|byte| b"rbuftRBUFT".contains(byte))
}

/// A string that is a whole statement is a docstring, and so a comment.
fn string(scanner: &mut Scanner<'_>, mark: u8, has_holes: bool, statement: &Statement) {
    let quote = scanner.single_or_triple(mark);
    if has_holes {
        return scanner.string(quote.with_holes("{"));
    }
    scanner.extend_string(quote);
    let follows = scanner.rest().iter().find(|byte| !matches!(byte, b' ' | b'\t'));
    if statement.is_empty && matches!(follows, None | Some(b'\n' | b'#')) {
        scanner.comment();
    } else {
        scanner.push_lines(Kind::Text);
    }
}

/// What follows the `:` in `f"{price:#>{width}}"` is not code.
fn format_specification(scanner: &mut Scanner<'_>) {
    let mut depth = 0;
    let length = scanner.rest().iter().position(|byte| {
        depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
        depth < 0 || *byte == b'\n'
    });
    scanner.extend(length.unwrap_or(scanner.rest().len()));
    scanner.push(Kind::Piece);
}
