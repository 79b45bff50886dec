//! Ruby's methods, classes and modules.

use crate::collections::Set;
use crate::language::notes::Notes;
use crate::language::syntax::{Group, Node, Span};

pub fn method_name(keyword: Node<'_>) -> Node<'_> {
    keyword.next().path(".").last()
}

pub fn note(notes: &mut Notes<'_>) {
    let mut past_private: Set<usize> = Set::default();
    for node in notes.tree.nodes() {
        if node.is_word() {
            if node.is_any(&["private", "protected"]) && node.starts_line() && node.next().starts_line() {
                past_private.insert(node.parent().index);
            }
        } else if node.opens(Group::Block) && node.is("def") {
            note_method(notes, node, past_private.contains(&node.parent().index));
        } else if node.opens(Group::Block) && node.is_any(&["class", "module"]) {
            let name = node.next().path("::");
            let mixers = node.inside().siblings().filter(|word| word.is_any(&["include", "extend", "prepend"]));
            let bases = Some(name.end).filter(|sign| sign.is("<")).into_iter().chain(mixers);
            let starts = bases.map(Node::next).map(|start| if start.is("::") { start.next() } else { start });
            notes.class(name.last(), starts.map(|start| start.path("::").last()));
        }
    }
}

fn note_method<'a>(notes: &mut Notes<'a>, keyword: Node<'a>, is_private: bool) {
    let name = method_name(keyword);
    let starts_body = |node: &Node<'_>| {
        node.starts_line()
            || node.previous().is(";")
            || node.previous().is_end() && !node.is_any(&["(", "=", ";"])
            || node.previous().is("=") && node.previous().before().index <= name.index + 1
    };
    let first = name.next().onwards().find(starts_body).unwrap_or(keyword.partner());
    let owner = keyword.ancestors().find(|block| block.is_any(&["class", "module"]) && block.next().is_word());
    let function = notes.function_until(name, keyword, Span::new(first, keyword.partner()), keyword.partner());
    function.owner = owner.map(|owner| owner.next().path("::").last().text().into());
    function.is_public = !is_private && !keyword.previous().is_any(&["private", "protected"]);
    // A module's instance methods are there for the classes that mix it in.
    function.is_abstract |= owner.is_some_and(|owner| owner.is("module")) && name == keyword.next();
}
