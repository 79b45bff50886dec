//! The parts of a Ruby call, which needs no brackets.

use crate::language::syntax::{Group, Node, Span};

/// The arguments of a call, with or without brackets, less any `if` or block that follows them.
pub fn arguments(method: Node<'_>) -> Span<'_> {
    let next = method.next();
    if next.opens(Group::Round) && next.is_attached() {
        return next.inside();
    }
    let rest = Span::new(next, method.rest_of_statement().end);
    let end = rest.siblings().find(|node| {
        node.is_any(&["if", "unless", "do", "rescue", "and", "or"]) && !is_key(*node)
            || node.is("{") && !node.previous().is_any(&[",", ":", "=>"])
    });
    Span::new(next, end.unwrap_or(rest.end))
}

fn is_key(word: Node<'_>) -> bool {
    word.next().is(":") && word.next().is_attached()
}

/// Whether an `if` or `unless` follows in its statement.
pub fn has_modifier(node: Node<'_>) -> bool {
    node.rest_of_statement().siblings().any(|word| word.is_word() && word.is_any(&["if", "unless", "rescue"]))
}

/// The `do … end` or `{ … }` that a call is given.
pub fn block(method: Node<'_>) -> Option<Node<'_>> {
    let end = arguments(method).end;
    let opener = if end.closes(Group::Round) && end.partner() == method.next() { end.next() } else { end };
    (opener.is_opener() && opener.is_any(&["do", "{"])).then_some(opener)
}
