//! Go's functions, methods and function literals.

use crate::language::notes::Notes;
use crate::language::syntax::{Group, Node};

/// A `func` that has a body.
#[derive(Clone, Copy)]
pub struct Func<'a> {
    pub keyword: Node<'a>,
    /// The edge, for a literal.
    pub name: Node<'a>,
    pub receiver: Option<Node<'a>>,
    pub parameters: Node<'a>,
    pub body: Node<'a>,
}

impl<'a> Func<'a> {
    pub fn at(keyword: Node<'a>) -> Option<Self> {
        let is_declaration = keyword.parent().is_edge() && keyword.starts_statement();
        let receiver = Some(keyword.next()).filter(|bracket| is_declaration && bracket.is("("));
        let name =
            if is_declaration { receiver.map_or(keyword.next(), Node::after) } else { Node::new(keyword.tree, 0) };
        let parameters = if is_declaration { name } else { keyword }.onwards().find(|node| node.is("("))?;
        let is_in_signature = |node: &Node<'_>| !node.starts_line() && !node.is_any(&[",", ";", "=", ":="]);
        let is_body = |node: &Node<'_>| node.opens(Group::Curly) && !node.previous().is_any(&["struct", "interface"]);
        let body = parameters.onwards().take_while(is_in_signature).find(is_body)?;
        // In `[]func(){ … }` and `func() func() { … }`, it is only a type.
        let is_type = !is_declaration
            && (keyword.previous().is_end() && !keyword.starts_line() || keyword.previous().is_any(&["*", "chan"]));
        (!is_type).then_some(Self { keyword, name, receiver, parameters, body })
    }
}

pub fn funcs<'a>(notes: &Notes<'a>) -> impl Iterator<Item = Func<'a>> + use<'a> {
    notes.tree.words_among(&["func"]).filter_map(Func::at)
}

pub fn note(notes: &mut Notes<'_>) {
    let tree = notes.tree;
    let header = tree.comments_on(1, tree.all().first.line());
    let is_for_one_platform = header.iter().any(|comment| tree.comment_text(comment).starts_with("//go:build"));
    for func in funcs(notes) {
        let is_assigned = func.name.is_edge() && func.keyword.previous().is_any(&[":=", "="]);
        let name = if is_assigned { func.keyword.previous().previous() } else { func.name };
        let function = notes.function(name, func.keyword, func.body.inside());
        let owner =
            func.receiver.and_then(|receiver| receiver.inside().siblings().filter(|node| node.is_word()).last());
        function.owner = owner.map(|owner| owner.text().into());
        function.is_public = func.name.is_capitalised();
        function.is_abstract |= is_for_one_platform;
        function.is_in_test = func.parameters.inside().glimpse().any(|word| word.is_any(&["testing", "TestingT"]));
    }
}
