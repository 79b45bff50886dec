//! What the languages of curly brackets have in common.

pub mod blocks;
pub mod checks;
pub mod directives;
pub mod outline;
pub mod signature;

use super::notes::Notes;
use super::syntax::Node;

/// A `?` with no space around it marks an optional type.
pub fn is_branch(node: Node<'_>) -> bool {
    !node.is("?") || !node.is_attached() && !node.next().is_attached()
}

/// The arrow of an arm after the first, in a block that `keyword` opens.
pub fn is_later_arm(arrow: Node<'_>, keyword: &str) -> bool {
    let header = arrow.parent().backwards().take_while(|node| !node.is_any(&[";", "=>", "->", "{"]));
    arrow.parent().is("{")
        && header.take(32).any(|word| word.is(keyword))
        && arrow.backwards().any(|node| node.is(arrow.text()))
}

/// A name with arguments, with type arguments, or with a closure after it.
pub fn is_call(word: Node<'_>) -> bool {
    let next = word.next();
    next.is("(") || next.is("<") && next.is_attached() || next.is("{") && !next.starts_line() && !word.is_capitalised()
}

/// Notes each capitalised name that stands on its own, since these languages use types with no import of their files.
pub fn note_type_names(notes: &mut Notes<'_>, type_keywords: &[&str]) {
    for word in notes.tree.words().filter(|word| word.is_capitalised()) {
        let is_declared = word.previous().is_any(type_keywords) && !word.previous().is("extension");
        if !is_declared && !word.previous().is_any(&["->", "?."]) {
            notes.mention(word.whole());
        }
    }
}
