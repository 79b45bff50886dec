//! What Ruby declares, and its empty handlers.

use super::{Declares, Detail, Reader, Signature};
use crate::language::ruby::functions::method_name;
use crate::language::ruby::{LANGUAGE, lexer};
use crate::language::syntax::{Group, Kind, Node};

pub static READER: Reader = Reader {
    language: &LANGUAGE,
    lex: |_, text| lexer::lex(text),
    declare,
    empty_handler,
    openers: &["File.open", "File.new", "TCPSocket.new", "TCPSocket.open", "PG.connect", "Database.new"],
    needs_import: false,
    has_loose_punctuation: true,
};

const ACCESSORS: &[&str] = &["attr_reader", "attr_writer", "attr_accessor"];
/// Calls that make methods of the symbols that they are given.
const DEFINERS: &[&str] = &["alias_method", "delegate", "def_delegator", "def_delegators", "scope", "attribute"];
const EXPECTED_ERRORS: &[&str] = &["LoadError", "Interrupt", "StopIteration", "ENOENT", "EEXIST", "ESRCH", "ECHILD"];

fn owner(node: Node<'_>) -> Option<Node<'_>> {
    let block = node.ancestors().find(|block| block.is_any(&["class", "module"]) && block.next().is_word())?;
    Some(block.next().path("::").last())
}

fn declare(node: Node<'_>, detail: &mut Detail) {
    detail.is_open |= node.is_any(&["method_missing", "define_method", "class_eval", "const_set", "Struct"]);
    if node.opens(Group::Block) && node.is("def") {
        let name = method_name(node);
        let is_hidden = node.backwards().any(|word| word.is_any(&["private", "protected"])) || name.is("initialize");
        let has_default = |first: Node<'_>| first.next().is(":") && !first.next().next().is_any(&[",", ")"]);
        detail.add(Declares::Function, name, owner(node), !is_hidden).signature =
            Signature::in_brackets(name.next(), has_default);
    } else if node.opens(Group::Block) && node.is_any(&["class", "module"]) && node.next().is_word() {
        detail.add(Declares::Type, node.next().path("::").last(), None, true);
    } else if node.is_capitalised() && node.next().is("=") {
        detail.add(Declares::Value, node, None, true);
    } else if node.previous().is("alias") || node.kind() == Kind::Atom && is_made_a_method(node) {
        let declared = detail.add(Declares::Value, node, owner(node), true);
        declared.name = node.text().trim_start_matches(':').into();
    }
}

fn is_made_a_method(symbol: Node<'_>) -> bool {
    let call = if symbol.parent().opens(Group::Round) { symbol.parent() } else { symbol }.statement_start();
    symbol.text().starts_with(':') && (call.is_any(ACCESSORS) || call.is_any(DEFINERS))
}

/// `rescue` with nothing or only `nil` under it, and `… rescue nil`.
fn empty_handler(keyword: Node<'_>) -> Option<Node<'_>> {
    let first = Some(keyword).filter(|word| word.is("rescue"))?.next();
    if !keyword.starts_line() {
        return first.is("nil").then_some(first);
    }
    let header = || keyword.onwards().take_while(|node| node.line() == keyword.line());
    let body = header().last()?.after();
    let is_expected = header().any(|word| word.is_any(EXPECTED_ERRORS));
    (!is_expected && (body.is_end() || body.is("ensure"))).then_some(body)
}
