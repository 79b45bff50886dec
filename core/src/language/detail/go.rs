//! What Go declares, and its empty handlers.

use super::{Declares, Detail, Reader, Signature, empty_block};
use crate::language::go::functions::Func;
use crate::language::go::{LANGUAGE, lexer};
use crate::language::syntax::{Group, Node};

pub static READER: Reader = Reader {
    language: &LANGUAGE,
    lex: |_, text| lexer::lex(text),
    declare,
    empty_handler,
    openers: &["os.Open", "os.Create", "os.OpenFile", "net.Dial", "net.DialTimeout", "tls.Dial", "sql.Open"],
    needs_import: false,
    has_loose_punctuation: false,
};

fn declare(keyword: Node<'_>, detail: &mut Detail) {
    if !keyword.parent().is_edge() || !keyword.starts_line() {
        return;
    }
    let kind = match keyword.text() {
        "func" => return Func::at(keyword).into_iter().for_each(|func| declare_function(func, detail)),
        "type" => Declares::Type,
        "const" | "var" => Declares::Value,
        _ => return,
    };
    let first = keyword.next();
    if first.is("(") {
        names_in(first).for_each(|name| declare_name(kind, name, detail));
    } else {
        first.path(",").siblings().filter(|node| node.is_word()).for_each(|name| declare_name(kind, name, detail));
    }
}

fn declare_function(func: Func<'_>, detail: &mut Detail) {
    let owner = func.receiver.and_then(|receiver| receiver.inside().siblings().filter(|node| node.is_word()).last());
    detail.add(Declares::Function, func.name, owner, func.name.is_capitalised()).signature =
        Signature::in_brackets(func.parameters, |_| false);
}

/// The names that start the lines of a group.
fn names_in(group: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let firsts = group.inside().siblings().filter(|node| node.is_word() && node.starts_statement());
    firsts.flat_map(|first| first.path(",").siblings()).filter(|node| node.is_word())
}

fn declare_name(kind: Declares, name: Node<'_>, detail: &mut Detail) {
    detail.add(kind, name, None, name.is_capitalised());
    let body = name.onwards().take(4).find(|node| node.previous().is_any(&["struct", "interface"]));
    for member in body.filter(|_| kind == Declares::Type).into_iter().flat_map(names_in) {
        detail.add(Declares::Value, member, Some(name), member.is_capitalised());
    }
}

/// `if err != nil {}` and `_ = err`.
fn empty_handler(word: Node<'_>) -> Option<Node<'_>> {
    let next = Some(word).filter(|word| word.is("err"))?.next();
    if word.previous().is("=") && word.statement_start().is("_") && (next.starts_line() || next.closes(Group::Curly)) {
        return Some(word);
    }
    empty_block(next.next().next()).filter(|_| next.is("!=") && next.next().is("nil"))
}
