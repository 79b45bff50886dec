//! Handlers that have no HTTP method: WebSocket events, tRPC procedures and gRPC methods.

use super::forms::{self, ANY_METHOD};
use super::words::{Phrases, WRITES, Words};
use super::{Effect, Endpoint, Layer, Protocol, Region, Slot, Source, Wiring};
use crate::language::syntax::{Node, Span};
use crate::language::{Function, Name};

const LIFECYCLE_EVENTS: Phrases =
    Phrases("connect, connection, disconnect, disconnecting, close, error, end, ping, pong");
const SOCKET_SERVERS: &[&str] = &["socket.io", "ws", "express-ws", "@fastify/websocket"];
const SERVER_NAMES: &[&str] = &["io", "wss"];
const HANDSHAKE_HOOKS: &[&str] = &["verifyClient", "allowRequest", "handleUpgrade"];
const MORE_WRITES: Phrases = Phrases("set, place, send, publish, start, stop, register, record, charge, refund");

/// The same endpoint on a protocol where only its name or its code says whether it mutates.
pub fn over(protocol: Protocol, endpoint: Endpoint) -> Endpoint {
    let names = [&endpoint.path, &endpoint.title].map(|name| Words::of(name));
    let effect =
        if names.iter().any(|name| name.has(&WRITES) || protocol == Protocol::Grpc && name.starts_with(&MORE_WRITES)) {
            Effect::Mutates
        } else if names.iter().any(|name| name.has(&LIFECYCLE_EVENTS)) {
            Effect::Reads
        } else {
            Effect::MutatesIfItWrites
        };
    let method = if protocol == Protocol::WebSocket { "MESSAGE" } else { "CALL" }.to_owned();
    Endpoint { protocol, effect, method, ..endpoint }
}

pub fn note_script(source: &Source<'_>, wiring: &mut Wiring) {
    let has_sockets = source.code.imports.iter().any(|import| SOCKET_SERVERS.contains(&&*import.module));
    let before = wiring.endpoints.len();
    for call in source.tree.words().filter(|word| word.is_member() && word.next().is("(")) {
        match call.text() {
            "on" => wiring.endpoints.extend(socket_event(call, has_sockets)),
            "mutation" | "query" => wiring.endpoints.extend(procedure(call)),
            "addService" => wiring.endpoints.extend(service_methods(call)),
            _ => {}
        }
    }
    if wiring.endpoints[before..].iter().any(|endpoint| endpoint.protocol == Protocol::WebSocket) {
        wiring.layers.extend(source.tree.nodes().filter_map(connection_code).map(|region| Layer {
            at: region.start,
            router: Some(Name::of("connection")),
            slots: vec![forms::code(region)],
            is_selective: true,
            ..Layer::default()
        }));
    }
}

/// Code that may check a connection once for all its messages: at its handshake, or in an earlier message.
fn connection_code(node: Node<'_>) -> Option<Region> {
    if node.is_any(HANDSHAKE_HOOKS) {
        return Some(forms::scope(node));
    }
    let callee = node.is("(").then(|| node.previous())?;
    let is_for_requests = || forms::qualifier(callee).is_some_and(|router| router.is_any(&["app", "router"]));
    let is_on_the_way = matches!(node.next().string(), Some("connection" | "upgrade"))
        || callee.is("use") && !is_for_requests()
        || node.next().is_any(SERVER_NAMES);
    is_on_the_way.then(|| Span::new(forms::path_start(callee), node.after()).range())
}

fn socket_event(call: Node<'_>, has_sockets: bool) -> Option<Endpoint> {
    let is_connection = |bracket: &Node<'_>| bracket.is("(") && bracket.next().string() == Some("connection");
    let server = call.ancestors().find(is_connection).and_then(|bracket| forms::qualifier(bracket.previous()))?;
    let (event, handler) = (call.next().next().string()?, call.next().arguments().last()?);
    let endpoint = over(Protocol::WebSocket, forms::endpoint(call, ANY_METHOD, event, forms::handler(handler)));
    let is_served = (has_sockets || server.is_any(SERVER_NAMES)) && event != "data";
    is_served.then(|| Endpoint { router: Some(Name::of("connection")), ..endpoint })
}

/// `create: protectedProcedure.input(…).mutation(handler)`.
fn procedure(call: Node<'_>) -> Option<Endpoint> {
    let base =
        forms::earlier_links(call).last().filter(|base| base.text().to_ascii_lowercase().ends_with("procedure"))?;
    let key = forms::path_start(base).previous().previous();
    let uses =
        forms::earlier_links(call).filter(|link| link.is("use")).map(|link| forms::middleware(link.next().inside()));
    let is_plain = base.is_any(&["publicProcedure", "procedure", "baseProcedure"]);
    let own = forms::middleware(base.whole());
    let own = if is_plain { Slot { hint: super::Hint::Harmless, ..own } } else { own };
    let (method, effect) = if call.is("query") { ("QUERY", Effect::Reads) } else { ("MUTATION", Effect::Mutates) };
    let endpoint = forms::endpoint(key, method, key.text(), forms::handler(call.next().inside()));
    Some(Endpoint { protocol: Protocol::Trpc, effect, middleware: uses.chain([own]).collect(), ..endpoint })
}

/// `server.addService(definition, { createNote, deleteNote: remove })`.
fn service_methods(call: Node<'_>) -> Vec<Endpoint> {
    let object = call.next().arguments().nth(1).filter(|object| object.first.is("{"));
    let methods = object.into_iter().flat_map(|object| object.first.arguments()).map(|member| {
        let name = if member.first.is("async") { member.first.next() } else { member.first };
        let handler = match name.next().text() {
            ":" => forms::handler(Span::new(name.next().next(), member.end)),
            "(" => forms::code(member.range()),
            _ => forms::handler(member),
        };
        over(Protocol::Grpc, forms::endpoint(name, ANY_METHOD, name.text(), handler))
    });
    methods.collect()
}

/// The methods of a type that implements a generated gRPC service.
pub fn note_services(source: &Source<'_>, wiring: &mut Wiring) {
    let is_service = |word: Node<'_>| {
        let name = word.text();
        name.starts_with("Unimplemented") && name.ends_with("Server")
            || name.ends_with("Servicer")
            || name.ends_with("ImplBase")
            || name == "ServerCallContext"
            || name == "tonic"
    };
    if source.tree.words().any(is_service) {
        wiring.endpoints.extend(source.code.functions.iter().filter_map(|function| service_method(source, function)));
    }
}

fn service_method(source: &Source<'_>, function: &Function) -> Option<Endpoint> {
    let lines = forms::lines(source.tree, function.line, function.last_line);
    let name = lines.glimpse().find(|word| word.is(&function.name) && word.next().is("("))?;
    let takes = |word| name.next().inside().mentions(word);
    let takes_request = name.next().inside().glimpse().any(|word| word.text().ends_with("Request") || word.is("pb"));
    let is_served = match source.extension {
        "go" => function.is_public && takes("Context") && takes_request,
        "py" => name.is_capitalised() && takes("context"),
        "rs" => takes("self") && takes("Request") && name.previous().previous().is("async"),
        _ => takes("StreamObserver") && function.is_public || takes("ServerCallContext"),
    };
    let member = (
        Name::of(function.owner.as_deref().filter(|_| is_served && !function.is_placeholder)?),
        Name::of(&function.name),
    );
    let handler = forms::code(forms::with_marks(forms::line_start(name)).index..lines.end.index);
    Some(Endpoint {
        member: Some(member),
        ..over(Protocol::Grpc, forms::endpoint(name, ANY_METHOD, name.text(), handler))
    })
}
