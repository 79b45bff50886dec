//! Python's test cases, assertions and skips.

use super::functions::{Definition, definitions};
use crate::evidence::roles;
use crate::language::assertions::{self, Strength, is_named};
use crate::language::notes::{self, Notes};
use crate::language::syntax::{Node, Span};
use crate::language::{caught, reasons, unseen};
use crate::rubric::Term;

const CASE_PREFIXES: &[&str] = &["test"];
const NON_CASE_DECORATORS: &[&str] = &["fixture", "property", "route", "get", "post", "command", "task", "session"];
const CHECKS: &[&str] = &[
    "raises",
    "warns",
    "deprecated_call",
    "RaisesGroup",
    "fail",
    "failIf",
    "failUnless",
    "failUnlessEqual",
    "failUnlessRaises",
    "expect",
    "fnmatch_lines",
    "re_match_lines",
    "failureResultOf",
    "successResultOf",
    "eq_",
    "ok_",
    "DocTestSuite",
    "DocFileSuite",
    "verify",
    "verifyNoMoreInteractions",
    "verifyZeroInteractions",
];
const MOCK_CHECKS: &[&str] = &["once", "twice", "never", "times", "at_least", "at_most", "with_args"];
const DEMANDS: &[&str] =
    &["check_call", "check_output", "raise_for_status", "testmod", "testfile", "wait_for_selector"];
const DEMANDING_MARKS: &[&str] = &["given", "mpl_image_compare", "image_comparison"];
const SELF_TAKERS: &[&str] = &["super", "print", "setattr", "delattr"];
const SKIP_MARKS: &[&str] = &["skip", "skipif", "skipIf", "skipUnless", "SkipTest"];
const SKIP_CALLS: &[&str] = &["skip", "skipTest", "SkipTest"];

pub const CASE_TERMS: &[Term] = &[
    Term::List("Python: openings of test functions' names", CASE_PREFIXES),
    Term::List("Python: decorators of functions that are no tests", NON_CASE_DECORATORS),
];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Python: assertions, besides `assert…`", CHECKS),
    Term::List("Python: calls that make a check of a mock's `should_…`", MOCK_CHECKS),
    Term::List("Python: calls that demand success, besides an exit with a verdict", DEMANDS),
    Term::List("Python: decorators that try many inputs or compare the result", DEMANDING_MARKS),
    Term::List("Python: calls that are handed `self` and check nothing", SELF_TAKERS),
];
pub const SKIP_TERMS: &[Term] =
    &[Term::List("Python: marks that skip", SKIP_MARKS), Term::List("Python: calls that skip", SKIP_CALLS)];

pub fn note(path: &str, notes: &mut Notes<'_>) {
    let is_collected = roles::is_named_as_test(path) && !path.ends_with("conftest.py")
        || notes.is_test_file && crate::path::name(path).starts_with("test");
    for definition in definitions(notes) {
        if definition.keyword.is("def") {
            note_case(notes, definition, is_collected);
        }
        for mark in definition.decorators().filter(|word| word.is_any(SKIP_MARKS)) {
            let header = Span::new(definition.extent().first, definition.name().next());
            note_mark(notes, mark, definition.name().text(), header, definition.extent());
        }
    }
    let from_pytest = notes.code.imports.iter().filter(|import| &*import.module == "pytest");
    let imports_skip = from_pytest.flat_map(|import| &import.names).any(|name| &**name == "skip");
    let renamed = notes.tree.all().glimpse().filter(|word| word.is_any(CHECKS) && word.next().is("as"));
    let renamed: Vec<&str> = renamed.map(|word| word.next().next().text()).collect();
    // A runner pays no heed to what a test returns, but a script that calls its own tests may.
    let judges_verdicts = notes.tree.words_among(&["exit", "SystemExit"]).next().is_some();
    for word in notes.tree.words() {
        let is_renamed = word.is_any(&renamed) && word.next().is("(");
        if let Some(strength) = assertion(word).or(is_renamed.then_some(Strength::Real)) {
            // What `pytest.fail` and `pytest.raises` throw is no `Exception`.
            let throws = is_named(word.text(), "assert");
            let is_unheeded = || !judges_verdicts && is_in_function(word, |name| name.starts_with("test"));
            let strength = if throws {
                caught::strength_where(word, strength, caught::IN_PYTHON, is_unheeded())
            } else {
                strength
            };
            notes.suite.assertion(word, strength);
        } else if word.is_any(SKIP_CALLS) || word.is("skipif") {
            note_skip_outside_decorators(notes, word, imports_skip);
        } else if word.is("self") && notes.is_test_file {
            let taker = unseen::taker_of(word).filter(|call| call.starts_statement() && !call.is_any(SELF_TAKERS));
            notes.suite.delegates.extend(taker);
        }
    }
}

fn note_case<'a>(notes: &mut Notes<'a>, function: Definition<'a>, is_collected: bool) {
    let name = function.name().text();
    let is_named_so = CASE_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || name == "runTest";
    let only_gathers = name == "test_suite" && function.extent().mentions("return");
    if !is_named_so || only_gathers || function.decorators().any(|word| word.is_any(NON_CASE_DECORATORS)) {
        return;
    }
    let is_certain = match function.outer() {
        None => is_collected,
        Some(outer) if outer.keyword.is("def") => return,
        Some(class) => {
            class.bases().any(|base| base.text().ends_with("TestCase"))
                || is_collected
                    && (class.name().text().starts_with("Test")
                        || class.bases().any(|base| base.text().contains("Test")))
        }
    };
    // Outside the tests, a name such as `testing_mode` only starts with the same letters.
    if !is_certain && !notes.is_test_file && !is_named(name, "test") {
        return;
    }
    let is_timing = function.name().next().arguments().any(|parameter| parameter.first.is("benchmark"));
    let candidate = notes.suite.case(function.keyword, name, function.extent());
    (candidate.is_doubtful, candidate.case.last_line) = (!is_certain || is_timing, function.last_line());
}

fn assertion(word: Node<'_>) -> Option<Strength> {
    let (name, call) = (word.text(), word.next());
    match name {
        "assert" => {
            let condition = Span::new(call, word.rest_of_statement().end).split(",").next();
            Some(assertions::strength(word.whole(), condition))
        }
        "raise" if call.is("AssertionError") || call.path(".").last().is("failureException") => Some(Strength::Real),
        "raise" => notes::is_conditional(word).then_some(Strength::Demand),
        "should" | "should_not" if word.is_member() && call.is(".") => Some(Strength::Real),
        _ if word.is_any(DEMANDING_MARKS) && word.statement_start().is("@") => Some(Strength::Demand),
        "return" if call.is("1") => {
            (is_in_function(word, |name| name == "main") && notes::is_conditional(word)).then_some(Strength::Real)
        }
        _ if !call.is("(") => None,
        "exit" if call.next().is_any(&["0", "1"]) && call.next().next().is("if") => Some(Strength::Real),
        "AssertionError" => None,
        "verify" if word.is_member() => None,
        _ if word.is_member() && word.is_any(MOCK_CHECKS) => {
            let mut chain = word.backwards().take_while(|link| link.is_member() || link.is_any(&[".", "("]));
            chain.any(|link| link.text().starts_with("should_")).then_some(Strength::Real)
        }
        _ if is_named(name, "assert") && word.previous().previous().is("self") => {
            let arguments = call.arguments().filter(|argument| !argument.first.is("msg"));
            Some(assertions::named_strength(word.whole(), arguments))
        }
        "assert_that" | "expect" if !word.is_member() => Some(assertions::chain_strength(word)),
        "fail" if word.is_member() && !word.previous().previous().is_any(&["pytest", "self"]) => None,
        _ if is_named(name, "assert") || name.contains("_assert_") || word.is_any(CHECKS) => Some(Strength::Real),
        _ => word.is_any(DEMANDS).then_some(Strength::Demand),
    }
}

fn is_in_function(word: Node<'_>, is_named_so: fn(&str) -> bool) -> bool {
    let mut keywords = word.heads().map(|head| if head.is("async") { head.next() } else { head });
    keywords.find(|keyword| keyword.is("def")).is_some_and(|keyword| is_named_so(keyword.next().text()))
}

fn note_mark<'a>(notes: &mut Notes<'a>, mark: Node<'a>, name: &'a str, header: Span<'a>, covers: Span<'a>) {
    let arguments = if mark.next().is("(") { mark.next().inside() } else { Span::new(mark, mark) };
    let skip = notes.suite.skip_mark(mark, name, header, covers);
    skip.has_reason |=
        reasons::in_arguments(arguments) || reasons::in_comments(mark.tree, mark.line(), arguments.end.line());
    skip.is_conditional |= !mark.is_any(SKIP_CALLS) && !arguments.first.is_any(&["True", "False"]);
}

/// `pytest.skip(…)`, `raise SkipTest`, `pytestmark = pytest.mark.skip` and `marks=pytest.mark.skip`.
fn note_skip_outside_decorators<'a>(notes: &mut Notes<'a>, word: Node<'a>, imports_skip: bool) {
    let (receiver, start) = (word.previous().previous(), word.statement_start());
    let is_called = word.next().is("(");
    if receiver.is("mark") && start.is("pytestmark") {
        let scope = if start.parent().is_edge() { notes.tree.all() } else { start.parent().inside() };
        note_mark(notes, word, "", Span::new(start, word.next()), scope);
    } else if receiver.is("mark") && word.backwards().take(6).any(|node| node.is("marks")) {
        note_mark(notes, word, "", word.whole(), Span::new(word.tree.all().end, word.tree.all().end));
    } else if start.is("raise") && word.is("SkipTest")
        || is_called && start == word && imports_skip
        || is_called && word.is_member() && (receiver.is("pytest") || word.is("skipTest"))
    {
        notes.suite.skip_call(word, if is_called { word.next().inside() } else { Span::new(word, word) });
    }
}
