//! What a language's recognisers note about one file, and the facts that follow from it for any language.

use std::ops::Range;

use super::syntax::{Kind, Node, Span, Tree};
use super::{Code, Import, ImportKind, comments, lines};
use crate::collections::Set;

const MOST_STRING_BYTES: usize = 120;
const CONDITIONS: &[&str] = &["if", "elif", "elsif", "else", "unless", "case", "switch", "match", "when"];

pub struct Notes<'a> {
    pub tree: &'a Tree<'a>,
    pub code: Code,
    /// Tokens that duplication is not judged on.
    unlisted: Vec<Range<usize>>,
    mentioned: Set<&'a str>,
}

impl<'a> Notes<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        Self { tree, code: Code::default(), unlisted: Vec::new(), mentioned: Set::default() }
    }

    pub fn import(&mut self, at: Node<'_>, kind: ImportKind, module: impl Into<Box<str>>) -> &mut Import {
        let (line, module) = (at.line(), module.into());
        self.code.imports.push_mut(Import {
            line,
            kind,
            module,
            names: Vec::new(),
            is_guarded: false,
            is_in_test: false,
        })
    }

    /// Notes a path that is used with no import, unless it is noted already.
    pub fn mention(&mut self, path: Span<'a>) -> Option<&mut Import> {
        self.mentioned.insert(path.source()).then(|| self.import(path.first, ImportKind::Mention, path.joined()))
    }

    /// Keeps a statement, with any `;` after it, out of the lines that duplication is judged on.
    pub fn unlist(&mut self, statement: Span<'_>) {
        self.unlisted.push(statement.first.index..statement.end.index + usize::from(statement.end.is(";")));
    }

    pub fn finish(mut self) -> Code {
        self.unlisted.sort_unstable_by_key(|range| range.start);
        (self.code.lines_of_code, self.code.lines) = lines::measure(self.tree, &self.unlisted);
        self.code.is_generated = comments::has_generator_header(self.tree);
        self.code.is_program |= self.tree.text.starts_with("#!") && !self.tree.text.starts_with("#![");
        self.code.strings = short_strings(self.tree);
        self.code
    }
}

/// Whether a token runs only under a condition.
pub fn is_conditional(node: Node<'_>) -> bool {
    node.heads().any(|head| head.is_any(CONDITIONS))
}

/// Whether a token runs only under a condition, or where its failure is caught.
pub fn is_guarded(node: Node<'_>) -> bool {
    node.heads().any(|head| head.is_any(CONDITIONS) || head.is_any(&["try", "catch", "except"]))
}

fn short_strings(tree: &Tree<'_>) -> Vec<Box<str>> {
    let is_name = |text: &&str| {
        (2..=MOST_STRING_BYTES).contains(&text.len()) && !text.bytes().any(|byte| byte.is_ascii_whitespace())
    };
    let literals = tree.nodes().filter(|node| node.kind() == Kind::Text).filter_map(Node::string);
    let mut strings: Vec<&str> = literals.filter(is_name).collect::<Set<_>>().into_iter().collect();
    strings.sort_unstable();
    strings.into_iter().map(Box::from).collect()
}
