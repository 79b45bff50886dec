//! A run of tokens: an argument, a statement or a body.

use super::Node;

#[derive(Clone, Copy)]
pub struct Span<'a> {
    /// For an empty span, the token that follows it.
    pub first: Node<'a>,
    /// The token that follows it.
    pub end: Node<'a>,
}

impl<'a> Span<'a> {
    pub fn new(first: Node<'a>, end: Node<'a>) -> Self {
        Self { first, end: if end.index < first.index { first } else { end } }
    }

    pub fn len(self) -> usize {
        self.end.index - self.first.index
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn last(self) -> Node<'a> {
        self.end.previous()
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.first.index..self.end.index
    }

    /// Every token, at any depth.
    pub fn nodes(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        self.range().map(move |index| Node { tree: self.first.tree, index })
    }

    /// The first tokens at any depth: enough to recognise a form, in bounded time.
    pub fn glimpse(self) -> impl Iterator<Item = Node<'a>> {
        self.nodes().take(128)
    }

    /// The tokens at its own depth, with a group standing for its opener.
    pub fn siblings(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self.first), |node| Some(node.after()))
            .take_while(move |node| node.index < self.end.index)
    }

    /// Whether one of its first tokens, at any depth, is this one.
    pub fn mentions(self, text: &str) -> bool {
        self.glimpse().any(|node| node.is(text))
    }

    /// The parts between separators at its own depth, less the empty ones.
    pub fn split(self, separator: &'static str) -> impl Iterator<Item = Self> {
        let mut first = self.first;
        let ends = self.siblings().filter(move |node| node.is(separator)).chain([self.end]);
        ends.map(move |end| Self::new(std::mem::replace(&mut first, end.next()), end)).filter(|part| !part.is_empty())
    }

    /// Its statements, each without any `;`.
    pub fn statements(self) -> impl Iterator<Item = Self> {
        let mut first = self.first;
        let ends = self.siblings().filter(|node| node.starts_statement()).chain([self.end]);
        ends.map(move |end| {
            Self::new(std::mem::replace(&mut first, end), if end.previous().is(";") { end.previous() } else { end })
        })
        .filter(|statement| !statement.is_empty())
    }

    /// What it holds, if it is one string and no more.
    pub fn string(self) -> Option<&'a str> {
        self.first.string().filter(|_| self.len() == 1)
    }

    /// As written, with its spaces and comments.
    pub fn source(self) -> &'a str {
        if self.is_empty() { "" } else { self.first.tree.slice(self.first.token().start, self.last().token().end) }
    }

    /// Its tokens with nothing between them.
    pub fn joined(self) -> String {
        self.nodes().map(Node::source).collect()
    }
}
