//! Go's test cases, assertions and skips.

use super::functions::{Func, funcs};
use crate::collections::Set;
use crate::language::assertions::{self, Strength, is_named};
use crate::language::notes::{self, Notes};
use crate::language::suite::title;
use crate::language::syntax::{Node, Span};
use crate::rubric::Term;
use crate::spelling::has_word;

const CASE_PREFIXES: &[&str] = &["Test", "Fuzz"];
const SPECS: &[&str] = &["It", "it", "Specify", "DescribeTable"];
const SPEC_GROUPS: &[&str] = &["Describe", "Context", "When", "Entry"];
const FAILURES: &[&str] = &["Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow"];
const ASSERTING_PACKAGES: &[&str] = &["assert", "require", "is", "must", "qt", "td"];
const MATCHER_OPENERS: &[&str] =
    &["Expect", "ExpectWithOffset", "Ω", "Eventually", "Consistently", "So", "EXPECT", "Fail"];
const SUITE_CHECKS: &[&str] = &[
    "Equal",
    "Equals",
    "EqualValues",
    "EqualError",
    "NotEqual",
    "True",
    "False",
    "Nil",
    "NotNil",
    "NoError",
    "NoErr",
    "Error",
    "ErrorIs",
    "ErrorContains",
    "Len",
    "Empty",
    "NotEmpty",
    "Contains",
    "NotContains",
    "Zero",
    "Greater",
    "Panics",
    "ElementsMatch",
    "JSONEq",
    "Check",
    "Fail",
    "Expect",
];
const SKIP_CALLS: &[&str] = &["Skip", "Skipf", "SkipNow"];

pub const CASE_TERMS: &[Term] = &[
    Term::List("Go: openings of test functions' names, besides an `Example` with output", CASE_PREFIXES),
    Term::List("Go: calls that make a case, besides `Run`", SPECS),
];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Go: ways to fail a test", FAILURES),
    Term::List("Go: packages whose calls assert", ASSERTING_PACKAGES),
    Term::List("Go: calls that open a matcher", MATCHER_OPENERS),
    Term::List("Go: assertions of a suite or checker, besides `Assert…`", SUITE_CHECKS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("Go: calls that skip", SKIP_CALLS),
    Term::List("Go: groups that an `X` or `P` in front skips, as it does a case", SPEC_GROUPS),
];

/// The names that a file gives to the things that tests fail through.
#[derive(Default)]
struct Handles<'a> {
    /// Of a `*testing.T` and its kin.
    tests: Set<&'a str>,
    /// Of a suite, or of what `assert.New(t)` returns.
    checkers: Set<&'a str>,
    /// Of a `*testing.B`, whose parts are no test cases.
    benchmarks: Set<&'a str>,
}

pub fn note(notes: &mut Notes<'_>) {
    if !notes.is_test_file && !notes.code.imports.iter().any(|import| import.module.contains("test")) {
        return;
    }
    let mut handles = Handles::default();
    handles.tests.extend(["t", "tb"]);
    for func in funcs(notes) {
        let types =
            func.parameters.inside().glimpse().filter(|word| word.is_any(&["T", "TB", "F", "B", "C", "TestingT"]));
        for kind in types {
            let name = kind.backwards().take_while(|node| !node.is(",")).last().map_or("", Node::text);
            handles.tests.insert(name);
            handles.benchmarks.extend(kind.is("B").then_some(name));
        }
        if notes.is_test_file && note_case(notes, func) {
            handles.checkers.extend(func.receiver.map(|receiver| receiver.next().text()));
        }
    }
    for word in notes.tree.words().filter(|word| word.next().is("(")) {
        let receiver = Some(word.previous().previous()).filter(|_| word.is_member());
        if word.text().starts_with("New") && receiver.is_some_and(|package| package.is_any(ASSERTING_PACKAGES)) {
            handles.checkers.insert(word.statement_start().text());
        } else if let Some(strength) = assertion(word, receiver, &handles) {
            notes.suite.assertion(word, strength);
        } else if notes.is_test_file {
            let is_handed_test = word.next().arguments().any(|argument| is_handle(&argument, &handles));
            notes.suite.delegates.extend(is_handed_test.then_some(word));
            note_call(notes, word, receiver, &handles);
        }
    }
}

/// Only a file whose name ends in `_test.go` is run. One that takes more than a `*testing.T` is a shared suite.
pub fn is_misnamed(path: &str, notes: &Notes<'_>) -> bool {
    let is_test = |func: Func<'_>| {
        let parameters = func.parameters.inside().source();
        func.receiver.is_none()
            && func.name.text().starts_with("Test")
            && parameters.ends_with("*testing.T")
            && !parameters.contains(',')
    };
    let is_meant_as_test = has_word(crate::path::stem(path), &["test", "tests", "spec"]);
    is_meant_as_test && !path.ends_with("_test.go") && funcs(notes).into_iter().any(is_test)
}

fn note_case<'a>(notes: &mut Notes<'a>, func: Func<'a>) -> bool {
    let (name, extent) = (func.name.text(), Span::new(func.keyword, func.body.after()));
    let is_test = name != "TestMain"
        && CASE_PREFIXES.iter().any(|prefix| name.starts_with(prefix) && is_named(name, prefix))
        && (func.receiver.is_some() && func.parameters.after() == func.body
            || func.parameters.inside().last().is_any(&["T", "F", "C"]));
    let mut comments = notes.tree.comments_on(func.body.line(), extent.last().line()).iter();
    let has_output = name.starts_with("Example")
        && comments.any(|comment| notes.tree.comment_text(comment).to_ascii_lowercase().contains("output:"));
    if has_output {
        notes.suite.assertion(func.body, Strength::Real);
    } else if is_test && name.starts_with("Fuzz") && func.body.inside().nodes().any(|word| word.is("Fuzz")) {
        notes.suite.assertion(func.body, Strength::Demand);
    }
    if is_test || has_output {
        notes.suite.case(func.keyword, name, extent);
    }
    is_test
}

fn is_test_handle(receiver: Node<'_>, handles: &Handles<'_>) -> bool {
    handles.tests.contains(receiver.text())
        || receiver.is(")") && receiver.partner().previous().is_any(&["T", "GinkgoT"])
}

fn is_handle(argument: &Span<'_>, handles: &Handles<'_>) -> bool {
    argument.len() <= 5 && is_test_handle(argument.last(), handles)
}

fn assertion<'a>(word: Node<'a>, receiver: Option<Node<'a>>, handles: &Handles<'_>) -> Option<Strength> {
    let is_handle = |argument: &Span<'_>| is_handle(argument, handles);
    let is_suite_check = || SUITE_CHECKS.contains(&word.text().trim_end_matches('f'));
    let by_arguments =
        || assertions::named_strength(word.whole(), word.next().arguments().filter(|argument| !is_handle(argument)));
    let is_checker = |node: Node<'_>| {
        handles.checkers.contains(node.text())
            || is_test_handle(node, handles)
            || node.is(")") && node.partner().previous().is_any(&["Require", "Assert", "New"])
    };
    match receiver {
        Some(test) if word.is_any(FAILURES) && is_test_handle(test, handles) => Some(failure(word)),
        Some(package) if package.is_any(ASSERTING_PACKAGES) && !package.is_member() => Some(by_arguments()),
        Some(checker) if is_checker(checker) && is_suite_check() => Some(by_arguments()),
        _ if word.is_any(&["Expect", "Ω"]) => Some(matcher(word)),
        _ if word.is_any(MATCHER_OPENERS) && (receiver.is_none() || !word.is("Fail")) => Some(Strength::Real),
        _ if is_named(word.text(), "assert") && !word.next().inside().is_empty() => Some(Strength::Real),
        Some(package) if word.is_any(FAILURES) && package.is("log") => Some(Strength::Demand),
        None if word.is("panic") && notes::is_conditional(word) => Some(Strength::Demand),
        // Another package that is handed the test can fail it.
        Some(_) if word.is_capitalised() && word.next().arguments().take(2).any(|argument| is_handle(&argument)) => {
            Some(Strength::Demand)
        }
        _ => None,
    }
}

/// A call of `t.Fatal` is as strong as the condition that leads to it.
fn failure(word: Node<'_>) -> Strength {
    let (block, keyword) = (word.parent(), word.parent().statement_start());
    let condition = Span::new(keyword.next(), block);
    match condition.source() {
        _ if !keyword.is("if") => Strength::Real,
        "false" => Strength::Constant,
        _ => assertions::strength(keyword.whole(), [condition]),
    }
}

/// `Expect(a).To(Equal(b))`.
fn matcher(word: Node<'_>) -> Strength {
    let matcher = word.next().after().next().next().next();
    let words = Span::new(matcher, matcher.next());
    assertions::named_strength(words, word.next().arguments().chain(matcher.next().arguments()))
}

fn note_call<'a>(notes: &mut Notes<'a>, word: Node<'a>, receiver: Option<Node<'a>>, handles: &Handles<'_>) {
    let (call, name) = (word.next(), word.text());
    let extent = Span::new(word, call.after());
    let first_title = || call.arguments().next().map_or("", title);
    let is_on_test =
        receiver.is_some_and(|node| is_test_handle(node, handles) || handles.checkers.contains(node.text()));
    if is_on_test && name == "Run" && receiver.is_some_and(|node| !handles.benchmarks.contains(node.text())) {
        if call.arguments().nth(1).is_some_and(|function| function.first.is("func")) {
            notes.suite.case(word, first_title(), extent);
        } else {
            notes.suite.assertion(word, Strength::Demand);
        }
    } else if word.is_any(SKIP_CALLS) && (is_on_test || receiver.is_none() && call.next().is_string()) {
        notes.suite.skip_call(word, call.inside());
    } else if receiver.is_none_or(|package| package.is("ginkgo")) && call.next().is_string() {
        let plain = name.strip_prefix(['X', 'P', 'F']).unwrap_or(name);
        if SPECS.contains(&plain) {
            notes.suite.case(word, first_title(), extent).case.is_unwritten = call.arguments().count() < 2;
        } else if !SPEC_GROUPS.contains(&plain) {
            return;
        }
        let has = |decorator: &str| call.inside().siblings().any(|node| node.is(decorator));
        if name.starts_with('F') || has("Focus") {
            notes.code.focus_marks.push(word.line());
        } else if name != plain || has("Pending") {
            notes.suite.skip_mark(word, first_title(), word.whole(), extent);
        }
    }
}
