//! PHP's test cases, assertions and skips.

use super::pest;
use crate::language::assertions::{Strength, is_named};
use crate::language::braced::checks;
use crate::language::braced::outline::{Declaration, Outline, arguments_of};
use crate::language::notes::Notes;
use crate::language::syntax::Node;
use crate::rubric::Term;

const CASE_OPENINGS: &[&str] = &["test", "it_", "its_"];
const CHECK_OPENINGS: &[&str] = &["expect", "expects", "should", "see", "dontSee", "canSee", "cantSee"];
const CHECKS: &[&str] = &["fail", "setExpectedException", "verify"];
const DEMANDS: &[&str] = &["expectNotToPerformAssertions", "addToAssertionCount", "findOrFail", "firstOrFail", "sole"];
const SKIP_CALLS: &[&str] = &["markTestSkipped", "markTestIncomplete"];

pub const CASE_TERMS: &[Term] = &[
    Term::List("PHP: openings of a test method's name, besides `#[Test]` and `@test`", CASE_OPENINGS),
    Term::List("PHP: calls that define a test", pest::CASE_CALLS),
];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("PHP: openings of methods that assert, besides `assert…`", CHECK_OPENINGS),
    Term::List("PHP: other methods that assert", CHECKS),
    Term::List("PHP: methods that demand success", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("PHP: methods that skip", SKIP_CALLS),
    Term::List("PHP: calls that skip the test that they follow", pest::SKIP_LINKS),
];

pub fn note<'a>(notes: &mut Notes<'a>, outline: &Outline<'a>) {
    note_script_with_expected_output(notes);
    for &method in &outline.functions {
        if outline.owner(method).is_some_and(|class| is_case(notes, method, class)) {
            note_case(notes, method);
        }
    }
    for word in notes.tree.words() {
        if word.is_any(SKIP_CALLS) && word.previous().is_any(&["->", "::"]) {
            let start = word.previous().previous();
            checks::skip(notes, start, arguments_of(word)).is_conditional |=
                start.previous().is_any(&["or", "||", "&&"]);
        } else if let Some(strength) = assertion(word) {
            notes.suite.assertion(word, strength);
        }
        if notes.is_test_file {
            pest::note(notes, word);
        }
    }
}

fn note_script_with_expected_output(notes: &mut Notes<'_>) {
    let (text, all) = (notes.tree.text, notes.tree.all());
    if let Some(rest) = text.strip_prefix("--TEST--") {
        notes.suite.case(all.first, rest.trim_start().lines().next().unwrap_or_default(), all);
        if rest.contains("\n--EXPECT") {
            notes.suite.assertion(all.last(), Strength::Real);
        }
    }
}

fn is_case(notes: &Notes<'_>, method: Declaration<'_>, class: Declaration<'_>) -> bool {
    let extends_test_case = class.signature().siblings().any(|base| base.text().ends_with("TestCase"));
    let is_suite = class.has("trait") || class.signature().mentions("extends");
    if !(extends_test_case || notes.is_test_file) || method.has_any(&["private", "protected", "static"]) {
        return false;
    }
    let is_named_so = CASE_OPENINGS.iter().any(|opening| method.title().starts_with(opening));
    // A provider of data may be named after the test that it serves.
    let is_provider = method.title().ends_with("Provider") && method.body.first.is_any(&["return", "yield"]);
    is_suite && is_named_so && !is_provider
        || class.title().ends_with("Cest") && !method.title().starts_with('_')
        || method.annotations().any(|name| name.is("Test"))
        || has_tag(method, "@test")
}

/// Whether the comment above a method holds this tag.
fn has_tag(method: Declaration<'_>, tag: &str) -> bool {
    let (first, tree) = (method.header.first, method.name.tree);
    let comments = tree.comments_on(first.previous().line(), method.name.line()).iter().rev().take(4);
    let own =
        comments.filter(|comment| (first.previous().token().end..method.name.token().start).contains(&comment.start));
    own.flat_map(|comment| tree.comment_text(comment).split([' ', '\t', '\n', '*'])).any(|word| word == tag)
}

fn note_case<'a>(notes: &mut Notes<'a>, method: Declaration<'a>) {
    notes.suite.case(method.name, method.title(), method.extent());
    let waives_assertions = method.annotations().any(|name| name.is("DoesNotPerformAssertions"));
    if has_tag(method, "@expectedException") {
        notes.suite.assertion(method.header.first, Strength::Real);
    } else if waives_assertions || has_tag(method, "@doesNotPerformAssertions") {
        notes.suite.assertion(method.header.first, Strength::Demand);
    }
}

fn assertion(word: Node<'_>) -> Option<Strength> {
    let (name, is_method) = (word.text(), word.previous().is_any(&["->", "::"]));
    match name {
        "throw" => checks::of_throw(word),
        "exit" | "die" => checks::is_conditional(word).then_some(Strength::Demand),
        _ if !word.next().is("(") => None,
        _ if word.is_any(DEMANDS) => Some(Strength::Demand),
        // Without a further call, nothing is checked.
        "expect" if !is_method => word.next().after().is("->").then(|| checks::of_chain(word)),
        _ if is_named(name, "assert") => {
            Some(if takes_subject(word) { checks::of_chain(word) } else { Strength::Real })
        }
        // A method's name may be written in any case.
        _ if name.starts_with("assert") && word.previous().previous().is_any(&["$this", "self"]) => {
            Some(Strength::Real)
        }
        _ if word.previous().previous().is("Assert") && is_method => Some(checks::of_chain(word)),
        _ => {
            let is_check = word.is_any(CHECKS) || CHECK_OPENINGS.iter().any(|opening| is_named(name, opening));
            (is_method && is_check).then_some(Strength::Real)
        }
    }
}

/// `$this->assertSame(1, 1)` judges its arguments, but `$response->assertStatus(200)` judges the response.
fn takes_subject(word: Node<'_>) -> bool {
    let is_own = !word.previous().is_any(&["->", "::"])
        || word.previous().previous().is_any(&["$this", "self", "static", "Assert"]);
    let kind = word.text().trim_start_matches("assert").trim_start_matches("Not");
    is_own && matches!(kind, "" | "True" | "False" | "Null" | "Same" | "Equals" | "Empty" | "GreaterThan" | "LessThan")
}
