//! Turns tree-sitter's tree into an outline.

use std::collections::BTreeSet;

use assessor_core::Outline;
use tree_sitter::{Node, Parser};

use super::grammars::Grammar;

/// A node with the text that it was parsed from.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub node: Node<'a>,
    pub path: &'a str,
    source: &'a str,
}

/// What a node is in an outline.
pub enum Part<'a> {
    Comment,
    /// One comment on each of its lines.
    LineComments,
    String,
    Import,
    /// A comment that imports.
    Directive,
    Case,
    /// The grammar does not read what it holds, as in a macro's input.
    Opaque,
    /// The grammar does not even find the strings and comments in it, as in a C macro's body.
    Unread,
    /// With the node that starts it, and whether it is a case too.
    Function(Place<'a>, bool),
}

impl<'a> Place<'a> {
    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        &self.source[self.node.byte_range()]
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(Self { node: self.node.child_by_field_name(name)?, ..self })
    }

    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { node: self.node.parent()?, ..self })
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |outer| outer.parent())
    }

    /// Whether one of its file's imports holds this text.
    pub fn imports(self, module: &str) -> bool {
        let mut statements = self.ancestors().last().into_iter().flat_map(Self::children);
        statements.any(|statement| statement.kind().starts_with("import") && statement.text().contains(module))
    }

    pub fn children(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let children = self.node.named_children(&mut cursor).filter(|node| !node.is_extra());
        children.map(|node| Self { node, ..self }).collect()
    }

    pub fn arguments(self) -> Vec<Self> {
        self.field("arguments").map(Self::children).unwrap_or_default()
    }

    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.node.prev_named_sibling(), Node::prev_named_sibling)
            .map(move |node| Self { node, ..self })
    }

    fn first_line(self) -> u32 {
        self.node.start_position().row as u32 + 1
    }

    /// Comments that trail an indented block are no part of it.
    fn last_line(self) -> u32 {
        let last_child = |node: &Node<'a>| node.children(&mut node.walk()).filter(|child| !child.is_extra()).last();
        let is_whole = |node: &Node<'a>| node.kind().contains("string");
        let last = std::iter::successors(Some(self.node), |node| last_child(node).filter(|_| !is_whole(node))).last();
        last.unwrap_or(self.node).end_position().row as u32 + 1
    }
}

/// `None` if tree-sitter finds an error.
pub fn view(grammar: &Grammar, path: &str, source: &str) -> Option<View> {
    let mut parser = Parser::new();
    parser.set_language(&(grammar.language)()).expect("the grammar suits this tree-sitter");
    let tree = parser.parse(source, None).filter(|tree| !tree.root_node().has_error())?;
    let (mut view, mut cursor) = (View::default(), tree.walk());
    loop {
        let place = Place { node: cursor.node(), path, source };
        let part = place.node.is_named().then(|| (grammar.part)(place)).flatten();
        let is_comment = matches!(part, Some(Part::Comment | Part::LineComments));
        part.into_iter().for_each(|part| view.add(place, part));
        if !is_comment && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Some(view);
            }
        }
    }
}

/// What tree-sitter makes of a file.
#[derive(Default)]
pub struct View {
    pub outline: Outline,
    /// Lines on which only comments and strings can be compared.
    pub opaque_lines: BTreeSet<u32>,
    /// Ranges of bytes in which nothing can be compared.
    pub unread: Vec<std::ops::Range<usize>>,
    /// Where the last case ends.
    case_end: usize,
}

impl View {
    fn add(&mut self, place: Place<'_>, part: Part<'_>) {
        let (outline, range) = (&mut self.outline, place.node.byte_range());
        match part {
            Part::Comment => {
                outline.comments.push(range);
                self.opaque_lines.extend(place.text().contains("```").then(|| place.first_line()));
            }
            Part::String if outline.strings.last().is_some_and(|outer| range.start < outer.end) => {}
            Part::String => outline.strings.push(range),
            Part::LineComments => {
                let mut start = range.start;
                for line in place.text().split_inclusive('\n') {
                    outline.comments.push(start..start + line.len());
                    start += line.len();
                }
            }
            Part::Import => outline.imports.push(place.first_line()),
            Part::Opaque => self.opaque_lines.extend(place.first_line()..=place.last_line()),
            Part::Unread => {
                self.unread.push(range);
                self.add(place, Part::Opaque);
            }
            Part::Directive => [Part::Comment, Part::Import].into_iter().for_each(|part| self.add(place, part)),
            Part::Case => self.add_case(place),
            Part::Function(first, is_case) => {
                outline.functions.push((first.first_line(), place.last_line()));
                if is_case {
                    self.add_case(place);
                }
            }
        }
    }

    /// A test that holds others is their group.
    fn add_case(&mut self, place: Place<'_>) {
        if place.node.start_byte() < std::mem::replace(&mut self.case_end, place.node.end_byte()) {
            self.outline.cases.pop();
        }
        self.outline.cases.push(place.last_line());
    }
}
