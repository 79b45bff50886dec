//! The requests that shipped source serves, and whether anything asks who is calling.

mod exemptions;
mod guards;
mod layers;
mod lookup;
mod platforms;
#[cfg(test)]
mod tests;

pub use crate::language::routes::Protocol;

use self::layers::Layers;
use self::lookup::Program;
use super::Evidence;
use crate::language::routes::Endpoint;
use crate::{Error, Snapshot};

#[derive(Debug, Default)]
pub struct Routes {
    /// By file and line.
    pub list: Vec<Route>,
    /// A phrase for each framework in use whose routes are not read.
    pub unread: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub file: String,
    pub line: u32,
    pub protocol: Protocol,
    /// In capitals. `ANY` where one handler takes every method.
    pub method: String,
    /// With the prefixes of its mounts where they are known; or the name of an event or a procedure.
    pub path: String,
    pub is_mutating: bool,
    pub guard: Guard,
}

/// Of all that stands before a handler, the greatest decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    /// All that stands before the handler was read, and none of it asks who is calling.
    Open,
    Unknown,
    Guarded,
    /// It is for callers who are not signed in yet.
    Exempt,
}

pub fn gather(snapshot: &Snapshot, evidence: &Evidence) -> Result<Routes, Error> {
    let program = Program::read(snapshot, evidence)?;
    let layers = Layers::gather(&program);
    let gateways = platforms::Gateways::read(snapshot, evidence);
    let endpoints =
        program.wirings().flat_map(|(file, wiring)| wiring.endpoints.iter().map(move |found| (file, found)));
    let mut list: Vec<_> =
        endpoints.filter_map(|(file, endpoint)| route(&program, &layers, &gateways, file, endpoint)).collect();
    exemptions::spare_sign_up(&mut list);
    Ok(Routes { list, unread: platforms::unread(evidence) })
}

fn route(
    program: &Program<'_>,
    layers: &Layers<'_>,
    gateways: &platforms::Gateways,
    file: usize,
    endpoint: &Endpoint,
) -> Option<Route> {
    let handler = guards::Handler::of(program, file, endpoint);
    if endpoint.is_implied && !handler.is_found() {
        return None;
    }
    let (path, in_front) = layers.in_front_of(file, endpoint);
    let name = &program.evidence.files[file].path;
    let inherited = if handler.lets_anyone_in() { Guard::Open } else { in_front.max(handler.class_guard()) };
    let found = handler.own_guard().max(inherited).max(gateways.guard(name));
    Some(Route {
        file: name.clone(),
        line: endpoint.line,
        protocol: endpoint.protocol,
        method: endpoint.method.clone(),
        is_mutating: handler.is_mutating(),
        guard: exemptions::apply(found, &path, endpoint),
        path,
    })
}
