//! Java's classes, methods and constructors.

use crate::language::notes::Notes;
use crate::language::syntax::{Group, Node, Span};

const TYPE_KEYWORDS: &[&str] = &["class", "interface", "enum", "record"];
const STATEMENT_KEYWORDS: &[&str] = &["if", "for", "while", "switch", "catch", "try", "synchronized"];

/// A type or a method, with a body.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: Node<'a>,
    pub body: Node<'a>,
    pub is_type: bool,
}

impl<'a> Declaration<'a> {
    pub fn of_body(body: Node<'a>) -> Option<Self> {
        let keyword = header_of(body)
            .find(|word| word.is_any(TYPE_KEYWORDS) && !word.is_member() && word.next().is_capitalised());
        if let Some(keyword) = keyword {
            return Some(Self { name: keyword.next(), body, is_type: true });
        }
        let throws = header_of(body).find(|word| word.is("throws"));
        let parameters =
            Some(throws.unwrap_or(body).before()).filter(|bracket| bracket.opens(Group::Round) && !body.is_first())?;
        let name = parameters.previous();
        let is_creation = header_of(name).take_while(|node| !node.is("(")).any(|word| word.is("new"));
        let is_constant = name.previous().is_any(&["{", ","]) && header_of(body.parent()).any(|word| word.is("enum"));
        let is_method = name.is_word() && !name.is_any(STATEMENT_KEYWORDS) && !is_creation && !is_constant;
        is_method.then_some(Self { name, body, is_type: false })
    }

    /// From its first annotation or modifier to its name.
    pub fn header(self) -> Span<'a> {
        Span::new(header_of(self.name).last().unwrap_or(self.name), self.name.next())
    }

    pub fn extent(self) -> Span<'a> {
        Span::new(self.header().first, self.body.after())
    }

    pub fn has(self, modifier: &str) -> bool {
        self.header().siblings().any(|word| word.is(modifier))
    }

    /// The last word of each annotation's name.
    pub fn annotations(self) -> impl Iterator<Item = Node<'a>> {
        self.header().siblings().filter(|node| node.is("@")).map(|at| at.next().path(".").last())
    }

    pub fn owner(self) -> Option<Self> {
        Self::of_body(self.name.parent()).filter(|outer| outer.is_type)
    }
}

/// The tokens before this one in its declaration or statement, last first.
fn header_of(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.backwards().take_while(|earlier| !earlier.is(";") && !earlier.opens(Group::Curly))
}

pub fn declarations<'a>(notes: &Notes<'a>) -> impl Iterator<Item = Declaration<'a>> + use<'a> {
    notes.tree.nodes().filter(|node| node.opens(Group::Curly)).filter_map(Declaration::of_body)
}

pub fn note(notes: &mut Notes<'_>) {
    for declaration in declarations(notes) {
        if declaration.is_type {
            notes.class(declaration.name, Span::new(declaration.name.next(), declaration.body).siblings());
            continue;
        }
        let owner = declaration.owner();
        let is_in_interface = owner.is_some_and(|owner| owner.has("interface"));
        let function = notes.function(declaration.name, declaration.name, declaration.body.inside());
        function.owner = owner.map(|owner| owner.name.text().into());
        function.is_public = declaration.has("public") || is_in_interface && !declaration.has("private");
        function.is_abstract |= is_in_interface || owner.is_some_and(|owner| owner.has("abstract"));
    }
}
