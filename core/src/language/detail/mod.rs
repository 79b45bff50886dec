//! A closer reading than the rubric needs, for the few files that a change touches or that name what it removed.

mod calls;
mod controls;
mod go;
mod java;
mod javascript;
mod layout;
mod python;
mod resources;
mod ruby;
mod rust;

pub use calls::{Signature, Use};

use super::syntax::{Group, Kind, Node, Tree};
use super::{Code, Language};

/// What a handler calls the error that it means to drop.
const DISMISSIVE_NAMES: &[&str] = &["ignore", "ignored", "expected", "unused", "_"];

#[derive(Default)]
pub struct Detail {
    /// Outside function bodies, and the flags, commands and routes anywhere.
    pub declared: Vec<Declared>,
    /// It makes names as it runs, or passes on all of another file's, so `declared` is not whole.
    pub is_open: bool,
    /// Other files can use its names only by importing it.
    pub needs_import: bool,
    /// Of the names that were asked for.
    pub uses: Vec<Use>,
    /// Handlers that drop an error without a word.
    pub swallowed: Vec<Extent>,
    /// From each opening that is never closed to the end of its function.
    pub unclosed: Vec<Extent>,
    /// The line of each token, and a hash of it that its layout does not change.
    pub tokens: Vec<(u32, u64)>,
    /// The lines that start inside a string, in order.
    strings: Vec<Extent>,
}

pub type Extent = std::ops::RangeInclusive<u32>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declared {
    pub kind: Declares,
    pub name: Box<str>,
    /// The type that it is a member of.
    pub owner: Option<Box<str>>,
    pub line: u32,
    pub is_public: bool,
    pub signature: Option<Signature>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Declares {
    Function,
    Type,
    /// A constant, a variable, a field or a variant.
    Value,
    /// With its two hyphens.
    Flag,
    Command,
    /// The path of a request.
    Route,
}

/// What the closer reading needs to know of a language.
struct Reader {
    language: &'static Language,
    lex: for<'a> fn(path: &str, text: &'a str) -> Tree<'a>,
    /// Notes what this token declares, if anything.
    declare: fn(Node<'_>, &mut Detail),
    /// The last token of the handler that this one starts, if it does nothing.
    empty_handler: fn(Node<'_>) -> Option<Node<'_>>,
    /// The calls that open a file or a connection, by the ends of their paths.
    openers: &'static [&'static str],
    needs_import: bool,
    /// Either quote makes the same string, and a `;` may be left out.
    has_loose_punctuation: bool,
}

static READERS: &[&Reader] =
    &[&javascript::READER, &python::READER, &rust::READER, &go::READER, &java::READER, &ruby::READER];

impl Reader {
    fn of(language: &Language) -> Option<&'static Self> {
        READERS.iter().copied().find(|reader| reader.language.name == language.name)
    }

    fn declarations(&self, tree: &Tree<'_>) -> Detail {
        let mut detail = Detail { declared: tree.new_list(), needs_import: self.needs_import, ..Detail::default() };
        for node in tree.nodes() {
            (self.declare)(node, &mut detail);
            controls::declare(node, &mut detail);
        }
        detail
    }
}

/// What a file declares, and where it uses the wanted names. `None` for a language that has no closer reading.
pub fn of_names(language: &Language, path: &str, text: &str, is_wanted: &dyn Fn(&str) -> bool) -> Option<Detail> {
    let reader = Reader::of(language)?;
    let tree = (reader.lex)(path, text);
    let uses = tree.words().filter(|word| is_wanted(word.text())).map(Use::at).collect();
    Some(Detail { uses, ..reader.declarations(&tree) })
}

/// All but the uses, for one side of a changed file. Its tokens are kept only to compare with another side.
pub fn of_side(language: &Language, path: &str, text: &str, code: &Code, has_other_side: bool) -> Option<Detail> {
    let reader = Reader::of(language)?;
    let tree = (reader.lex)(path, text);
    let mut detail = reader.declarations(&tree);
    let handlers = tree.nodes().filter_map(|node| Some(node.line()..=(reader.empty_handler)(node)?.line()));
    detail.swallowed = handlers.filter(|lines| tree.comments_on(*lines.start(), *lines.end()).is_empty()).collect();
    detail.unclosed = resources::unclosed(&tree, code, reader.openers);
    if has_other_side {
        detail.tokens = layout::tokens(&tree, reader.has_loose_punctuation);
    }
    let literals = tree.nodes().filter(|node| matches!(node.kind(), Kind::Text | Kind::Piece));
    let strings = literals.map(|node| {
        node.line() + u32::from(!node.starts_line())..=node.line() + node.source().matches('\n').count() as u32
    });
    detail.strings = strings.filter(|lines| !lines.is_empty()).collect();
    Some(detail)
}

impl Declares {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Function => "function",
            Self::Type => "type",
            Self::Value => "value",
            Self::Flag => "flag",
            Self::Command => "command",
            Self::Route => "route",
        }
    }

    /// It is a name in the code, and not something that a user types.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Function | Self::Type | Self::Value)
    }
}

impl Detail {
    pub fn is_in_string(&self, line: u32) -> bool {
        let next = self.strings.partition_point(|lines| *lines.end() < line);
        self.strings.get(next).is_some_and(|lines| lines.contains(&line))
    }

    fn add(&mut self, kind: Declares, name: Node<'_>, owner: Option<Node<'_>>, is_public: bool) -> &mut Declared {
        let declared = self.add_spelled(kind, name.text(), name);
        (declared.owner, declared.is_public) = (owner.map(|owner| owner.text().into()), is_public);
        declared
    }

    fn add_spelled(&mut self, kind: Declares, name: &str, at: Node<'_>) -> &mut Declared {
        let (name, line) = (name.into(), at.line());
        self.declared.push_mut(Declared { kind, name, owner: None, line, is_public: true, signature: None })
    }
}

/// The closer of a `{}` with nothing in it.
fn empty_block(opener: Node<'_>) -> Option<Node<'_>> {
    (opener.opens(Group::Curly) && opener.inside().nodes().all(|node| node.is(";"))).then(|| opener.partner())
}

/// `catch (error) {}`, unless the error's name says that it is meant.
fn empty_catch(keyword: Node<'_>) -> Option<Node<'_>> {
    let caught = Some(keyword).filter(|word| word.is("catch") && !word.is_member())?.next();
    if !caught.is("(") {
        return empty_block(caught);
    }
    empty_block(caught.after()).filter(|_| !caught.inside().glimpse().any(|word| word.is_any(DISMISSIVE_NAMES)))
}
