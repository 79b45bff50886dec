//! A place in a token tree. Moving past either end stays on an edge, so a pattern needs no bounds checks.

use super::{Group, Kind, Span, Token, Tree};

/// How far a search goes sideways or outwards. The bound keeps every recogniser linear.
const REACH: usize = 96;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree<'a>,
    pub index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

#[inline(always)]
fn initial_of(text: &str) -> u8 {
    if let [first, ..] = text.as_bytes() { *first } else { 0 }
}

// Every recogniser asks these of every token, and a build for size inlines nothing unasked.
impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(tree: &'a Tree<'a>, index: usize) -> Self {
        let last = tree.tokens.len() - 1;
        Self { tree, index: if index < last { index } else { last } }
    }

    #[inline(always)]
    pub fn token(self) -> &'a Token {
        let tokens: &[Token] = &self.tree.tokens;
        &tokens[self.index]
    }

    pub fn kind(self) -> Kind {
        self.token().kind
    }

    pub fn line(self) -> u32 {
        self.token().line
    }

    /// Later than [`Self::line`] for a string that spans lines.
    pub fn last_line(self) -> u32 {
        self.line() + memchr::memchr_iter(b'\n', self.source().as_bytes()).count() as u32
    }

    pub fn starts_line(self) -> bool {
        self.token().starts_line
    }

    /// As written, with any quotes.
    pub fn source(self) -> &'a str {
        self.tree.slice(self.token().start, self.token().end)
    }

    /// As written, but empty for literal text that could be taken for code.
    #[inline]
    pub fn text(self) -> &'a str {
        let token = self.token();
        if matches!(token.kind, Kind::Piece) { "" } else { self.tree.slice(token.start, token.end) }
    }

    #[inline]
    pub fn is(self, text: &str) -> bool {
        self.token().initial == initial_of(text) && self.goes_on_as(text)
    }

    #[inline]
    pub fn is_any(self, texts: &[&str]) -> bool {
        let initial = self.token().initial;
        texts.iter().any(|text| initial == initial_of(text) && self.goes_on_as(text))
    }

    /// Whether a token that starts as `text` does is all of it.
    #[inline]
    fn goes_on_as(self, text: &str) -> bool {
        let token = self.token();
        text.is_empty() && self.text().is_empty()
            || (token.end - token.start) as usize == text.len() && (text.len() == 1 || self.text() == text)
    }

    pub fn is_word(self) -> bool {
        matches!(self.token().kind, Kind::Word)
    }

    pub fn is_edge(self) -> bool {
        matches!(self.token().kind, Kind::Edge)
    }

    pub fn is_capitalised(self) -> bool {
        self.is_word() && self.token().initial.is_ascii_uppercase()
    }

    pub fn opens(self, group: Group) -> bool {
        self.kind() == Kind::Open(group)
    }

    pub fn closes(self, group: Group) -> bool {
        self.kind() == Kind::Close(group)
    }

    pub fn is_opener(self) -> bool {
        matches!(self.token().kind, Kind::Open(_))
    }

    /// A closer, or the edge: nothing more follows in this group.
    pub fn is_end(self) -> bool {
        matches!(self.token().kind, Kind::Close(_) | Kind::Edge)
    }

    /// A string, with or without code in it.
    pub fn is_string(self) -> bool {
        matches!(self.kind(), Kind::Text | Kind::Open(Group::Template))
    }

    /// It follows a `.` or its kin.
    #[inline]
    pub fn is_member(self) -> bool {
        let previous = self.previous();
        matches!(previous.token().initial, b'.' | b'?' | b'&') && previous.is_any(&[".", "?.", "&."])
    }

    /// No space stands between it and the previous token.
    pub fn is_attached(self) -> bool {
        self.previous().token().end == self.token().start
    }

    /// What a string without code in it holds, escapes as written.
    #[inline]
    pub fn string(self) -> Option<&'a str> {
        if matches!(self.token().kind, Kind::Text) { self.unquoted() } else { None }
    }

    fn unquoted(self) -> Option<&'a str> {
        let source = self.source();
        let quote_at = source.bytes().position(|byte| matches!(byte, b'"' | b'\'' | b'`'));
        let Some(quote_at) = quote_at.filter(|_| !source.starts_with('%')) else {
            return Some(source);
        };
        let quoted = source[quote_at..].trim_end_matches('#');
        let is_triple = quoted.len() >= 6 && (quoted.starts_with("\"\"\"") || quoted.starts_with("'''"));
        let quotes = if is_triple { 3 } else { 1 };
        quoted.get(quotes..quoted.len().checked_sub(quotes)?)
    }

    /// The next token, which for an opener is the first inside it.
    pub fn next(self) -> Self {
        Self::new(self.tree, self.index + 1)
    }

    pub fn previous(self) -> Self {
        Self::new(self.tree, self.index.saturating_sub(1))
    }

    pub fn partner(self) -> Self {
        Self::new(self.tree, self.token().partner as usize)
    }

    /// The token after this one and any group that it opens.
    pub fn after(self) -> Self {
        Self::new(self.tree, self.index.max(self.token().partner as usize) + 1)
    }

    /// The previous token, or the opener of the group that it closes.
    pub fn before(self) -> Self {
        let previous = self.previous();
        if previous.is_end() { previous.partner() } else { previous }
    }

    /// The opener of the enclosing group, or the edge.
    pub fn parent(self) -> Self {
        Self::new(self.tree, self.token().parent as usize)
    }

    /// The openers of the nearest enclosing groups, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.parent()), |node| Some(node.parent()))
            .take_while(|node| !node.is_edge())
            .take(REACH)
    }

    /// This token and the nearest that follow in its group, with a group standing for its opener.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| Some(node.after())).take_while(|node| !node.is_end()).take(REACH)
    }

    /// The nearest tokens before this one in its group, last first.
    pub fn backwards(self) -> impl Iterator<Item = Self> {
        let step = |node: &Self| (!node.is_first()).then(|| node.before());
        std::iter::successors(step(&self), step).take(REACH)
    }

    /// Nothing stands before it in its group.
    pub fn is_first(self) -> bool {
        self.previous().is_opener() || self.previous().is_edge()
    }

    /// What the group that it opens holds. Empty for any other token.
    pub fn inside(self) -> Span<'a> {
        Span::new(self.next(), self.partner())
    }

    /// This token, with any group that it opens.
    pub fn whole(self) -> Span<'a> {
        Span::new(self, self.after())
    }

    /// The parts between commas of the group that it opens.
    pub fn arguments(self) -> impl Iterator<Item = Span<'a>> {
        self.inside().split(",")
    }

    pub fn starts_statement(self) -> bool {
        let previous = self.previous();
        let is_carried_on = || self.is_any(&[".", "?.", "&.", "{", "&&", "||", "?"]) || previous.carries_on();
        self.is_first()
            || previous.is(";")
            || previous.closes(Group::Curly) && self.is_word() && !self.is("if")
            || self.starts_line() && (previous.is_end() && self.is_word() || !is_carried_on())
    }

    /// A line that ends with this token goes on in the next.
    pub fn carries_on(self) -> bool {
        self.is_any(&[".", "&.", ",", "=", "=>", "&&", "||", "+", "?", "==", "!="])
    }

    pub fn statement_start(self) -> Self {
        std::iter::once(self).chain(self.backwards()).find(|node| node.starts_statement()).unwrap_or(self)
    }

    /// From this token to the end of its statement, without any `;`.
    pub fn rest_of_statement(self) -> Span<'a> {
        let is_in_statement = |node: &Self| *node == self || !node.starts_statement() && !node.is(";");
        Span::new(self, self.onwards().take_while(is_in_statement).last().map_or(self, Self::after))
    }

    /// The first words of its statement and of those that enclose it, innermost first.
    pub fn heads(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.ancestors()).take(12).map(Self::head)
    }

    pub fn head(self) -> Self {
        if self.opens(Group::Block) && !self.is(":") {
            return self;
        }
        let start = self.statement_start();
        // Go's `if value := read(); value > 0 {`.
        let is_second = self.opens(Group::Curly) && start.previous().is(";") && !start.starts_line();
        let earlier = is_second.then(|| start.previous().statement_start());
        earlier.filter(|keyword| keyword.is_any(&["if", "else", "switch"])).unwrap_or(start)
    }

    /// This word and those that `separator` joins to it: `a.b.c`.
    pub fn path(self, separator: &str) -> Span<'a> {
        let mut last = self;
        while last.next().is(separator) && last.next().next().is_word() && last.index - self.index < REACH {
            last = last.next().next();
        }
        Span::new(self, last.next())
    }
}
