//! What Rust declares, and its empty handlers. What it opens closes itself.

use super::controls::hyphenated;
use super::{Declares, Detail, Reader, Signature, empty_block};
use crate::language::rust::attributes::{Attribute, item_start};
use crate::language::rust::{LANGUAGE, functions, lexer};
use crate::language::syntax::{Group, Node, Span};

pub static READER: Reader = Reader {
    language: &LANGUAGE,
    lex: |_, text| lexer::lex(text),
    declare,
    empty_handler,
    openers: &[],
    needs_import: false,
    has_loose_punctuation: false,
};

fn declare(node: Node<'_>, detail: &mut Detail) {
    let name = node.next();
    let kind = match node.text() {
        "fn" => Declares::Function,
        "struct" | "enum" | "trait" | "type" | "union" | "mod" => Declares::Type,
        "const" | "static" if name.next().is(":") => Declares::Value,
        "use" if item_start(node).is("pub") => return declare_exports(node, detail),
        "!" if node.parent().is_edge() && node.previous().is_word() => return declare_macro_input(node, detail),
        _ => return,
    };
    if !name.is_word() {
        return;
    }
    let (start, block) = (item_start(node), node.parent());
    let header = block.backwards().take_while(|word| !word.is(";") && !word.opens(Group::Curly));
    let holder = header.filter(|word| word.is_any(&["impl", "trait"]) && !block.is_edge()).last();
    let owner = holder.and_then(|holder| functions::owner(Span::new(holder.next(), block)));
    let is_public = start.is("pub") || holder.is_some_and(|word| word.is("trait") && item_start(word).is("pub"));
    let bracket = Some(name.next()).filter(|_| kind == Declares::Function);
    detail.add(kind, name, owner, is_public).signature = bracket.and_then(|it| Signature::in_brackets(it, |_| false));
    if node.is_any(&["struct", "enum"]) {
        declare_members(node, detail);
    }
}

fn declare_exports(keyword: Node<'_>, detail: &mut Detail) {
    let end = keyword.onwards().find(|node| node.is(";")).unwrap_or(keyword);
    for node in Span::new(keyword.next(), end).nodes() {
        detail.is_open |= node.is("*");
        if node.is_word() && !node.is("self") && node.next().is_any(&[",", "}", ";"]) {
            detail.add(Declares::Value, node, None, true);
        }
    }
}

/// A macro among the items may declare any name that it is given.
fn declare_macro_input(mark: Node<'_>, detail: &mut Detail) {
    let input = if mark.next().is_word() { mark.next().whole() } else { mark.next().inside() };
    input.nodes().filter(|node| node.is_word()).for_each(|word| _ = detail.add(Declares::Value, word, None, false));
}

fn declare_members(keyword: Node<'_>, detail: &mut Detail) {
    let Some(body) = functions::body(keyword) else { return };
    let (owner, start) = (keyword.next(), item_start(keyword));
    let has_commands = Attribute::before(start).any(|attribute| attribute.inside().mentions("Subcommand"));
    if keyword.is("struct") {
        return declare_fields(body, owner, detail);
    }
    for name in body.inside().siblings().filter(|node| node.is_word() && node.previous().is_any(&["{", ",", "]"])) {
        detail.add(Declares::Value, name, Some(owner), start.is("pub"));
        if has_commands {
            detail.add_spelled(Declares::Command, &hyphenated(name.text()), name);
            declare_fields(name.next(), name, detail);
        }
    }
}

fn declare_fields(body: Node<'_>, owner: Node<'_>, detail: &mut Detail) {
    for name in body.inside().siblings().filter(|node| node.is_word() && node.next().is(":")) {
        let start = item_start(name);
        detail.add(Declares::Value, name, Some(owner), start.is("pub"));
        let settings = Attribute::before(start).filter(|it| it.name().is_any(&["arg", "clap", "structopt"]));
        if let Some(long) = settings.flat_map(|setting| setting.inside().glimpse()).find(|word| word.is("long")) {
            let spelled = long.next().next().string().filter(|_| long.next().is("="));
            let flag = spelled.map_or_else(|| hyphenated(name.text()), str::to_owned);
            detail.add_spelled(Declares::Flag, &format!("--{flag}"), name);
        }
    }
}

/// `Err(_) => {}` and `if let Err(_) = … {}`.
fn empty_handler(word: Node<'_>) -> Option<Node<'_>> {
    let caught = Some(word).filter(|word| word.is("Err") && word.next().inside().len() == 1)?.next();
    let body = caught.after().next();
    match caught.after().text() {
        _ if caught.next().is_capitalised() => None,
        "=>" if body.is_opener() && body.inside().is_empty() => Some(body.partner()),
        "=" => empty_block(body.onwards().find(|node| node.opens(Group::Curly))?).filter(|end| !end.next().is("else")),
        _ => None,
    }
}
