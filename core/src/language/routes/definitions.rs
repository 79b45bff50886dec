//! Where a file's functions, values and classes stand, and what its imported names mean.

use super::forms;
use super::{Binding, Class, DEFAULT_EXPORT, Defines, Definition, Filter, Source, Wiring};
use crate::language::Name;
use crate::language::syntax::{Group, Node, Span};

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    for function in source.code.functions.iter().filter(|function| !function.name.is_empty()) {
        let lines = forms::lines(source.tree, function.line, function.last_line);
        let first = lines.glimpse().find(|node| !node.is_end()).unwrap_or(lines.first);
        let region = Span::new(forms::with_marks(first), lines.end).range();
        let definition = Definition { region, owner: function.owner.as_deref().map(Name::of), kind: Defines::Code };
        wiring.definitions.entry(Name::of(&function.name)).or_default().push(definition);
    }
    for node in source.tree.nodes() {
        match (node.text(), source.extension) {
            ("=" | ":=", _) => note_value(node, wiring),
            ("class", _) if node.next().is_word() && !node.previous().is_any(&[".", "::"]) => note_class(node, wiring),
            ("default", "js") if node.previous().is("export") => note_default(node, wiring),
            ("from" | "require" | "import", "js") => note_script_import(node, wiring),
            ("import", "py") => note_python_import(node, wiring),
            // An extractor runs wherever a handler takes its type.
            ("FromRequest" | "FromRequestParts", "rs") => note_extractor(node, wiring),
            _ => {}
        }
    }
}

fn define(wiring: &mut Wiring, name: &str, span: Span<'_>, kind: Defines) {
    wiring.definitions.entry(Name::of(name)).or_default().push(Definition { region: span.range(), owner: None, kind });
}

fn note_value(sign: Node<'_>, wiring: &mut Wiring) {
    let Some(name) = forms::assigned_to(sign.next()).filter(|_| !sign.parent().opens(Group::Round)) else { return };
    if name.is("exports") {
        return note_default(sign, wiring);
    }
    let kind = if sign.parent().is_edge() { Defines::Code } else { Defines::Local };
    if !is_plain_require(sign.next()) {
        define(wiring, name.text(), sign.next().rest_of_statement(), kind);
    }
}

/// Not `require("express").Router()`, which makes a value of its own.
fn is_plain_require(word: Node<'_>) -> bool {
    word.is("require") && forms::later_links(word).next().is_none()
}

fn note_default(before: Node<'_>, wiring: &mut Wiring) {
    let value = before.next().rest_of_statement();
    if value.len() == 1 {
        let binding = Binding { module: "".into(), original: Name::of(value.first.text()) };
        wiring.bindings.insert(Name::of(DEFAULT_EXPORT), binding);
    } else {
        define(wiring, DEFAULT_EXPORT, value, Defines::Code);
    }
}

fn note_extractor(name: Node<'_>, wiring: &mut Wiring) {
    let header = || name.onwards().take_while(|node| !node.is(";"));
    if let (Some(keyword), Some(body)) = (header().find(|word| word.is("for")), header().find(|node| node.is("{"))) {
        define(wiring, keyword.next().text(), body.whole(), Defines::Code);
    }
}

fn note_class(keyword: Node<'_>, wiring: &mut Wiring) {
    let name = keyword.next().path("::").last();
    let is_body = |node: &Node<'_>| node.opens(Group::Curly) || node.opens(Group::Block);
    let Some(body) = keyword.onwards().find(is_body) else { return };
    let first = forms::with_marks(forms::line_start(keyword));
    let header_end = if body == keyword { name.next().onwards().find(|node| node.starts_line()) } else { Some(body) };
    let header = Span::new(name.next(), header_end.unwrap_or(name.next()));
    // Django's bases stand in brackets. In other languages, brackets hold what a constructor takes.
    let named = if body.is(":") { header.first.inside() } else { header };
    let bases = named.siblings().filter(|word| word.is_capitalised() && !word.next().is_any(&[".", "::"]));
    let mut slots = vec![forms::code(Span::new(first, keyword).range())];
    slots.extend(bases.take(16).map(|base| forms::handler(base.whole())));
    // A request object carries its own check, and is reached through the type of a parameter.
    let kind = if name.text().ends_with("Request") { Defines::Code } else { Defines::Class };
    define(wiring, name.text(), Span::new(first, body.after()), kind);
    let class = Class {
        bases: slots.iter().filter_map(|slot| slot.head).collect(),
        filters: slots.into_iter().map(|slot| Filter { slot: forms::code(slot.region), ..Filter::default() }).collect(),
    };
    wiring.classes.insert(Name::of(name.text()), class);
}

fn bind(wiring: &mut Wiring, name: &str, module: &str, original: &str) {
    wiring.bindings.insert(Name::of(name), Binding { module: module.into(), original: Name::of(original) });
}

/// `a`, `a as b` and `a: b`, with commas between them.
fn bind_list(wiring: &mut Wiring, list: Span<'_>, module: &str) {
    list.split(",").for_each(|part| bind(wiring, part.last().text(), module, part.first.text()));
}

fn note_script_import(keyword: Node<'_>, wiring: &mut Wiring) {
    let is_call = keyword.next().is("(");
    let Some(module) = (if is_call { keyword.next().next() } else { keyword.next() }).string() else { return };
    bind(wiring, module, module, DEFAULT_EXPORT);
    if is_call && !(keyword.previous().is("=") && is_plain_require(keyword)) || keyword.is("import") {
        return;
    }
    let is_in_clause = |node: &Node<'_>| !node.is_any(&["import", "export", "const", "let", "var", ";"]);
    for node in keyword.backwards().take(if is_call { 2 } else { 6 }).take_while(is_in_clause) {
        if node.is("{") {
            bind_list(wiring, node.inside(), module);
        } else if node.is_word() {
            bind(wiring, node.text(), module, DEFAULT_EXPORT);
        }
    }
}

fn note_python_import(keyword: Node<'_>, wiring: &mut Wiring) {
    let (first, names) = (forms::line_start(keyword), keyword.next());
    let line_end = names.onwards().find(|node| node.starts_line()).unwrap_or(names.rest_of_statement().end);
    let list = if names.is("(") { names.inside() } else { Span::new(names, line_end) };
    if first.is("from") {
        return bind_list(wiring, list, &Span::new(first.next(), keyword).joined());
    }
    list.split(",").for_each(|part| bind(wiring, part.last().text(), &part.first.path(".").joined(), DEFAULT_EXPORT));
}
