//! C#'s test cases, assertions and skips.

use crate::language::assertions::{Strength, is_named};
use crate::language::braced::directives::Conditions;
use crate::language::braced::outline::{Declaration, Outline, arguments_of, setting};
use crate::language::braced::{self, checks};
use crate::language::notes::Notes;
use crate::language::reasons;
use crate::language::syntax::Node;
use crate::rubric::Term;

const CASE_ATTRIBUTES: &[&str] = &["Test", "TestCase", "TestCaseSource", "UnityTest", "AvaloniaTest", "Scenario"];
const CASE_ATTRIBUTE_ENDINGS: &[&str] = &["Fact", "Theory", "TestMethod"];
const CHECK_OPENINGS: &[&str] =
    &["Assert", "Verify", "Received", "DidNotReceive", "MustHaveHappened", "MustNotHaveHappened", "Expect"];
const CHECKS: &[&str] = &["MatchSnapshot", "MarkupMatches", "QuickCheckThrowOnFailure", "WaitForAssertion"];
const CHECKING_CLASSES: &[&str] = &["Should", "Check", "Snapshot", "Approvals"];
const DEMANDS: &[&str] = &["EnsureSuccessStatusCode", "Single", "First"];
const SKIP_ATTRIBUTES: &[&str] = &["Ignore", "Explicit", "Skip"];
const SKIP_SETTINGS: &[&str] = &["Skip", "Ignore", "IgnoreReason", "IgnoreMessage"];
const SKIP_CALLS: &[&str] = &["Ignore", "Inconclusive", "Skip"];

pub const CASE_TERMS: &[Term] = &[
    Term::List("C#: attributes of a test", CASE_ATTRIBUTES),
    Term::List("C#: endings of other attributes of a test", CASE_ATTRIBUTE_ENDINGS),
];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("C#: openings of assertions, besides `Should…`", CHECK_OPENINGS),
    Term::List("C#: other assertions", CHECKS),
    Term::List("C#: classes of assertions, besides `…Assert`", CHECKING_CLASSES),
    Term::List("C#: calls that demand success", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("C#: attributes that skip, besides `#if false`", SKIP_ATTRIBUTES),
    Term::List("C#: settings of an attribute that skip", SKIP_SETTINGS),
    Term::List("C#: methods of `Assert` that skip", SKIP_CALLS),
];

pub fn note<'a>(notes: &mut Notes<'a>, outline: &Outline<'a>, conditions: &Conditions<'a>) {
    let mut cases = Vec::new();
    for &method in outline.functions.iter().filter(|method| method.annotations().any(is_case_attribute)) {
        notes.suite.case(method.name, method.title(), method.extent());
        cases.push(method.name);
        method.annotations().for_each(|attribute| note_attribute(notes, method, attribute, conditions));
    }
    for class in outline.types() {
        class.annotations().for_each(|attribute| note_attribute(notes, class, attribute, conditions));
    }
    conditions.note_switched_off(notes, &cases);
    for word in notes.tree.words() {
        if !note_skip_call(notes, word, conditions)
            && let Some(strength) = assertion(word)
        {
            notes.suite.assertion(word, strength);
        }
    }
}

fn plain_name(attribute: Node<'_>) -> &str {
    attribute.text().trim_end_matches("Attribute")
}

fn is_case_attribute(attribute: Node<'_>) -> bool {
    let name = plain_name(attribute);
    CASE_ATTRIBUTES.contains(&name) || CASE_ATTRIBUTE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn note_attribute<'a>(notes: &mut Notes<'a>, owner: Declaration<'a>, attribute: Node<'a>, conditions: &Conditions<'a>) {
    let (name, arguments) = (plain_name(attribute), arguments_of(attribute));
    let returns_result = name == "TestCaseSource" && !owner.name.previous().is_any(&["void", "Task"]);
    if name.starts_with("ExpectedException") || setting(arguments, &["ExpectedResult"]).is_some() || returns_result {
        notes.suite.assertion(attribute, Strength::Real);
    }
    let reason = setting(arguments, SKIP_SETTINGS).filter(|value| !value.first.is_any(&["null", "false"]));
    if let Some(reason) = reason.or(SKIP_ATTRIBUTES.contains(&name).then_some(arguments)) {
        let is_one_row = name.ends_with("Data") || name == "DataRow" || name == "TestCase";
        let skip = notes.suite.skip_mark(attribute, owner.title(), owner.header, owner.extent());
        skip.has_reason |= reasons::in_arguments(reason);
        skip.is_conditional |= setting(arguments, &["SkipWhen", "SkipUnless"]).is_some()
            || is_one_row && skip.has_reason
            || conditions.cover(attribute) && !conditions.cover(owner.name);
    }
}

fn note_skip_call<'a>(notes: &mut Notes<'a>, class: Node<'a>, conditions: &Conditions<'a>) -> bool {
    let method = class.next().next();
    match (class.text(), method.text()) {
        _ if !class.next().is(".") || !method.next().is("(") => return false,
        ("Assert", "SkipWhen") | ("Skip", "If" | "When") => checks::skip_depending(notes, method, "true"),
        ("Assert", "SkipUnless") | ("Skip", "IfNot" | "Unless") | ("Assume", "That") => {
            checks::skip_depending(notes, method, "false");
        }
        ("Assert", name) if SKIP_CALLS.contains(&name) => {
            checks::skip(notes, class, arguments_of(method)).is_conditional |= conditions.cover(class);
        }
        _ => return false,
    }
    true
}

fn assertion(word: Node<'_>) -> Option<Strength> {
    let (name, method) = (word.text(), word.next().next());
    if word.next().is(".") {
        let is_class = name.ends_with("Assert") || word.is_any(CHECKING_CLASSES) && !word.is_member();
        return match method.text() {
            _ if !is_class || !braced::is_call(method) => None,
            "Multiple" | "EnterMultipleScope" | "Equals" => None,
            "Pass" => Some(Strength::Constant),
            "Fail" => Some(Strength::Real),
            _ => Some(checks::of_chain(word)),
        };
    }
    match name {
        "throw" => checks::of_throw(word),
        _ if !braced::is_call(word) || word.previous().is("new") => None,
        // Without a further call, nothing is checked.
        "Should" if word.next().after().is(";") => None,
        _ if is_named(name, "Should") && word.is_member() => Some(checks::of_method(word)),
        _ if CHECK_OPENINGS.iter().any(|opening| is_named(name, opening)) || word.is_any(CHECKS) => {
            Some(Strength::Real)
        }
        _ => (word.is_member() && word.is_any(DEMANDS)).then_some(Strength::Demand),
    }
}
