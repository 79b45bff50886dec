//! Flat tokens in which each bracket knows its partner, so that nothing needs recursion.

use super::vocabulary::Outline;
use super::{Node, Span, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Stands before the first token and after the last.
    Edge,
    /// A name or a keyword.
    Word,
    /// A number, or a literal such as Ruby's `:name`.
    Atom,
    /// A whole string or character literal.
    Text,
    /// A regular expression.
    Pattern,
    /// Literal text in a template, a heredoc or markup.
    Piece,
    Symbol,
    Open(Group),
    Close(Group),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Round,
    Square,
    Curly,
    /// From Python's `:` to the end of the indentation, or from a Ruby keyword to its `end`.
    Block,
    /// A string with code in it: pieces and holes.
    Template,
    Hole,
    /// A JSX element.
    Element,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    /// The index of the matching bracket, or the token's own.
    pub partner: u32,
    /// The index of the opener of the enclosing group, or 0.
    pub parent: u32,
    pub kind: Kind,
    /// The first byte of [`Node::text`], or zero. It settles most comparisons without a look at the source.
    pub initial: u8,
    /// It is the first on its line, and no backslash joins that line to the last.
    pub starts_line: bool,
}

/// A word's place among the tokens, and enough of it to turn most searches away.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub index: u32,
    pub outline: Outline,
}

#[derive(Debug, Clone, Copy)]
pub struct Comment {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub last_line: u32,
    /// No code stands before it on its line.
    pub starts_line: bool,
}

const LEAST_TOKENS_OF_A_FLOOD: usize = 500_000;

pub struct Tree<'a> {
    pub text: &'a str,
    /// With an [`Kind::Edge`] at each end.
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    /// Most searches are for words, and this list is a seventh of the size of the tokens.
    pub(super) words: Vec<Word>,
}

impl<'a> Tree<'a> {
    pub fn all(&'a self) -> Span<'a> {
        Span::new(Node::new(self, 1), Node::new(self, usize::MAX))
    }

    /// An empty list for what is found here, with room for the usual. A flood has room enough, since growing leaves
    /// copies behind.
    pub fn new_list<T>(&self) -> Vec<T> {
        Vec::with_capacity(self.tokens.len() / if self.tokens.len() < LEAST_TOKENS_OF_A_FLOOD { 64 } else { 4 })
    }

    /// Every token in order, at any depth.
    pub fn nodes(&'a self) -> impl Iterator<Item = Node<'a>> {
        self.all().nodes()
    }

    pub fn words(&'a self) -> impl Iterator<Item = Node<'a>> {
        self.words.iter().map(|word| Node { tree: self, index: word.index as usize })
    }

    /// The words that are in a list.
    pub fn words_among(&'a self, list: &[&str]) -> impl Iterator<Item = Node<'a>> {
        let (vocabulary, mut unseen) = (Vocabulary::new(list), self.words.as_slice());
        std::iter::from_fn(move || {
            let mut rest = std::mem::take(&mut unseen);
            while let [word, later @ ..] = rest {
                rest = later;
                let node = Node { tree: self, index: word.index as usize };
                if vocabulary.has_outline(word.outline) && node.is_any(list) {
                    unseen = rest;
                    return Some(node);
                }
            }
            None
        })
    }

    /// The words whose next token starts with one of these bytes.
    pub fn words_before(&'a self, initials: &[u8]) -> impl Iterator<Item = Node<'a>> {
        let mut is_listed = [false; 256];
        initials.iter().for_each(|&initial| is_listed[usize::from(initial)] = true);
        let followers = self.nodes_where(move |token| is_listed[token.initial as usize]);
        followers.map(Node::previous).filter(|node| node.is_word())
    }

    /// Whether the text holds one of these anywhere, which is far cheaper to ask than each token is.
    pub fn holds_any(&self, cues: &[&str]) -> bool {
        cues.iter().any(|cue| crate::snapshot::text::find(self.text, cue).is_some())
    }

    /// The tokens that pass a test, which is much cheaper than asking each node.
    pub fn nodes_where(&'a self, is_wanted: impl Fn(&Token) -> bool) -> impl Iterator<Item = Node<'a>> {
        const BATCH: usize = u64::BITS as usize;
        let mut batches = self.tokens[1..self.tokens.len() - 1].chunks(BATCH);
        let (mut wanted, mut next_start) = (0_u64, 1);
        std::iter::from_fn(move || {
            // Noting the answers as bits spares a branch for each token, which no processor could predict.
            while wanted == 0 {
                let mut batch = batches.next()?;
                while let [earlier @ .., token] = batch {
                    (wanted, batch) = (wanted << 1 | u64::from(is_wanted(token)), earlier);
                }
                next_start += BATCH;
            }
            let index = next_start - BATCH + wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            Some(Node { tree: self, index })
        })
    }

    #[inline(always)]
    pub fn slice(&self, start: u32, end: u32) -> &'a str {
        self.text.get(start as usize..end as usize).unwrap_or_default()
    }

    pub fn comment_text(&self, comment: &Comment) -> &'a str {
        self.slice(comment.start, comment.end)
    }

    /// The comments that touch any of these lines.
    pub fn comments_on(&self, first_line: u32, last_line: u32) -> &[Comment] {
        let rest = &self.comments[self.comments.partition_point(|comment| comment.last_line < first_line)..];
        &rest[..rest.partition_point(|comment| comment.line <= last_line)]
    }
}
