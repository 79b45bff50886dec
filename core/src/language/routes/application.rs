//! Settings and classes that put a check in front of a whole application, wherever its routes are.

use super::forms;
use super::{Exception, Hint, Layer, Reach, Slot, Source, Wiring};
use crate::language::syntax::{Node, Span};

/// Calls whose arguments run before every handler.
const GLOBAL_CALLS: &[&str] = &[
    "useGlobalGuards",
    "UnaryInterceptor",
    "ChainUnaryInterceptor",
    "StreamInterceptor",
    "with_interceptor",
    "interceptor",
    "intercept",
];
/// What a class extends or implements in order to see every request.
const FILTER_BASES: &[&str] = &[
    "OncePerRequestFilter",
    "GenericFilterBean",
    "HandlerInterceptor",
    "WebFilter",
    "ContainerRequestFilter",
    "ServerInterceptor",
    "NestMiddleware",
    "MiddlewareMixin",
    "get_response",
    "RequestDelegate",
];
const SPRING_BUILDERS: &[&str] = &["HttpSecurity", "ServerHttpSecurity", "SecurityFilterChain"];
const SPRING_DEMANDS: &[&str] =
    &["authenticated", "hasRole", "hasAnyRole", "hasAuthority", "hasAnyAuthority", "access"];
const DJANGO_DEMANDS: &[&str] = &["permissions.Is", "permissions.Django", "LoginRequiredMiddleware"];

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    let mut add = |at: Node<'_>, prefix: &str, slot: Slot, is_selective| {
        let (prefix, reach) = (prefix.to_owned(), Reach::Folder(String::new()));
        let (at, slots, exceptions) = (at.index, vec![slot], permitted_before(at));
        wiring.layers.push(Layer { at, prefix, slots, reach, is_selective, exceptions, ..Layer::default() });
    };
    let demand = || Slot { hint: Hint::Guards, ..Slot::default() };
    let is_spring_security = source.imports_any(&["springframework.security"])
        && source.tree.words().any(|word| word.is_any(SPRING_BUILDERS));
    if let Some(base) = source.tree.words().find(|word| word.is_any(FILTER_BASES) && !word.is_member()) {
        add(base, "", forms::code(source.everything()), true);
    }
    for node in source.tree.nodes() {
        let given = node.next().inside();
        match node.text() {
            _ if node.is_any(GLOBAL_CALLS) && node.is_member() && node.next().is("(") && is_server(source) => {
                given.split(",").for_each(|part| add(node, "", forms::middleware(part), false));
            }
            "APP_GUARD" if node.previous().is(":") => {
                let guard = forms::setting(node.parent().inside(), &["useClass", "useExisting"]);
                guard.into_iter().for_each(|guard| add(node, "", forms::middleware(guard), false));
            }
            "apply" if forms::qualifier(node).is_some_and(|word| word.is("consumer")) => {
                given.split(",").for_each(|part| add(node, "", forms::middleware(part), true));
            }
            "FallbackPolicy" | "SetFallbackPolicy" | "AuthorizeFilter" => add(node, "", demand(), false),
            "RequireAuthorization" if forms::earlier_links(node).any(maps_many) => add(node, "", demand(), false),
            "RequireAndVerifyClientCert" | "require_client_auth" => add(node, "", demand(), true),
            "Use" if source.extension == "cs" && node.is_member() => add(node, "", forms::code(given.range()), true),
            _ if is_spring_security && node.is_any(SPRING_DEMANDS) => {
                matched_prefixes(node)
                    .into_iter()
                    .for_each(|prefix| add(node, prefix, demand(), prefix.is_empty() && !is_for_any_request(node)));
            }
            text if source.extension == "py"
                && node.is_string()
                && DJANGO_DEMANDS.iter().any(|name| text.contains(name)) =>
            {
                add(node, "", demand(), false);
            }
            _ => {}
        }
    }
}

fn is_server(source: &Source<'_>) -> bool {
    source.imports_any(&["@nestjs", "grpc", "tonic"])
}

fn maps_many(link: Node<'_>) -> bool {
    link.is_any(&["MapControllers", "MapControllerRoute", "MapDefaultControllerRoute", "MapGrpcService"])
}

fn is_for_any_request(demand: Node<'_>) -> bool {
    forms::earlier_links(demand).next().is_some_and(|link| link.is_any(&["anyRequest", "anyExchange"]))
}

/// What `requestMatchers(POST, "/votes").permitAll()` lets through earlier in the chain, since the first rule wins.
fn permitted_before(demand: Node<'_>) -> Vec<Exception> {
    let permits = forms::earlier_links(demand).filter(|link| link.is("permitAll"));
    let matchers = permits.filter_map(|permit| forms::earlier_links(permit).next());
    let exceptions = matchers.flat_map(|matcher| {
        let first = matcher.next().arguments().next().filter(|first| first.string().is_none());
        matcher.next().inside().glimpse().filter_map(Node::string).map(move |pattern| Exception {
            method: first.map(|method| method.last().text().to_owned()),
            pattern: pattern.to_owned(),
        })
    });
    exceptions.collect()
}

/// The paths in `requestMatchers("/admin/**").hasRole(…)`, or the empty prefix where none is written.
fn matched_prefixes(demand: Node<'_>) -> Vec<&str> {
    let matcher = forms::earlier_links(demand).next().map_or(Span::new(demand, demand), |link| link.next().inside());
    let written: Vec<_> = matcher.glimpse().filter_map(Node::string).collect();
    if written.is_empty() { vec![""] } else { written }
}
