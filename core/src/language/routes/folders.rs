//! Routes and middleware that a file's place declares: Next.js, SvelteKit, Astro, Nuxt, Remix and edge functions.

use super::forms::{self, ANY_METHOD};
use super::{DEFAULT_EXPORT, Effect, Endpoint, Hint, Layer, Reach, Reference, Slot, Source, Wiring, join_paths};
use crate::language::Name;
use crate::language::syntax::{Node, Span};
use crate::path;

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    let (name, path) = (path::name(source.path), format!("/{}", source.path));
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let below =
        |folder: &str| path.rsplit_once(folder).map(|(_, rest)| rest.rsplit_once('.').map_or(rest, |(rest, _)| rest));
    let served = ["/app/", "/routes/", "/pages/", "/server/"].into_iter().find_map(below).or_else(|| below("/api/"));
    let address = address(served.unwrap_or_default());
    let exported = source.tree.all().siblings().filter(|word| word.is("export")).flat_map(exported_names);
    for name in exported {
        let method = match name.text() {
            "action" if source.imports_any(&["@remix-run", "react-router", "+types"]) => Some("POST"),
            "actions" if stem == "+page.server" => Some("POST"),
            DEFAULT_EXPORT => default_method(source, stem, &path),
            text => forms::method(text).filter(|method| *method == text && served.is_some()),
        };
        if let Some(method) = method.filter(|_| served.is_some()) {
            wiring.endpoints.push(forms::endpoint(name, method, &address, export_slot(name)));
        } else if source.tree.all().first.string() == Some("use server") {
            let endpoint = forms::endpoint(name, "POST", name.text(), export_slot(name));
            wiring.endpoints.push(Endpoint { effect: Effect::MutatesIfItWrites, is_anywhere: true, ..endpoint });
        }
    }
    note_plain_servers(source, below("/functions/").map(path::parent), wiring);
    let is_hook = ["middleware", "proxy", "hooks.server"].contains(&stem) || path.contains("/server/middleware/");
    if is_hook
        && (source.imports_any(&["next", "astro", "supabase"]) || !source.imports_any(&["express", "koa", "hono"]))
    {
        note_middleware(source, wiring);
    }
}

/// The path that a file answers at, without its groups and the names that only mark it as a route.
fn address(below: &str) -> String {
    let is_shown = |part: &&str| !part.starts_with(['(', '+']) && !["route", "index"].contains(part);
    let parts = below.split('/').filter(is_shown).map(|part| match part.rsplit_once('.') {
        Some((stem, method)) if forms::method(method).is_some() => stem,
        _ => part,
    });
    join_paths("", &parts.collect::<Vec<_>>().join("/"))
}

fn exported_names(keyword: Node<'_>) -> Vec<Node<'_>> {
    let first = keyword.next().onwards().take(4).find(|word| !word.is_any(&["async", "function", "const", "let"]));
    match first {
        Some(list) if list.is("{") => list.arguments().map(Span::last).collect(),
        other => other.into_iter().collect(),
    }
}

fn export_slot(name: Node<'_>) -> Slot {
    let own = if name.previous().is("as") { name.previous().previous() } else { name };
    let head = Reference { at: name.index, qualifier: None, name: Name::of(own.text()) };
    let is_given = name.next().is("=") || name.is(DEFAULT_EXPORT) && !name.parent().is("{");
    let value = if name.next().is("=") { name.next().next() } else { name.next() };
    if is_given { forms::handler(value.rest_of_statement()) } else { forms::named(head) }
}

fn default_method(source: &Source<'_>, stem: &str, path: &str) -> Option<&'static str> {
    let is_nuxt = path.contains("/server/")
        && source.tree.words().any(|word| word.is_any(&["defineEventHandler", "eventHandler"]));
    let is_function =
        path.contains("/pages/api/") || path.starts_with("/api/") && source.tree.words().any(|word| word.is("res"));
    let named = stem.rsplit_once('.').and_then(|(_, method)| forms::method(method));
    (is_nuxt && !path.contains("/middleware/") || is_function).then(|| named.unwrap_or(ANY_METHOD))
}

/// `Deno.serve(handler)` and `createServer(handler)`, where one function takes every request.
fn note_plain_servers(source: &Source<'_>, function: Option<&str>, wiring: &mut Wiring) {
    for call in source.tree.words().filter(|word| word.is_any(&["serve", "createServer"]) && word.next().is("(")) {
        let is_handler = |last: &Span<'_>| forms::is_function(*last) || function.is_some() && wiring.routers.is_empty();
        if let Some(handler) = call.next().arguments().last().filter(is_handler) {
            let path = join_paths("", function.unwrap_or_default());
            wiring.endpoints.push(forms::endpoint(call, ANY_METHOD, &path, forms::handler(handler)));
        }
    }
}

fn note_middleware(source: &Source<'_>, wiring: &mut Wiring) {
    let folder =
        path::ancestors(source.path).find(|folder| !["src", "server", "middleware"].contains(&path::name(folder)));
    let matcher = source.tree.words().find(|word| word.is("matcher") && word.next().is(":"));
    let patterns: Vec<_> =
        matcher.into_iter().flat_map(|key| key.next().next().whole().glimpse()).filter_map(Node::string).collect();
    let mut add = |prefix: &str, is_selective| {
        let is_vendor = source.imports_any(&["clerk", "next-auth", "auth0", "kinde", "workos"]);
        let slot =
            Slot { hint: if is_vendor { Hint::Guards } else { Hint::Nothing }, ..forms::code(source.everything()) };
        let reach = Reach::Folder(folder.unwrap_or_default().to_owned());
        wiring.layers.push(Layer {
            prefix: prefix.to_owned(),
            slots: vec![slot],
            reach,
            is_selective,
            ..Layer::default()
        });
    };
    if patterns.is_empty() {
        add("", true);
    }
    for pattern in patterns {
        let prefix = pattern.split([':', '(', '*']).next().unwrap_or_default();
        let leaves_out_api = pattern
            .split_once("(?!")
            .is_some_and(|(_, left_out)| left_out.split(['|', ')']).any(|part| part.trim_matches('/') == "api"));
        add(if leaves_out_api { super::PAGES_ONLY } else { prefix }, prefix.len() <= 1);
    }
}
