//! How a plain script says that a check failed.

use super::arguments;
use crate::automation::words::{CHORE_WORDS, has_part};
use crate::language::syntax::{Group, Node};
use crate::rubric::Term;

const PASSING_STATUSES: &[&str] = &["0", "77"];
const TALLIES: &[&str] = &["fail", "errors", "errs"];
const STATUSES: &[&str] = &["rc", "ret", "retval", "status", "result", "exit", "err", "error"];
const PREPARATIONS: &[&str] =
    &["command", "which", "type", "hash", "$#", "$EUID", "cd", "pushd", "mkdir", "source", ".", "install", "cmake"];
const CHECKING_WORDS: &[&str] = &["test", "check", "verify", "compare", "assert", "expect", "should", "must"];
const PROTOCOL_CHECKS: &[&str] = &["ok", "is", "isnt", "like", "unlike"];

pub const TERMS: &[Term] = &[
    Term::List("Shell: statuses with which a script passes or is skipped", PASSING_STATUSES),
    Term::List("Shell: parts of the name of a count of failures", TALLIES),
    Term::List("Shell: words in the name of a status, which fails where it is set to 1", STATUSES),
    Term::List("Shell: words of a condition that only prepares for a test", PREPARATIONS),
    Term::List("Shell: words that name a sourced library's function as a check", CHECKING_WORDS),
    Term::List("Shell: other such functions", PROTOCOL_CHECKS),
];

/// `exit 3`, `die`, `failures=$((failures + 1))`, `((failures++))`, `status=1`, or printing `not ok`.
pub fn is_failure(word: Node<'_>) -> bool {
    let status = word.next();
    match word.text().split_once('=') {
        Some((name, value)) => {
            is_tally(name) && !matches!(value, "0" | "false") || has_part(name, STATUSES) && value == "1"
        }
        None if word.is_any(&["exit", "return"]) => {
            let is_number = !arguments(word).is_empty() && status.text().parse::<u8>().is_ok();
            (is_number || word.is("exit") && word.previous().is("||")) && !status.is_any(PASSING_STATUSES)
        }
        None if word.is("(") && status.is("(") => status.next().text().ends_with('+') && is_tally(status.next().text()),
        None if word.is_any(&["echo", "printf"]) => {
            arguments(word).source().trim_start_matches(['"', '\'']).starts_with("not ok")
        }
        None => word.is_any(&["false", "die"]),
    }
}

fn is_tally(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    TALLIES.iter().any(|part| name.contains(part))
}

/// Its condition asks for a tool, a folder or an argument, and says nothing of the project.
pub fn follows_guard(failure: Node<'_>) -> bool {
    let is_branch = |node: &Node<'_>| node.opens(Group::Block) || node.previous().is_any(&["&&", "||"]);
    let Some(branch) = std::iter::once(failure).chain(failure.ancestors()).find(is_branch) else { return false };
    let first = if branch.is("if") {
        branch.next()
    } else {
        branch.backwards().find(|node| node.starts_line()).unwrap_or(branch)
    };
    let words = first.onwards().take_while(|node| *node != branch && !node.is("then"));
    // Only the last command decides, so `cd work && check || exit 1` is no guard.
    let mut is_guard = false;
    for word in words {
        let is_first = word == first || word.previous().is_any(&["!", "[", "[[", "&&", "-x"]);
        is_guard = is_guard && !word.previous().is("&&") || is_first && word.is_any(PREPARATIONS);
    }
    is_guard
}

/// `check_output "a"`, but not `test_setup` or `./check.sh`.
pub fn is_named_as_check(word: Node<'_>) -> bool {
    let name = word.text();
    let is_compound = name.contains(['_', '-']) && !name.contains(['/', '.', '=', '$']);
    !arguments(word).is_empty()
        && (word.is_any(PROTOCOL_CHECKS)
            || (is_compound || word.is("check")) && has_part(name, CHECKING_WORDS) && !has_part(name, CHORE_WORDS))
}
