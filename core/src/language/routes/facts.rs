//! What one file says about serving requests, in terms that need no framework. A place is the index of a token.

use crate::collections::{Map, Set};
use crate::language::Name;

pub type Region = std::ops::Range<usize>;

/// The name under which a module's one nameless export is defined.
pub const DEFAULT_EXPORT: &str = "default";
/// The prefix of a layer that stands in front of everything but `/api`.
pub const PAGES_ONLY: &str = "!/api";

#[derive(Default)]
pub struct Wiring {
    /// In the order of their places, as all these lists are.
    pub endpoints: Vec<Endpoint>,
    pub layers: Vec<Layer>,
    pub references: Vec<Reference>,
    /// Where the code asks who is calling, or turns a caller away.
    pub checks: Vec<usize>,
    /// Where it takes a request's body, or asks for a method that has one.
    pub intakes: Vec<usize>,
    /// Where it calls something that stores or removes.
    pub writes: Vec<usize>,
    /// Where it lets anyone in, whatever the class or the application demands.
    pub openings: Vec<usize>,
    /// Where it answers that a method is not allowed, or not implemented.
    pub rejections: Vec<usize>,
    /// Where a function does nothing but call the next in line.
    pub passes: Vec<usize>,
    pub definitions: Map<Name, Vec<Definition>>,
    pub classes: Map<Name, Class>,
    pub bindings: Map<Name, Binding>,
    /// The values that endpoints and layers are added to.
    pub routers: Set<Name>,
    /// The path that a router puts in front of its own endpoints.
    pub prefixes: Map<Name, String>,
    /// It makes the application or starts it, so nothing in another file stands in front of its routers.
    pub is_root: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Http,
    WebSocket,
    Grpc,
    Trpc,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    Reads,
    Mutates,
    /// It answers every method.
    MutatesIfItTakesBody,
    /// Its protocol has no methods.
    MutatesIfItWrites,
}

#[derive(Default)]
pub struct Endpoint {
    pub at: usize,
    pub line: u32,
    pub protocol: Protocol,
    pub method: String,
    /// Below its router; or the name of an event or a procedure.
    pub path: String,
    pub effect: Effect,
    pub router: Option<Name>,
    pub handler: Slot,
    /// What the handler is called, which may say that it is for signing in.
    pub title: String,
    /// The class in this file whose method the handler is, and the method.
    pub member: Option<(Name, Name)>,
    pub middleware: Vec<Slot>,
    /// A convention offers it, and it is served only if its handler is written.
    pub is_implied: bool,
    /// It is posted to whichever page shows it, so its path says nothing of the layers that it passes.
    pub is_anywhere: bool,
}

/// An argument or a decorator that may be a handler, middleware or a router.
#[derive(Default, Clone)]
pub struct Slot {
    pub region: Region,
    /// What it names or calls. None for code that is written in place.
    pub head: Option<Reference>,
    pub hint: Hint,
    /// A function is written in place among its arguments.
    pub holds_code: bool,
}

/// What a slot's spelling says of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Hint {
    Guards,
    Harmless,
    #[default]
    Nothing,
}

/// Middleware that is added to a router, or a router that is mounted on another behind the other slots.
#[derive(Default)]
pub struct Layer {
    pub at: usize,
    /// None for all routers in its reach.
    pub router: Option<Name>,
    pub prefix: String,
    pub slots: Vec<Slot>,
    pub reach: Reach,
    /// It picks its requests in a way that is not read.
    pub is_selective: bool,
    /// The router is passed to its one slot, which may add routes or middleware to it.
    pub is_handover: bool,
    pub exceptions: Vec<Exception>,
}

/// Requests that a layer lets anyone make.
pub struct Exception {
    /// None for every method.
    pub method: Option<String>,
    /// A whole path, or one that ends in `/**`.
    pub pattern: String,
}

pub enum Reach {
    Region(Region),
    /// Every file of its language below this folder.
    Folder(String),
}

impl Default for Reach {
    fn default() -> Self {
        Self::Region(0..usize::MAX)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Reference {
    pub at: usize,
    pub qualifier: Option<Name>,
    pub name: Name,
}

pub struct Definition {
    pub region: Region,
    pub owner: Option<Name>,
    pub kind: Defines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defines {
    /// A function, or a value at the top of a file.
    Code,
    Class,
    /// A variable in a function.
    Local,
}

#[derive(Default)]
pub struct Class {
    pub bases: Vec<Reference>,
    pub filters: Vec<Filter>,
}

/// What a class runs before its methods.
#[derive(Default)]
pub struct Filter {
    pub slot: Slot,
    pub only: Option<Vec<Name>>,
    pub except: Vec<Name>,
    /// It takes away the inherited filter of the same name.
    pub is_skip: bool,
}

/// What an imported name stands for.
pub struct Binding {
    pub module: Box<str>,
    pub original: Name,
}

/// The part of a list, sorted by place, that lies in a region.
pub fn within<'a, T>(sorted: &'a [T], region: &Region, place: impl Fn(&T) -> usize) -> &'a [T] {
    let rest = &sorted[sorted.partition_point(|item| place(item) < region.start)..];
    &rest[..rest.partition_point(|item| place(item) < region.end)]
}

pub fn any_within(places: &[usize], region: &Region) -> bool {
    !within(places, region, |place| *place).is_empty()
}

pub fn join_paths(prefix: &str, path: &str) -> String {
    let parts = [prefix, path].map(|part| part.trim_matches('/'));
    format!("/{}", parts.join("/").trim_matches('/'))
}

impl Layer {
    /// Whether its middleware also runs for later routes that it does not mount.
    pub fn is_shared(&self) -> bool {
        matches!(&self.reach, Reach::Region(region) if region.start == self.at)
    }
}

impl Exception {
    pub fn holds(&self, method: &str, path: &str) -> bool {
        let is_below = |folder| path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.method.as_ref().is_none_or(|only| only == method)
            && self.pattern.strip_suffix("/**").map_or(self.pattern == path, is_below)
    }
}

impl Filter {
    pub fn applies_to(&self, method: Name) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&method)) && !self.except.contains(&method)
    }
}

impl Wiring {
    /// Whether endpoints or layers are declared in this region.
    pub fn has_routing_in(&self, region: &Region) -> bool {
        !within(&self.endpoints, region, |endpoint| endpoint.at).is_empty()
            || within(&self.layers, region, |layer| layer.at).iter().take(16).any(|layer| layer.router.is_some())
    }
}
