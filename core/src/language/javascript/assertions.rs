//! The assertions of JavaScript's test frameworks.

use super::tests::{is_function, is_renamed_runner};
use crate::collections::Set;
use crate::language::assertions::{self, Strength, is_named};
use crate::language::notes::{self, Notes};
use crate::language::syntax::{Node, Span, Vocabulary};
use crate::language::{caught, unseen};
use crate::rubric::Term;

const CONTEXTS: &[&str] = &["t", "tt", "st", "t2", "tap", "test", "q"];
const CONTEXT_CHECKS: &[&str] = &[
    "ok",
    "notOk",
    "is",
    "not",
    "true",
    "false",
    "truthy",
    "falsy",
    "equal",
    "equals",
    "notEqual",
    "strictEqual",
    "notStrictEqual",
    "deepEqual",
    "deepEquals",
    "notDeepEqual",
    "deepStrictEqual",
    "looseEqual",
    "same",
    "notSame",
    "strictSame",
    "like",
    "has",
    "hasStrict",
    "match",
    "notMatch",
    "doesNotMatch",
    "regex",
    "notRegex",
    "type",
    "throws",
    "throwsAsync",
    "notThrows",
    "notThrowsAsync",
    "doesNotThrow",
    "rejects",
    "resolves",
    "resolveMatch",
    "error",
    "ifError",
    "snapshot",
    "matchSnapshot",
    "fail",
    "plan",
];
const CONTEXT_CHORES: &[&str] = &[
    "end",
    "done",
    "log",
    "comment",
    "diagnostic",
    "timeout",
    "teardown",
    "before",
    "after",
    "onTestFinished",
    "test",
    "skip",
    "todo",
];
const EXPECT_FORMS: &[&str] = &["soft", "poll", "element", "fail", "unreachable"];
const MATCHER_PHRASES: &[&str] = &["to ", "not to ", "was ", "when "];
const DEMAND_PREFIXES: &[&str] = &["getBy", "getAllBy", "findBy", "findAllBy", "waitFor"];
const THROWING_MODULES: &[&str] = &["vitest", "@jest/globals", "chai", "@playwright/test", "bun:test"];
const LISTENERS: &[&str] = &["on", "once", "addEventListener", "subscribe"];
const BROWSER_DEMANDS: &[&str] = &["get", "contains", "request", "wait"];

/// Every word that [`note`] acts on where no call or member follows it.
const UNCALLED_CUES: &[&str] = &["throw", "should", "done", "assert", "expect"];

pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("JavaScript: names of a test's context", CONTEXTS),
    Term::List("JavaScript: its assertions, besides `assert…`, `expect…`, `assume` and `should`", CONTEXT_CHECKS),
    Term::List("JavaScript: its only methods that are known to check nothing", CONTEXT_CHORES),
    Term::List("JavaScript: members of `expect` that assert", EXPECT_FORMS),
    Term::List("JavaScript: openings of a matcher that is the second argument of `expect`", MATCHER_PHRASES),
    Term::List("JavaScript: openings of queries that demand a result", DEMAND_PREFIXES),
    Term::List("JavaScript: calls that demand an event, where the test ends inside them", LISTENERS),
    Term::List("JavaScript: commands of `cy` that demand a result", BROWSER_DEMANDS),
    Term::List("JavaScript: modules whose `expect` fails by throwing", THROWING_MODULES),
];

pub fn note(notes: &mut Notes<'_>) {
    let mut imported = imported_assertions(notes);
    let handed = handed_names(notes);
    let renamed = notes.tree.all().glimpse().filter(|word| word.is("expect") && word.next().is("as"));
    imported.extend(renamed.map(|word| word.next().next().text()));
    let has_throwing_expect = has_throwing_expect(notes);
    let cues: Vec<&str> = UNCALLED_CUES.iter().chain(&handed).copied().collect();
    let cues = Vocabulary::new(&cues);
    let may_matter = |word: &Node<'_>| {
        matches!(word.next().token().initial, b'(' | b'<' | b'.' | b'[') | cues.may_hold(word.token())
    };
    for word in notes.tree.words().filter(may_matter) {
        if let Some(strength) = assertion(word, &imported, &handed) {
            let is_expect = word.is("expect") && word.next().is("(");
            let throws = !word.is_member() && (is_expect && has_throwing_expect || imported.contains(word.text()));
            let strength = if throws { caught::strength(word, strength, caught::IN_JAVASCRIPT) } else { strength };
            notes.suite.assertion(word, strength);
        } else if notes.is_test_file && (handed.contains(word.text()) || word.is_any(&["assert", "expect"])) {
            let is_call = |call: &Node<'_>| !call.is("log") && !call.next().after().is_any(&["{", "=>"]);
            let method = Some(word.next().next()).filter(|method| method.is_member() && !method.is_any(CONTEXT_CHORES));
            let method = method.filter(|_| handed.contains(word.text()));
            notes.suite.delegates.extend(unseen::taker_of(word).filter(is_call).or(method));
        }
    }
    let tree = notes.tree;
    for comment in tree.comments.iter().filter(|_| notes.is_test_file) {
        if tree.comment_text(comment).trim_start_matches(['/', '*', ' ']).starts_with("@ts-expect-error") {
            let next = tree.tokens.partition_point(|token| token.start < comment.end);
            notes.suite.assertion(Node::new(tree, next), Strength::Demand);
        }
    }
}

/// Jasmine's `expect` records a failure and carries on. Jasmine has no `test`.
fn has_throwing_expect(notes: &Notes<'_>) -> bool {
    let is_sign = |word: Node<'_>| word.is("jest") || word.next().is("(") && !word.is_member();
    notes.code.imports.iter().any(|import| THROWING_MODULES.contains(&&*import.module))
        || notes.is_test_file && notes.tree.words_among(&["jest", "test"]).any(is_sign)
}

/// The names that the file takes from a module of assertions, as in `import { ok } from "node:assert"`.
fn imported_assertions<'a>(notes: &Notes<'a>) -> Set<&'a str> {
    let is_of_assertions =
        |module: &str| !module.starts_with('.') && module.split([':', '/', '-']).any(|part| part == "assert");
    if !notes.code.imports.iter().any(|import| is_of_assertions(&import.module)) {
        return Set::default();
    }
    let modules = notes.tree.nodes().filter(|node| node.string().is_some_and(is_of_assertions));
    let clauses = modules.filter_map(|module| {
        let end = if module.previous().is("from") { module.previous() } else { module.previous().previous() };
        let keyword = end.backwards().take(8).find(|word| word.is_any(&["import", "const", "let", "var"]))?;
        end.is_any(&["from", "require"]).then(|| Span::new(keyword.next(), end))
    });
    clauses
        .flat_map(Span::glimpse)
        .filter(|word| word.is_word() && !word.is("AssertionError"))
        .map(Node::text)
        .collect()
}

/// Some frameworks hand each test its assertions, under names that its first parameter chooses.
fn handed_names<'a>(notes: &Notes<'a>) -> Set<&'a str> {
    let renamed = notes.tree.all().glimpse().find(|word| word.is_word() && is_renamed_runner(*word));
    let others = renamed.into_iter().flat_map(|name| notes.tree.words().filter(move |word| word.is(name.text())));
    let calls = notes
        .tree
        .words_among(&["test", "it"])
        .chain(others)
        .map(|test| test.path(".").end)
        .filter(|brackets| brackets.is("("));
    let bodies = calls.flat_map(|brackets| brackets.arguments().take(3)).filter(|body| is_function(*body));
    let names = bodies.flat_map(|body| {
        let parameters = body.siblings().find(|node| !node.is_any(&["async", "function"])).unwrap_or(body.first);
        let first = if parameters.is("(") { parameters.next() } else { parameters };
        // `{ is: same }` takes a check under another name.
        let is_check = |name: Node<'_>| name.is_any(CONTEXT_CHECKS);
        let is_renamed = move |name: Node<'_>| name.previous().is(":") && is_check(name.previous().previous());
        first.whole().glimpse().filter(move |name| *name == first || is_check(*name) || is_renamed(*name))
    });
    names.filter(|name| name.is_word() && !name.is("done")).map(Node::text).collect()
}

fn assertion(word: Node<'_>, imported: &Set<&str>, handed: &Set<&str>) -> Option<Strength> {
    let (name, next) = (word.text(), word.next());
    let receiver = Some(word.previous().previous()).filter(|_| word.is_member());
    let is_called = next.is("(") || next.is("<") && next.is_attached();
    let has_method = next.is(".") && word.path(".").end.is_any(&["(", "<"]);
    match name {
        "throw" => (notes::is_conditional(word) || word.previous().is_end() && word.parent().previous().is("try"))
            .then_some(Strength::Demand),
        "exit" if is_called && receiver.is_some_and(|node| node.is("process")) => {
            let status = next.next();
            (status.is_word() || status.is("1") && notes::is_conditional(word)).then_some(Strength::Real)
        }
        // Old engines take `t.throws` only as `t["throws"]`.
        _ if next.is("[") && next.after().is("(") && (word.is_any(CONTEXTS) || handed.contains(name)) => {
            next.next().string().filter(|method| CONTEXT_CHECKS.contains(method)).map(|_| Strength::Real)
        }
        "should" if receiver.is_some() || has_method || is_called => Some(should(word)),
        _ if !is_called && !has_method => (name == "done" && is_handed_over(word)).then_some(Strength::Demand),
        "expect" if receiver.is_some_and(|node| !node.is_any(&["chai", "ctx", "t"])) => {
            is_called.then_some(Strength::Real)
        }
        "expect" if has_method && next.next().is("assertions") => Some(Strength::Demand),
        "expect" if has_method => next.next().is_any(EXPECT_FORMS).then_some(Strength::Real),
        // Without a matcher, nothing is checked.
        "expect" if next.is("(") && !next.after().is_any(&[".", "?.", "[", "!"]) => {
            let phrase = Some(next.arguments().nth(1)?.first).filter(|phrase| phrase.is_string())?;
            let is_matcher =
                phrase.string().is_some_and(|text| MATCHER_PHRASES.iter().any(|opening| text.starts_with(opening)));
            (is_matcher || !word.starts_statement()).then_some(Strength::Real)
        }
        "expect" if is_uncalled_matcher(next.after().next()) => None,
        "expect" if caught::only_finds_error(word) => Some(Strength::Constant),
        "expect" => Some(assertions::chain_strength(word)),
        "assume" if next.is("(") && next.after().is(".") => Some(assertions::chain_strength(word)),
        _ if name == "assert" || receiver.is_none() && imported.contains(name) => Some(called_strength(word)),
        _ if is_named(name, "assert") && next.next().is_any(&["call", "apply"]) => Some(Strength::Real),
        _ if !is_called || receiver.is_some_and(|node| node.is("assert") || node.is("should")) => None,
        _ if is_named(name, "assert") || is_named(name, "expect") => Some(Strength::Real),
        _ if receiver.is_some_and(|node| node.is_any(CONTEXTS)) => context_check(word),
        _ if handed.contains(receiver.unwrap_or(word).text()) && word.is_any(CONTEXT_CHECKS) => context_check(word),
        _ if receiver.is_none() && handed.contains(name) && !next.inside().is_empty() => Some(Strength::Demand),
        "fail" if receiver.is_none() => Some(Strength::Real),
        "run" if word.is_member() && word.previous().before().previous().text().ends_with("ester") => {
            Some(Strength::Real)
        }
        "run" | "verify"
            if receiver.is_some_and(|node| node.text().ends_with("ester") || node.text().ends_with("ock")) =>
        {
            Some(Strength::Real)
        }
        "done" | "reject" if receiver.is_none() => {
            (!next.inside().is_empty() || awaits_event(word)).then_some(Strength::Demand)
        }
        "exit" if receiver.is_some_and(|node| node.is("process")) => (!next.next().is("0")).then_some(Strength::Demand),
        _ => {
            let is_command = receiver.is_some_and(|node| node.is("cy")) && word.is_any(BROWSER_DEMANDS);
            (is_command || is_query(word)).then_some(Strength::Demand)
        }
    }
}

/// `expect(a).toBeDefined;` only names its matcher.
fn is_uncalled_matcher(matcher: Node<'_>) -> bool {
    matcher.text().starts_with("toBe") && (matcher.next().is_any(&[";", "}"]) || matcher.next().starts_statement())
}

/// `findById` on a model is an ordinary call, unlike the queries of a rendered page.
fn is_query(word: Node<'_>) -> bool {
    let subject = DEMAND_PREFIXES.iter().find_map(|prefix| word.text().strip_prefix(prefix));
    word.text().starts_with("waitFor") && !word.is("waitForTimeout")
        || subject.is_some_and(|subject| {
            subject.ends_with("Text") || matches!(subject, "Role" | "TestId" | "Title" | "Label" | "DisplayValue")
        })
}

/// `server.close(done)` fails the test with any error that comes of it.
fn is_handed_over(done: Node<'_>) -> bool {
    let call = done.parent();
    done.next().is(")")
        && call.previous().is_word()
        && !call.previous().is_any(&["function", "async", "setTimeout"])
        && !call.after().is_any(&["{", "=>"])
}

/// A test that ends in a listener fails by its time limit unless the event comes.
fn awaits_event(done: Node<'_>) -> bool {
    done.ancestors().take(4).any(|call| call.previous().is_any(LISTENERS))
}

fn context_check(method: Node<'_>) -> Option<Strength> {
    match method.text() {
        "pass" => Some(Strength::Constant),
        "plan" => Some(Strength::Demand),
        _ => method.is_any(CONTEXT_CHECKS).then(|| called_strength(method)),
    }
}

fn called_strength(first: Node<'_>) -> Strength {
    let path = first.path(".");
    assertions::named_strength(Span::new(path.last(), path.end), path.end.arguments())
}

/// `(1).should.equal(1)` is on constants, and `cy.get("a").should("exist")` is not.
fn should(word: Node<'_>) -> Strength {
    let subject = word.previous().before();
    let is_literal =
        word.is_member() && subject.starts_statement() && subject.whole().glimpse().all(assertions::is_literal);
    if is_literal && word.path(".").end.inside().glimpse().all(assertions::is_literal) {
        Strength::Constant
    } else {
        Strength::Real
    }
}
