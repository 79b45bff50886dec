//! Tells TypeScript's types from its values, where the two look alike.

use crate::language::syntax::{Group, Node};

const MOST_STEPS_OUTWARDS: usize = 12;
/// After one of these, a `{` in a type opens an object type.
pub const TYPE_OPERATORS: &[&str] =
    &[":", "|", "&", "<", ",", "=>", "is", "extends", "?", "keyof", "readonly", "as", "satisfies"];

/// The token before any `<…>` that ends right before `node`.
pub fn before_generics(node: Node<'_>) -> Node<'_> {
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

/// The `class` or `interface` whose body this opens.
pub fn declaring_keyword<'a>(body: Node<'a>, keyword: &str) -> Option<Node<'a>> {
    if !body.opens(Group::Curly) {
        return None;
    }
    let is_header =
        |node: &Node<'_>| !node.is_any(&[";", "=>"]) && (!node.is("{") || node.previous().is_any(TYPE_OPERATORS));
    let mut header = body.backwards().take_while(is_header).take(48);
    header.find(|word| word.is(keyword) && !word.is_member() && !word.next().is(":"))
}

/// The parameters of the arrow function, or function type, that this `=>` belongs to.
pub fn parameters_of(arrow: Node<'_>) -> Node<'_> {
    let last = arrow.before();
    let mut depth = 0;
    let mut return_type = arrow.backwards().take(48).take_while(|node| {
        depth += i32::from(node.is(">")) - i32::from(node.is("<"));
        depth > 0 || !node.is_any(&[",", ";", "=", "=>"])
    });
    let colon = return_type.find(|node| node.is(":")).filter(|colon| colon.previous().is(")") && colon.is_attached());
    let typed = colon.map(Node::before).filter(|bracket| {
        let earlier = before_generics(*bracket);
        !earlier.is_word() || earlier.is_any(&["async", "return", "default"])
    });
    typed.unwrap_or(last)
}

enum Step<'a> {
    Decided(bool),
    /// It is a type if this is.
    Ask(Node<'a>),
}

/// Whether what starts at this token is a type.
pub fn is_type(mut start: Node<'_>) -> bool {
    for _ in 0..MOST_STEPS_OUTWARDS {
        match step(start) {
            Step::Decided(is_type) => return is_type,
            Step::Ask(outer) => start = outer,
        }
    }
    false
}

fn step(start: Node<'_>) -> Step<'_> {
    let (mut depth, mut is_past_comma, mut is_keyed) = (0, false, false);
    let first = start.statement_start();
    for earlier in
        start.backwards().take_while(|node| !node.is(";") && (node.index >= first.index || is_operator_near(start)))
    {
        depth += i32::from(earlier.is(">")) - i32::from(earlier.is("<"));
        match earlier.text() {
            "<" if depth < 0 && earlier.is_attached() => return Step::Decided(true),
            "<" if depth < 0 => depth = 0,
            _ if depth > 0 || is_past_comma => {}
            "," => is_past_comma = true,
            "as" | "satisfies" if !earlier.is_member() => return Step::Decided(true),
            "=" => return Step::Decided(is_alias(earlier)),
            "=>" => return Step::Ask(parameters_of(earlier)),
            ":" if !earlier.is_attached() => {}
            ":" if is_annotation(earlier) => return Step::Decided(true),
            ":" => (is_past_comma, is_keyed) = (true, true),
            _ => {}
        }
    }
    let group = start.parent();
    let is_call = group.opens(Group::Round)
        && !group.starts_line()
        && group.is_attached()
        && !group.previous().is_any(&["(", "<", "[", "..."]);
    if declaring_keyword(group, "interface").is_some() {
        Step::Decided(true)
    } else if group.opens(Group::Curly) {
        let is_literal = group.is_first() || group.previous().is_any(TYPE_OPERATORS) || group.previous().is("=");
        if is_keyed && is_literal { Step::Ask(group) } else { Step::Decided(false) }
    } else if group.is_edge() || is_call {
        Step::Decided(false)
    } else {
        Step::Ask(group)
    }
}

/// A type may go on over lines that a statement would not.
fn is_operator_near(start: Node<'_>) -> bool {
    let first = start.statement_start();
    first.is_any(&["|", "&", ":"]) || first.previous().is_any(TYPE_OPERATORS)
}

/// The `=` of `type Name<T> = …`.
fn is_alias(sign: Node<'_>) -> bool {
    let name = before_generics(sign);
    name.is_word() && name.previous().is("type")
}

/// Whether a `:` gives a type, and not a key's value.
fn is_annotation(colon: Node<'_>) -> bool {
    let group = colon.parent();
    colon.previous().is_any(&[")", "?", "!"])
        || group.opens(Group::Round)
        || colon.before().previous().is_any(&["const", "let", "var"])
        || declaring_keyword(group, "class").is_some()
}
