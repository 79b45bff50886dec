//! The shapes that assertions and skips take in these languages.

use crate::language::assertions::{self, Strength};
use crate::language::notes::{self, Notes};
use crate::language::suite::Skipping;
use crate::language::syntax::{Kind, Node, Span};

const LINKS: &[&str] = &[".", "?.", "->", "::"];
/// They wrap an expected value, and compute nothing.
const MATCHERS: &[&str] =
    &["Bool", "Is", "Eq", "IsTrue", "equal", "equalTo", "be", "beTrue", "beFalse", "beNil", "beTruthy"];

/// The strength of `first(a).then(b)` and `First.then(a, b)`.
pub fn of_chain(first: Node<'_>) -> Strength {
    let chain = chain(first);
    judge(chain, operands(chain))
}

/// The strength of `subject.word(a).then(b)`.
pub fn of_method(word: Node<'_>) -> Strength {
    let (chain, subject) = (chain(word), Span::new(word.statement_start(), word.previous()));
    judge(chain, std::iter::once(subject).chain(operands(chain)))
}

/// The strength of `subject word expected`.
pub fn of_infix(word: Node<'_>) -> Strength {
    let expected = Span::new(word.next(), word.next().rest_of_statement().end);
    judge(word.whole(), [Span::new(word.statement_start(), word), expected].into_iter())
}

/// A word with the calls and members that follow it.
pub fn chain(first: Node<'_>) -> Span<'_> {
    let is_link = |node: &Node<'_>| {
        *node == first || node.is("(") && !node.starts_line() || node.is_any(LINKS) || node.previous().is_any(LINKS)
    };
    Span::new(first, first.onwards().take_while(is_link).last().unwrap_or(first).after())
}

fn operands(chain: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    chain.siblings().flat_map(Node::arguments).flat_map(|argument| {
        let is_matcher = argument.first.is_any(MATCHERS);
        let wrapped = is_matcher.then(|| argument.siblings().flat_map(Node::arguments));
        (!is_matcher).then_some(argument).into_iter().chain(wrapped.into_iter().flatten())
    })
}

fn judge<'a>(words: Span<'a>, operands: impl Iterator<Item = Span<'a>>) -> Strength {
    let mut has_variable = false;
    // `"$total"` is one token, and no constant.
    let holds_variable = |node: Node<'_>| node.kind() == Kind::Text && node.text().contains('$');
    let operands = operands.inspect(|operand| has_variable |= operand.glimpse().any(holds_variable));
    let strength = assertions::strength(words, operands);
    if has_variable || words.end.is("{") { Strength::Real } else { strength }
}

/// Whether a token runs only under a condition, with or without brackets around its statement.
pub fn is_conditional(node: Node<'_>) -> bool {
    let earlier = node.statement_start().before();
    notes::is_conditional(node) || earlier.is("else") || earlier.is("(") && earlier.previous().is("if")
}

/// What a `throw` does for a test: it asserts if it throws a failed assertion, and demands if it has a condition.
pub fn of_throw(keyword: Node<'_>) -> Option<Strength> {
    let mut thrown = keyword.onwards().take_while(|node| !node.is_any(&["(", ";"])).take(8);
    if thrown
        .any(|word| word.text().contains("Assert") || word.is_any(&["XunitException", "ExpectationFailedException"]))
    {
        return Some(Strength::Real);
    }
    (is_conditional(keyword) || keyword.previous().is_any(&["??", ":"])).then_some(Strength::Demand)
}

/// Notes a call that skips the running test.
pub fn skip<'n, 'a>(notes: &'n mut Notes<'a>, word: Node<'a>, arguments: Span<'a>) -> &'n mut Skipping<'a> {
    let skip = notes.suite.skip_call(word, arguments);
    skip.is_conditional |= is_conditional(word);
    skip
}

/// Notes a call that skips if its first argument holds, or unless it does.
pub fn skip_depending<'a>(notes: &mut Notes<'a>, word: Node<'a>, skips_on: &str) {
    let arguments = word.next().inside();
    let constant =
        arguments.split(",").next().filter(|first| first.len() == 1 && first.first.is_any(&["true", "false"]));
    if constant.is_none_or(|constant| constant.first.is(skips_on)) {
        skip(notes, word, arguments).is_conditional |= constant.is_none();
    }
}
