//! Python's functions and classes.

use crate::language::notes::{Notes, is_guarded};
use crate::language::refusals::is_described_as_base;
use crate::language::syntax::{Group, Node, Span};
use crate::language::{Class, Name};

const ABSTRACT_BASES: &[&str] = &["ABC", "ABCMeta", "Protocol", "Interface"];
const ABSTRACT_DECORATORS: &[&str] = &["overload", "singledispatch", "singledispatchmethod", "hookspec"];

/// A `def` or a `class`.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub keyword: Node<'a>,
    pub block: Node<'a>,
}

impl<'a> Definition<'a> {
    pub fn at(keyword: Node<'a>) -> Option<Self> {
        let block = keyword.onwards().find(|node| node.opens(Group::Block))?;
        Some(Self { keyword, block })
    }

    pub fn name(self) -> Node<'a> {
        self.keyword.next()
    }

    fn first_word(self) -> Node<'a> {
        if self.keyword.previous().is("async") { self.keyword.previous() } else { self.keyword }
    }

    /// From its first decorator to the end of its block.
    pub fn extent(self) -> Span<'a> {
        let lines = self.first_word().backwards().filter(|node| node.starts_line());
        Span::new(lines.take_while(|node| node.is("@")).last().unwrap_or(self.first_word()), self.block.after())
    }

    pub fn last_line(self) -> u32 {
        closing_docstring_line(self).unwrap_or(self.block.partner().line())
    }

    /// The words of its decorators, less their arguments.
    pub fn decorators(self) -> impl Iterator<Item = Node<'a>> {
        Span::new(self.extent().first, self.first_word()).siblings().filter(|node| node.is_word())
    }

    /// The words in a class's brackets.
    pub fn bases(self) -> impl Iterator<Item = Node<'a>> {
        Span::new(self.name().next(), self.block).glimpse().filter(|node| node.is_word())
    }

    /// The nearest definition around it.
    pub fn outer(self) -> Option<Self> {
        self.keyword.ancestors().take(8).find_map(|block| {
            let first = block.statement_start();
            let keyword = if first.is("async") { first.next() } else { first };
            keyword.is_any(&["def", "class"]).then_some(Self { keyword, block })
        })
    }
}

pub fn definitions<'a>(notes: &Notes<'a>) -> impl Iterator<Item = Definition<'a>> + use<'a> {
    notes.tree.words_among(&["def", "class"]).filter_map(Definition::at)
}

pub fn note(notes: &mut Notes<'_>) {
    for definition in definitions(notes) {
        if definition.keyword.is("class") {
            let is_base = |word: &Node<'_>| !word.is("object") && !word.next().is_any(&[".", "="]);
            let bases = definition.bases().filter(is_base).map(|base| Name::of(base.text())).collect();
            notes.code.classes.push(Class { name: definition.name().text().into(), bases });
            continue;
        }
        let (name, outer) = (definition.name(), definition.outer());
        let class = outer.filter(|outer| outer.keyword.is("class"));
        let function = notes.function(name, definition.first_word(), definition.block.inside());
        function.last_line = definition.last_line();
        function.owner = class.map(|class| class.name().text().into());
        function.is_public = !name.text().starts_with('_') && (outer.is_none() || class.is_some());
        function.is_abstract |= definition
            .decorators()
            .any(|word| word.text().starts_with("abstract") || word.is_any(ABSTRACT_DECORATORS))
            || class.is_some_and(|class| class.bases().any(|base| base.is_any(ABSTRACT_BASES)))
            || function.is_placeholder
                && (is_guarded(definition.keyword) || class.is_some_and(|class| is_described_as_base(class.keyword)));
    }
}

/// A docstring is a comment, yet one that ends a body is part of it.
fn closing_docstring_line(definition: Definition<'_>) -> Option<u32> {
    let (tree, closer) = (definition.block.tree, definition.block.partner());
    let margin =
        |offset: u32| tree.slice(0, offset).bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let next = Span::new(closer, tree.all().end).glimpse().find(|node| !node.is_end()).unwrap_or(tree.all().end);
    let between = tree.comments_on(closer.line(), next.line()).iter().take(16).filter(|comment| {
        (closer.token().end..next.token().start).contains(&comment.start)
            && !tree.comment_text(comment).starts_with('#')
    });
    let own_margin = margin(definition.first_word().token().start);
    between.take_while(|docstring| margin(docstring.start) > own_margin).last().map(|docstring| docstring.last_line)
}
