//! Commands that a script spells out, where its language is not understood well enough to follow it.

use super::words::{has_part, names_tests, owned};
use super::wrappers::is_known;
use crate::rubric::Term;

const MOST_LINE_BYTES: usize = 400;
const IDLE_WORDS: &[&str] = &[
    "echo", "write", "print", "println", "puts", "say", "log", "info", "warn", "warning", "error", "throw", "raise",
    "die", "help", "usage", "rem", "install", "add", "import", "require", "which", "where", "get",
];

pub const TERMS: &[Term] = &[
    Term::Number("most bytes of a line that are searched for a command", MOST_LINE_BYTES as u64),
    Term::List("words after which a script's line only names a command", IDLE_WORDS),
];

/// Each with its line. A program holds its commands in strings, and a shell anywhere.
pub fn commands(text: &str, is_shell: bool) -> Vec<(u32, Vec<String>)> {
    let (mut commands, mut is_in_comment) = (Vec::new(), false);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        is_in_comment |= line.starts_with("<#");
        if !is_in_comment && !["//", "/*", "*", "::", "--"].iter().any(|mark| line.starts_with(mark)) {
            let code = line[..line.floor_char_boundary(MOST_LINE_BYTES)].split('#').next().unwrap_or_default();
            commands.extend(command(code, is_shell).map(|words| (number, words)));
        }
        is_in_comment &= !line.contains("#>");
    }
    commands
}

fn command(line: &str, is_shell: bool) -> Option<Vec<String>> {
    let is_separator = |letter: char| letter.is_whitespace() || "\"'`()[]{},;&|@".contains(letter);
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(is_separator);
        let mut words = rest.split(is_separator).filter(|word| !word.is_empty());
        let word = words.next().filter(|word| !has_part(word, IDLE_WORDS))?;
        // A tool's name alone in a string may be anything.
        let is_argument = |next: &str| next.starts_with('-') || next == "run" || names_tests(next);
        let opens_string = line[..line.len() - rest.len()].ends_with(['"', '\'', '`']);
        if is_known(word) && (is_shell || opens_string && words.next().is_some_and(is_argument)) {
            return Some(owned(rest.split(is_separator).filter(|word| !word.is_empty())));
        }
        rest = &rest[word.len()..];
    }
}
