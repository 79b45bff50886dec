//! Whether a program does more than print.

use super::File;
use crate::language::Name;
use crate::rubric::Term;

const IDLE_CALLS: &[&str] = &[
    "print", "printf", "fprintf", "println", "Println", "puts", "echo", "log", "exit", "return", "true", ":", "set",
    "sleep", "main",
];

pub const TERMS: &[Term] = &[Term::List("calls of a program that does no work", IDLE_CALLS)];

/// One in a language that is not read is taken to, unless it is a single line.
pub fn is_done_by(file: &File) -> bool {
    let Some(code) = &file.code else { return file.text_lines > 1 };
    code.calls.iter().any(|call| IDLE_CALLS.iter().all(|idle| Name::of(idle) != *call))
}
