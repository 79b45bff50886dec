//! Ruby's test cases, assertions and skips.

use super::calls::{arguments, block, has_modifier};
use super::functions::method_name;
use crate::language::assertions::{self, Strength, is_named};
use crate::language::notes::{self, Notes};
use crate::language::reasons;
use crate::language::suite::title;
use crate::language::syntax::{Group, Node, Span};
use crate::rubric::Term;

const CASES: &[&str] = &["it", "its", "specify", "example", "scenario", "test", "should"];
const GROUPS: &[&str] = &["describe", "context", "feature"];
const CHECK_PREFIXES: &[&str] = &["assert", "refute", "must_", "wont_"];
const CHECKS: &[&str] = &[
    "is_expected",
    "are_expected",
    "expect_any_instance_of",
    "should",
    "should_not",
    "should_receive",
    "should_not_receive",
    "expects",
    "flunk",
    "verify",
    "expect_offense",
    "expect_no_offenses",
    "expect_correction",
];
const DEMANDS: &[&str] = &["until", "wait_until", "wait_for"];
const SKIP_CALLS: &[&str] = &["skip", "pending", "omit", "pend"];

pub const CASE_TERMS: &[Term] = &[Term::List("Ruby: calls that make a case, besides a `test_…` method", CASES)];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Ruby: openings of assertions' names", CHECK_PREFIXES),
    Term::List("Ruby: other assertions, besides `expect` with a matcher", CHECKS),
    Term::List("Ruby: calls that demand a result", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("Ruby: calls and tags that skip", SKIP_CALLS),
    Term::List("Ruby: groups that an `x` in front skips, as it does a case", GROUPS),
];

pub fn note(notes: &mut Notes<'_>) {
    for node in notes.tree.nodes() {
        if node.opens(Group::Block) && node.is("def") && node.next().text().starts_with("test_") {
            note_method(notes, node);
        } else if node.is_word() && !node.next().is_any(&["=", ":"]) && !node.previous().is("def") {
            note_word(notes, node);
        }
    }
}

fn note_word<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    // `test[:name]` and `it.size` use a variable.
    let is_receiver = word.next().is_attached() && word.next().is_any(&["[", "."]);
    if (word.starts_statement() || word.previous().previous().is("RSpec") || word.previous().is("|"))
        && !is_receiver
        && note_call(notes, word)
    {
        return;
    }
    if let Some(strength) = assertion(word) {
        // Backticks run a command, so what they give is no constant.
        let runs_command = || {
            word.rest_of_statement()
                .glimpse()
                .any(|node| node.source().starts_with('`') || node.source().starts_with("%x"))
        };
        notes
            .suite
            .assertion(word, if strength == Strength::Constant && runs_command() { Strength::Real } else { strength });
    } else if word.is_any(&["after", "teardown"]) && !word.is_member() {
        notes.suite.teardowns.extend(block(word).map(|block| Span::new(word, block.after())));
    }
}

fn note_method<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let (name, class) = (method_name(keyword), keyword.ancestors().find(|block| block.is("class")));
    let is_in_test_class = class.is_some_and(|class| class.next().rest_of_statement().source().contains("Test"));
    let takes_nothing = name.next().starts_line()
        || name.next().is_any(&[";", "="])
        || name.next().is("(") && name.next().inside().is_empty();
    if takes_nothing {
        notes.suite.case(keyword, name.text(), keyword.whole()).is_doubtful = !(is_in_test_class && notes.is_test_file);
    }
}

/// Notes a case, a group or a skip at the start of a statement, and says whether it was one.
fn note_call<'a>(notes: &mut Notes<'a>, word: Node<'a>) -> bool {
    let plain = word.text().strip_prefix(['x', 'f']).filter(|name| CASES.contains(name) || GROUPS.contains(name));
    let name = plain.unwrap_or(word.text());
    if !CASES.contains(&name) && !GROUPS.contains(&name) && !SKIP_CALLS.contains(&name) {
        return false;
    }
    let (arguments, block) = (arguments(word), block(word));
    let is_in_group = word.ancestors().find(|block| block.is_any(&["do", "{", "def"])).is_some_and(is_group_block);
    let is_example = SKIP_CALLS.contains(&name) && block.is_some() && is_in_group;
    if SKIP_CALLS.contains(&name) && !is_example {
        return note_skip_call(notes, word, arguments);
    }
    let is_unwritten = block.is_none() && is_in_group && arguments.first.is_string() && name != "should";
    if block.is_none() && !is_unwritten || name == "should" && !arguments.first.is_string() {
        return false;
    }
    let extent = Span::new(word, block.map_or(arguments.end, Node::after));
    let name_given = arguments.split(",").next().map_or("", title);
    if !GROUPS.contains(&name) {
        let candidate = notes.suite.case(word, name_given, extent);
        (candidate.case.is_unwritten, candidate.is_doubtful) = (is_unwritten, !notes.is_test_file);
    }
    let header = Span::new(word, block.map_or(arguments.end, Node::next));
    let tag = |names: &[&str]| {
        arguments.split(",").skip(1).find(|tag| names.contains(&tag.first.text().trim_start_matches(':')))
    };
    if plain.is_some() && word.text().starts_with('f') || tag(&["focus"]).is_some() {
        notes.code.focus_marks.push(word.line());
    }
    let skip_tag = tag(SKIP_CALLS).filter(|tag| !tag.last().is_any(&["false", "nil"]));
    if word.text().starts_with('x') || is_example || is_unwritten && !GROUPS.contains(&name) || skip_tag.is_some() {
        let skip = notes.suite.skip_mark(word, name_given, header, extent);
        if let Some(value) = skip_tag.map(|tag| Span::new(tag.first.next(), tag.end)) {
            skip.has_reason |= reasons::in_arguments(value);
            skip.is_conditional |= !value.glimpse().all(assertions::is_literal);
        }
    }
    true
}

fn is_group_block(opener: Node<'_>) -> bool {
    let start = opener.statement_start().path(".").last().text();
    GROUPS.contains(&start.strip_prefix('x').unwrap_or(start)) || start.starts_with("shared_")
}

/// `pending` may as well be a variable, or the project's own method: a skip is a whole statement in a test.
fn note_skip_call<'a>(notes: &mut Notes<'a>, word: Node<'a>, arguments: Span<'a>) -> bool {
    let is_bare = arguments.is_empty() && !word.next().is_any(&["{", "do"]);
    let is_variable = word.parent().is_any(&["(", "["])
        || word.backwards().any(|earlier| earlier.is(word.text()) && earlier.next().is("="));
    let is_call = is_bare && !is_variable || !is_bare && (arguments.first.is_string() || arguments.first.is_word());
    let holder = word.ancestors().find(|block| block.is_any(&["do", "{", "def"]));
    let is_in_test = holder.is_some_and(|opener| {
        let name = if opener.is("def") { opener.next() } else { opener.statement_start() };
        name.is_any(CASES)
            || name.is_any(&["before", "setup"])
            || name.text().starts_with("test_")
            || is_group_block(opener)
    });
    if is_call && is_in_test {
        let is_rescued = word.backwards().any(|earlier| earlier.is("rescue"));
        notes.suite.skip_call(word, arguments).is_conditional |= is_rescued
            || has_modifier(word)
            || holder.is_some_and(|opener| opener.after().is_any(&["if", "unless"]) && !opener.after().starts_line());
    }
    is_call
}

fn assertion(word: Node<'_>) -> Option<Strength> {
    match word.text() {
        "expect" if word.is_member() => Some(Strength::Real),
        "expect" => expectation(word),
        _ if word.is_any(DEMANDS) && (word.is_member() || !word.is("until")) => Some(Strength::Demand),
        "raise" | "fail" => (has_modifier(word) || notes::is_conditional(word)).then_some(Strength::Demand),
        _ if is_named(word.text(), "assert") || is_named(word.text(), "refute") => {
            Some(assertions::named_strength(word.whole(), arguments(word).split(",")))
        }
        "must_equal" => {
            let subject = word.previous().before();
            let is_plain = subject.previous().is_any(&["_", "value"]) || subject.starts_statement();
            let subject = if subject.is("(") { subject.inside() } else { subject.whole() };
            Some(if is_plain { assertions::strength(word.whole(), [subject, arguments(word)]) } else { Strength::Real })
        }
        name => {
            let has_prefix = |prefix: &&str| {
                is_named(name, prefix) || prefix.ends_with('_') && name.starts_with(prefix) && word.is_member()
            };
            (CHECK_PREFIXES.iter().any(has_prefix) || word.is_any(CHECKS)).then_some(Strength::Real)
        }
    }
}

/// `expect(a).to eq b`. Without its `to`, nothing is checked.
fn expectation(word: Node<'_>) -> Option<Strength> {
    let subject = word.next();
    let verb = Some(subject.after().next()).filter(|verb| subject.is_opener() && verb.is_member())?;
    if !subject.is("(") || !verb.is_any(&["to", "not_to", "to_not"]) {
        return verb.is_any(&["to", "not_to", "to_not", "not"]).then_some(Strength::Real);
    }
    let matcher = arguments(verb).first;
    let operands = [subject.inside()].into_iter().chain(arguments(matcher).split(","));
    Some(assertions::named_strength(Span::new(verb, matcher.next()), operands))
}
