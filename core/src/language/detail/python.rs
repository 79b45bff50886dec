//! What Python declares, and its empty handlers.

use super::controls::hyphenated;
use super::{Declares, Detail, Reader, Signature};
use crate::language::python::functions::Definition;
use crate::language::python::{LANGUAGE, lexer};
use crate::language::syntax::{Group, Node, Span};

pub static READER: Reader = Reader {
    language: &LANGUAGE,
    lex: |_, text| lexer::lex(text),
    declare,
    empty_handler,
    openers: &[
        "open",
        "io.open",
        "gzip.open",
        "codecs.open",
        "socket.socket",
        "socket.create_connection",
        "sqlite3.connect",
        "psycopg.connect",
        "psycopg2.connect",
        "pymysql.connect",
        "urlopen",
        "request.urlopen",
    ],
    needs_import: true,
    has_loose_punctuation: true,
};

/// Catching one of these is how Python asks a question.
const EXPECTED_ERRORS: &[&str] = &[
    "ImportError",
    "ModuleNotFoundError",
    "KeyError",
    "IndexError",
    "LookupError",
    "AttributeError",
    "StopIteration",
    "StopAsyncIteration",
    "FileNotFoundError",
    "FileExistsError",
    "ProcessLookupError",
    "CancelledError",
    "KeyboardInterrupt",
    "Empty",
    "DoesNotExist",
];

fn declare(node: Node<'_>, detail: &mut Detail) {
    detail.is_open |= node.is_any(&["__getattr__", "globals", "setattr"]) || node.is("import") && node.next().is("*");
    if node.is_any(&["def", "class"]) {
        Definition::at(node).into_iter().for_each(|definition| declare_definition(definition, detail));
    } else if node.is_word() && node.next().is_any(&["=", ":"]) && !node.next().is_opener() {
        declare_variable(node, detail);
    }
}

/// `Some(None)` at the top of a module, the class's name directly in a class, and `None` in a function.
fn scope(node: Node<'_>) -> Option<Option<Node<'_>>> {
    let outer = Definition { keyword: node, block: node }.outer();
    outer.map_or(Some(None), |outer| outer.keyword.is("class").then(|| Some(outer.name())))
}

fn declare_definition(definition: Definition<'_>, detail: &mut Detail) {
    let name = definition.name();
    let is_unnamed_command = |word: Node<'_>| word.is("command") && !word.next().next().is_string();
    if definition.decorators().any(is_unnamed_command) {
        detail.add_spelled(Declares::Command, &hyphenated(name.text()), name);
    }
    let Some(owner) = scope(definition.keyword) else { return };
    let is_function = definition.keyword.is("def");
    // A decorator may change what a function takes.
    let is_plain = is_function && definition.decorators().all(|word| word.is_any(&["staticmethod", "classmethod"]));
    let kind = if is_function { Declares::Function } else { Declares::Type };
    detail.add(kind, name, owner, !name.text().starts_with('_')).signature =
        Signature::in_brackets(name.next(), |_| false).filter(|_| is_plain);
}

fn declare_variable(name: Node<'_>, detail: &mut Detail) {
    if name.is_member() && name.previous().previous().is("self") {
        let method = Definition { keyword: name, block: name }.outer();
        let class = method.and_then(Definition::outer).map(Definition::name);
        class.into_iter().for_each(|class| _ = detail.add(Declares::Value, name, Some(class), false));
    } else if name.starts_line()
        && (name.parent().is_edge() || name.parent().opens(Group::Block))
        && let Some(owner) = scope(name)
    {
        detail.add(Declares::Value, name, owner, !name.text().starts_with('_'));
    }
}

fn empty_handler(keyword: Node<'_>) -> Option<Node<'_>> {
    let block = Definition::at(Some(keyword).filter(|word| word.is("except"))?)?.block;
    let is_expected = Span::new(keyword, block).glimpse().any(|word| word.is_any(EXPECTED_ERRORS));
    let body = block.inside();
    (!is_expected && body.len() == 1 && body.first.is_any(&["pass", "..."])).then_some(body.first)
}
