//! Test cases and skips in C and C++.

use super::assertions;
use crate::collections::Set;
use crate::language::assertions::{Strength, is_named};
use crate::language::braced::checks;
use crate::language::braced::directives::Conditions;
use crate::language::braced::outline::{Declaration, Outline, arguments_of};
use crate::language::braced::signature::is_macro;
use crate::language::notes::Notes;
use crate::language::suite;
use crate::language::syntax::{Node, Span};
use crate::rubric::Term;

const CASE_MACROS: &[&str] = &[
    "TEST",
    "TEST_F",
    "TEST_P",
    "TYPED_TEST",
    "TYPED_TEST_P",
    "TEST_CASE",
    "TEST_CASE_FIXTURE",
    "TEST_CASE_METHOD",
    "TEST_CASE_TEMPLATE",
    "TEMPLATE_TEST_CASE",
    "SCENARIO",
    "SCENARIO_METHOD",
    "BOOST_AUTO_TEST_CASE",
    "BOOST_FIXTURE_TEST_CASE",
    "BOOST_DATA_TEST_CASE",
    "START_TEST",
    "IGNORE_TEST",
];
const CASE_MACROS_IN_TESTS: &[&str] =
    &["Test", "ParameterizedTest", "Theory", "CTEST", "CTEST2", "UTEST", "UTEST_F", "ZTEST"];
const SUPPORT_PARTS: &[&str] =
    &["SUITE", "GROUP", "SETUP", "TEAR", "TEARDOWN", "MAIN", "CLASS", "INITIALIZE", "CLEANUP", "RUNNER", "MODULE"];
const REGISTRARS: &[&str] = &[
    "RUN_TEST",
    "cmocka_unit_test",
    "cmocka_unit_test_setup",
    "cmocka_unit_test_teardown",
    "cmocka_unit_test_setup_teardown",
    "unit_test",
    "mu_run_test",
    "g_test_add_func",
    "CU_add_test",
];
const SKIP_CALLS: &[&str] = &[
    "GTEST_SKIP",
    "SKIP",
    "QSKIP",
    "TEST_IGNORE",
    "TEST_IGNORE_MESSAGE",
    "skip",
    "cr_skip_test",
    "cr_skip",
    "g_test_skip",
];
const HIDING_TAGS: &[&str] = &["[.]", "[!hide]"];

pub const CASE_TERMS: &[Term] = &[
    Term::List("C and C++: macros that define a test", CASE_MACROS),
    Term::List("C and C++: more of them in a test file, besides any with `TEST` in its name", CASE_MACROS_IN_TESTS),
    Term::List("C and C++: parts of the names of macros that only support tests", SUPPORT_PARTS),
    Term::List("C and C++: calls that register a function as a test", REGISTRARS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("C and C++: calls that skip, besides `DISABLED_`, `disabled`, `skip` and `#if 0`", SKIP_CALLS),
    Term::List("C and C++: tags that hide a test", HIDING_TAGS),
];

pub fn note<'a>(notes: &mut Notes<'a>, outline: &Outline<'a>, conditions: &Conditions<'a>) {
    let mut cases = Vec::new();
    for word in notes.tree.words().filter(|word| word.next().is("(") && word.next().after().is("{")) {
        if is_case_macro(notes, word) {
            note_macro_case(notes, word, conditions);
            cases.push(word);
        }
    }
    if notes.is_test_file && cases.is_empty() {
        cases = note_functions(notes, outline, conditions);
    } else if cases.is_empty() {
        return;
    }
    conditions.note_switched_off(notes, &cases);
    let own_macros = asserting_macros(outline);
    for word in notes.tree.words().filter(|word| !conditions.switch_off(*word)) {
        let is_own_check = || word.next().is("(") && own_macros.contains(word.text());
        if word.is_any(SKIP_CALLS) && is_skip_call(word) {
            let message = Span::new(word.next(), word.rest_of_statement().end);
            checks::skip(notes, word, message).is_conditional |= conditions.cover(word);
        } else if let Some(strength) = assertions::strength(word).or_else(|| is_own_check().then_some(Strength::Real)) {
            notes.suite.assertion(word, strength);
        }
    }
}

/// The file's own macros that assert, whatever they are called.
fn asserting_macros<'a>(outline: &Outline<'a>) -> Set<&'a str> {
    let asserts = |definition: &&Declaration<'a>| {
        let body = Span::new(definition.name.next(), definition.last.next());
        body.glimpse().any(|word| word.is_word() && assertions::strength(word) == Some(Strength::Real))
    };
    let macros = outline.functions.iter().filter(|function| function.has("define"));
    macros.filter(asserts).map(|definition| definition.name.text()).collect()
}

fn is_case_macro(notes: &Notes<'_>, word: Node<'_>) -> bool {
    let parts = || word.text().split('_');
    let is_own =
        is_macro(word) && parts().any(|part| part == "TEST") && !parts().any(|part| SUPPORT_PARTS.contains(&part));
    let is_in_definition = word.ancestors().any(|group| group.is("#"));
    let is_type = word.previous().is_word() && !word.starts_line();
    let is_known = word.is_any(CASE_MACROS) || notes.is_test_file && (is_own || word.is_any(CASE_MACROS_IN_TESTS));
    // A constructor of a class called `Test` has no two plain words for parameters.
    let is_constructor = word.is("Test") && (word.previous().is("::") || !word.next().next().next().is(","));
    is_known && !is_in_definition && !is_type && !is_constructor
}

fn note_macro_case<'a>(notes: &mut Notes<'a>, word: Node<'a>, conditions: &Conditions<'a>) {
    let (arguments, extent) = (arguments_of(word), Span::new(word, word.next().after().after()));
    let names = || arguments.split(",").take(2).filter(|argument| argument.len() == 1);
    let title = arguments.siblings().find(|node| node.is_string()).map(Node::whole).or(names().last());
    let title = suite::title(title.unwrap_or(arguments));
    notes.suite.case(word, title, extent).case.is_unwritten = conditions.switch_off(word);
    if !notes.is_test_file {
        notes.test_code(extent);
    }
    let is_renamed = word.is("IGNORE_TEST") || names().any(|name| name.first.text().starts_with("DISABLED_"));
    if is_renamed || arguments.glimpse().any(is_disabling) {
        let is_described = arguments.mentions("description");
        notes.suite.skip_mark(word, title, Span::new(word, arguments.end.next()), extent).has_reason |= is_described;
    }
}

/// `"[.]"`, `doctest::skip()`, `disabled()` or `.disabled = true`.
fn is_disabling(node: Node<'_>) -> bool {
    let is_on = node.next().is_any(&["(", "="]) && node.next().next().is_any(&[")", "true", "1"]);
    node.is_any(&["skip", "disabled"]) && is_on
        || node.string().is_some_and(|tags| tags.starts_with('[') && HIDING_TAGS.iter().any(|tag| tags.contains(tag)))
}

/// Functions are tests if they are registered as such, or are named so and assert. Failing those, `main` is one.
/// Returns those that are tests for certain.
fn note_functions<'a>(notes: &mut Notes<'a>, outline: &Outline<'a>, conditions: &Conditions<'a>) -> Vec<Node<'a>> {
    let registrations = notes.tree.words_among(REGISTRARS);
    let registered: Set<&str> = registrations
        .filter_map(|call| {
            arguments_of(call)
                .split(",")
                .find(|name| name.first.is_word() && !name.first.is("NULL") && !name.source().contains("uite"))
        })
        .map(|name| name.last().text())
        .collect();
    let is_generated_runner = notes.code.imports.iter().any(|import| import.module.ends_with("unity.h"));
    let is_certain = |function: &Declaration<'_>| {
        registered.contains(function.title()) || is_generated_runner && registered.is_empty() && is_named_so(function)
    };
    let functions = || outline.functions.iter().filter(|function| !function.has("define"));
    let runs_slots = notes.tree.words().any(|word| word.text().starts_with("QTEST_") && word.text().ends_with("MAIN"));
    let may_be_case = |function: &Declaration<'_>| is_named_so(function) || runs_slots && is_test_slot(function);
    let mut cases: Vec<_> =
        functions().filter(|function| is_certain(function) || registered.is_empty() && may_be_case(function)).collect();
    let has_own_checks = || notes.tree.words().any(|word| assertions::strength(word) == Some(Strength::Real));
    let is_judging_program = cases.is_empty() && functions().any(returns_failures) && has_own_checks();
    if cases.is_empty() {
        cases.extend(functions().filter(|function| function.name.is("main")));
    }
    for case in &cases {
        let candidate = notes.suite.case(case.name, case.title(), Span::new(case.name, case.last.next()));
        (candidate.is_doubtful, candidate.case.is_unwritten) =
            (!is_certain(case) && !is_judging_program, conditions.switch_off(case.name));
    }
    cases.iter().filter(|case| is_certain(case)).map(|case| case.name).collect()
}

/// `main` gives the count that the file's own checks keep.
fn returns_failures(function: &Declaration<'_>) -> bool {
    let is_count =
        |word: Node<'_>| word.previous().is("return") && (word.text().contains("fail") || word.text().contains("Fail"));
    function.name.is("main") && Span::new(function.name, function.last).nodes().any(is_count)
}

fn is_named_so(function: &Declaration<'_>) -> bool {
    let takes_nothing = function.parameters().is_empty() || function.parameters().first.is("void");
    takes_nothing && (is_named(function.title(), "test") || function.title().ends_with("_test"))
}

/// Qt runs each slot of a test class, but for those that set up, clean up or give data.
fn is_test_slot(function: &Declaration<'_>) -> bool {
    let name = function.title();
    function.parameters().is_empty()
        && !name.starts_with("init")
        && !name.starts_with("cleanup")
        && !name.ends_with("_data")
}

fn is_skip_call(word: Node<'_>) -> bool {
    let is_bare_or_macro = !word.is("skip") || arguments_of(word).is_empty() && word.next().after().is(";");
    let is_use =
        !word.previous().is_any(&[".", "->", "::", "define", "void"]) && !word.ancestors().any(|group| group.is("#"));
    word.next().is("(") && is_bare_or_macro && is_use
}
