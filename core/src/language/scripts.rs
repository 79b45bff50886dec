//! Whether a file is written to be run, though nothing marks it as a program.

use super::syntax::{Group, Node, Span, Tree};

const LOOPS: &[&str] = &["for", "while", "with"];
const DEFINING_SIGNS: &[&str] = &["=", "import", "function", "declare"];

/// A module ends with what it defines, and a script with a call or a loop.
pub fn ends_in_action(tree: &Tree<'_>) -> bool {
    let last = tree.all().last();
    let last = if last.is(";") { last.previous() } else { last };
    let statement = Span::new(last.partner().statement_start(), last);
    statement.first.is_any(LOOPS)
        || last.closes(Group::Round) && !statement.siblings().any(|node| node.is_any(DEFINING_SIGNS))
}

/// It opens a statement that stands in no block.
pub fn is_outermost(word: Node<'_>) -> bool {
    word.parent().is_edge() && word.starts_line()
}
