//! Rust's functions, and its macros, which tests call in the same way.

use super::attributes::{Attribute, item_start};
use crate::language::braced;
use crate::language::notes::Notes;
use crate::language::syntax::{Group, Kind, Node, Span};

/// The body of the `fn` at this keyword, if it has one.
pub fn body(keyword: Node<'_>) -> Option<Node<'_>> {
    let is_body = |node: &Node<'_>| node.opens(Group::Curly) && !node.previous().is_any(&["<", "="]);
    let ends_item = |node: &Node<'_>| node.is_end() || node.is(";") || node.is("fn") && node.next().is_word();
    let signature = std::iter::successors(Some(keyword).filter(|_| keyword.next().is_word()).map(Node::next), |node| {
        Some(node.after())
    });
    signature.take_while(|node| !ends_item(node)).find(is_body)
}

pub fn is_branch(node: Node<'_>) -> bool {
    let follows_value = || {
        let previous = node.previous();
        previous.is_end()
            || previous.is("?")
            || !previous.is_opener() && previous.kind() != Kind::Symbol && !previous.is("move")
    };
    match node.text() {
        // Otherwise they open a closure, or borrow twice.
        "&&" | "||" => follows_value(),
        "=>" => braced::is_later_arm(node, "match"),
        // That of `let … else`.
        "else" => !node.previous().closes(Group::Curly),
        _ => true,
    }
}

pub fn note(notes: &mut Notes<'_>) {
    for word in notes.tree.words() {
        if word.is("fn") {
            note_function(notes, word);
        } else if word.is("macro_rules") {
            let (name, rules) = (word.next().next(), word.next().next().next());
            let opening = || rules.inside().nodes().take(2000);
            let defines_tests = opening().filter_map(Attribute::at).any(super::tests::marks_case);
            // A macro's assertions become those of the test that uses it.
            let asserts = opening().any(|name| name.text().starts_with("assert") && name.next().is("!"));
            let function = notes.function(name, word, rules.inside());
            (function.defines_tests, function.is_placeholder) = (defines_tests, false);
            function.is_in_test = defines_tests || asserts;
        }
    }
}

fn note_function<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let Some(body) = body(keyword) else { return };
    let (start, block) = (item_start(keyword), keyword.parent());
    let header = block.backwards().take_while(|node| !node.is(";") && !node.opens(Group::Curly));
    let holder = header.filter(|word| word.is_any(&["impl", "trait"])).last();
    let function = notes.function(keyword.next(), start, body.inside());
    function.owner = holder.and_then(|holder| owner(Span::new(holder.next(), block))).map(|owner| owner.text().into());
    function.is_public = start.is("pub") && !start.next().is("(");
    // In a macro's template, a body is written for the macro's users.
    let is_template = |group: Node<'_>| {
        let earlier = group.previous().previous();
        group.previous().is("!") && earlier.text().contains("quote") || earlier.previous().is("macro_rules")
    };
    function.is_placeholder &= !keyword.ancestors().take(4).any(is_template);
    function.is_abstract |= holder.is_some_and(|holder| holder.is("trait"))
        || Attribute::before(start).any(|attribute| attribute.name().is("cfg"))
        || keyword.ancestors().take(4).any(is_for_other_builds);
}

/// A block that only some platform or a build's probe compiles, or that stands in a constant which nothing can name.
fn is_for_other_builds(block: Node<'_>) -> bool {
    let start = block.statement_start();
    let is_condition = |attribute: Attribute<'_>| attribute.name().is("cfg") && !attribute.inside().mentions("feature");
    start.is("const") && start.next().is("_") || Attribute::before(start).any(is_condition)
}

/// The type in `<T> Trait<T> for Type<T> where …`.
pub fn owner(header: Span<'_>) -> Option<Node<'_>> {
    let mut depth = 0;
    let outside_generics = header.siblings().filter(|node| {
        depth += i32::from(node.is("<")) - i32::from(node.is(">"));
        depth == 0
    });
    outside_generics.take_while(|node| !node.is_any(&["where", ":"])).filter(|node| node.is_word()).last()
}
