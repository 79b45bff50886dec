//! Routes that a decorator, an annotation or an attribute declares: Flask, FastAPI, NestJS, Spring, ASP.NET, actix.

use super::forms::{self, ANY_METHOD};
use super::{Endpoint, Protocol, Slot, Source, Wiring, join_paths, messages};
use crate::language::Name;
use crate::language::syntax::{Group, Node, Span};

const MOST_HEADER_TOKENS: usize = 1000;
const SOCKET_MARKS: &[&str] = &["websocket", "SubscribeMessage", "MessageMapping"];
const GENERAL_MARKS: &[&str] = &["route", "api_route", "Route", "RequestMapping"];
const PREFIX_MARKS: &[&str] = &["Controller", "RequestMapping", "Route", "Path"];
const MIDDLEWARE_MARKS: &[&str] = &["UseGuards", "UseBefore", "ServiceFilter", "TypeFilter"];

/// The last word of a mark's name, with the token that the mark starts with.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub start: Node<'a>,
    pub name: Node<'a>,
}

impl<'a> Mark<'a> {
    /// The marks that start at this token: `@a.b`, `#[a::b]`, `[A, B]`.
    pub fn at(start: Node<'a>) -> Vec<Self> {
        let names: Vec<_> = match start.text() {
            "@" => vec![start.next().path(".").last()],
            "#" if start.next().is("[") => vec![start.next().next().path("::").last()],
            "[" if start.starts_line() || start.previous().is_any(&["]", "{", "}"]) => {
                start.arguments().take(8).map(|part| part.first.path(".").last()).collect()
            }
            _ => Vec::new(),
        };
        names.into_iter().filter(|name| name.is_word()).map(|name| Self { start, name }).collect()
    }

    pub fn arguments(self) -> Span<'a> {
        crate::language::braced::outline::arguments_of(self.name)
    }

    pub fn path(self) -> Option<&'a str> {
        let value = forms::setting(self.arguments(), &["value", "path", "rule"]).unwrap_or(self.arguments());
        value.glimpse().take(2).find_map(forms::literal)
    }

    pub fn router(self) -> Option<Name> {
        forms::qualifier(self.name).map(|router| Name::of(router.text()))
    }

    /// What it is written on, from the first mark to the end of the body, and the token that opens the body.
    pub fn declaration(self) -> Option<(Span<'a>, Node<'a>)> {
        let opens_body = |node: &Node<'_>| node.opens(Group::Curly) || node.opens(Group::Block);
        let is_type = |node: &Node<'_>| node.is("{") && node.previous().is_any(&["<", ":", "|"]);
        let is_body = |node: &Node<'_>| opens_body(node) && !is_type(node) || node.is_any(&[";", "=>", "="]);
        let body = self.start.onwards().find(is_body).filter(|body| !body.is(";"))?;
        let end = if body.is_opener() { body.after() } else { body.rest_of_statement().end };
        Some((Span::new(forms::with_marks(self.start), end), body))
    }

    fn method(self, source: &Source<'_>) -> Option<&'static str> {
        let name = self.name.text();
        if self.name.is_any(GENERAL_MARKS) {
            let listed = forms::setting(self.arguments(), &["method", "methods"]).and_then(forms::listed_method);
            return listed.or(match source.extension {
                "py" => Some("GET"),
                "cs" => None,
                _ => Some(ANY_METHOD),
            });
        }
        let method = forms::method(name.strip_prefix("Http").or(name.strip_suffix("Mapping")).unwrap_or(name))?;
        // `@patch("a.b")` replaces a function, and `@Delete("DELETE FROM …")` is a query.
        let is_path = self.path().is_some_and(|path| path.is_empty() || path.starts_with('/'));
        let is_route = match source.extension {
            "py" | "rs" => is_path,
            "js" => self.name.is_capitalised() && source.imports_any(&["@nestjs", "controllers", "tsoa", "@tsed"]),
            _ => name.len() > method.len() || source.imports_any(&["ws.rs", "micronaut"]),
        };
        is_route.then_some(method)
    }
}

fn marks_in(span: Span<'_>) -> impl Iterator<Item = Mark<'_>> {
    span.siblings().flat_map(Mark::at)
}

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    let has_socket_events = source.extension == "py" && source.imports_any(&["socketio"]);
    for mark in source.tree.nodes().filter(|node| source.extension == "cs" || !node.is("[")).flat_map(Mark::at) {
        let is_socket = mark.name.is_any(SOCKET_MARKS) || has_socket_events && mark.name.is_any(&["on", "event"]);
        if let Some(method) = mark.method(source).or(is_socket.then_some(ANY_METHOD)) {
            let endpoint = describe(source, mark, method);
            wiring.routers.extend(mark.router().filter(|_| endpoint.is_some()));
            wiring.endpoints.extend(
                endpoint.map(|found| if is_socket { messages::over(Protocol::WebSocket, found) } else { found }),
            );
        }
    }
}

fn describe(source: &Source<'_>, mark: Mark<'_>, method: &str) -> Option<Endpoint> {
    let (declaration, body) = mark.declaration()?;
    // A Python router keeps the function as it gets it, so a decorator above the route's never runs for a request.
    let is_kept_at_once = source.extension == "py" && mark.router().is_some();
    let declaration = if is_kept_at_once { Span::new(mark.start, declaration.end) } else { declaration };
    let header = Span::new(declaration.first, body);

    if header.siblings().any(|word| word.is_any(&["class", "interface"])) {
        return None;
    }
    let is_in_mark = |word: Node<'_>| forms::path_start(word).previous().is("@");
    let name = header.siblings().find(|word| word.is_word() && word.next().is("(") && !is_in_mark(*word))?;
    let class =
        mark.start.parent().backwards().take_while(|node| !node.is_any(&[";", "{"])).find(|word| word.is("class"));
    let class_header = class.map(|keyword| Span::new(forms::with_marks(forms::line_start(keyword)), keyword));
    let path_in = |header| marks_in(header).filter(|mark| mark.name.is_any(PREFIX_MARKS)).find_map(Mark::path);
    let path = mark.path().or_else(|| path_in(header)).unwrap_or_default();
    let path = join_paths(class_header.and_then(path_in).unwrap_or_default(), path);
    let others = marks_in(header).chain(class_header.into_iter().flat_map(marks_in));
    Some(Endpoint {
        router: mark.router(),
        title: name.text().to_owned(),
        member: class.map(|keyword| (Name::of(keyword.next().text()), Name::of(name.text()))),
        middleware: others.flat_map(|other| middleware(source, other)).chain(dependencies(header)).collect(),
        ..forms::endpoint(mark.name, method, &path, forms::code(declaration.range()))
    })
}

/// What FastAPI runs to supply a handler's parameters.
fn dependencies(header: Span<'_>) -> impl Iterator<Item = Slot> {
    let calls = header.nodes().take(MOST_HEADER_TOKENS).filter(|word| word.is_any(&["Depends", "Security"]));
    calls.filter_map(|call| call.next().arguments().next()).map(forms::middleware)
}

/// A Python decorator wraps the handler, so one that is not known may be a guard. Other marks only describe it.
fn middleware(source: &Source<'_>, mark: Mark<'_>) -> Vec<Slot> {
    if mark.name.is_any(MIDDLEWARE_MARKS) {
        return mark.arguments().split(",").map(forms::middleware).collect();
    }
    let wraps = source.extension == "py" && mark.method(source).is_none() && !mark.name.is_any(&["on", "event"]);
    wraps.then(|| forms::middleware(Span::new(mark.start.next(), mark.name.next()))).into_iter().collect()
}
