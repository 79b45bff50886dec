//! Kotlin's test cases, assertions and skips. What Java's libraries offer is read as it is in Java.

use crate::language::assertions::{Strength, is_named};
use crate::language::braced::blocks::{self, Block, Vocabulary};
use crate::language::braced::outline::{Declaration, Outline, arguments_of, setting};
use crate::language::braced::{self, checks};
use crate::language::notes::Notes;
use crate::language::syntax::Node;
use crate::language::{java, reasons};
use crate::rubric::Term;

const BLOCKS: Vocabulary = Vocabulary {
    cases: &["test", "it", "should", "then", "Then", "expect", "scenario", "Scenario"],
    groups: &["describe", "context", "Context", "given", "Given", "when", "When", "and", "And", "feature", "Feature"],
};
const CHECK_OPENINGS: &[&str] = &["assert", "verify", "coVerify", "expect"];
const CHECKS: &[&str] = &["andExpect", "andExpectAll", "confirmVerified", "forAll", "captureRoboImage", "snapshot"];
const DEMANDS: &[&str] = &["check", "checkNotNull", "require", "requireNotNull", "getOrThrow", "single", "awaitItem"];
const SKIP_ANNOTATIONS: &[&str] = &["Disabled", "Ignore", "Ignored"];

pub const CASE_TERMS: &[Term] = &[Term::List("Kotlin: blocks that are tests, besides a bare title", BLOCKS.cases)];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Kotlin: openings of assertions, besides `should…` and Java's", CHECK_OPENINGS),
    Term::List("Kotlin: other assertions", CHECKS),
    Term::List("Kotlin: calls that demand success", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("Kotlin: annotations that skip, besides `enabled = false` and a title with `!`", SKIP_ANNOTATIONS),
    Term::List("Kotlin: groups, which like tests are skipped with `x` in front", BLOCKS.groups),
];

pub fn note<'a>(notes: &mut Notes<'a>, outline: &Outline<'a>) {
    for &function in &outline.functions {
        if is_case(notes, function, outline.owner(function)) {
            notes.suite.case(function.name, function.title(), function.extent());
        }
    }
    for declaration in outline.all() {
        declaration.annotations().for_each(|annotation| note_annotation(notes, declaration, annotation));
    }
    let frameworks = ["io.kotest.core", "io.kotlintest", "org.spekframework", "de.infix.testBalloon"];
    let has_blocks =
        notes.code.imports.iter().any(|import| frameworks.iter().any(|name| import.module.starts_with(name)))
            || notes.is_test_file && outline.types().any(is_spec);
    for node in notes.tree.nodes() {
        if has_blocks && node.is_string() {
            note_titled_block(notes, node);
        } else if node.is_word() && !(has_blocks && blocks::note(notes, node, &BLOCKS)) {
            note_word(notes, node);
        }
    }
}

fn is_spec(class: Declaration<'_>) -> bool {
    class.signature().siblings().any(|base| base.text().ends_with("Spec") && base.next().is("("))
}

fn is_case(notes: &Notes<'_>, function: Declaration<'_>, class: Option<Declaration<'_>>) -> bool {
    let is_inherited =
        class.is_some_and(|class| class.signature().siblings().any(|base| base.text().ends_with("TestCase")));
    function.annotations().any(|name| java::marks_case(name) && (notes.is_test_file || !name.is("Property")))
        || is_inherited
            && function.title().starts_with("test")
            && function.parameters().is_empty()
            && !function.has("private")
}

fn note_annotation<'a>(notes: &mut Notes<'a>, owner: Declaration<'a>, name: Node<'a>) {
    let arguments = arguments_of(name);
    let is_set = |keys: &[&str]| setting(arguments, keys).filter(|_| name.is("Test"));
    if is_set(&["expected", "expectedExceptions"]).is_some() {
        notes.suite.assertion(name, Strength::Real);
    } else if name.is("TestFactory") || is_set(&["timeout"]).is_some() {
        notes.suite.assertion(name, Strength::Demand);
    }
    let is_switched_off = is_set(&["enabled"]).is_some_and(|value| value.source() == "false");
    if name.is_any(SKIP_ANNOTATIONS) || is_switched_off {
        let skip = notes.suite.skip_mark(name, owner.title(), owner.header, owner.extent());
        skip.has_reason |= !is_switched_off && reasons::in_arguments(arguments);
    }
}

/// `"adds" { … }` is a test, and `"a cart" - { … }` and `"a cart" should { … }` are groups.
fn note_titled_block<'a>(notes: &mut Notes<'a>, title: Node<'a>) {
    let is_group = title.after().is_any(&["-", "should", "When"]);
    let next = if is_group { title.after().next() } else { title.after() };
    if let Some(block) = Block::after(title, title.whole(), next).filter(|_| title.starts_line() || title.is_first()) {
        block.note(notes, !is_group);
    }
}

fn note_word<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    match word.text() {
        "assumeTrue" if word.next().is("(") => checks::skip_depending(notes, word, "false"),
        "assumeFalse" if word.next().is("(") => checks::skip_depending(notes, word, "true"),
        _ => assertion(word).into_iter().for_each(|strength| notes.suite.assertion(word, strength)),
    }
}

fn assertion(word: Node<'_>) -> Option<Strength> {
    let (name, is_call) = (word.text(), braced::is_call(word));
    let is_infix = || !word.is_member() && !word.starts_statement() && !word.previous().is_any(&["fun", "val", "var"]);
    match name {
        "throw" => checks::of_throw(word),
        "assertSoftly" | "assertAll" => None,
        _ if is_named(name, "should") && word.is_member() => is_call.then(|| checks::of_method(word)),
        _ if is_named(name, "should") && is_infix() && !word.next().is_any(&["=", ":", ",", ")"]) => {
            Some(checks::of_infix(word))
        }
        _ if name.starts_with("`should") && is_infix() => Some(checks::of_infix(word)),
        _ if !is_call => None,
        "assert" | "assertTrue" | "assertFalse" | "assertEquals" | "assertNotEquals" | "assertSame" | "assertNull"
        | "assertNotNull" | "expectThat" => Some(checks::of_chain(word)),
        "assertThat"
            if word.next().is("(")
                && !word.next().after().is_any(&[".", "{"])
                && word.next().arguments().count() == 1 =>
        {
            None
        }
        _ => java::assertion(word).or_else(|| {
            let is_check = is_named(name, "should") || CHECK_OPENINGS.iter().any(|opening| is_named(name, opening));
            let demand = word.is_any(DEMANDS).then_some(Strength::Demand);
            (is_check || word.is_any(CHECKS)).then_some(Strength::Real).or(demand)
        }),
    }
}
