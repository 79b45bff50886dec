//! The routes and controller filters of Rails, and Sinatra's blocks.

use super::forms;
use super::{Endpoint, Filter, Hint, Layer, Reach, Reference, Slot, Source, Wiring, join_paths};
use crate::language::Name;
use crate::language::ruby::calls::{arguments, block};
use crate::language::syntax::{Kind, Node, Span};

const ACTIONS: &[(&str, &str)] = &[("index", "GET"), ("create", "POST"), ("update", "PATCH"), ("destroy", "DELETE")];
const FILTERS: &[&str] = &["before_action", "prepend_before_action", "around_action", "before_filter", "include"];
const SKIPS: &[&str] = &["skip_before_action", "skip_before_filter"];
const RESOURCES: &[&str] = &["resources", "resource"];

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    let is_table = source.path.ends_with("config/routes.rb") || source.path.contains("config/routes/");
    wiring.is_root =
        ["sinatra", "Sinatra", "Grape", "application.routes"].iter().any(|name| source.tree.text.contains(name));
    for word in source.tree.words().filter(|word| word.starts_line() || word.is_first()) {
        match (word.text(), forms::method(word.text())) {
            (_, Some(method)) if is_table => wiring.endpoints.extend(row(word, method)),
            (_, Some(method)) => wiring.endpoints.extend(sinatra_route(word, method)),
            ("resources" | "resource", _) if is_table => wiring.endpoints.extend(resource(word)),
            ("authenticate" | "authenticated" | "constraints", _) if is_table => note_block_layer(word, wiring),
            ("before" | "use", _) => note_sinatra_layer(source, word, wiring),
            _ if word.parent().is("class") => note_filter(word, wiring),
            _ => {}
        }
    }
}

/// What a string or a symbol holds.
fn name(node: Node<'_>) -> Option<&str> {
    node.string().or_else(|| node.text().strip_prefix(':').filter(|_| node.kind() == Kind::Atom))
}

/// The names that an option lists, as `only: [:a, :b]`, `only: %i[a b]` or `:only => :a` does.
fn listed<'a>(call: Node<'a>, key: &str) -> Option<Vec<&'a str>> {
    let value = forms::setting(arguments(call), &[key, &format!(":{key}")])?.source();
    let words = value.trim_start_matches("%i").trim_start_matches("%w");
    Some(
        words
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
            .collect(),
    )
}

/// The calls whose blocks hold this one, innermost first.
fn enclosing(call: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    call.ancestors().take(8).filter(|block| block.is("do")).map(forms::line_start)
}

fn controller_of(resource: Node<'_>) -> Option<String> {
    let own = listed(resource, "controller").and_then(|names| names.last().copied());
    let plural = if resource.is("resource") && own.is_none() { "s" } else { "" };
    Some(format!("{}{plural}", own.or(name(arguments(resource).first))?))
}

fn action(call: Node<'_>, method: &str, path: &str, controller: &str, action: &str) -> Endpoint {
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    let class: String = crate::path::name(controller).split('_').map(capitalised).collect();
    let head =
        Reference { at: call.index, qualifier: Some(Name::of(&format!("{class}Controller"))), name: Name::of(action) };
    let scopes = enclosing(call).filter(|outer| outer.is_any(RESOURCES) || outer.is("namespace"));
    let path = scopes
        .filter_map(|outer| name(arguments(outer).first))
        .fold(join_paths("", path), |path, scope| join_paths(scope, &path));
    let handler = forms::named(head);
    // By custom, to create one of these is to sign in or to sign up.
    let is_entrance =
        ["sessions", "registrations", "passwords"].contains(&controller) || controller == "users" && action == "create";
    let title = if is_entrance { "login".to_owned() } else { format!("{controller} {action}") };
    Endpoint { title, ..forms::endpoint(call, method, &path, handler) }
}

fn resource(call: Node<'_>) -> Vec<Endpoint> {
    let (Some(path), Some(controller)) = (name(arguments(call).first), controller_of(call)) else { return Vec::new() };
    let (only, except) = (listed(call, "only"), listed(call, "except").unwrap_or_default());
    let offered = ACTIONS
        .iter()
        .filter(|(name, _)| only.as_ref().is_none_or(|only| only.contains(name)) && !except.contains(name));
    offered
        .map(|(name, method)| Endpoint { is_implied: true, ..action(call, method, path, &controller, name) })
        .collect()
}

fn row(call: Node<'_>, method: &str) -> Option<Endpoint> {
    let path = name(arguments(call).first)?;
    if let Some((controller, name)) = arguments(call).glimpse().find_map(|node| node.string()?.split_once('#')) {
        return Some(action(call, method, path, controller, name));
    }
    let controller = enclosing(call).find(|outer| outer.is_any(RESOURCES)).and_then(controller_of);
    let (folder, last) = path.trim_matches('/').rsplit_once('/').unwrap_or(("", path));
    Some(action(call, method, path, controller.as_deref().unwrap_or(folder), last))
}

fn note_block_layer(call: Node<'_>, wiring: &mut Wiring) {
    let Some(body) = block(call) else { return };
    let (slots, reach) = (vec![forms::code(call.index..body.index)], Reach::Region(body.whole().range()));
    wiring.layers.push(Layer { at: call.index, slots, reach, ..Layer::default() });
}

fn sinatra_route(call: Node<'_>, method: &str) -> Option<Endpoint> {
    let path = forms::literal(arguments(call).first).filter(|path| path.starts_with('/'))?;
    let has_condition = arguments(call).split(",").count() > 1;
    let conditions = has_condition.then(|| Slot { hint: forms::hint(arguments(call).source()), ..forms::code(0..0) });
    let endpoint = forms::endpoint(call, method, path, forms::code(call.index + 1..block(call)?.after().index));
    Some(Endpoint {
        router: Some(Name::of(call.parent().next().text())),
        middleware: conditions.into_iter().collect(),
        ..endpoint
    })
}

fn note_sinatra_layer(source: &Source<'_>, call: Node<'_>, wiring: &mut Wiring) {
    let given = arguments(call);
    let slot = if call.is("use") {
        Slot {
            hint: if forms::hint(given.source()) == Hint::Guards { Hint::Guards } else { Hint::Harmless },
            ..forms::handler(given)
        }
    } else {
        forms::code(block(call).map_or(given, Node::whole).range())
    };
    // An application is often spread over files that reopen it or inherit from it.
    let prefix = given.first.string().unwrap_or_default().to_owned();
    let own = Layer { at: call.index, prefix: prefix.clone(), slots: vec![slot.clone()], ..Layer::default() };
    let reach = Reach::Folder(crate::path::parent(source.path).to_owned());
    wiring.layers.extend([
        own,
        Layer { at: call.index, prefix, slots: vec![slot], reach, is_selective: true, ..Layer::default() },
    ]);
}

fn note_filter(call: Node<'_>, wiring: &mut Wiring) {
    let Some(class) = wiring.classes.get_mut(&Name::of(call.parent().next().path("::").last().text())) else { return };
    let is_unauthenticated = call.is("allow_unauthenticated_access");
    let slots: Vec<Slot> = if call.is_any(FILTERS) || call.is_any(SKIPS) {
        let named = arguments(call).split(",").filter(|part| part.len() == 1 || part.first.is_capitalised());
        let slot = |part: Span<'_>| Slot {
            hint: Hint::Harmless,
            region: part.range(),
            ..forms::named(forms::reference(part.last()))
        };
        named.map(slot).chain(block(call).map(|body| forms::code(body.whole().range()))).collect()
    } else if is_unauthenticated {
        let head = Reference { name: Name::of("Authentication"), ..forms::reference(call) };
        vec![forms::named(head)]
    } else if forms::hint(call.text()) == Hint::Guards && !call.is("protect_from_forgery") && !call.is("protected") {
        vec![forms::code(call.whole().range())]
    } else {
        return;
    };
    let names = |key| listed(call, key).map(|names| names.into_iter().map(Name::of).collect::<Vec<_>>());
    let is_skip = call.is_any(SKIPS) || is_unauthenticated;
    let filter = |slot| Filter { slot, only: names("only"), except: names("except").unwrap_or_default(), is_skip };
    class.filters.extend(slots.into_iter().take(32).map(filter));
}
