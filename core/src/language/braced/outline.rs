//! A file's types and functions, each with its header and its owner.

use crate::collections::Map;
use crate::language::notes::Notes;
use crate::language::syntax::{Group, Node, Span, Tree};

const MOST_ATTRIBUTES: usize = 2048;
const ABSTRACT_OWNERS: &[&str] = &["interface", "protocol", "trait", "abstract", "expect"];

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    /// From its first annotation or modifier to its name.
    pub header: Span<'a>,
    pub name: Node<'a>,
    pub body: Span<'a>,
    pub last: Node<'a>,
}

impl<'a> Declaration<'a> {
    /// With a body in curly brackets.
    pub fn with_block(first: Node<'a>, name: Node<'a>, block: Node<'a>) -> Self {
        Self { header: Span::new(first, name.next()), name, body: block.inside(), last: block.partner() }
    }

    /// With an expression for a body, or with none.
    pub fn with_expression(first: Node<'a>, name: Node<'a>, body: Span<'a>) -> Self {
        Self { header: Span::new(first, name.next()), name, body, last: body.last() }
    }

    pub fn title(self) -> &'a str {
        self.name.text().trim_matches('`')
    }

    pub fn extent(self) -> Span<'a> {
        Span::new(self.header.first, self.last.next())
    }

    pub fn has(self, modifier: &str) -> bool {
        self.header.siblings().any(|word| word.is(modifier))
    }

    pub fn has_any(self, modifiers: &[&str]) -> bool {
        self.header.siblings().any(|word| word.is_any(modifiers))
    }

    /// What stands between its name and its body.
    pub fn signature(self) -> Span<'a> {
        Span::new(self.name.next(), self.body.first)
    }

    pub fn parameters(self) -> Span<'a> {
        self.signature().siblings().find(|node| node.is("(")).unwrap_or(self.name).inside()
    }

    /// The last word of each name in `@Name(…)`, `@[Name Other]`, `[Name(…), Other]` and `#[Name]`.
    pub fn annotations(self) -> impl Iterator<Item = Node<'a>> {
        let last_word = |part: Span<'a>| part.siblings().take_while(|node| !node.is_any(&["(", "<"])).last();
        self.header.siblings().flat_map(move |node| {
            let marked = node.is("@").then(|| node.next().path(".").last());
            let is_spaced = node.previous().is("@");
            let listed = node.is("[").then(|| node.arguments().filter_map(last_word)).filter(|_| !is_spaced);
            let spaced = is_spaced.then(|| node.inside().siblings().filter(|word| word.is_word()));
            marked.into_iter().chain(listed.into_iter().flatten()).chain(spaced.into_iter().flatten())
        })
    }
}

/// What an annotation or a call is given.
pub fn arguments_of(name: Node<'_>) -> Span<'_> {
    if name.next().is("(") { name.next().inside() } else { Span::new(name, name) }
}

/// The value of a named argument: `key = value` or `key: value`.
pub fn setting<'a>(arguments: Span<'a>, keys: &[&str]) -> Option<Span<'a>> {
    let is_set = |argument: &Span<'_>| argument.first.is_any(keys) && argument.first.next().is_any(&["=", ":"]);
    arguments.split(",").find(is_set).map(|argument| Span::new(argument.first.next().next(), argument.end))
}

pub struct Outline<'a> {
    /// By the token that opens the body.
    types: Map<usize, Declaration<'a>>,
    pub functions: Vec<Declaration<'a>>,
}

impl<'a> Outline<'a> {
    pub fn new(
        tree: &'a Tree<'a>,
        type_at: impl Fn(Node<'a>) -> Option<Declaration<'a>>,
        function_at: impl FnMut(Node<'a>) -> Option<Declaration<'a>>,
    ) -> Self {
        let types = tree.words().filter_map(type_at).map(|found| (found.body.first.previous().index, found));
        let mut outline = Self { types: types.collect(), functions: tree.new_list() };
        outline.functions.extend(tree.nodes().filter_map(function_at));
        outline
    }

    pub fn types(&self) -> impl Iterator<Item = Declaration<'a>> {
        self.types.values().copied()
    }

    pub fn all(&self) -> impl Iterator<Item = Declaration<'a>> {
        self.types().chain(self.functions.iter().copied())
    }

    pub fn owner(&self, member: Declaration<'a>) -> Option<Declaration<'a>> {
        self.types.get(&member.name.parent().index).copied()
    }

    /// Notes the classes and the functions.
    pub fn note(&self, notes: &mut Notes<'a>, modifiers: &Modifiers) {
        for class in self.types().filter(|class| !class.has("extension")) {
            notes.class(class.name, class.signature().siblings());
        }
        for &declaration in &self.functions {
            let (name, owner) = (declaration.name, self.owner(declaration));
            let function = notes.function_until(name, name, declaration.body, declaration.last);
            let qualifier = name.previous().is("::").then(|| name.previous().previous());
            function.name = declaration.title().into();
            function.owner = owner.map(|owner| owner.name).or(qualifier).map(|owner| owner.text().into());
            function.is_public = (modifiers.is_public)(declaration);
            function.is_abstract |=
                (modifiers.is_left_open)(declaration) || owner.is_some_and(|owner| owner.has_any(ABSTRACT_OWNERS));
        }
    }
}

/// What a language's modifiers say of a function.
pub struct Modifiers {
    pub is_public: fn(Declaration<'_>) -> bool,
    /// Its body is there to be replaced, or is never meant to run.
    pub is_left_open: fn(Declaration<'_>) -> bool,
}

/// Where a declaration starts, in a language whose statements end with `;`.
pub fn start_after_statement(word: Node<'_>) -> Node<'_> {
    let is_in_header = |node: &Node<'_>| !node.is(";") && !node.opens(Group::Curly);
    let mut first =
        word.backwards().take_while(is_in_header).filter(|node| !node.opens(Group::Block)).last().unwrap_or(word);
    // A test's rows of data may go on for longer than `backwards` looks.
    for _ in 0..MOST_ATTRIBUTES {
        if first.is_first() || !first.before().is("[") {
            break;
        }
        first = first.before();
    }
    first
}

/// Where a declaration starts, in a language that has only `modifiers` and annotations in front of its keyword.
pub fn start_of_modifiers<'a>(keyword: Node<'a>, modifiers: &[&str]) -> Node<'a> {
    let mut first = keyword;
    for _ in keyword.backwards() {
        let earlier = first.before();
        let name = if earlier.is("(") { earlier.previous() } else { earlier };
        let is_in_name = |node: &Node<'_>| node.is_any(&[".", ":", "@"]) || node.next().is_any(&[".", ":"]);
        let mark = name.backwards().take_while(is_in_name).find(|node| node.is("@"));
        match mark.or(name.is_any(modifiers).then_some(name)) {
            Some(start) if !first.is_first() => first = start,
            _ => break,
        }
    }
    first
}

/// The block that a declaration's signature leads to, in a language whose statements end with their line.
pub fn end_of_signature(name: Node<'_>) -> Node<'_> {
    let goes_on = |node: Node<'_>| {
        !node.starts_line()
            || node.is_any(&[":", ",", "->", "where", "throws", "async", "(", ">", "constructor"])
            || node.previous().is_any(&[":", ",", "->", "where", "<", "&"])
    };
    let is_last = |node: &Node<'_>| node.is_any(&["{", "=", ";"]) || !goes_on(*node);
    let last = name.next().onwards().take_while(|node| !is_last(node)).last();
    last.map_or(name.next(), Node::after)
}

/// The type that a `keyword` declares, with or without a body, in a language whose statements end with their line.
pub fn type_on_lines<'a>(keyword: Node<'a>, keywords: &[&str], modifiers: &[&str]) -> Option<Declaration<'a>> {
    let name = Some(keyword).filter(|word| word.is_any(keywords))?.next().path(".").last();
    let is_name = name.is_word() && !name.starts_line() && !name.is_any(modifiers) && !name.is_any(keywords);
    if !is_name || keyword.previous().is_any(&[".", "::", "import"]) || name.is_any(&["func", "var", "let"]) {
        return None;
    }
    let (first, end) = (start_of_modifiers(keyword, modifiers), end_of_signature(name));
    Some(if end.is("{") {
        Declaration::with_block(first, name, end)
    } else {
        Declaration::with_expression(first, name, Span::new(end, end))
    })
}
