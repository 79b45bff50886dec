//! The shapes that the recognisers share: names with their qualifiers, slots, declarations and chains of calls.

use super::words::{GUARDS, HARMLESS, ROUTERS, Words};
use super::{Effect, Endpoint, Hint, Reference, Region, Slot};
use crate::language::Name;
use crate::language::syntax::{Group, Node, Span, Tree};

pub const MUTATING_METHODS: &[&str] = &["POST", "PUT", "PATCH", "DELETE"];
/// The method of an endpoint that answers them all.
pub const ANY_METHOD: &str = "ANY";
const JOINTS: &[&str] = &[".", "?.", "&.", "::", "->"];
const MOST_LINKS: usize = 64;

/// The method that a word such as `post`, `Post` or `POST` stands for.
pub fn method(word: &str) -> Option<&'static str> {
    MUTATING_METHODS.iter().chain(&["GET"]).copied().find(|method| method.eq_ignore_ascii_case(word))
}

/// The methods that are listed here, of which one that mutates comes first.
pub fn listed_method(list: Span<'_>) -> Option<&'static str> {
    let named =
        list.glimpse().filter_map(|node| method(node.string().unwrap_or(node.text().trim_start_matches("Method"))));
    named.min_by_key(|method| *method == "GET")
}

pub fn endpoint(at: Node<'_>, method: &str, path: &str, handler: Slot) -> Endpoint {
    let effect = match method {
        "GET" => Effect::Reads,
        ANY_METHOD => Effect::MutatesIfItTakesBody,
        _ => Effect::Mutates,
    };
    let (method, path) = (method.to_owned(), path.chars().take(200).collect());
    Endpoint { at: at.index, line: at.line(), method, path, effect, handler, ..Endpoint::default() }
}

pub fn qualifier(word: Node<'_>) -> Option<Node<'_>> {
    word.previous().is_any(JOINTS).then(|| word.previous().previous())
}

/// The `a` of `a.b.c`.
pub fn path_start(word: Node<'_>) -> Node<'_> {
    let earlier = std::iter::successors(Some(word), |part| qualifier(*part).filter(|part| part.is_word()));
    earlier.take(8).last().unwrap_or(word)
}

/// The `c` of `a.b.c`.
fn path_end(word: Node<'_>) -> Node<'_> {
    let later = |part: &Node<'_>| part.next().is_any(JOINTS) && part.next().next().is_word();
    std::iter::successors(Some(word), |part| later(part).then(|| part.next().next())).take(8).last().unwrap_or(word)
}

pub fn reference(word: Node<'_>) -> Reference {
    let name = Name::of(word.text().trim_start_matches(':'));
    Reference { at: word.index, qualifier: qualifier(word).map(|qualifier| Name::of(qualifier.text())), name }
}

/// What a string holds, or the text of a template.
pub fn literal<'a>(node: Node<'a>) -> Option<&'a str> {
    let template = || node.whole().source().trim_start_matches(['f', '$']).trim_matches(['`', '"', '\'']);
    node.string().or_else(|| node.opens(Group::Template).then(template))
}

/// The value in `key = value`, `key: value` or `'key' => value`, among the parts of a list.
pub fn setting<'a>(list: Span<'a>, keys: &[&str]) -> Option<Span<'a>> {
    let is_set = |part: &Span<'_>| {
        keys.contains(&part.first.string().unwrap_or(part.first.text())) && part.first.next().is_any(&["=", ":", "=>"])
    };
    list.split(",").take(MOST_LINKS).find(is_set).map(|part| Span::new(part.first.next().next(), part.end))
}

pub fn is_function(span: Span<'_>) -> bool {
    span.first.is_any(&["function", "func", "fn", "async", "lambda", "move", "|", "||", "static"])
        || span.siblings().take(8).any(|node| node.is("=>"))
}

/// Code that is written in place.
pub fn code(region: Region) -> Slot {
    Slot { region, ..Slot::default() }
}

/// A handler that a convention names.
pub fn named(head: Reference) -> Slot {
    Slot { head: Some(head), ..Slot::default() }
}

pub fn handler(span: Span<'_>) -> Slot {
    let first = span.siblings().take(4).find(|node| !node.is_any(&["new", "await", "&", "...", "@"]));
    let Some(first) = first.filter(|first| first.is_word() && !is_function(span)) else { return code(span.range()) };
    let last = path_end(first);
    let last = qualifier(last).filter(|_| last.is_any(&["bind", "as_view", "routes", "new", "class"])).unwrap_or(last);
    let module = last.next().next().string().filter(|_| last.is_any(&["require", "import"]));
    let head = module.map_or(reference(last), |module| Reference { name: Name::of(module), ..reference(last) });
    let holds_code = span.glimpse().any(|node| node.is_any(&["=>", "function", "func"]));
    Slot { region: span.range(), holds_code, ..named(head) }
}

pub fn middleware(span: Span<'_>) -> Slot {
    let slot = handler(span);
    if is_function(span) {
        return slot;
    }
    let name = span.siblings().take(8).take_while(|node| !node.is("(")).map(Node::source);
    Slot { hint: hint(&name.collect::<Vec<_>>().join(" ")), ..slot }
}

pub fn hint(name: &str) -> Hint {
    let words = Words::of(name);
    let is_harmless = words.has(&HARMLESS);
    let is_guard = words.is_check()
        || words.has(&GUARDS) && !words.has(&super::Phrases("limit, limiter, throttler, csrf, schema"));
    match is_guard && !words.has(&ROUTERS) {
        true => Hint::Guards,
        false if is_harmless => Hint::Harmless,
        false => Hint::Nothing,
    }
}

/// One slot for an argument, or one for each item if it is a list.
pub fn middleware_in(span: Span<'_>) -> Vec<Slot> {
    if span.first.is("[") { span.first.arguments().map(middleware).collect() } else { vec![middleware(span)] }
}

/// The first token of the decorators or annotations on the lines above this one.
pub fn with_marks(first: Node<'_>) -> Node<'_> {
    let lines = first.backwards().filter(|node| node.starts_line());
    lines.take_while(|node| node.is_any(&["@", "#", "["])).last().unwrap_or(first)
}

/// The first token of this one's line, within its group.
pub fn line_start(node: Node<'_>) -> Node<'_> {
    std::iter::once(node).chain(node.backwards()).find(|node| node.starts_line() || node.is_first()).unwrap_or(node)
}

/// The tokens on these lines.
pub fn lines<'a>(tree: &'a Tree<'a>, first: u32, last: u32) -> Span<'a> {
    let tokens = &tree.tokens[1..tree.tokens.len() - 1];
    let first_from = |line: u32| Node::new(tree, 1 + tokens.partition_point(|token| token.line < line));
    Span::new(first_from(first), first_from(last + 1))
}

/// The body of the function that this token is in, or the whole file.
pub fn scope(node: Node<'_>) -> Region {
    let is_branch = |block: &Node<'_>| block.head().is_any(&["if", "else", "try", "for", "switch"]);
    let body = node.ancestors().take(8).find(|block| block.opens(Group::Curly) && !is_branch(block));
    body.map_or(node.tree.all(), Node::whole).range()
}

/// The bracket of a call's arguments, past any type arguments. For a name that is not called, the next token.
pub fn bracket(name: Node<'_>) -> Node<'_> {
    let next = name.next();
    let past_types = || next.onwards().take(24).find(|node| node.is("(") && node.previous().is(">"));
    (next.is("<") && next.is_attached()).then(past_types).flatten().unwrap_or(next)
}

/// The names of the calls before this one in `a.b().c().this()`, last first, and then the receiver.
pub fn earlier_links(call: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let earlier = |link: &Node<'_>| link.previous().is_any(JOINTS) && bracket(*link).is("(");
    let links = std::iter::successors(Some(call), move |link| {
        let before = Some(link).filter(|link| earlier(link))?.previous().before();
        Some(if before.is("(") { crate::language::braced::signature::name_before(before)? } else { before })
    });
    links.skip(1).take(MOST_LINKS)
}

/// The names of the calls after this one.
pub fn later_links(call: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let links = std::iter::successors(Some(call), |link| {
        let joint = link.next().after();
        (joint.is_any(JOINTS) && joint.next().next().is("(")).then(|| joint.next())
    });
    links.skip(1).take(MOST_LINKS)
}

/// The variable that the expression which starts here is given to.
pub fn assigned_to(first: Node<'_>) -> Option<Node<'_>> {
    let sign = first.backwards().take(3).find(|node| !node.is_any(&["new", "await"]))?;
    let typed = || sign.backwards().take(6).take_while(|node| !node.is(";") && !node.next().starts_line());
    let name = typed().find(|word| word.next().is(":")).unwrap_or(sign.previous());
    (sign.is_any(&["=", ":="]) && name.is_word()).then_some(name)
}
