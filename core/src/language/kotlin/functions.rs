//! Kotlin's classes and functions.

use crate::language::braced::outline::{self, Declaration, Modifiers, Outline};
use crate::language::syntax::{Kind, Node, Span, Tree};

pub const TYPE_KEYWORDS: &[&str] = &["class", "interface", "object", "typealias"];
const MODIFIER_WORDS: &[&str] = &[
    "public",
    "private",
    "protected",
    "internal",
    "open",
    "abstract",
    "final",
    "override",
    "sealed",
    "data",
    "enum",
    "inner",
    "value",
    "annotation",
    "companion",
    "suspend",
    "inline",
    "infix",
    "operator",
    "tailrec",
    "external",
    "expect",
    "actual",
    "fun",
];

pub const MODIFIERS: Modifiers = Modifiers {
    is_public: |function| !function.has_any(&["private", "protected", "internal"]),
    is_left_open: |function| function.has_any(&["open", "actual"]),
};

pub fn outline<'a>(tree: &'a Tree<'a>) -> Outline<'a> {
    Outline::new(tree, |word| outline::type_on_lines(word, TYPE_KEYWORDS, MODIFIER_WORDS), function_at)
}

/// The name of a value outside any class, or the name under which Java sees the file.
pub fn declared_name(word: Node<'_>) -> Option<&str> {
    match word.text() {
        "JvmName" => word.next().next().string(),
        "val" | "var" | "fun" => {
            let is_name =
                |name: &Node<'_>| name.next().starts_line() || name.next().is_any(&[":", "=", "by", "(", "get"]);
            word.next().onwards().take(32).find(is_name).map(|name| name.text().trim_matches('`'))
        }
        _ => None,
    }
}

fn function_at(keyword: Node<'_>) -> Option<Declaration<'_>> {
    let mut signature = Some(keyword).filter(|word| word.is("fun") && !word.next().is("interface"))?.next().onwards();
    let name = signature
        .find(|word| word.is("{") || word.is_word() && !word.is("suspend") && word.next().is("("))
        .filter(|name| name.is_word())?;
    let (first, opener) = (outline::start_of_modifiers(keyword, MODIFIER_WORDS), outline::end_of_signature(name));
    match opener.text() {
        _ if keyword.next().is("(") && !keyword.next().after().is(".") => None,
        "{" => Some(Declaration::with_block(first, name, opener)),
        "=" => Some(Declaration::with_expression(first, name, expression(opener.next()))),
        _ => None,
    }
}

fn expression(first: Node<'_>) -> Span<'_> {
    let goes_on = |node: &Node<'_>| {
        let earlier = node.before();
        *node == first
            || !node.starts_line() && !node.is(";")
            || node.is_any(&[".", "?.", "?", "&&", "||", "else", "catch", "finally", "as"])
            || earlier.kind() == Kind::Symbol && !earlier.is_any(&[">", "?", "!", "++", "--"])
            || earlier.is_any(&["else", "to", "and", "or"])
            || earlier.is("(") && earlier.previous().is("if")
            || earlier.text().starts_with("should")
    };
    Span::new(first, first.onwards().take_while(goes_on).last().map_or(first, Node::after))
}
