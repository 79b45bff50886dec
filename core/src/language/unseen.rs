//! Calls that may check something out of sight, as those of a framework that no list holds do.

use super::syntax::Node;
use crate::path;
use crate::rubric::Term;
use crate::wording::name_parts;

const CHECKING_WORDS: &[&str] = &[
    "verify",
    "check",
    "must",
    "refute",
    "throws",
    "raises",
    "fails",
    "received",
    "expectations",
    "snapshot",
    "golden",
    "approve",
    "compare",
    "eventually",
    "until",
];
/// Each language has its own rules for the names that open with these.
const LATER_WORDS: &[&str] = &["assert", "expect", "should"];
const COMPARING_WORDS: &[&str] = &["equal", "equals", "eq", "same"];
const TEST_STARTERS: &[&str] = &["doTest", "do_test", "run_test"];

pub const TERMS: &[Term] = &[
    Term::List("words that name a call from outside the project, or its receiver, as a check", CHECKING_WORDS),
    Term::List("words that do so after the first", LATER_WORDS),
    Term::List("words that do so where two values are given", COMPARING_WORDS),
    Term::List("inherited methods that carry a test out", TEST_STARTERS),
];

pub fn is_named_as_check(call: Node<'_>) -> bool {
    let has_two_values = || call.next().arguments().nth(1).is_some();
    let says_check = |word: Node<'_>| {
        name_parts(word.text()).enumerate().any(|(position, part)| {
            path::is_one_of(part, CHECKING_WORDS)
                || position > 0 && path::is_one_of(part, LATER_WORDS)
                || path::is_one_of(part, COMPARING_WORDS) && word == call && has_two_values()
        })
    };
    let receiver = call.previous().previous();
    let is_keyword = call.is("throws") && !call.is_member();
    call.is_any(TEST_STARTERS)
        || says_check(call) && !is_keyword
        || call.is_member() && path::is_one_of(receiver.text(), CHECKING_WORDS)
}

/// The name of the call that has this word as one whole argument.
pub fn taker_of(argument: Node<'_>) -> Option<Node<'_>> {
    let (brackets, is_first) = (argument.parent(), argument.previous().is_any(&["(", ","]));
    let is_whole = is_first && argument.next().is_any(&[",", ")"]);
    Some(brackets.previous()).filter(|name| is_whole && brackets.is("(") && name.is_word())
}
