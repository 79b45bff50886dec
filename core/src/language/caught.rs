//! Assertions whose failure the test itself catches and drops.

use super::assertions::Strength;
use super::syntax::{Group, Node, Span};
use crate::rubric::Term;

const MOST_HANDLER_TOKENS: usize = 128;
const CONTROL_WORDS: &[&str] = &["try", "if", "elif", "else", "for", "while", "with"];
const REPORTERS: &[&str] = &["pass", "print", "console", "log", "logger", "logging", "traceback"];
const REPORTING_CALLS: &[&str] = &["println", "printStackTrace", "skip", "skipTest"];
const PYTHON_TYPES: &[&str] = &["Exception", "BaseException", "AssertionError"];
const JAVA_TYPES: &[&str] = &["Throwable", "Error", "AssertionError"];

pub const TERMS: &[Term] = &[
    Term::List("Python: exceptions that take in a failed assertion", PYTHON_TYPES),
    Term::List("Java: exceptions that take in a failed assertion", JAVA_TYPES),
    Term::List("first words of a handler's statements that only report", REPORTERS),
    Term::List("calls in a handler that only report or skip", REPORTING_CALLS),
];

/// Whether a handler, from its keyword to its body, takes a failed assertion.
pub type Catches = fn(Span<'_>) -> bool;

pub const IN_PYTHON: Catches = |header| header.len() == 1 || header.glimpse().any(|word| word.is_any(PYTHON_TYPES));
pub const IN_JAVA: Catches = |header| header.glimpse().any(|word| word.is_any(JAVA_TYPES));
pub const IN_JAVASCRIPT: Catches = |_| true;

/// What is left of an assertion that fails by throwing.
pub fn strength(assertion: Node<'_>, written: Strength, catches: Catches) -> Strength {
    strength_where(assertion, written, catches, false)
}

/// The same, in a function whose caller may pay no heed to its `return False`.
pub fn strength_where(assertion: Node<'_>, written: Strength, catches: Catches, ignores_verdicts: bool) -> Strength {
    // A function in between may run elsewhere.
    let mut blocks = assertion.ancestors().take_while(|block| is_control(*block));
    let is_dropped = written == Strength::Real
        && blocks
            .find(|block| block.head().is("try"))
            .is_some_and(|body| drops_failure(body, catches, ignores_verdicts));
    if is_dropped { Strength::Constant } else { written }
}

/// `catch (error) { expect(error).toBeDefined() }` holds for whatever was thrown.
pub fn only_finds_error(expect: Node<'_>) -> bool {
    let (subject, caught) = (expect.next(), expect.parent().before());
    expect.is("expect")
        && caught.previous().is("catch")
        && subject.inside().source() == caught.next().text()
        && subject.after().next().is_any(&["toBeDefined", "toBeTruthy"])
}

fn is_verdict(keyword: Node<'_>) -> bool {
    keyword.is("return") && keyword.next().is_any(&["True", "False"])
}

fn is_block(node: Node<'_>) -> bool {
    node.opens(Group::Curly) || node.opens(Group::Block)
}

/// A subtest records a failure before any handler sees it.
fn is_control(block: Node<'_>) -> bool {
    let header = Span::new(block.head(), block);
    let is_inner_scope = |node: Node<'_>| node.is_any(&["subTest", "subtests", "=>", "->", "function"]);
    is_block(block) && header.first.is_any(CONTROL_WORDS) && !header.glimpse().any(is_inner_scope)
}

fn drops_failure(body: Node<'_>, catches: Catches, ignores_verdicts: bool) -> bool {
    let (mut keyword, mut is_caught) = (body.after(), false);
    for _ in 0..MOST_HANDLER_TOKENS {
        if !keyword.is_any(&["except", "catch"]) {
            break;
        }
        let Some(handler) =
            keyword.onwards().find(|node| is_block(*node)).filter(|it| only_reports(it.inside(), ignores_verdicts))
        else {
            return false;
        };
        is_caught |= catches(Span::new(keyword, handler));
        keyword = handler.after();
    }
    // Where a success takes a way of its own, as in a retry, the other way may fail.
    let mut ending = body.inside().nodes().rev().take(MOST_HANDLER_TOKENS);
    is_caught
        && !keyword.is("else")
        && !ending.any(|word| word.is_any(&["return", "break"]) && !(ignores_verdicts && is_verdict(word)))
}

fn only_reports(handler: Span<'_>, ignores_verdicts: bool) -> bool {
    let is_report = |statement: Span<'_>| {
        statement.first.is_any(REPORTERS)
            || only_finds_error(statement.first)
            || ignores_verdicts && is_verdict(statement.first)
            || statement.first.path(".").last().is_any(REPORTING_CALLS)
    };
    handler.len() <= MOST_HANDLER_TOKENS && handler.statements().all(is_report)
}
