//! The builders of axum and actix, in which a layer wraps what its chain holds.

use super::forms;
use super::{Endpoint, Hint, Layer, Reach, Slot, Source, Wiring};
use crate::language::Name;
use crate::language::syntax::{Node, Span};

/// The router of everything here, since a chain has no name. Regions tell chains apart.
const CHAIN: &str = "";

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    if !source.imports_any(&["axum", "actix_web", "poem"]) {
        return;
    }
    for call in source.tree.words().filter(|word| word.next().is("(")) {
        wiring.is_root |= call.is_any(&["serve", "bind"]);
        match call.text() {
            "route" | "at" if call.is_member() => note_route(call, wiring),
            "layer" | "route_layer" | "wrap" | "wrap_fn" if call.is_member() => note_layer(call, wiring),
            "nest" | "merge" | "service" | "configure" if call.is_member() => note_mount(call, wiring),
            _ => {}
        }
    }
}

fn note_route(call: Node<'_>, wiring: &mut Wiring) {
    let resource = || forms::earlier_links(call).find(|link| link.is("resource"))?.next().next().string();
    let Some(path) = call.next().next().string().or_else(resource) else { return };
    for verb in call.next().inside().siblings().take(64).filter(|word| word.next().is("(")) {
        let Some(method) = forms::method(verb.text()) else { continue };
        let handler = forms::later_links(verb).next().filter(|link| link.is("to")).unwrap_or(verb).next().inside();
        let endpoint = forms::endpoint(verb, method, path, forms::handler(handler));
        wiring.endpoints.push(Endpoint { title: handler.last().text().to_owned(), ..endpoint });
    }
}

fn note_layer(call: Node<'_>, wiring: &mut Wiring) {
    let argument = call.next().inside();
    // `from_fn(check)` and `ServiceBuilder::new().layer(check)` are known by what they are given.
    let is_adapter =
        argument.glimpse().take(6).any(|word| word.text().starts_with("from_") || word.is("ServiceBuilder"));
    let given = argument.siblings().filter(|node| node.is("(")).last().and_then(|bracket| bracket.arguments().last());
    let slot = forms::middleware(given.filter(|_| is_adapter).unwrap_or(argument));
    let first = call.backwards().take_while(|node| !node.is_any(&[";", ",", "=", "{"])).last().unwrap_or(call);
    let last = if call.text().starts_with("wrap") { forms::later_links(call).last().unwrap_or(call) } else { call };
    let chain = Span::new(first, last.next().after());
    if !first.is_capitalised() && !first.is("web") {
        // The chain goes on from a router that was built elsewhere.
        let built = Slot { hint: Hint::Harmless, ..forms::handler(Span::new(first, call)) };
        push_mount(call, "", vec![slot.clone(), built], wiring);
    }
    wiring.layers.push(Layer {
        at: call.index,
        slots: vec![slot],
        reach: Reach::Region(chain.range()),
        ..Layer::default()
    });
}

fn note_mount(call: Node<'_>, wiring: &mut Wiring) {
    let Some(mounted) = call.next().arguments().last() else { return };
    let scope = forms::earlier_links(call).find(|link| link.is("scope")).unwrap_or(call);
    let prefix = scope.next().next().string().unwrap_or_default();
    push_mount(call, prefix, vec![Slot { hint: Hint::Harmless, ..forms::handler(mounted) }], wiring);
}

fn push_mount(call: Node<'_>, prefix: &str, slots: Vec<Slot>, wiring: &mut Wiring) {
    let (router, prefix) = (Some(Name::of(CHAIN)), prefix.to_owned());
    wiring.layers.push(Layer { at: call.index, router, prefix, slots, reach: Reach::Region(0..0), ..Layer::default() });
}
