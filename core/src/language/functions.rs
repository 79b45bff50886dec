//! What can be said of a function in any language: its extent and its branches.

use super::notes::{Dialect, Notes};
use super::syntax::{Kind, Node, Span, Vocabulary};
use super::{Function, placeholders, refusals};

pub fn describe(name: Node<'_>, first: Node<'_>, body: Span<'_>, last: Node<'_>) -> Function {
    let is_placeholder = !name.is_edge() && placeholders::is_placeholder(name, body, last);
    let (is_abstract, admission) = if is_placeholder { refusals::judge(first, body, last) } else { Default::default() };
    Function {
        name: name.string().unwrap_or(name.text()).into(),
        line: first.line(),
        last_line: last.last_line(),
        complexity: 1,
        is_placeholder,
        is_abstract,
        admission,
        ..Function::default()
    }
}

/// One pass over the tokens, which gives each branch to the innermost function and returns the names that are called.
pub fn count_branches_and_list_calls<'a>(notes: &mut Notes<'a>, dialect: &Dialect) -> Vec<Node<'a>> {
    let (mut calls, mut open, mut upcoming) = (Vec::with_capacity(notes.tree.tokens.len() / 8), Vec::<usize>::new(), 0);
    let functions = &mut notes.functions;
    let mut next_boundary = 0;
    let branches = Vocabulary::new(dialect.branches);
    for node in notes.tree.nodes_where(|token| matches!(token.kind, Kind::Word) | branches.may_hold(token)) {
        if node.index >= next_boundary {
            while functions.get(upcoming).is_some_and(|(_, extent, _)| extent.first.index <= node.index) {
                open.push(upcoming);
                upcoming += 1;
            }
            while open.pop_if(|index| functions[*index].1.end.index <= node.index).is_some() {}
            let next_start = functions.get(upcoming).map_or(usize::MAX, |(_, extent, _)| extent.first.index);
            next_boundary = open.last().map_or(next_start, |index| next_start.min(functions[*index].1.end.index));
        }
        if branches.holds(node) && (dialect.is_branch)(node) {
            open.last().into_iter().for_each(|index| functions[*index].2.complexity += 1);
        } else if node.is_word()
            && (dialect.is_call)(node)
            && open.last().is_none_or(|index| functions[*index].0 != node)
        {
            calls.push(node);
        }
    }
    calls
}
