//! Calls that may check something out of sight, as those of a framework that no list holds do.

use super::syntax::{Node, Tree};
use crate::rubric::Term;
use crate::spelling::{is_one_of, name_parts};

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
    "see",
];
/// Each language has its own rules for the names that open with these.
const LATER_WORDS: &[&str] = &["assert", "expect", "should"];
const COMPARING_WORDS: &[&str] = &["equal", "equals", "eq", "same"];
const CHECKING_STATEMENTS: &[&str] = &["ok", "notOk", "isTrue", "isFalse"];
const MATCHER_OPENINGS: &[&str] = &["to", "is", "has", "be", "does", "not", "equal", "equals", "deep"];
const TEST_STARTERS: &[&str] = &["doTest", "do_test", "run_test"];
const PLAIN_BASES: &[&str] = &["TestCase", "IsolatedAsyncioTestCase"];

pub const TERMS: &[Term] = &[
    Term::List("words that name a call from outside the project, or its receiver, as a check", CHECKING_WORDS),
    Term::List("words that do so after the first", LATER_WORDS),
    Term::List("words that do so where two values are given", COMPARING_WORDS),
    Term::List("calls that are checks where they open a statement", CHECKING_STATEMENTS),
    Term::List("openings of a matcher, which make a check of the call that opens its statement", MATCHER_OPENINGS),
    Term::List("methods that carry a test out", TEST_STARTERS),
    Term::List("base classes of tests that bring no checks but the known ones", PLAIN_BASES),
];

pub fn is_named_as_check(call: Node<'_>) -> bool {
    let has_two_values = || call.next().arguments().nth(1).is_some();
    let says_check = |word: Node<'_>| {
        name_parts(word.text()).enumerate().any(|(position, part)| {
            is_one_of(part, CHECKING_WORDS)
                || position > 0 && is_one_of(part, LATER_WORDS)
                || is_one_of(part, COMPARING_WORDS) && word == call && has_two_values()
        })
    };
    let receiver = call.previous().previous();
    let is_keyword = call.is("throws") && !call.is_member();
    call.is_any(TEST_STARTERS)
        || call.is_any(CHECKING_STATEMENTS) && call.starts_statement()
        || leads_to_matcher(call)
        || says_check(call) && !is_keyword
        || call.is_member() && is_one_of(receiver.text(), CHECKING_WORDS)
}

/// `demand(total).is.above(1)`, whatever the library is called. The language's own rules judge `expect`.
fn leads_to_matcher(call: Node<'_>) -> bool {
    let link = call.next().after().next();
    call.next().is("(")
        && !call.next().inside().is_empty()
        && link.is_member()
        && call.starts_statement()
        && !call.is("expect")
        && name_parts(link.text()).next().is_some_and(|opening| is_one_of(opening, MATCHER_OPENINGS))
}

/// How a file's tests come by a framework's own base class, whose methods may check anything.
#[derive(Clone, Copy)]
pub struct Heritage {
    /// Its methods are called with no receiver.
    is_implicit: bool,
}

impl Heritage {
    pub fn of(tree: &Tree<'_>) -> Option<Self> {
        let is_base = |word: &Node<'_>| word.text().contains("Test") && !word.is_any(PLAIN_BASES);
        tree.words_among(&["class"]).find_map(|keyword| {
            let header = keyword.next().next().onwards().take(8).take_while(|node| !node.is_any(&["{", ":"]));
            let base = header.flat_map(|node| node.whole().glimpse()).find(is_base)?;
            Some(Self { is_implicit: base.previous().is("implements") })
        })
    }

    pub fn may_supply(self, call: Node<'_>) -> bool {
        let receiver = call.previous().previous();
        let is_on_self = receiver.is_any(&["self", "this", "$this"]) && receiver.starts_statement();
        is_on_self || self.is_implicit && call.starts_statement()
    }
}

/// The name of the call that has this word as one whole argument.
pub fn taker_of(argument: Node<'_>) -> Option<Node<'_>> {
    let (brackets, is_first) = (argument.parent(), argument.previous().is_any(&["(", ","]));
    let is_whole = is_first && argument.next().is_any(&[",", ")"]);
    Some(brackets.previous()).filter(|name| is_whole && brackets.is("(") && name.is_word())
}
