//! Rust's attributes, and the items that they stand on.

use crate::language::syntax::{Group, Node, Span};

const QUALIFIERS: &[&str] = &["pub", "async", "const", "unsafe", "extern", "default"];

/// `#[…]` or `#![…]`.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub hash: Node<'a>,
    bracket: Node<'a>,
}

impl<'a> Attribute<'a> {
    pub fn at(hash: Node<'a>) -> Option<Self> {
        let bracket = if hash.next().is("!") { hash.next().next() } else { hash.next() };
        (hash.is("#") && bracket.opens(Group::Square)).then_some(Self { hash, bracket })
    }

    /// Those on the item whose first token is given, last first.
    pub fn before(item: Node<'a>) -> impl Iterator<Item = Self> {
        let earlier = |node: Node<'a>| Self::at(node.before().previous());
        std::iter::successors(earlier(item), move |attribute| earlier(attribute.hash))
    }

    pub fn inside(self) -> Span<'a> {
        self.bracket.inside()
    }

    /// The last word of its path: `test` in `#[tokio::test]`.
    pub fn name(self) -> Node<'a> {
        self.bracket.next().path("::").last()
    }

    /// The item is built for tests alone.
    pub fn is_for_tests(self) -> bool {
        let is_required = |word: Node<'_>| {
            let mut conditions = word.ancestors().take_while(|group| *group != self.bracket);
            conditions.all(|group| group.previous().is_any(&["cfg", "all"]))
        };
        self.name().is("test")
            || self.name().is("cfg") && self.inside().glimpse().any(|word| word.is("test") && is_required(word))
    }

    /// The attribute and what it applies to.
    pub fn extent(self) -> Span<'a> {
        if self.hash.next().is("!") {
            let parent = self.hash.parent();
            return Span::new(self.hash, if parent.is_edge() { parent.tree.all().end } else { parent.partner() });
        }
        let mut is_item = false;
        let mut last = self.bracket;
        for node in self.bracket.after().onwards() {
            last = node;
            is_item |= node.is_any(&["fn", "impl", "struct", "enum", "trait", "type", "const", "static", "let"]);
            // The braces of a pattern end nothing.
            let is_body = node.opens(Group::Curly) && !node.after().is_any(&["=>", "|", "="]);
            if node.is(";") || is_body || node.is(",") && !is_item {
                break;
            }
        }
        Span::new(self.hash, last.after())
    }
}

/// The first token of the item at this keyword, with its attributes.
pub fn attributed_start(keyword: Node<'_>) -> Node<'_> {
    let start = item_start(keyword);
    Attribute::before(start).last().map_or(start, |attribute| attribute.hash)
}

/// The first of `pub(crate) async` and the like before an item's keyword.
pub fn item_start(keyword: Node<'_>) -> Node<'_> {
    let is_qualifier = |node: &Node<'_>| {
        node.is_any(QUALIFIERS) || (node.is("(") || node.is_string()) && node.previous().is_any(&["pub", "extern"])
    };
    keyword.backwards().take_while(is_qualifier).last().unwrap_or(keyword)
}
