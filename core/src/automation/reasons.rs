//! Whether some lines of a pipeline or script say why a failure is let pass.

use super::words::has_part;
use crate::rubric::Term;
use crate::spelling::is_one_of;

/// A comment of these words alone labels a step or marks it, and explains nothing.
const LABEL_WORDS: &[&str] = &[
    "todo",
    "fixme",
    "xxx",
    "hack",
    "note",
    "run",
    "runs",
    "running",
    "step",
    "the",
    "all",
    "and",
    "unit",
    "test",
    "tests",
    "lint",
    "linter",
    "linting",
    "check",
    "checks",
    "type",
    "types",
    "typecheck",
    "audit",
    "security",
    "code",
    "ignore",
    "error",
    "errors",
    "failure",
    "failures",
    "continue",
    "allow",
];
const REASON_PHRASES: &[&str] = &[
    "because",
    " until ",
    "flaky",
    "known issue",
    "due to",
    "/issues/",
    "false positive",
    "expected to fail",
    "expected failure",
];
const HEADING_VERBS: &[&str] = &["run", "check", "scan", "lint", "audit", "generate", "install"];
const MOST_HEADING_WORDS: usize = 7;
const EXCUSING_WORDS: &[&str] = &[
    "not",
    "non",
    "don",
    "never",
    "without",
    "but",
    "only",
    "if",
    "may",
    "now",
    "optional",
    "skip",
    "ignore",
    "allow",
    "allowed",
    "broken",
    "noisy",
    "experimental",
    "unstable",
    "is",
    "are",
    "advisory",
    "informational",
    "warn",
    "warning",
    "warnings",
    "fail",
    "fails",
    "failure",
    "failures",
    "effort",
    "so",
    "since",
];
const LEAST_FOREIGN_LETTERS: usize = 20;

pub const TERMS: &[Term] = &[
    Term::Number("least letters beyond ASCII of a message that may give a reason", LEAST_FOREIGN_LETTERS as u64),
    Term::List("words that alone give no reason in a comment", LABEL_WORDS),
    Term::List("verbs that open or end a comment which only heads a command", HEADING_VERBS),
    Term::Number("most words of such a heading", MOST_HEADING_WORDS as u64),
    Term::List("words with which it gives a reason after all", EXCUSING_WORDS),
    Term::List("phrases that give a reason in a step's name or message", REASON_PHRASES),
];

/// The lines of one file that hold a reason.
pub struct Reasons {
    /// Each with the line that it speaks of: its own, or the next that is no comment.
    lines: Vec<u32>,
}

impl Reasons {
    pub fn of(text: &str) -> Self {
        let (mut lines, mut is_waiting) = (Vec::new(), false);
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(comment) = line.strip_prefix('#').or_else(|| line.strip_prefix("//")) {
                is_waiting |= is_reason(comment);
                continue;
            }
            let comment = line.split_once(" #").or_else(|| line.split_once(" // ")).map(|(_, comment)| comment);
            let comment = comment.filter(|_| !sets_variable(line));
            let line = line.to_lowercase();
            if is_waiting || comment.is_some_and(is_reason) || may_give_cause(&line) {
                lines.push(number);
            }
            is_waiting = false;
        }
        Self { lines }
    }

    /// Whether a reason stands on or directly above one of these lines.
    pub fn cover(&self, first: u32, last: u32) -> bool {
        self.lines.get(self.lines.partition_point(|&line| line < first)).is_some_and(|&line| line <= last)
    }
}

/// A comment after `TOKEN: value` speaks of that variable.
fn sets_variable(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(key, _)| key.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'))
}

/// The phrases are English, so a long message in another script is taken on trust.
fn may_give_cause(line: &str) -> bool {
    let foreign_letters = || line.chars().filter(|letter| !letter.is_ascii() && letter.is_alphabetic()).count();
    REASON_PHRASES.iter().any(|phrase| line.contains(phrase))
        || line.contains("echo ") && foreign_letters() >= LEAST_FOREIGN_LETTERS
}

fn is_reason(comment: &str) -> bool {
    let is_switched_off = ["!", "- run:", "- name:", "- uses:", "run:", "shellcheck "]
        .iter()
        .any(|start| comment.trim().starts_with(start));
    let mut words = comment.split(|letter: char| !letter.is_alphanumeric());
    !is_switched_off && !is_heading(comment) && words.any(|word| word.len() > 2 && !is_one_of(word, LABEL_WORDS))
}

/// `Scan the dependencies` says what a command does, and not why it may fail.
fn is_heading(comment: &str) -> bool {
    let words = || comment.split_whitespace();
    words().take(1).chain(words().next_back()).any(|verb| is_one_of(verb, HEADING_VERBS))
        && words().count() <= MOST_HEADING_WORDS
        && !comment.contains(['(', ',', ';', ':'])
        && !has_part(comment, EXCUSING_WORDS)
        && !may_give_cause(comment)
}
