//! What JavaScript and TypeScript declare and export, and their empty handlers.

use super::{Declares, Detail, Reader, Signature, empty_block, empty_catch};
use crate::language::javascript::{LANGUAGE, lexer};
use crate::language::syntax::{Group, Node};

pub static READER: Reader = Reader {
    language: &LANGUAGE,
    lex: lexer::lex,
    declare,
    empty_handler,
    openers: &[
        "openSync",
        "fs.openSync",
        "fs.open",
        "fsp.open",
        "promises.open",
        "fs.createWriteStream",
        "net.connect",
        "net.createConnection",
        "mysql.createConnection",
        "pool.connect",
        "pool.getConnection",
    ],
    needs_import: true,
    has_loose_punctuation: true,
};

const QUALIFIERS: &[&str] = &["async", "abstract", "declare", "const"];
const MODIFIERS: &[&str] =
    &["async", "static", "get", "set", "public", "private", "protected", "override", "readonly", "abstract", "*"];

fn declare(node: Node<'_>, detail: &mut Detail) {
    let (next, is_outermost) = (node.next(), node.parent().is_edge());
    match node.text() {
        "export" if next.is("*") => detail.is_open = true,
        "export" if next.is("{") || next.is("type") && next.next().is("{") => {
            let list = if next.is("{") { next } else { next.next() };
            list.arguments().for_each(|item| _ = detail.add(Declares::Value, item.last(), None, true));
        }
        "exports" => declare_assigned(next, detail),
        "prototype" if next.is(".") && next.next().next().is("=") => {
            detail.add(Declares::Function, next.next(), Some(node.previous().previous()), true);
        }
        "function" | "const" | "let" | "var" if is_outermost => declare_value(node, detail),
        "class" | "interface" | "enum" | "type" | "namespace"
            if is_outermost && next.is_word() && !node.is_member() =>
        {
            declare_type(node, detail);
        }
        _ => {}
    }
}

fn is_exported(keyword: Node<'_>) -> bool {
    keyword.backwards().find(|word| !word.is_any(QUALIFIERS)).is_some_and(|word| word.is("export"))
}

/// What follows `exports`: `.name = …` or `= { a, b }`.
fn declare_assigned(sign: Node<'_>, detail: &mut Detail) {
    let value = sign.next();
    if sign.is(".") && value.next().is("=") {
        let signature = signature(value.next().next());
        detail.add(Declares::Function, value, None, true).signature = signature;
    } else if sign.is("=") && value.is("{") {
        for item in value.arguments() {
            detail.is_open |= item.first.is("...");
            let name = if item.first.is("async") { item.first.next() } else { item.first };
            detail.add(Declares::Value, name, None, true);
        }
    } else if sign.is("=") {
        detail.is_open = true;
    }
}

fn declare_value(keyword: Node<'_>, detail: &mut Detail) {
    let name = if keyword.next().is("*") { keyword.next().next() } else { keyword.next() };
    if name.is_any(&["{", "["]) {
        let names = name.inside().siblings().filter(|word| word.is_word() && !word.next().is(":"));
        names.for_each(|word| _ = detail.add(Declares::Value, word, None, is_exported(keyword)));
    } else if name.is_word() && !name.is("enum") {
        let value = if keyword.is("function") { keyword } else { name.next().next() };
        let signature = signature(value);
        let kind = if signature.is_some() { Declares::Function } else { Declares::Value };
        detail.add(kind, name, None, is_exported(keyword)).signature = signature;
    }
}

/// Of the function that starts at this token, if one does.
fn signature(start: Node<'_>) -> Option<Signature> {
    let start = if start.is("async") { start.next() } else { start };
    let is_arrow = start.is("(") && start.after().is_any(&["=>", ":"]);
    let bracket =
        if is_arrow { start } else { start.onwards().find(|node| node.is("(")).filter(|_| start.is("function"))? };
    parameters(bracket)
}

/// Without types, a parameter is optional unless the body plainly needs it.
fn parameters(bracket: Node<'_>) -> Option<Signature> {
    let body = bracket.after().onwards().take(3).find(|node| node.opens(Group::Curly));
    let is_needed = |word: Node<'_>| {
        let computes = |sign: Node<'_>| sign.is_any(&["+", "-", "*", "/", "%"]);
        word.next().is_any(&[".", "[", "("])
            || computes(word.next())
            || computes(word.previous())
            || word.parent().opens(Group::Hole)
    };
    Signature::in_brackets(bracket, |name| {
        let body = body.map_or(bracket.after().next().rest_of_statement(), Node::inside);
        let mentions = || body.nodes().take(2000).filter(|word| word.is(name.text()) && !word.is_member());
        let is_tested = |word: Node<'_>| {
            word.previous().is_any(&["!", "typeof"])
                || word.next().is_any(&["||", "&&", "??", "?", "?.", "=", "==", "===", "!=", "!=="])
                || word.parent().previous().is("if")
        };
        !name.next().is(":") && (!mentions().any(is_needed) || mentions().any(is_tested))
    })
}

fn declare_type(keyword: Node<'_>, detail: &mut Detail) {
    let (owner, is_public) = (keyword.next(), is_exported(keyword));
    detail.add(Declares::Type, owner, None, is_public);
    let header = owner
        .onwards()
        .take_while(|node| *node == owner || !node.is(";") && (node.is("{") || !node.starts_statement()));
    let Some(body) = header.filter(|node| node.opens(Group::Curly)).last() else { return };
    for name in body.inside().siblings().filter(|node| is_member_name(*node)) {
        let is_hidden = name.backwards().take(2).any(|word| word.is_any(&["private", "protected"]))
            || name.text().starts_with(['_', '#'])
            || name.is("constructor");
        let signature = parameters(name.next()).filter(|_| !name.previous().is_any(&["get", "set"]));
        let kind = if signature.is_some() { Declares::Function } else { Declares::Value };
        detail.add(kind, name, Some(owner), !is_hidden).signature = signature;
    }
}

fn is_member_name(node: Node<'_>) -> bool {
    let opens = node.starts_statement() || node.previous().is_any(MODIFIERS) || node.previous().is(",");
    node.is_word() && opens && (node.next().is_any(&["(", ":", "=", "?", "!", "<", ";", ","]) || node.next().is_end())
}

fn empty_handler(keyword: Node<'_>) -> Option<Node<'_>> {
    if keyword.is("catch") && keyword.is_member() {
        let handler = keyword.next().inside();
        return empty_block(handler.end.before()).filter(|_| handler.len() > 2);
    }
    empty_catch(keyword)
}
