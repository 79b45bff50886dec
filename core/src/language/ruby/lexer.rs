//! Ruby's tokens. A keyword that needs an `end` opens a block.

use super::literals::{self, Heredoc};
use crate::language::syntax::{Group, Kind, Lexeme, Scanner, Tree};

/// A block's states. In a loop's first line `do` opens nothing, and `def name = value` has no `end`.
const IN_BODY: u32 = 0;
const IN_LOOP_HEADER: u32 = 1;
const IN_SIGNATURE: u32 = 2;
const IN_ENDLESS_BODY: u32 = 3;

const KEYWORDS_BEFORE_VALUES: &[&str] =
    &["and", "or", "not", "then", "else", "elsif", "when", "in", "if", "unless", "while", "until"];

pub fn lex(text: &str) -> Tree<'_> {
    let mut scanner = Scanner::new(text);
    let mut heredocs: Vec<Heredoc<'_>> = Vec::new();
    while let Some(lexeme) = scanner.next() {
        match lexeme {
            Lexeme::Newline => {
                end_line(&mut scanner);
                literals::heredoc_bodies(&mut scanner, &mut heredocs);
            }
            Lexeme::Word => word(&mut scanner),
            Lexeme::Mark(b'#') => scanner.line_comment(),
            Lexeme::Mark(b'\\') if scanner.peek(0) == b'\n' && heredocs.is_empty() => {
                scanner.extend(1);
                scanner.count_lines();
            }
            Lexeme::Mark(b'=') if is_at_margin(&scanner) && scanner.rest().starts_with(b"begin") => {
                scanner.block_comment("\n=end");
            }
            Lexeme::Mark(b'@') => {
                scanner.extend_while(|byte| byte == b'@');
                scanner.extend_word();
                scanner.push(Kind::Word);
            }
            Lexeme::Open(_) | Lexeme::Close(_) | Lexeme::Number => scanner.accept(lexeme),
            _ if is_method_name(&scanner) && !matches!(scanner.lexeme(), b"." | b"::") => operator_name(&mut scanner),
            _ => symbol(&mut scanner, &mut heredocs),
        }
    }
    scanner.finish()
}

fn is_at_margin(scanner: &Scanner<'_>) -> bool {
    matches!(scanner.passed().last(), None | Some(b'\n'))
}

fn state(scanner: &Scanner<'_>) -> u32 {
    scanner.frame().filter(|frame| frame.group == Group::Block).map_or(IN_BODY, |block| block.state)
}

fn end_line(scanner: &mut Scanner<'_>) {
    match state(scanner) {
        IN_BODY => {}
        _ if scanner.earlier(0).0 == Kind::Symbol && scanner.earlier(0).1 != "*" => {}
        IN_ENDLESS_BODY => scanner.close_unmarked(),
        _ => scanner.set_state(IN_BODY),
    }
}

/// After `def` or a dot, a keyword or an operator is only a name.
fn is_method_name(scanner: &Scanner<'_>) -> bool {
    matches!(scanner.earlier(0), (Kind::Symbol, "." | "&.") | (Kind::Open(Group::Block), "def"))
}

fn operator_name(scanner: &mut Scanner<'_>) {
    scanner.extend_while(|byte| b"=<>*~@".contains(&byte));
    scanner.push(Kind::Word);
}

/// Whether an operator cannot come next, so that a value must.
fn needs_value(scanner: &Scanner<'_>) -> bool {
    match scanner.earlier(0) {
        _ if scanner.at_line_start => true,
        (Kind::Word, word) => KEYWORDS_BEFORE_VALUES.contains(&word) && scanner.earlier(1).1 != ".",
        (kind, _) => matches!(kind, Kind::Symbol | Kind::Open(_) | Kind::Edge),
    }
}

/// Whether the first byte of the lexeme starts a value. In `puts /a/` the spacing says that it does.
fn starts_value(scanner: &Scanner<'_>) -> bool {
    let (kind, word) = scanner.earlier(0);
    let may_take_arguments = kind == Kind::Word && !word.starts_with(['@', '$']);
    needs_value(scanner)
        || may_take_arguments && scanner.passed().ends_with(b" ") && !matches!(scanner.peek(0), b' ' | b'\n' | b'=')
}

fn word(scanner: &mut Scanner<'_>) {
    if scanner.lexeme() == b"$" && scanner.peek(0).is_ascii_punctuation() {
        scanner.extend(1);
    }
    literals::extend_name_ending(scanner);
    if is_method_name(scanner) {
        let is_setter = state(scanner) == IN_SIGNATURE && scanner.peek(0) == b'=';
        scanner.extend(usize::from(is_setter));
        return scanner.push(Kind::Word);
    }
    let is_label = scanner.peek(0) == b':' && scanner.peek(1) != b':';
    match scanner.lexeme() {
        _ if is_label => scanner.push(Kind::Word),
        b"__END__" if is_at_margin(scanner) => scanner.end += scanner.rest().len(),
        b"end" => scanner.close(Group::Block),
        b"def" => scanner.open(Group::Block, IN_SIGNATURE),
        b"do" if state(scanner) == IN_LOOP_HEADER => {
            scanner.set_state(IN_BODY);
            scanner.push(Kind::Word);
        }
        b"do" | b"class" | b"module" | b"begin" | b"case" => scanner.open(Group::Block, IN_BODY),
        b"if" | b"unless" if needs_value(scanner) => scanner.open(Group::Block, IN_BODY),
        b"while" | b"until" | b"for" if needs_value(scanner) => scanner.open(Group::Block, IN_LOOP_HEADER),
        _ => scanner.push(Kind::Word),
    }
}

fn symbol<'a>(scanner: &mut Scanner<'a>, heredocs: &mut Vec<Heredoc<'a>>) {
    let end = std::mem::replace(&mut scanner.end, scanner.start + 1);
    let is_double_colon = scanner.lexeme() == b":" && scanner.peek(0) == b':';
    if !is_double_colon && literals::read(scanner, starts_value(scanner), heredocs) {
        return;
    }
    scanner.end = if matches!(scanner.lexeme(), b"/" | b"?") { scanner.end } else { end };
    match (scanner.lexeme(), state(scanner)) {
        (b"&", _) if scanner.peek(0) == b'.' => scanner.extend(1),
        (b"=", IN_SIGNATURE) if ends_signature(scanner) => scanner.set_state(IN_ENDLESS_BODY),
        (b";", IN_ENDLESS_BODY) => scanner.close_unmarked(),
        (b";", IN_SIGNATURE | IN_LOOP_HEADER) => scanner.set_state(IN_BODY),
        _ => {}
    }
    scanner.push(Kind::Symbol);
}

/// The last token is the method's name or the end of its parameters, and not a parameter with a default.
fn ends_signature(scanner: &Scanner<'_>) -> bool {
    match scanner.earlier(0).0 {
        Kind::Close(Group::Round) => scanner.before_group().0 == Kind::Word,
        kind => kind == Kind::Word && matches!(scanner.earlier(1).1, "def" | "."),
    }
}
