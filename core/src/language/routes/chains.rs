//! Routes that are added by calls on a router: Express and its kin, Go's routers, and ASP.NET's minimal APIs.

use super::forms::{self, ANY_METHOD};
use super::words::{Phrases, Words};
use super::{Endpoint, Hint, Layer, Reach, Slot, Source, Wiring, join_paths};
use crate::language::Name;
use crate::language::syntax::{Node, Span};

const APPLICATIONS: &[&str] = &["express", "Fastify", "fastify", "Koa", "polka", "Elysia"];
const ROUTER_MAKERS: &[&str] = &["Router", "KoaRouter", "Hono", "OpenAPIHono", "AutoRouter"];
const STARTERS: &[&str] = &["listen", "serve", "ListenAndServe", "ListenAndServeTLS", "Run", "Start", "Listen"];
const SCRIPT_FRAMEWORKS: &[&str] = &["express", "fastify", "koa", "hono", "elysia", "polka", "restify", "itty-router"];
const MOCK_SERVERS: &[&str] = &["msw", "miragejs", "nock", "pretender"];
const GO_FRAMEWORKS: &[&str] = &["/gin", "/chi", "/echo", "/fiber", "/httprouter", "/mux", "/iris", "/hertz"];
const ROUTER_NAMES: Phrases = Phrases("app, router, routes, fastify, server");
const REQUEST_NAMES: &[&str] = &["req", "_req", "request", "_request", "c", "ctx", "context", "res", "reply"];
const HOOKS: &[&str] = &["preHandler", "onRequest", "preValidation", "beforeHandle"];
const GROUPS: &[&str] = &["Group", "MapGroup", "PathPrefix", "With", "basePath"];

/// A call on a router.
#[derive(Clone, Copy)]
struct Call<'a> {
    name: Node<'a>,
    /// What the chain starts with: a variable, or the call that makes the router.
    receiver: Node<'a>,
}

impl<'a> Call<'a> {
    fn at(name: Node<'a>) -> Option<Self> {
        Some(Self { name, receiver: forms::earlier_links(name).last()? })
    }

    fn router(self) -> Name {
        let is_made_here = self.receiver.next().is_any(&["(", "<"]);
        Name::of(forms::assigned_to(self.receiver).filter(|_| is_made_here).unwrap_or(self.receiver).text())
    }

    /// Its path, if it starts with one, and its other arguments.
    fn arguments(self) -> (Option<&'a str>, Vec<Span<'a>>) {
        let path = forms::literal(forms::bracket(self.name).next());
        (path, forms::bracket(self.name).arguments().skip(usize::from(path.is_some())).take(32).collect())
    }

    fn add_endpoint(self, wiring: &mut Wiring, method: &str, path: &str, handler: Span<'_>, mut slots: Vec<Slot>) {
        let mut path = path.to_owned();
        for link in forms::earlier_links(self.name).filter(|link| link.is_any(GROUPS) || link.is_any(&["use", "all"])) {
            let (prefix, others) = Self { name: link, ..self }.arguments();
            path = join_paths(prefix.filter(|_| link.is_any(GROUPS)).unwrap_or_default(), &path);
            slots.extend(others.into_iter().flat_map(slots_in));
        }
        let title = if handler.len() < 8 { handler.last().text().to_owned() } else { String::new() };
        let endpoint = forms::endpoint(self.name, method, &path, forms::handler(handler));
        wiring.routers.insert(self.router());
        wiring.endpoints.push(Endpoint { router: Some(self.router()), title, middleware: slots, ..endpoint });
    }

    /// A layer for the routes that are added after it, or for all in its function.
    fn add_layer(self, wiring: &mut Wiring, prefix: Option<&str>, slots: Vec<Slot>, is_ordered: bool) {
        let (at, scope) = (self.name.index, forms::scope(self.name));
        let reach = Reach::Region(if is_ordered { at..scope.end } else { scope });
        let (router, prefix) = (Some(self.router()), prefix.unwrap_or_default().to_owned());
        wiring.routers.insert(self.router());
        wiring.layers.push(Layer { at, router, prefix, slots, reach, ..Layer::default() });
    }

    /// `app.use("/api", check, router)`.
    fn add_use(self, wiring: &mut Wiring, is_ordered: bool) {
        let (prefix, others) = self.arguments();
        let option = |part: &Span<'a>| forms::setting(part.first.inside(), &["prefix"])?.string();
        let prefix = prefix.or_else(|| others.iter().filter(|part| part.first.is("{")).find_map(option));
        self.add_layer(wiring, prefix, others.into_iter().flat_map(slots_in).collect(), is_ordered);
    }

    /// `admin := api.Group("/admin", check)` mounts `admin` on `api`.
    fn add_group(self, wiring: &mut Wiring) {
        let (prefix, others) = self.arguments();
        let mut slots: Vec<Slot> = others.into_iter().flat_map(slots_in).collect();
        if let Some(group) = forms::assigned_to(forms::path_start(self.receiver)) {
            wiring.routers.insert(Name::of(group.text()));
            slots.extend([forms::handler(group.whole()), self.rest_of_chain()]);
        } else if forms::later_links(self.name).next().is_some() {
            return;
        } else if slots.iter().all(|slot| slot.head.is_some()) {
            // The group is an argument: `addRoutes(api.Group("/admin", check))`.
            slots.push(callee_slot(self.receiver.parent()));
        }
        self.add_layer(wiring, prefix, slots, false);
    }

    fn rest_of_chain(self) -> Slot {
        let last = forms::later_links(self.name).last().unwrap_or(self.name);
        forms::code(Span::new(self.name.next().after(), last.next().after()).range())
    }
}

/// The middleware in an argument. Of an object of options, only the hooks are middleware.
fn slots_in(argument: Span<'_>) -> Vec<Slot> {
    if !argument.first.is("{") {
        return forms::middleware_in(argument);
    }
    HOOKS
        .iter()
        .filter_map(|hook| forms::setting(argument.first.inside(), &[hook]))
        .flat_map(forms::middleware_in)
        .collect()
}

fn callee_slot(bracket: Node<'_>) -> Slot {
    let name = if bracket.before().is("(") { bracket.before().previous() } else { bracket.previous() };
    let slot = forms::middleware(Span::new(forms::path_start(name), bracket));
    Slot { hint: if slot.hint == Hint::Guards { Hint::Guards } else { Hint::Harmless }, ..slot }
}

fn calls<'a>(source: &Source<'a>) -> impl Iterator<Item = Call<'a>> + use<'a> {
    source.tree.words().filter(|word| word.is_member() && forms::bracket(*word).is("(")).filter_map(Call::at)
}

fn starts_server(source: &Source<'_>) -> bool {
    source.tree.words().any(|word| word.is_any(STARTERS) && word.next().is("("))
}

/// A router that is passed to a function gains that function's routes. In Go, the function may also wrap it.
fn note_handovers(source: &Source<'_>, wiring: &mut Wiring) {
    let is_argument = |word: &Node<'_>| word.previous().is_any(&["(", ","]) && word.next().is_any(&[")", ","]);
    for word in source.tree.words().filter(is_argument) {
        if !wiring.routers.contains(&Name::of(word.text())) || word.parent().previous().is_any(&["use", "route"]) {
            continue;
        }
        let wraps = source.extension == "go";
        let calls = word.ancestors().take(if wraps { 8 } else { 1 }).take_while(|bracket| bracket.is("("));
        for bracket in calls.filter(|bracket| !bracket.after().is_any(&["{", "=>"])) {
            let slot = callee_slot(bracket);
            let reach = Reach::Region(if wraps { forms::scope(word) } else { 0..0 });
            let router = Some(Name::of(word.text()));
            wiring.layers.push(Layer {
                at: word.index,
                router,
                slots: vec![slot],
                reach,
                is_handover: true,
                ..Layer::default()
            });
        }
    }
}

pub fn note_script(source: &Source<'_>, wiring: &mut Wiring) {
    if source.code.imports.iter().any(|import| MOCK_SERVERS.contains(&&*import.module)) {
        return;
    }
    // A framework's own source reaches it by a relative path.
    let mut packages = source.code.imports.iter().filter(|import| !import.module.starts_with('.'));
    let has_framework = packages.any(|import| SCRIPT_FRAMEWORKS.iter().any(|name| import.module.contains(name)));
    wiring.is_root |= has_framework && starts_server(source);
    for maker in source.tree.words().filter(|word| word.is_any(APPLICATIONS) || word.is_any(ROUTER_MAKERS)) {
        if has_framework && maker.next().is_any(&["(", "<"]) {
            wiring.is_root |= maker.is_any(APPLICATIONS);
            wiring.routers.insert(Name::of(forms::assigned_to(forms::path_start(maker)).unwrap_or(maker).text()));
        }
    }
    for call in calls(source) {
        let is_named_router = Words::of(call.receiver.text()).has(&ROUTER_NAMES);
        let is_router = wiring.routers.contains(&call.router()) || is_named_router && has_framework;
        match call.name.text() {
            "route" if call.name.next().next().is("{") => _ = note_described_route(call, wiring),
            "use" | "route" | "register" if is_router || is_named_router => {
                call.add_use(wiring, !call.name.is("register"))
            }
            "addHook" => {
                call.add_layer(wiring, None, call.arguments().1.into_iter().map(forms::middleware).collect(), false)
            }
            "all" if is_router && call.arguments().0.is_some_and(|path| path.ends_with('*')) => {
                call.add_use(wiring, true)
            }
            _ => _ = note_script_route(call, is_router, is_named_router, wiring),
        }
    }
    note_handovers(source, wiring);
}

fn note_script_route(call: Call<'_>, is_router: bool, is_named_router: bool, wiring: &mut Wiring) -> Option<()> {
    let method = forms::method(call.name.text()).or(call.name.is("all").then_some(ANY_METHOD))?;
    let (own_path, mut others) = call.arguments();
    let shared_path =
        forms::earlier_links(call.name).find(|link| link.is("route")).and_then(|link| link.next().next().string());
    let is_computed = own_path.or(shared_path).is_none() && is_router && others.len() > 1;
    let path = if is_computed { others.remove(0).source() } else { own_path.or(shared_path)? };
    let handler = others.pop().filter(|handler| forms::is_function(*handler) || handler.first.is_word())?;
    let takes_request = forms::is_function(handler) && handler.glimpse().take(5).any(|word| word.is_any(REQUEST_NAMES));
    let is_served = is_router || path.starts_with('/') && (takes_request || is_named_router && handler.len() > 1);
    is_served.then(|| call.add_endpoint(wiring, method, path, handler, others.into_iter().flat_map(slots_in).collect()))
}

/// `fastify.route({ method, url, handler })`.
fn note_described_route(call: Call<'_>, wiring: &mut Wiring) -> Option<()> {
    let object = call.name.next().next();
    let method = forms::listed_method(forms::setting(object.inside(), &["method"])?)?;
    let path = forms::literal(forms::setting(object.inside(), &["url"])?.first)?;
    let handler = forms::setting(object.inside(), &["handler"]).unwrap_or(object.whole());
    call.add_endpoint(wiring, method, path, handler, slots_in(object.whole()));
    Some(())
}

pub fn note_go(source: &Source<'_>, wiring: &mut Wiring) {
    let has_framework = source.imports_any(GO_FRAMEWORKS);
    if !has_framework && !source.imports_any(&["net/http"]) {
        return;
    }
    wiring.is_root |= starts_server(source);
    let is_handler_first = source.imports_any(&["/echo"]);
    for call in calls(source) {
        match call.name.text() {
            "Use" | "Mount" | "Route" => call.add_use(wiring, source.imports_any(&["/gin"])),
            "Group" | "PathPrefix" | "With" => call.add_group(wiring),
            "Handle" | "HandleFunc" => _ = note_go_pattern(call, wiring),
            name if has_framework
                && let Some(method) = forms::method(name).or((name == "Any").then_some(ANY_METHOD)) =>
            {
                let (path, mut others) = call.arguments();
                if let Some(path) = path.filter(|path| (path.is_empty() || path.starts_with('/')) && !others.is_empty())
                {
                    let handler = others.remove(if is_handler_first { 0 } else { others.len() - 1 });
                    call.add_endpoint(wiring, method, path, handler, others.into_iter().flat_map(slots_in).collect());
                }
            }
            _ => {}
        }
    }
    note_handovers(source, wiring);
}

/// `mux.HandleFunc("POST /notes", create)`, whose handler may also be another router in its wrappers.
fn note_go_pattern(call: Call<'_>, wiring: &mut Wiring) -> Option<()> {
    let (pattern, others) = call.arguments();
    let (pattern, handler) = (pattern?, *others.last()?);
    let (written, path) = pattern.split_once(' ').unwrap_or(("", pattern));
    let listed = forms::later_links(call.name).find(|link| link.is("Methods"));
    let method = forms::method(written).or_else(|| forms::listed_method(listed?.next().inside()));
    if method.is_none() && call.name.is("Handle") && !forms::is_function(handler) {
        let brackets = handler.glimpse().filter(|node| node.is("(") && node.previous().is_word());
        let inner = handler.glimpse().filter(|word| word.is_word() && word.next().is_end());
        let routers = inner.map(|word| Slot { hint: Hint::Harmless, ..forms::handler(word.whole()) });
        let (slots, router) = (brackets.map(callee_slot).chain(routers).collect(), Some(call.router()));
        wiring.layers.push(Layer {
            at: call.name.index,
            router,
            slots,
            reach: Reach::Region(0..0),
            ..Layer::default()
        });
    }
    path.contains('/').then(|| call.add_endpoint(wiring, method.unwrap_or(ANY_METHOD), path, handler, Vec::new()))
}

pub fn note_csharp(source: &Source<'_>, wiring: &mut Wiring) {
    wiring.is_root |= starts_server(source);
    for call in calls(source) {
        if let Some(method) = call.name.text().strip_prefix("Map").and_then(forms::method) {
            let (path, others) = call.arguments();
            let written_last = || others.iter().find_map(|part| part.string());
            // A wrapper that passes its own parameters on adds no route.
            let is_handler = |part: &&Span<'_>| forms::is_function(**part) || part.first.is_capitalised();
            let earlier = Span::new(call.receiver, call.name).siblings().filter(|word| word.is("RequireAuthorization"));
            let slots = earlier.map(|word| forms::code(word.whole().range())).chain([call.rest_of_chain()]).collect();
            if let Some(&handler) = others.iter().rfind(is_handler) {
                call.add_endpoint(wiring, method, path.or_else(written_last).unwrap_or_default(), handler, slots);
            }
        } else if call.name.is("MapGroup") {
            call.add_group(wiring);
        } else if call.name.is("RequireAuthorization") && forms::earlier_links(call.name).count() == 1 {
            call.add_layer(wiring, None, vec![forms::code(call.name.whole().range())], false);
        }
    }
    note_handovers(source, wiring);
}
