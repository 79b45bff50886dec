//! Types and functions in the languages whose statements end with `;`.

use super::outline::{Declaration, start_after_statement};
use crate::language::syntax::{Group, Node, Span};

/// Words that take brackets, and name no function.
const KEYWORDS: &[&str] = &["if", "for", "while", "switch", "catch", "return", "sizeof", "new", "constexpr", "defined"];
/// Words that take brackets inside a signature.
const QUALIFIERS: &[&str] = &["noexcept", "throw", "decltype", "requires", "alignas", "__attribute__", "__declspec"];
const SCOPE_KEYWORDS: &[&str] = &["namespace", "class", "struct", "enum", "union", "extern", "template", "typedef"];

/// The type that a `keyword` declares. Macros may stand between the two, as in `class API Cart`.
pub fn type_at<'a>(keyword: Node<'a>, keywords: &[&str]) -> Option<Declaration<'a>> {
    if !keyword.is_any(keywords) || keyword.previous().is_any(&["<", ",", ":", "::", "->", ".", "new", "("]) {
        return None;
    }
    let is_in_name = |word: &Node<'_>| word.is_word() && !word.is_any(&["final", "extends", "implements", "where"]);
    let name = keyword.next().onwards().take_while(is_in_name).last().filter(|_| !keyword.next().is_any(keywords))?;
    let end = name.onwards().find(|node| node.is_any(&["{", ";", "="]))?;
    let takes_parameters = keywords.contains(&"record");
    let first = start_after_statement(keyword);
    match end.text() {
        _ if name.next().is_any(&["*", "&"]) || name.next().is("(") && !takes_parameters => None,
        "{" => Some(Declaration::with_block(first, name, end)),
        ";" if takes_parameters => Some(Declaration::with_expression(first, name, Span::new(end, end))),
        _ => None,
    }
}

/// The function whose parameters this bracket opens, where no keyword announces one.
pub fn function_at(bracket: Node<'_>) -> Option<Declaration<'_>> {
    let name = name_before(Some(bracket).filter(|bracket| bracket.opens(Group::Round))?)?;
    if name.is_any(KEYWORDS) || name.is_any(QUALIFIERS) {
        return None;
    }
    let opener = body_after(name, bracket)?;
    let first = start_after_statement(name);
    if opener.is("{") {
        return Some(Declaration {
            last: last_handler(opener).partner(),
            ..Declaration::with_block(first, name, opener)
        });
    }
    let end = opener.onwards().find(|node| node.is(";"))?;
    Some(Declaration { last: end, ..Declaration::with_expression(first, name, Span::new(opener.next(), end)) })
}

/// A whole function may be a `try` block, which ends with its handlers.
fn last_handler(body: Node<'_>) -> Node<'_> {
    let blocks =
        std::iter::successors(Some(body), |block| block.after().is("catch").then(|| block.after().next().after()));
    blocks.take(8).last().unwrap_or(body)
}

/// The name in `name(`, `name<T>(` and `operator==(`.
pub fn name_before(bracket: Node<'_>) -> Option<Node<'_>> {
    if bracket.previous().is_word() && !bracket.previous().previous().is("operator") {
        return Some(bracket.previous());
    }
    let operator = bracket.backwards().take(3).find(|word| word.is("operator"));
    let mut depth = 0;
    let mut is_in_type_arguments = |node: &Node<'_>| {
        depth += i32::from(node.is(">")) - i32::from(node.is("<"));
        depth > 0
    };
    operator.filter(|_| !bracket.after().is("(")).or_else(|| {
        let opener = bracket.backwards().find(|node| !is_in_type_arguments(node))?;
        Some(opener.previous()).filter(|name| opener.is("<") && name.is_word())
    })
}

/// The first word of `IList<T>.Add`, by which a class says whose method it implements.
pub fn start_of_name(name: Node<'_>) -> Node<'_> {
    let qualifiers =
        std::iter::successors(Some(name), |part| part.is_member().then(|| name_before(part.previous()))?);
    qualifiers.take(8).last().unwrap_or(name)
}

fn body_after<'a>(name: Node<'a>, bracket: Node<'a>) -> Option<Node<'a>> {
    let (mut is_in_list, mut is_in_other_branch) = (false, false);
    for node in bracket.after().onwards() {
        // Each branch of an `#if` may give the same body another signature.
        if node.opens(Group::Block) {
            is_in_other_branch = node.next().is_any(&["else", "elif"]);
        }
        let is_initialiser = is_in_list && node.is_attached() && (node.previous().is_word() || node.previous().is(">"));
        let is_attribute = node.is_any(QUALIFIERS) || is_macro(node) && !is_macro(name);
        match node.text() {
            "{" | ";" if is_in_other_branch => return None,
            _ if is_in_other_branch => {}
            "{" if !is_initialiser => return Some(node),
            "=>" => return Some(node),
            ";" | "=" | "." | "?" if !is_in_list || node.is(";") => return None,
            ":" | "where" | "->" | "requires" => is_in_list = true,
            _ if is_in_list => {}
            "," => return None,
            _ if node.is_any(SCOPE_KEYWORDS) || node.is_word() && node.next().is("(") && !is_attribute => return None,
            _ => {}
        }
    }
    None
}

/// A name in capitals.
pub fn is_macro(word: Node<'_>) -> bool {
    word.is_word() && !word.text().bytes().any(|byte| byte.is_ascii_lowercase())
}
