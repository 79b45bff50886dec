//! JavaScript's and TypeScript's functions, methods, arrow functions and classes.

use crate::language::notes::Notes;
use crate::language::syntax::{Group, Kind, Node, Span};

const STATEMENT_KEYWORDS: &[&str] = &["if", "for", "while", "switch", "catch", "with", "await", "return", "function"];
const MODIFIERS: &[&str] = &["async", "static", "get", "set", "public", "private", "protected", "override", "*"];
/// After one of these, a `{` in a return type opens an object type.
const TYPE_OPERATORS: &[&str] = &[":", "|", "&", "<", ",", "=>", "is", "extends", "?", "keyof", "readonly"];

pub fn note(notes: &mut Notes<'_>) {
    for node in notes.tree.nodes() {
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

/// The token before any `<…>` that ends right before `node`.
fn before_generics(node: Node<'_>) -> Node<'_> {
    if !node.previous().is(">") {
        return node.before();
    }
    let mut depth = 0;
    let opener = node.backwards().find(|earlier| {
        depth += i32::from(earlier.is(">")) - i32::from(earlier.is("<"));
        depth == 0
    });
    opener.unwrap_or(node).before()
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
        && !(name.is_any(&["catch", "return", "with"]) && is_class_body(name.parent()));
    (name.is_word() || name.is_string() || name.is("["))
        && opens_member
        && !is_keyword
        && name.parent().opens(Group::Curly)
}

fn class_keyword(body: Node<'_>) -> Option<Node<'_>> {
    let is_header =
        |node: &Node<'_>| !node.is_any(&[";", "=>"]) && !(node.is("{") && !node.previous().is_any(TYPE_OPERATORS));
    body.backwards().take_while(is_header).take(24).find(|word| word.is("class") && !word.is_member())
}

fn is_class_body(body: Node<'_>) -> bool {
    class_keyword(body).is_some()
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

/// The parameters of the arrow function, or function type, that this `=>` belongs to.
fn parameters_of(arrow: Node<'_>) -> Node<'_> {
    let last = arrow.before();
    let in_type = arrow.backwards().take(32).take_while(|node| !node.is_any(&[";", "=", "=>"]));
    let mut depth = 0;
    let mut outside_generics = in_type.take_while(|node| {
        depth += i32::from(node.is(">")) - i32::from(node.is("<"));
        depth > 0 || !node.is(",")
    });
    let colon = outside_generics.find(|node| node.is(":")).filter(|colon| colon.previous().is(")"));
    let typed = colon.map(Node::before).filter(|bracket| {
        let earlier = bracket.previous();
        (!earlier.is_word() || earlier.is_any(&["async", "return", "default"]))
            && (colon != Some(last.previous()) || !last.is("("))
    });
    typed.unwrap_or(last)
}

fn note_arrow<'a>(notes: &mut Notes<'a>, arrow: Node<'a>) {
    let (parameters, first) = (parameters_of(arrow), arrow.next());
    let is_type = first.is_any(&["void", "any", "unknown", "never", "string", "number", "boolean"])
        && !first.next().is_word()
        && !first.next().is_any(&[".", "(", "["])
        && parameters.is("(")
        || parameters.statement_start().onwards().take(2).any(|word| word.is("type") && word.next().is_capitalised());
    if is_type {
        return;
    }
    let body = if first.opens(Group::Curly) {
        first.inside()
    } else {
        let rest = first.rest_of_statement();
        Span::new(first, rest.siblings().find(|node| node.is(",")).unwrap_or(rest.end))
    };
    add(notes, assigned_name(parameters), parameters, body);
}

fn add<'a>(notes: &mut Notes<'a>, name: Node<'a>, first: Node<'a>, body: Span<'a>) {
    let function = notes.function(name, first, body);
    if name.is_edge() {
        return;
    }
    let class = class_keyword(name.parent());
    let start = name.statement_start();
    function.owner = class.map(|class| class.next().text().into());
    function.is_abstract |= class.is_some_and(|class| class.previous().is("abstract"));
    function.is_public = match class {
        Some(_) => !start.is_any(&["private", "protected"]) && !name.text().starts_with(['#', '_']),
        None => start.is_any(&["export", "exports", "module"]),
    };
}
