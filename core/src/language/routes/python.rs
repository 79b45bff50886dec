//! Python's routers and their hooks, and the tables of Django and Starlette.

use super::forms::{self, ANY_METHOD};
use super::marks::Mark;
use super::words::{Phrases, Words};
use super::{Endpoint, Hint, Layer, Reach, Slot, Source, Wiring};
use crate::language::Name;
use crate::language::syntax::{Node, Span};

const APPLICATIONS: &[&str] = &["Flask", "FastAPI", "Quart", "Starlette", "Sanic", "NinjaAPI"];
const ROUTER_MAKERS: &[&str] = &["APIRouter", "Blueprint", "Router"];
const MOUNTS: &[&str] = &["include_router", "register_blueprint", "add_router", "mount"];
const HOOKS: &[&str] = &["before_request", "before_app_request", "middleware", "on_request"];
const TABLE_ROWS: &[&str] = &["path", "re_path", "url"];
const ADDERS: &[&str] = &["Route", "add_url_rule", "add_api_route", "add_route", "add_resource"];
const MUTATING_MEMBERS: &[&str] = &["post", "put", "patch", "delete", "create", "update", "destroy", "form_valid"];
const MUTATING_VIEWS: Phrases = Phrases(
    "model view set, create view, update view, delete view, form view, create api view, update api view, \
     destroy api view, create model mixin, update model mixin, destroy model mixin",
);

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    let is_django = source.imports_any(&["django.urls", "django.conf.urls", "rest_framework"]);
    let is_server = source.imports_any(&["flask", "fastapi", "starlette", "aiohttp", "quart", "sanic", "ninja"]);
    for word in source.tree.words() {
        wiring.intakes.extend(is_mutating_view(word).then_some(word.index));
        if word.is_any(HOOKS) && forms::path_start(word).previous().is("@") {
            note_hook(word, wiring);
        } else if word.previous().is("def") {
            note_plain_handler(source, word, wiring);
        } else if !word.next().is("(") {
            continue;
        } else if is_server && (word.is_any(APPLICATIONS) || word.is_any(ROUTER_MAKERS)) {
            note_router(word, wiring);
        } else if word.is_any(MOUNTS) || word.is_any(&["add_middleware", "before_request"]) {
            note_layer(word, wiring);
        } else if is_django && (word.is_any(TABLE_ROWS) || word.is("register") && word.is_member())
            || is_server && (word.is_any(ADDERS) || word.text().strip_prefix("add_").and_then(forms::method).is_some())
        {
            wiring.endpoints.extend(row(word));
        }
    }
    wiring.intakes.sort_unstable();
}

fn is_mutating_view(word: Node<'_>) -> bool {
    let is_base = word.is_capitalised() && word.parent().previous().previous().is("class");
    word.previous().is("def") && word.is_any(MUTATING_MEMBERS)
        || is_base && !word.text().starts_with("ReadOnly") && Words::of(word.text()).has(&MUTATING_VIEWS)
}

fn prefix(arguments: Span<'_>) -> String {
    let written = forms::setting(arguments, &["prefix", "url_prefix"]).and_then(|value| forms::literal(value.first));
    written.unwrap_or_default().to_owned()
}

/// Each `Depends(…)` runs before the handler.
fn dependencies(arguments: Span<'_>) -> Vec<Slot> {
    let listed = forms::setting(arguments, &["dependencies", "middleware", "auth"]);
    let items =
        listed.into_iter().flat_map(|list| if list.first.is("[") { list.first.inside() } else { list }.split(","));
    items
        .map(|item| {
            forms::middleware(if item.first.is_any(&["Depends", "Middleware"]) {
                item.first.next().inside()
            } else {
                item
            })
        })
        .collect()
}

fn note_router(maker: Node<'_>, wiring: &mut Wiring) {
    let Some(name) = forms::assigned_to(forms::path_start(maker)) else { return };
    let (arguments, router) = (maker.next().inside(), Name::of(name.text()));
    wiring.is_root |= maker.is_any(APPLICATIONS);
    wiring.routers.insert(router);
    wiring.prefixes.insert(router, prefix(arguments));
    wiring.layers.push(Layer {
        at: maker.index,
        router: Some(router),
        slots: dependencies(arguments),
        ..Layer::default()
    });
}

fn note_layer(call: Node<'_>, wiring: &mut Wiring) {
    let arguments = call.next().inside();
    let Some(first) = arguments.split(",").find(|part| !part.first.is_string()) else { return };
    let mut slots = dependencies(arguments);
    let is_mount = call.is_any(MOUNTS);
    slots.push(if is_mount {
        Slot { hint: Hint::Harmless, ..forms::handler(first) }
    } else {
        forms::middleware(first)
    });
    let router = forms::qualifier(call).map(|router| Name::of(router.text()));
    let reach = if is_mount { Reach::Region(0..0) } else { Reach::default() };
    wiring.layers.push(Layer { at: call.index, router, prefix: prefix(arguments), slots, reach, ..Layer::default() });
}

fn note_hook(name: Node<'_>, wiring: &mut Wiring) {
    let mark = Mark { start: forms::path_start(name).previous(), name };
    let Some((declaration, _)) = mark.declaration() else { return };
    let layer = Layer { at: name.index, slots: vec![forms::code(declaration.range())], ..Layer::default() };
    wiring.layers.push(if name.is("before_app_request") {
        Layer { reach: Reach::Folder(String::new()), ..layer }
    } else {
        Layer { router: mark.router(), ..layer }
    });
}

/// `do_POST`, of the standard library's server.
fn note_plain_handler(source: &Source<'_>, name: Node<'_>, wiring: &mut Wiring) {
    let method = name.text().strip_prefix("do_").and_then(forms::method);
    if let Some(method) = method.filter(|_| source.imports_any(&["http.server"])) {
        let body = name.onwards().find(|node| node.is(":")).unwrap_or(name);
        wiring.endpoints.push(forms::endpoint(name, method, "/", forms::code(body.whole().range())));
    }
}

/// `path("notes/", views.create)`, `router.register("notes", NoteViewSet)` and their kin.
fn row(call: Node<'_>) -> Option<Endpoint> {
    let arguments = call.next().inside();
    let path = arguments.split(",").take(2).find_map(|part| forms::literal(part.first))?;
    let is_view = |part: &Span<'_>| part.first.is_word() && !part.first.next().is("=");
    let view = forms::setting(arguments, &["view_func", "endpoint"]).filter(is_view);
    let view = view.or_else(|| arguments.split(",").take(3).find(is_view)).filter(|view| !view.first.is("include"))?;
    let listed = forms::setting(arguments, &["methods"]).and_then(forms::listed_method);
    let method = listed.or_else(|| forms::method(call.text().strip_prefix("add_")?)).unwrap_or(ANY_METHOD);
    let router = forms::qualifier(call).map(|router| Name::of(router.text()));
    let title = view.source().chars().take(80).collect();
    Some(Endpoint { router, title, ..forms::endpoint(call, method, path, forms::handler(view)) })
}
