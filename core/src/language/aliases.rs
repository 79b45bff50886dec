//! The other names that a test file gives to functions.

use super::Name;
use super::syntax::{Node, Tree};

/// Each new name with the old: `post = send`, `post = send.bind(…)`, `post = partial(send, …)` and `send as post`.
pub fn of(tree: &Tree<'_>) -> Vec<(Name, Name)> {
    let mut aliases = Vec::new();
    for word in tree.words_before(b"=:a") {
        let (sign, value) = (word.next(), word.next().next());
        let is_member_of_table = sign.is(":") && word.previous().is_any(&["{", ","]);
        if sign.is("as") && value.is_word() {
            aliases.push((Name::of(value.text()), Name::of(word.text())));
        } else if (sign.is("=") || is_member_of_table) && value.is_word() {
            aliases.extend(original(value).map(|original| (Name::of(word.text()), Name::of(original.text()))));
        }
    }
    aliases
}

fn original(value: Node<'_>) -> Option<Node<'_>> {
    let last = value.path(".").last();
    match last.text() {
        _ if !last.next().is("(") => Some(last),
        "bind" => Some(last.previous().previous()),
        "partial" | "partialmethod" | "promisify" => Some(last.next().next().path(".").last()),
        _ => None,
    }
}
