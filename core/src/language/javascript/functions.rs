//! JavaScript's and TypeScript's functions, methods, arrow functions and classes.

use super::types::{TYPE_OPERATORS, before_generics, declaring_keyword, is_type, parameters_of};
use crate::language::notes::Notes;
use crate::language::syntax::{Group, Kind, Node, Span, Token};

const MOST_EXPRESSION_TOKENS: usize = 256;
const STATEMENT_KEYWORDS: &[&str] = &["if", "for", "while", "switch", "catch", "with", "await", "return", "function"];
const MODIFIERS: &[&str] = &["async", "static", "get", "set", "public", "private", "protected", "override", "*"];

pub fn note(notes: &mut Notes<'_>) {
    let tokens = notes.tree.tokens.as_slice();
    // Parameters before a body or a type, arrows and classes.
    let may_start = |token: &Token| {
        let is = |initial: u8, length: u32| (token.initial == initial) & (token.end - token.start == length);
        let after = tokens[token.partner as usize + 1].initial;
        is(b'(', 1) & matches!(after, b'{' | b':') | is(b'=', 2) | is(b'c', 5)
    };
    for node in notes.tree.nodes_where(may_start) {
        match node.kind() {
            Kind::Open(Group::Round) => note_function(notes, node),
            Kind::Symbol if node.is("=>") => note_arrow(notes, node),
            Kind::Word if node.is("class") && node.next().is_word() && !node.is_member() => {
                notes.class(node.next(), node.next().next().onwards().take_while(|word| !word.is("{")));
            }
            _ => {}
        }
    }
}

/// The `{` that follows a function's parameters and return type.
fn body_after(parameters: Node<'_>) -> Option<Node<'_>> {
    let next = parameters.after();
    if !next.is(":") {
        return next.opens(Group::Curly).then_some(next);
    }
    let is_in_type = |node: &Node<'_>| {
        !node.is_any(&[";", "="])
            && (!node.starts_line()
                || node.is_any(&["{", "|", "&", ">", "?", ":"])
                || node.previous().is_any(TYPE_OPERATORS))
    };
    next.onwards()
        .take_while(is_in_type)
        .find(|node| node.opens(Group::Curly) && !node.previous().is_any(TYPE_OPERATORS))
}

fn note_function<'a>(notes: &mut Notes<'a>, parameters: Node<'a>) {
    let Some(body) = body_after(parameters) else { return };
    let name = before_generics(parameters);
    let keyword = [name, name.previous(), name.previous().previous()].into_iter().find(|word| word.is("function"));
    let keyword = keyword.filter(|keyword| Span::new(keyword.next(), name).nodes().all(|node| node.is("*")));
    match keyword {
        Some(keyword) if name == keyword || name.is("*") => add(notes, assigned_name(keyword), keyword, body.inside()),
        Some(keyword) => add(notes, name, keyword, body.inside()),
        None if is_method_name(name) => add(notes, name, name, body.inside()),
        None => {}
    }
}

fn is_method_name(name: Node<'_>) -> bool {
    let previous = name.previous();
    let opens_member = name.starts_line() && !previous.is_any(&["?", ":", "extends"])
        || previous.is_any(MODIFIERS)
        || previous.is_any(&["{", "}", ",", ";", ")"]);
    let is_keyword = name.is_any(STATEMENT_KEYWORDS)
        && !previous.is(",")
        && !(name.is_any(&["catch", "return", "with"]) && declaring_keyword(name.parent(), "class").is_some());
    (name.is_word() || name.is_string() || name.is("["))
        && opens_member
        && !is_keyword
        && name.parent().opens(Group::Curly)
}

/// The name in `name = …`, `name: Type = …` and `name: …`, or else the edge.
fn assigned_name(value: Node<'_>) -> Node<'_> {
    let mut sign = before_generics(value);
    if sign.is("async") {
        sign = sign.previous();
    }
    let name = match sign.text() {
        "=" => sign
            .backwards()
            .take(16)
            .take_while(|node| !node.is_any(&[";", "=", "{"]))
            .find(|word| word.previous().is_any(&["const", "let", "var"]) && word.next().is(":"))
            .unwrap_or(sign.previous()),
        ":" if sign.previous().previous().is_any(&["{", ","]) => sign.previous(),
        _ => sign,
    };
    if name != sign && (name.is_word() || name.kind() == Kind::Text) { name } else { Node::new(value.tree, 0) }
}

fn note_arrow<'a>(notes: &mut Notes<'a>, arrow: Node<'a>) {
    let (parameters, first) = (parameters_of(arrow), arrow.next());
    let start = if parameters.previous().is(">") { before_generics(parameters).after() } else { parameters };
    if !parameters.is("(") || !is_type(start) {
        let body = if first.opens(Group::Curly) { first.inside() } else { expression(first) };
        add(notes, assigned_name(parameters), parameters, body);
    }
}

/// The expression that starts here, which may go on over several lines.
fn expression(first: Node<'_>) -> Span<'_> {
    let is_operator = |node: Node<'_>| {
        node.kind() == Kind::Symbol && !node.is_any(&["!", "++", "--", "@"]) && !(node.is(">") && node.is_attached())
    };
    let (mut conditions, mut generics) = (0, 0);
    let tokens = std::iter::successors(Some(first), |node| Some(node.after())).take(MOST_EXPRESSION_TOKENS);
    let inside = tokens.take_while(|node| {
        conditions += i32::from(node.is("?")) - i32::from(node.is(":") && !node.is_attached());
        generics = (generics + i32::from(node.is("<") && node.is_attached()) - i32::from(node.is(">"))).max(0);
        let starts_another = node.starts_line() && !is_operator(*node) && !is_operator(node.previous());
        !node.is_end() && !node.is(";") && !starts_another && conditions >= 0 && (generics > 0 || !node.is(","))
    });
    Span::new(first, inside.last().map_or(first, Node::after))
}

fn add<'a>(notes: &mut Notes<'a>, name: Node<'a>, first: Node<'a>, body: Span<'a>) {
    let function = notes.function(name, first, body);
    if name.is_edge() {
        return;
    }
    let class = declaring_keyword(name.parent(), "class");
    let start = name.statement_start();
    function.owner = class.map(|class| class.next().text().into());
    function.is_abstract |= class.is_some_and(|class| class.previous().is("abstract"));
    function.is_public = match class {
        Some(_) => !start.is_any(&["private", "protected"]) && !name.text().starts_with(['#', '_']),
        None => start.is_any(&["export", "exports", "module"]),
    };
}
