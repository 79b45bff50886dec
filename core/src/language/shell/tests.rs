//! The shell's test cases, assertions and skips.

use super::{arguments, function_at, spec, starts_command, verdicts};
use crate::collections::Set;
use crate::evidence::tests::only_sets_up;
use crate::language::assertions::{Strength, is_named};
use crate::language::notes::Notes;
use crate::language::suite;
use crate::language::syntax::{Group, Node, Span};
use crate::rubric::Term;

const CHECK_OPENINGS: &[&str] = &["assert", "refute", "expect", "fail"];
const COMPARISONS: &[&str] = &["[", "[[", "test", "diff", "cmp", "grep"];
const PLAIN_CHECKS: &[&str] = &[
    "[",
    "[[",
    "test",
    "assert",
    "assert_equal",
    "assert_equals",
    "assert_same",
    "assert_true",
    "assertEquals",
    "assertSame",
    "assertNotEquals",
    "assertTrue",
    "assertFalse",
    "assertNull",
    "assertNotNull",
];
const IDLE_COMMANDS: &[&str] = &[
    "run", "echo", "printf", "true", "skip", "load", "source", "local", "export", "declare", "unset", "set", "cd",
    "mkdir", "touch", "rm", "cp", "cat", "sleep", "return", "exit", "for", "while", "then", "else", "elif",
];
const MOST_TOKENS_TO_END_OF_SKIP: usize = 64;
const TEST_OPTIONS: &[&str] = &["--run-tests", "--self-test", "--selftest"];
const SKIP_CALLS: &[&str] = &["skip", "startSkipping", "todo"];

pub const CASE_TERMS: &[Term] =
    &[Term::List("Shell: blocks that are tests, besides `@test` and a `test…` function", spec::CASES)];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Shell: openings of assertions, besides `The` and a failing exit under a condition", CHECK_OPENINGS),
    Term::List("Shell: commands that assert where their failure ends the test", COMPARISONS),
    Term::List("Shell: assertions that judge only their arguments", PLAIN_CHECKS),
    Term::List("Shell: options with which a script's last command gives a verdict", TEST_OPTIONS),
    Term::List("Shell: commands that demand nothing in a `@test`", IDLE_COMMANDS),
    Term::Group(verdicts::TERMS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("Shell: commands that skip", SKIP_CALLS),
    Term::List("Shell: statements that skip, besides a block with `x` in front", spec::SKIPS),
];

pub fn note(path: &str, notes: &mut Notes<'_>) {
    let tree = notes.tree;
    let commands = || tree.nodes().filter(|node| starts_command(*node));
    let blocks: Vec<_> = commands().filter_map(marked_test).collect();
    if !notes.is_test_file && blocks.is_empty() {
        return;
    }
    if commands().any(|word| word.is("End")) {
        return spec::note(notes);
    }
    for &(title, extent) in &blocks {
        notes.suite.case(extent.first, title, extent);
        let steps =
            extent.last().partner().inside().siblings().filter(|node| starts_command(*node) && is_demand(*node));
        steps.for_each(|step| notes.suite.assertion(step, Strength::Demand));
    }
    if blocks.is_empty() {
        note_functions(path, notes);
    }
    let stops_on_failure = !blocks.is_empty() || !tree.text.starts_with("#!") || commands().any(sets_errexit);
    let own: Set<&str> = notes.functions.iter().map(|(name, ..)| name.text()).collect();
    let has_library = blocks.is_empty() && !notes.code.imports.is_empty();
    for word in commands().filter(|word| function_at(*word).is_none()) {
        if word.is_any(SKIP_CALLS) {
            notes.suite.skip_call(word, arguments(word)).is_conditional = is_conditional(word) || is_taken_back(word);
        } else if let Some(strength) = assertion(word, stops_on_failure) {
            notes.suite.assertion(word, strength);
        } else if has_library && !own.contains(word.text()) && verdicts::is_named_as_check(word) {
            notes.suite.assertion(word, Strength::Real);
        }
    }
    let tags = tree.comments.iter().filter(|comment| {
        let text = tree.comment_text(comment);
        text.contains("_tags=") && text.contains("bats:focus")
    });
    notes.code.focus_marks.extend(tags.map(|comment| comment.line));
}

/// The title and extent of `@test "title" { … }`, or of `name() { # @test`.
fn marked_test(word: Node<'_>) -> Option<(&str, Span<'_>)> {
    if word.is("@test") {
        let body = word.onwards().find(|node| node.opens(Group::Curly))?;
        return Some((suite::title(Span::new(word.next(), body)).trim_matches('\''), Span::new(word, body.after())));
    }
    let (name, body) = function_at(word)?;
    let comment = word.tree.comments_on(body.line(), body.line()).first()?;
    let is_marked = word.tree.comment_text(comment).trim_matches(['#', ' ']) == "@test";
    is_marked.then(|| (name.text(), Span::new(word, body.after())))
}

/// Functions named `test…` are tests, for certain where a framework runs them. Failing those, the script is one.
fn note_functions(path: &str, notes: &mut Notes<'_>) {
    let all = notes.tree.all();
    let has_framework = ["shunit", "assertEquals", "assert_same"].iter().any(|sign| notes.tree.text.contains(sign));
    let is_named_so = |(name, _): &(Node<'_>, Node<'_>)| is_named(name.text(), "test") && !name.is("test");
    let functions: Vec<_> =
        all.siblings().filter(|node| starts_command(*node)).filter_map(function_at).filter(is_named_so).collect();
    for &(name, body) in &functions {
        notes.suite.case(name, name.text(), Span::new(name, body.after())).is_doubtful = !has_framework;
    }
    let is_program = notes.tree.text.starts_with("#!")
        && (notes.functions.is_empty()
            || functions.is_empty() && all.siblings().any(|word| word.is("die") && word.previous().is("||")));
    if is_program && !only_sets_up(path) {
        // A program may take its cases from a file, and then its status is the script's verdict.
        let last = all.siblings().filter(|node| starts_command(*node) && node.starts_line()).last();
        let verdict = last.filter(|word| arguments(*word).siblings().any(|option| option.is_any(TEST_OPTIONS)));
        verdict.into_iter().for_each(|word| notes.suite.assertion(word, Strength::Real));
        notes.suite.case(all.first, "the script", all).is_doubtful = true;
    }
}

/// Skipping ends before any assertion, so none is turned off.
fn is_taken_back(skip: Node<'_>) -> bool {
    let mut later = skip.onwards().take(MOST_TOKENS_TO_END_OF_SKIP);
    let is_check = |word: &Node<'_>| CHECK_OPENINGS.iter().any(|opening| is_named(word.text(), opening));
    later.find(|word| word.is("endSkipping") || is_check(word)).is_some_and(|word| word.is("endSkipping"))
}

fn sets_errexit(word: Node<'_>) -> bool {
    let is_errexit =
        |option: Node<'_>| option.is("errexit") || option.text().starts_with('-') && option.text().contains('e');
    word.is("set") && arguments(word).siblings().any(is_errexit)
}

pub fn is_conditional(word: Node<'_>) -> bool {
    let is_branch = |node: Node<'_>| {
        node.previous().is_any(&["&&", "||"]) || node.is("case") || node.is("if") && !node.next().is("true")
    };
    std::iter::once(word).chain(word.ancestors()).any(is_branch)
}

/// Any command that fails ends a `@test`.
fn is_demand(first: Node<'_>) -> bool {
    let is_program = |word: &Node<'_>| !word.text().contains('=') && (*word == first || !word.is_attached());
    Span::new(first, arguments(first).end).siblings().find(is_program).is_some_and(|word| {
        let is_judged = word.is_any(COMPARISONS) || word.is_any(PLAIN_CHECKS);
        (word.is_word() || word.is_string()) && !word.is_any(IDLE_COMMANDS) && !is_judged && !is_forgiven(word)
    })
}

fn is_forgiven(word: Node<'_>) -> bool {
    let end = arguments(word).end;
    end.is("||") && end.next().is_any(&["true", ":"])
}

fn assertion(word: Node<'_>, stops_on_failure: bool) -> Option<Strength> {
    let (name, words) = (word.text(), arguments(word));
    let decides = word.previous().is_any(&["if", "elif", "while", "until"])
        || words.end.is_any(&["&&", "||"]) && !words.end.next().is_any(COMPARISONS);
    let is_last = words.end.is_end();
    let is_arithmetic = word.is("(") && word.next().is("(");
    let is_check = match name {
        _ if verdicts::is_failure(word) => is_conditional(word) && !verdicts::follows_guard(word),
        "run" => {
            words.first.is("!")
                || words.first.text().strip_prefix('-').is_some_and(|status| status.parse::<u8>().is_ok())
        }
        _ if word.is_any(COMPARISONS) || is_arithmetic => {
            (stops_on_failure || is_last) && !decides && !word.parent().opens(Group::Hole)
        }
        _ if name.contains('=') => false,
        _ => CHECK_OPENINGS.iter().any(|opening| is_named(name, opening)),
    };
    let is_constant = word.is_any(PLAIN_CHECKS) && words.glimpse().all(is_literal);
    is_check.then_some(if is_constant { Strength::Constant } else { Strength::Real })
}

/// Neither a variable, nor a command, nor a question about a file.
fn is_literal(node: Node<'_>) -> bool {
    let is_comparison = node.is_any(&["true", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-n", "-z"]);
    is_comparison || !node.is_word() && !node.is_opener() && !node.source().contains(['$', '`', '['])
}
