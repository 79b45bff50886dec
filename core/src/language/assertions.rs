//! Tells an assertion that can fail from one that holds whatever the code does.

use super::syntax::{Group, Kind, Node, Span};
use crate::rubric::Term;
use crate::spelling::is_same_word;

const MOST_OPERANDS: usize = 6;
const MOST_OPERAND_TOKENS: usize = 48;
/// How far back a variable's declaration is looked for.
const MOST_TOKENS_TO_DECLARATION: usize = 96;
const CONSTANT_WORDS: &[&str] =
    &["true", "false", "True", "False", "null", "nil", "None", "undefined", "NaN", "not", "and", "or", "is", "in"];
const COMPARISON_OPENINGS: &[&str] = &["assert", "refute", "expect", "to", "be", "is", "not", "deep", "strict", "have"];
/// A plain comparison has one of these names after any openings. Any other assertion may do anything with a constant.
const COMPARISONS: &[&str] = &[
    "",
    "that",
    "then",
    "ok",
    "eq",
    "eql",
    "equal",
    "equals",
    "equalto",
    "same",
    "true",
    "truthy",
    "false",
    "falsy",
    "falsey",
    "nil",
    "null",
    "none",
    "defined",
    "undefined",
    "in",
    "contain",
    "contains",
    "length",
    "greater",
    "greaterthan",
    "less",
    "lessthan",
    "noerror",
];
/// Given one value, these compare it with something that the test does not show, such as the last response.
const COMPARISONS_OF_TWO: &[&str] = &["equal", "contain", "_in"];
const NEGATING_PARTS: &[&str] = &["not", "fals", "refute", "wont", "_ne"];

pub const TERMS: &[Term] = &[
    Term::List("words that a constant expression may hold", CONSTANT_WORDS),
    Term::List("plain comparisons", COMPARISONS.split_at(1).1),
    Term::List("parts of the names of those that take two values", COMPARISONS_OF_TWO),
    Term::List("what may open a plain comparison's name", COMPARISON_OPENINGS),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// An assertion that can fail.
    Real,
    /// An assertion on constants alone, of a value against itself, or whose failure is caught and dropped.
    Constant,
    /// No assertion, but a way to fail on purpose, such as `unwrap`.
    Demand,
}

/// `assert`, `assertEqual`, `assert_eq` and `_assert_valid`, but not `assertion` or `asserted`.
pub fn is_named(name: &str, prefix: &str) -> bool {
    let rest = name.trim_start_matches('_').split_at_checked(prefix.len());
    rest.is_some_and(|(start, rest)| {
        is_same_word(start, prefix) && !rest.starts_with(|letter: char| letter.is_ascii_lowercase())
    })
}

fn is_plain_comparison(word: Node<'_>) -> bool {
    let name = word.text().to_ascii_lowercase().replace('_', "");
    let strip =
        |rest: &str| COMPARISON_OPENINGS.iter().find(|opening| rest.starts_with(*opening)).map(|opening| opening.len());
    let mut rests = std::iter::successors(Some(name.as_str()), |rest| Some(&rest[strip(rest)?..]));
    rests.any(|rest| COMPARISONS.contains(&rest))
}

pub fn is_literal(node: Node<'_>) -> bool {
    !node.is_word() || node.is_any(CONSTANT_WORDS)
}

/// The strength of an assertion that is written with these `words` and judges these `operands`.
pub fn strength<'a>(words: Span<'a>, operands: impl IntoIterator<Item = Span<'a>>) -> Strength {
    let operands: Vec<_> = operands.into_iter().take(MOST_OPERANDS + 1).collect();
    let is_small =
        operands.len() <= MOST_OPERANDS && operands.iter().all(|operand| operand.len() <= MOST_OPERAND_TOKENS);
    let holds_anyway = match operands[..] {
        _ if !is_small => false,
        [] => false,
        [left, right, ..] if is_same_value(left, right) => true,
        _ => operands.iter().all(|operand| is_constant(*operand, words.first)) && !always_fails(words, &operands),
    };
    if holds_anyway { Strength::Constant } else { Strength::Real }
}

/// The same for an assertion of any name, which is on constants only if it is a plain comparison.
pub fn named_strength<'a>(words: Span<'a>, operands: impl IntoIterator<Item = Span<'a>>) -> Strength {
    let mut given = 0;
    let is_constant = strength(words, operands.into_iter().inspect(|_| given += 1)) == Strength::Constant;
    let lacks_value = |word: Node<'_>| {
        given < 2 && COMPARISONS_OF_TWO.iter().any(|part| word.text().to_ascii_lowercase().contains(part))
    };
    let is_plain = |word: Node<'_>| !word.is_word() || is_plain_comparison(word) && !lacks_value(word);
    if is_constant && words.siblings().all(is_plain) { Strength::Constant } else { Strength::Real }
}

/// The arguments of every call in a chain such as `expect(a).not.toBe(b)`.
pub fn chain_strength(first: Node<'_>) -> Strength {
    let is_link = |node: &Node<'_>| *node == first || node.is_any(&["(", ".", "?."]) || node.is_member();
    let chain = Span::new(first, first.onwards().take_while(is_link).last().unwrap_or(first).after());
    named_strength(chain, chain.siblings().flat_map(Node::arguments))
}

fn is_constant(operand: Span<'_>, assertion: Node<'_>) -> bool {
    let is_key = |word: Node<'_>| word.next().is(":") && word.parent().is("{") && word.previous().is_any(&["{", ","]);
    let is_known = |node| is_literal(node) || is_key(node) || is_local_constant(node, assertion);
    let has_element = operand.nodes().any(|node| node.opens(Group::Element) || node.is("=>"));
    !has_element && operand.nodes().all(is_known) || compares_with_itself(operand) || is_true_anyway(operand)
}

/// `x == x`.
fn compares_with_itself(operand: Span<'_>) -> bool {
    let operator = operand.siblings().find(|node| node.is_any(&["==", "===", "is", "!=", "!==", ">=", "<="]));
    operator.is_some_and(|operator| {
        is_same_value(Span::new(operand.first, operator), Span::new(operator.next(), operand.end))
    })
}

/// `x or True`.
fn is_true_anyway(operand: Span<'_>) -> bool {
    let is_true = |node: Node<'_>| node.is_any(&["true", "True"]);
    let is_or = |node: Node<'_>| node.is_any(&["or", "||"]);
    operand.len() > 2
        && (is_true(operand.last()) && is_or(operand.last().previous())
            || is_true(operand.first) && is_or(operand.first.next()))
}

/// Two calls may give different values, and a property may be computed, so only a plain name or literal counts.
fn is_same_value(left: Span<'_>, right: Span<'_>) -> bool {
    left.len() == 1 && left.first.is_word() && left.source() == right.source()
}

/// A name whose only earlier appearance in the assertion's block declares it with a literal value.
fn is_local_constant(name: Node<'_>, assertion: Node<'_>) -> bool {
    let block = assertion.parent();
    let is_plain = !name.is_member() && !name.next().is_any(&["(", "."]) && !name.text().starts_with(['@', '$']);
    if !is_plain || assertion.index - block.index > MOST_TOKENS_TO_DECLARATION {
        return false;
    }
    let mut earlier = Span::new(block.next(), assertion).nodes().filter(|word| word.is(name.text()));
    let (Some(declared), None) = (earlier.next(), earlier.next()) else { return false };
    let value = Span::new(declared.next().next(), declared.rest_of_statement().end);
    let has_keyword = declared.previous().is_word() && !declared.starts_line();
    let is_declaration = declared.next().is(":=")
        || declared.next().is("=") && (has_keyword || block.opens(Group::Block) && declared.starts_statement());
    is_declaration
        && declared.parent() == block
        && !value.is_empty()
        && value.glimpse().all(|node| is_literal(node) && !matches!(node.kind(), Kind::Open(_)))
}

/// `assert False` and `expect(true).toBe(false)` mark a place that must not be reached.
fn always_fails(words: Span<'_>, operands: &[Span<'_>]) -> bool {
    let is_negating = |word: Node<'_>| {
        let name = word.text().to_ascii_lowercase();
        NEGATING_PARTS.iter().any(|part| name.contains(part))
    };
    let is_false = |operand: &&Span<'_>| operand.len() == 1 && operand.first.is_any(&["false", "False"]);
    let is_zero = operands[0].source() == "0" && words.source() == "assert" && operands.len() == 1;
    let is_negated =
        words.siblings().any(|word| word.is_word() && !word.is_any(CONSTANT_WORDS[..4].as_ref()) && is_negating(word));
    is_zero || operands.iter().filter(is_false).count() == 1 && !is_negated
}
