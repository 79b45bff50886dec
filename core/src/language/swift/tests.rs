//! Swift's test cases, assertions and skips.

use crate::language::assertions::{Strength, is_named};
use crate::language::braced::blocks::{self, Block, Vocabulary};
use crate::language::braced::directives::Conditions;
use crate::language::braced::outline::{Declaration, Outline, arguments_of, setting};
use crate::language::braced::{self, checks};
use crate::language::notes::Notes;
use crate::language::reasons;
use crate::language::syntax::Node;
use crate::rubric::Term;

const BLOCKS: Vocabulary = Vocabulary { cases: &["it"], groups: &["describe", "context"] };
const CHECK_OPENINGS: &[&str] = &["XCTAssert", "assert", "expect", "verify"];
const CHECKS: &[&str] = &[
    "XCTFail",
    "XCTUnwrap",
    "fail",
    "waitForExpectations",
    "fulfillment",
    "confirmation",
    "waitUntil",
    "withKnownIssue",
];
const DEMANDS: &[&str] = &["measure", "precondition"];
const SKIP_WORDS: &[&str] = &["XCTSkip", "XCTSkipIf", "XCTSkipUnless", "disabled", "pending"];

pub const CASE_TERMS: &[Term] =
    &[Term::List("Swift: blocks that are tests, besides `@Test` and a `test…` method", BLOCKS.cases)];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Swift: openings of assertions, besides `#expect`, `#require` and `Issue.record`", CHECK_OPENINGS),
    Term::List("Swift: other assertions", CHECKS),
    Term::List("Swift: calls that demand success, besides `try`", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("Swift: calls and traits that skip, besides `#if false`", SKIP_WORDS),
    Term::List("Swift: groups, which like tests are skipped with `x` in front", BLOCKS.groups),
];

pub fn note<'a>(notes: &mut Notes<'a>, outline: &Outline<'a>, conditions: &Conditions<'a>) {
    let cases: Vec<_> = outline.functions.iter().filter(|function| is_case(notes, **function, outline)).collect();
    for case in &cases {
        notes.suite.case(case.name, case.title(), case.extent());
    }
    conditions.note_switched_off(notes, &cases.iter().map(|case| case.name).collect::<Vec<_>>());
    outline.all().for_each(|declaration| note_traits(notes, declaration));
    let has_blocks =
        notes.code.imports.iter().any(|import| matches!(&*import.module, "Quick" | "QuickSpec" | "AsyncSpec"));
    for word in notes.tree.words() {
        match word.text() {
            _ if has_blocks && blocks::note(notes, word, &BLOCKS) => {}
            "pending" if has_blocks => note_pending(notes, word),
            "XCTSkip" if word.next().is("(") => {
                let is_fallback = word.heads().any(|head| head.is("guard"));
                checks::skip(notes, word, arguments_of(word)).is_conditional |= is_fallback || conditions.cover(word);
            }
            "XCTSkipIf" => checks::skip_depending(notes, word, "true"),
            "XCTSkipUnless" => checks::skip_depending(notes, word, "false"),
            _ => assertion(word).into_iter().for_each(|strength| notes.suite.assertion(word, strength)),
        }
    }
}

fn is_case<'a>(notes: &Notes<'_>, function: Declaration<'a>, outline: &Outline<'a>) -> bool {
    let is_suite = |class: Declaration<'_>| {
        let is_subclass = class.has("class") && class.name.next().is(":");
        let extends_tests = class.has("extension") && class.title().contains("Test") && !class.name.is("XCTestCase");
        class.signature().mentions("XCTestCase") || notes.is_test_file && (is_subclass || extends_tests)
    };
    let is_found_by_name = function.title().starts_with("test")
        && function.parameters().is_empty()
        && !function.has_any(&["private", "fileprivate", "static", "class"])
        && !function.signature().siblings().any(|node| node.is("->"));
    function.annotations().any(|name| name.is("Test"))
        || is_found_by_name && outline.owner(function).is_some_and(is_suite)
}

fn note_traits<'a>(notes: &mut Notes<'a>, owner: Declaration<'a>) {
    let Some(traits) = owner.annotations().find(|name| name.is_any(&["Test", "Suite"])).map(arguments_of) else {
        return;
    };
    for name in traits.siblings().filter(|name| name.is_any(&["disabled", "enabled"]) && name.is_member()) {
        let arguments = arguments_of(name);
        let condition = setting(arguments, &["if"]).map(|value| value.source());
        let is_always_off = match condition {
            Some(condition) => condition == if name.is("disabled") { "true" } else { "false" },
            None => name.is("disabled") && !name.next().after().is("{"),
        };
        let skip = notes.suite.skip_mark(name, owner.title(), owner.header, owner.extent());
        skip.has_reason |= reasons::in_arguments(arguments) || traits.siblings().any(|other| other.is("bug"));
        skip.is_conditional |= !is_always_off;
    }
}

fn note_pending<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    if let Some(block) = Block::after(word, arguments_of(word), word.next().after()) {
        block.note(notes, true);
        block.skip(notes);
    }
}

fn assertion(word: Node<'_>) -> Option<Strength> {
    let name = word.text();
    match name {
        "throw" => checks::of_throw(word).filter(|_| !word.next().is("XCTSkip")),
        "try" => (!word.next().is("?") && !word.next().text().starts_with("XCTSkip")).then_some(Strength::Demand),
        _ if !braced::is_call(word) => None,
        "XCTAssert"
        | "XCTAssertTrue"
        | "XCTAssertFalse"
        | "XCTAssertEqual"
        | "XCTAssertNotEqual"
        | "XCTAssertNil"
        | "XCTAssertNotNil"
        | "XCTAssertGreaterThan"
        | "XCTAssertLessThan"
        | "#expect"
        | "#require"
        | "assert" => Some(checks::of_chain(word)),
        "expect" if !word.is_member() => Some(checks::of_chain(word)),
        "record" => word.previous().previous().is("Issue").then_some(Strength::Real),
        "wait" => word.next().next().is("for").then_some(Strength::Real),
        "receive" | "send" => word.previous().previous().is("store").then_some(Strength::Real),
        _ if word.is_any(CHECKS) || CHECK_OPENINGS.iter().any(|opening| is_named(name, opening)) => {
            Some(Strength::Real)
        }
        _ => word.is_any(DEMANDS).then_some(Strength::Demand),
    }
}
