//! Laravel's routes, their groups, and the middleware of its controllers.

use super::forms::{self, ANY_METHOD};
use super::{Endpoint, Filter, Hint, Layer, Reach, Reference, Slot, Source, Wiring, join_paths};
use crate::language::Name;
use crate::language::syntax::{Node, Span};

const ACTIONS: &[(&str, &str)] = &[("index", "GET"), ("store", "POST"), ("update", "PUT"), ("destroy", "DELETE")];
const CLASS_MIDDLEWARE: &[&str] = &["middleware", "Middleware", "authorizeResource"];
const GLOBAL_MIDDLEWARE: &[&str] = &["append", "prepend", "web", "api", "appendToGroup"];

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    wiring.is_root = true;
    for word in source.tree.words() {
        let first = word.next().next();
        if word.is("Route") && word.next().is("::") && first.next().is("(") {
            let links: Vec<_> = std::iter::once(first).chain(forms::later_links(first)).collect();
            links.iter().for_each(|link| note_link(*link, &links, wiring));
        } else if word.is_any(CLASS_MIDDLEWARE) && word.next().is("(") {
            note_filter(word, wiring);
        } else if word.is("$middleware") && first.is_any(GLOBAL_MIDDLEWARE) {
            let (slots, reach) = (named_middleware(first.next().inside()), Reach::Folder(String::new()));
            let slots = slots.into_iter().filter(|slot| slot.hint == Hint::Guards).collect();
            wiring.layers.push(Layer { at: word.index, slots, reach, is_selective: true, ..Layer::default() });
        }
    }
}

/// Aliases in strings, and classes.
fn named_middleware(list: Span<'_>) -> Vec<Slot> {
    let names = list.glimpse().filter(|node| node.is_string() || node.next().next().is("class"));
    let hint =
        |name: Node<'_>| if name.string() == Some("guest") { Hint::Harmless } else { forms::hint(name.source()) };
    names.map(|name| Slot { hint: hint(name), ..forms::named(forms::reference(name)) }).collect()
}

/// What `->key(…)` or `group(['key' => …])` is given.
fn option<'a>(link: Node<'a>, key: &str) -> Option<Span<'a>> {
    let options = Some(link.next().next()).filter(|options| link.is("group") && options.is("["));
    if link.is(key) { Some(link.next().inside()) } else { forms::setting(options?.inside(), &[key]) }
}

/// The nearest option of the groups around a route, innermost first.
fn inherited<'a>(link: Node<'a>, key: &str) -> impl Iterator<Item = Span<'a>> {
    let groups = link.ancestors().take(12).map(Node::previous).filter(|call| call.is("group"));
    groups.filter_map(move |group| {
        std::iter::once(group).chain(forms::earlier_links(group)).find_map(|link| option(link, key))
    })
}

fn note_link<'a>(link: Node<'a>, links: &[Node<'a>], wiring: &mut Wiring) {
    let middleware = || {
        let named = links.iter().filter_map(|link| option(*link, "middleware")).flat_map(named_middleware);
        let policies =
            links.iter().filter(|link| link.is("can")).map(|_| Slot { hint: Hint::Guards, ..Slot::default() });
        named.chain(policies).collect::<Vec<_>>()
    };
    let given = link.next().inside();
    if link.is("group") {
        // Without a function, the group is another file.
        let is_file = !given.split(",").any(forms::is_function);
        let reach = if is_file { Reach::Folder(String::new()) } else { Reach::Region(given.range()) };
        return wiring.layers.push(Layer {
            at: link.index,
            slots: middleware(),
            reach,
            is_selective: is_file,
            ..Layer::default()
        });
    }
    let mut parts = given.split(",").skip(usize::from(link.is("match")));
    let (Some(path), Some(target)) = (parts.next().and_then(Span::string), parts.next()) else { return };
    let path = inherited(link, "prefix")
        .filter_map(Span::string)
        .fold(join_paths("", path), |path, prefix| join_paths(prefix, &path));
    let mut add = |method, action: Option<&str>| {
        let endpoint = forms::endpoint(link, method, &path, handler(link, target, action));
        let title = if forms::is_function(target) { String::new() } else { target.source().to_owned() };
        wiring.endpoints.push(Endpoint { middleware: middleware(), title, is_implied: action.is_some(), ..endpoint });
    };
    match link.text() {
        "resource" | "apiResource" => {
            let (only, except) = (listed(links, "only"), listed(links, "except").unwrap_or_default());
            let offered =
                ACTIONS.iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only.contains(&Name::of(name))));
            offered
                .filter(|(name, _)| !except.contains(&Name::of(name)))
                .for_each(|(name, method)| add(method, Some(name)));
        }
        "match" => add(forms::listed_method(given.first.whole()).unwrap_or(ANY_METHOD), None),
        name => forms::method(name).into_iter().for_each(|method| add(method, None)),
    }
}

fn listed(links: &[Node<'_>], key: &str) -> Option<Vec<Name>> {
    let list = links.iter().find(|link| link.is(key))?.next().inside();
    Some(list.glimpse().filter_map(Node::string).map(Name::of).collect())
}

/// A function, `[Controller::class, 'method']`, `Controller::class`, `'Controller@method'`, or `'method'` in a group.
fn handler(link: Node<'_>, target: Span<'_>, action: Option<&str>) -> Slot {
    if forms::is_function(target) {
        return forms::code(target.range());
    }
    let class_in =
        |span: Span<'_>| span.glimpse().find(|word| word.next().next().is("class")).map(|word| Name::of(word.text()));
    let text = target.glimpse().find_map(Node::string).map(|text| text.rsplit('\\').next().unwrap_or(text));
    let (written, method) = match text.and_then(|text| text.split_once('@')) {
        Some((class, method)) => (Some(class), method),
        None => (text.filter(|_| action.is_some()), action.or(text).unwrap_or("__invoke")),
    };
    let qualifier =
        written.map(Name::of).or(class_in(target)).or_else(|| inherited(link, "controller").find_map(class_in));
    forms::named(Reference { at: link.index, qualifier, name: Name::of(method) })
}

/// `$this->middleware('auth')->except('show')`, or a method that lists them.
fn note_filter(call: Node<'_>, wiring: &mut Wiring) {
    let keyword = call.ancestors().last().and_then(|body| body.backwards().take(16).find(|word| word.is("class")));
    let Some(class) = keyword.and_then(|keyword| wiring.classes.get_mut(&Name::of(keyword.next().text()))) else {
        return;
    };
    let body = call.onwards().find(|node| node.is("{")).filter(|_| call.previous().is("function"));
    let given = body.unwrap_or(call.next()).inside();
    let guards = call.is("authorizeResource") || named_middleware(given).iter().any(|slot| slot.hint == Hint::Guards);
    let links: Vec<_> = forms::later_links(call).collect();
    let slot = Slot { hint: if guards { Hint::Guards } else { Hint::Harmless }, ..forms::code(given.range()) };
    class.filters.push(Filter {
        slot,
        only: listed(&links, "only"),
        except: listed(&links, "except").unwrap_or_default(),
        is_skip: false,
    });
}
