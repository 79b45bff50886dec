//! Assertions in C and C++. Every framework and many projects have their own, so they are known by their words.

use crate::language::assertions::{self, Strength};
use crate::language::braced::checks;
use crate::language::braced::signature::is_macro;
use crate::language::syntax::{Group, Node};
use crate::rubric::Term;
use crate::spelling::is_one_of;

const MACRO_PARTS: &[&str] = &["ASSERT", "EXPECT", "CHECK", "REQUIRE", "VERIFY", "ENSURE", "EQUAL", "COMPARE"];
const FUNCTION_PARTS: &[&str] = &["assert", "expect"];
const CHECKS: &[&str] = &[
    "BOOST_TEST",
    "QVERIFY",
    "QVERIFY2",
    "QCOMPARE",
    "QTRY_COMPARE",
    "QTRY_VERIFY",
    "mu_check",
    "fail_if",
    "fail_unless",
    "check_expected",
    "ok",
    "is",
    "isnt",
    "cmp_ok",
];
const FAILURES: &[&str] = &[
    "FAIL",
    "FAIL_CHECK",
    "ADD_FAILURE",
    "GTEST_FAIL",
    "BOOST_FAIL",
    "BOOST_ERROR",
    "TEST_FAIL",
    "TEST_FAIL_MESSAGE",
    "QFAIL",
    "fail",
    "fail_msg",
    "ck_abort",
    "ck_abort_msg",
    "cr_assert_fail",
    "mu_fail",
];
const SUCCESSES: &[&str] = &["SUCCEED", "GTEST_SUCCEED", "TEST_PASS", "TEST_PASS_MESSAGE"];

pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("C and C++: parts of the names of macros that assert", MACRO_PARTS),
    Term::List("C and C++: parts of the names of functions that assert", FUNCTION_PARTS),
    Term::List("C and C++: other assertions", CHECKS),
    Term::List("C and C++: calls that fail, besides a failing exit under a condition", FAILURES),
    Term::List("C and C++: calls that always pass", SUCCESSES),
];

pub fn strength(word: Node<'_>) -> Option<Strength> {
    match word.text() {
        "throw" => checks::of_throw(word),
        _ if is_failing_exit(word) => is_decided(word).then_some(Strength::Real),
        _ if !word.next().is("(") || word.previous().is_any(&[".", "->"]) => None,
        _ if word.is_any(FAILURES) => Some(Strength::Real),
        _ if word.is_any(SUCCESSES) => Some(Strength::Constant),
        _ if is_check(word) => Some(of_arguments(word)),
        _ => None,
    }
}

fn is_check(word: Node<'_>) -> bool {
    let parts = if is_macro(word) { MACRO_PARTS } else { FUNCTION_PARTS };
    word.text().split('_').any(|part| is_one_of(part, parts))
        || assertions::is_named(word.text(), "assert")
        || word.is_any(CHECKS) && word.starts_statement()
}

/// A project's own `expect_output("a")` may judge more than its arguments, and `assert(!"why")` always fails.
fn of_arguments(word: Node<'_>) -> Strength {
    let arguments = word.next().inside();
    let name = word.text().to_ascii_lowercase();
    let last_part = name.rsplit('_').next().unwrap_or_default();
    let is_plain = matches!(last_part, "assert" | "check" | "require" | "expect" | "true" | "false" | "eq" | "ne")
        || name.contains("equal")
        || word.is_any(CHECKS);
    let is_unreachable = arguments.first.is("0") && (arguments.len() == 1 || arguments.first.next().is("&&"))
        || arguments.first.is_any(&["!", "false"]) && arguments.glimpse().take(3).any(Node::is_string);
    let is_only_text = arguments.split(",").all(|argument| argument.first.is_string()) && !name.contains("eq");
    if is_plain && !is_unreachable && !is_only_text { checks::of_chain(word) } else { Strength::Real }
}

/// `return 1`, `exit(EXIT_FAILURE)`, `abort()` or `failures++`.
fn is_failing_exit(word: Node<'_>) -> bool {
    let is_failure =
        |value: Node<'_>| value.is_any(&["1", "2", "EXIT_FAILURE"]) || value.is("-") && value.next().is("1");
    let is_counted = || {
        word.next().is_any(&["++", "+="])
            || word.previous().is("++")
            || word.next().is("=") && word.next().next().is_any(&["1", "true"])
    };
    match word.text() {
        "return" => is_failure(word.next()),
        "exit" | "_exit" => word.next().is("(") && is_failure(word.next().next()),
        "abort" => word.next().is("("),
        name => is_counted() && ["fail", "Fail", "error"].iter().any(|part| name.contains(part)),
    }
}

/// It stands under a condition, or is the verdict of a macro such as `CHECK`.
fn is_decided(word: Node<'_>) -> bool {
    let is_in_macro_branch = || {
        let is_in_macro = word.ancestors().any(|group| group.opens(Group::Block));
        is_in_macro
            && std::iter::once(word)
                .chain(word.ancestors())
                .any(|node| node.backwards().take(4).any(|earlier| earlier.is("if")))
    };
    checks::is_conditional(word) || is_in_macro_branch()
}
