//! Java's test cases, assertions and skips.

use super::functions::{Declaration, declarations};
use crate::collections::Set;
use crate::language::assertions::{self, Strength, is_named};
use crate::language::notes::{self, Notes};
use crate::language::syntax::{Node, Span};
use crate::language::{caught, reasons};
use crate::rubric::Term;

const CASE_ANNOTATIONS: &[&str] = &["TestFactory", "TestTemplate", "Theory", "Property"];
const CHECKS: &[&str] = &[
    "fail",
    "failBecauseExceptionWasNotThrown",
    "verify",
    "verifyAll",
    "verifyComplete",
    "verifyError",
    "verifyErrorMessage",
    "verifyErrorMatches",
    "verifyErrorSatisfies",
    "verifyNoInteractions",
    "verifyNoMoreInteractions",
    "verifyZeroInteractions",
    "verifyStatic",
    "should",
    "shouldBe",
    "shouldHave",
    "shouldHaveNoInteractions",
    "shouldHaveNoMoreInteractions",
    "thenThrownBy",
    "andExpect",
    "andExpectAll",
    "expect",
    "expectMessage",
    "expectThrows",
    "expectNext",
    "expectError",
    "expectStatus",
    "expectBody",
    "checkThat",
    "untilAsserted",
];
const DEMANDS: &[&str] = &["orElseThrow", "until", "check"];
const SKIP_ANNOTATIONS: &[&str] = &["Disabled", "Ignore"];
const SKIP_CALLS: &[&str] = &["assumeTrue", "assumeFalse", "abort", "SkipException"];

pub const CASE_TERMS: &[Term] =
    &[Term::List("Java: annotations of a test, besides `…Test` and a `test…` method of a subclass", CASE_ANNOTATIONS)];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Java: assertions, besides `assert…` and `then`", CHECKS),
    Term::List("Java: calls that demand success", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("Java: annotations that skip, besides `enabled = false`", SKIP_ANNOTATIONS),
    Term::List("Java: calls that skip", SKIP_CALLS),
];

pub fn note(notes: &mut Notes<'_>) {
    let has_annotated_cases = notes.tree.words_among(&["Test"]).any(|word| word.previous().is("@"));
    let literals = notes.tree.words_among(&["class"]).filter(|word| word.is_member());
    let handed: Set<&str> = literals.map(|word| word.previous().previous().text()).collect();
    // An inner class that is handed to something is the subject of another test, which runs it and judges the result.
    let mut subjects = Set::default();
    for declaration in declarations(notes) {
        if declaration.is_type && declaration.has("static") && handed.contains(declaration.name.text()) {
            subjects.insert(declaration.body.index);
        }
        let is_subject =
            subjects.contains(&declaration.body.index) || subjects.contains(&declaration.name.parent().index);
        // A mark on a program's entry only keeps a runner from collecting it.
        if declaration.name.is("main") && declaration.has("static") {
            continue;
        }
        if !declaration.is_type {
            note_case(notes, declaration, has_annotated_cases, is_subject);
        }
        for annotation in declaration.annotations().filter(|name| !is_subject || !name.is_any(SKIP_ANNOTATIONS)) {
            note_annotation(notes, declaration, annotation);
        }
    }
    for word in notes.tree.words() {
        if let Some(strength) = assertion(word) {
            // An object may gather its assertions' failures for later.
            let throws = !word.is_member() || word.previous().previous().is_capitalised();
            let strength = if throws { caught::strength(word, strength, caught::IN_JAVA) } else { strength };
            notes.suite.assertion(word, strength);
        } else if word.next().is("(") && word.is_any(SKIP_CALLS) && is_skip_call(word) {
            let condition = word.next().next();
            let is_conditional = word.text().starts_with("assume") && !condition.is_any(&["true", "false"]);
            if !word.ancestors().any(|group| subjects.contains(&group.index) || is_caught(group)) {
                notes.suite.skip_call(word, word.next().inside()).is_conditional |= is_conditional;
            }
        }
    }
}

/// A test of skipping itself catches the exception that would skip it.
fn is_caught(block: Node<'_>) -> bool {
    let handler = block.after();
    handler.is("catch") && handler.next().inside().glimpse().any(|name| name.text().starts_with("Assumption"))
}

fn is_skip_call(word: Node<'_>) -> bool {
    match (word.text(), word.next().next().text()) {
        ("abort", _) => word.previous().previous().is("Assumptions"),
        ("assumeTrue", "true") | ("assumeFalse", "false") => false,
        _ => !word.previous().is("void"),
    }
}

/// A project may compose its own, such as `@LocaleTest`.
pub fn marks_case(annotation: Node<'_>) -> bool {
    let is_composed = annotation
        .text()
        .strip_suffix("Test")
        .is_some_and(|kind| !["Before", "After", "For", "Only"].iter().any(|word| kind.contains(word)));
    is_composed || annotation.is_any(CASE_ANNOTATIONS)
}

fn note_case<'a>(notes: &mut Notes<'a>, method: Declaration<'a>, has_annotated_cases: bool, is_subject: bool) {
    let is_annotated = |declaration: Declaration<'_>| {
        declaration.annotations().any(|name| marks_case(name) && (notes.is_test_file || !name.is("Property")))
    };
    let is_plain = || method.has("public") && method.name.previous().is("void");
    let is_inherited = |class: Declaration<'_>| {
        let is_subclass =
            class.name.next().is("extends") && (notes.is_test_file || class.name.next().next().is("TestCase"));
        let is_named_so = method.name.text().starts_with("test") && method.name.next().inside().is_empty();
        class.annotations().any(|name| name.is("Test")) && method.annotations().next().is_none()
            || is_subclass && is_named_so && !has_annotated_cases
    };
    if is_annotated(method) || is_plain() && method.owner().is_some_and(is_inherited) {
        notes.suite.case(method.name, method.name.text(), method.extent()).is_doubtful = is_subject;
    }
}

fn note_annotation<'a>(notes: &mut Notes<'a>, declaration: Declaration<'a>, name: Node<'a>) {
    let arguments = if name.next().is("(") { name.next().inside() } else { Span::new(name, name) };
    let setting = |key: &str| arguments.split(",").find(|argument| name.is("Test") && argument.first.is(key));
    if setting("expected").or(setting("expectedExceptions")).is_some() {
        notes.suite.assertion(name, Strength::Real);
    } else if name.is_any(&["Property", "FuzzTest", "TestFactory"]) || setting("timeout").is_some() {
        notes.suite.assertion(name, Strength::Demand);
    }
    let is_switched_off = setting("enabled").is_some_and(|setting| setting.last().is("false"));
    if name.is_any(SKIP_ANNOTATIONS) || is_switched_off {
        let skip = notes.suite.skip_mark(name, declaration.name.text(), declaration.header(), declaration.extent());
        let reason = if is_switched_off { setting("description") } else { Some(arguments) };
        // An inherited test is overridden only to be switched off, so any comment in its body speaks of that.
        let overrides = declaration.annotations().any(|name| name.is("Override"));
        skip.has_reason |= reason.is_some_and(reasons::in_arguments)
            || overrides && reasons::in_comments(name.tree, name.line(), declaration.extent().last().line());
    }
}

pub fn assertion(word: Node<'_>) -> Option<Strength> {
    let (name, next) = (word.text(), word.next());
    match name {
        "assert" => {
            Some(assertions::strength(word.whole(), Span::new(next, word.rest_of_statement().end).split(":").next()))
        }
        "throw" if next.next().text().starts_with("Assertion") => Some(Strength::Real),
        "throw" => notes::is_conditional(word).then_some(Strength::Demand),
        _ if !next.is("(") => (word.previous().is("::") && is_named(name, "assert")).then_some(Strength::Real),
        "assertThat" | "then" if next.inside().is_empty() => Some(Strength::Real),
        "then" if word.is_member() => None,
        // What an earlier call gave is judged too.
        _ if is_named(name, "assert") && word.is_member() && word.previous().previous().is(")") => Some(Strength::Real),
        // Without a matcher or a further call, nothing is checked.
        "assertThat" | "then" if next.after().is(";") && next.arguments().count() == 1 => None,
        "assertThat" | "then" | "assertTrue" | "assertFalse" | "assertEquals" | "assertNotEquals" | "assertSame"
        | "assertNull" | "assertNotNull" => Some(assertions::chain_strength(word)),
        _ if is_named(name, "assert") || word.is_any(CHECKS) => Some(Strength::Real),
        _ => (word.is_member() && word.is_any(DEMANDS)).then_some(Strength::Demand),
    }
}
