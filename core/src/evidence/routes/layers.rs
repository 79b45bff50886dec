//! What stands between a request and a handler: its router's middleware, its mounts, and the application's.

use super::lookup::Program;
use super::{Guard, guards};
use crate::collections::{Map, Set};
use crate::ecosystem::Purpose;
use crate::language::Name;
use crate::language::routes::{Endpoint, Layer, PAGES_ONLY, Protocol, Reach, Reference, Region, Slot, join_paths};
use crate::path;

/// Past this many of a file's guards or mounts, or of the mounts above one route, nothing is called open.
const MOST_LAYERS: usize = 256;

pub struct Layers<'a> {
    program: &'a Program<'a>,
    /// By file, the middleware that guards or may guard.
    guarding: Map<usize, Vec<Judged<'a>>>,
    /// By the file whose routes they mount.
    mounts: Map<usize, Vec<(Mounted, Judged<'a>)>>,
    /// Those that reach over a folder.
    wide: Vec<Judged<'a>>,
    /// The guards that a route may be behind, if its mount was not found.
    elsewhere: Vec<Judged<'a>>,
}

#[derive(Clone, Copy)]
struct Judged<'a> {
    file: usize,
    layer: &'a Layer,
    guard: Guard,
}

enum Mounted {
    Router(Name),
    /// The routes that a function adds.
    Region(Region),
}

/// A route, or a mount above it, with the route's path from there.
#[derive(Clone)]
struct Place {
    file: usize,
    router: Option<Name>,
    at: usize,
    path: String,
}

impl<'a> Layers<'a> {
    pub fn gather(program: &'a Program<'a>) -> Self {
        let (guarding, mounts) = Default::default();

        let mut layers = Self { program, guarding, mounts, wide: Vec::new(), elsewhere: Vec::new() };
        for (file, wiring) in program.wirings() {
            wiring.layers.iter().for_each(|layer| layers.add(file, layer));
        }
        layers
    }

    fn add(&mut self, file: usize, layer: &'a Layer) {
        let (mut mounted, mut guard) = (Vec::new(), Guard::Open);
        let is_idle = matches!(&layer.reach, Reach::Region(region) if region.is_empty());
        for slot in &layer.slots {
            let routes = if layer.router.is_some() { self.mounted_by(file, layer, slot) } else { Vec::new() };
            if routes.is_empty() {
                guard = guard.max(guards::of_slot(self.program, file, slot));
            }
            mounted.extend(routes);
        }
        let judged = Judged { file, layer, guard: if layer.is_selective { guard.min(Guard::Unknown) } else { guard } };
        if guard == Guard::Guarded
            && layer.router.is_some()
            && mounted.is_empty()
            && !(is_idle && layer.slots.len() == 1)
        {
            self.elsewhere.push(judged);
        }
        match layer.reach {
            _ if guard == Guard::Open && mounted.is_empty() => {}
            Reach::Folder(_) => self.wide.push(judged),
            // Middleware that is given with a router also runs for what comes later under the same prefix.
            Reach::Region(_) if mounted.is_empty() || guard == Guard::Guarded && layer.is_shared() => {
                self.guarding.entry(file).or_default().push(judged);
            }
            Reach::Region(_) => {}
        }
        mounted.into_iter().for_each(|(target, routes)| self.mounts.entry(target).or_default().push((routes, judged)));
    }

    /// The routes that a slot stands for, by file. None for middleware.
    fn mounted_by(&self, file: usize, layer: &Layer, slot: &Slot) -> Vec<(usize, Mounted)> {
        let own = self.program.wiring(file);
        let Some(head) = slot.head else {
            let has_routes = !slot.region.contains(&layer.at) && own.has_routing_in(&slot.region);
            return Vec::from_iter(has_routes.then(|| (file, Mounted::Region(slot.region.clone()))));
        };
        if head.qualifier.is_none() && own.routers.contains(&head.name) && !own.bindings.contains_key(&head.name) {
            return vec![(file, Mounted::Router(head.name))];
        }
        let found = self.program.find_anywhere(file, head).into_iter().filter_map(|found| {
            let (wiring, region) = (self.program.wiring(found.file), &found.definition.region);
            if wiring.routers.contains(&found.name) {
                return Some((found.file, Mounted::Router(found.name)));
            }
            wiring.has_routing_in(region).then(|| (found.file, Mounted::Region(region.clone())))
        });
        found.collect()
    }

    /// The endpoint's whole path, and the best guard on any way to it.
    pub fn in_front_of(&self, file: usize, endpoint: &Endpoint) -> (String, Guard) {
        let mut places = vec![self.place(file, endpoint.router, endpoint.at, &endpoint.path)];
        let (mut guard, mut passed, mut whole_path) = (Guard::Open, Set::default(), None);
        while let Some(place) = places.pop() {
            guard = guard.max(self.on_router(&place));
            let waiting = places.len();
            let mounts = self.mounts.get(&place.file).map_or(&[][..], Vec::as_slice);
            for (_, mount) in mounts.iter().take(MOST_LAYERS).filter(|(routes, _)| routes.hold(&place)) {
                if passed.len() < MOST_LAYERS && passed.insert((mount.file, mount.layer.at)) {
                    guard = guard.max(mount.guard);
                    let path = join_paths(&mount.layer.prefix, &place.path);
                    places.push(self.place(mount.file, mount.layer.router, mount.layer.at, &path));
                }
            }
            // A router that is imported has its middleware and its mounts where it is made.
            for found in self.origins(&place).into_iter().filter(|origin| passed.insert((origin.file, usize::MAX))) {
                places.push(found);
            }
            if mounts.len().max(passed.len()) >= MOST_LAYERS {
                guard = guard.max(Guard::Unknown);
            }
            if places.len() == waiting {
                guard = guard.max(self.above(&place, endpoint));
                whole_path.get_or_insert(place.path);
            }
        }
        let has_path = endpoint.protocol == Protocol::Http && !endpoint.is_anywhere;
        (whole_path.filter(|_| has_path).unwrap_or_else(|| endpoint.path.clone()), guard)
    }

    fn place(&self, file: usize, router: Option<Name>, at: usize, path: &str) -> Place {
        let prefix = router.and_then(|router| self.program.wiring(file).prefixes.get(&router));
        Place { file, router, at, path: join_paths(prefix.map_or("", String::as_str), path) }
    }

    fn origins(&self, place: &Place) -> Vec<Place> {
        let imported = place.router.filter(|router| self.program.wiring(place.file).bindings.contains_key(router));
        let reference = imported.map(|name| Reference { at: place.at, qualifier: None, name });
        let found = reference.into_iter().flat_map(|reference| self.program.find(place.file, reference));
        let end = |file| self.program.wiring(file).layers.last().map_or(0, |layer| layer.at);
        found.map(|found| self.place(found.file, Some(found.name), end(found.file), &place.path)).collect()
    }

    fn on_router(&self, place: &Place) -> Guard {
        let layers = self.guarding.get(&place.file).map_or(&[][..], Vec::as_slice);
        best(layers, |Judged { layer, guard, .. }| {
            let is_reached = matches!(&layer.reach, Reach::Region(region) if region.contains(&place.at));
            let is_on_router = layer.router.is_none() || layer.router == place.router;
            (is_reached && is_on_router && covers(&layer.prefix, &place.path)).then_some(guard)
        })
    }

    /// What may stand above the last mount that was found.
    fn above(&self, top: &Place, endpoint: &Endpoint) -> Guard {
        let (program, name) = (self.program, &self.program.evidence.files[top.file].path);
        let wide = best(&self.wide, |Judged { file, layer, guard }| {
            let is_below = matches!(&layer.reach, Reach::Folder(folder) if folder.is_empty() || path::below(name, folder).is_some());
            let guard = if endpoint.is_anywhere { guard.min(Guard::Unknown) } else { guard };
            let is_excepted = layer.exceptions.iter().any(|exception| exception.holds(&endpoint.method, &top.path));
            (is_below
                && !is_excepted
                && program.share_language(file, top.file)
                && (endpoint.is_anywhere || covers(&layer.prefix, &top.path)))
            .then_some(guard)
        });
        let is_root = program.wiring(top.file).is_root;
        let unseen = best(&self.elsewhere, |Judged { file, layer, .. }| {
            let wiring = program.wiring(file);
            // A file with no routes of its own guards a router that it is given.
            let is_helper = wiring.endpoints.is_empty() && !wiring.is_root && !self.mounts.contains_key(&file)
                || self.is_handed_over(file, top);
            let may_cover = if is_root {
                is_helper && covers(&layer.prefix, &top.path)
            } else {
                wiring.is_root || is_helper || layer.slots.len() > 1
            };
            (file != top.file && program.share_language(file, top.file) && may_cover).then_some(Guard::Unknown)
        });
        // A library's routers are there for others to mount, behind guards of their own.
        let is_offered = !is_root && top.router.is_some() && self.is_in_library(top.file);
        wide.max(if is_offered { Guard::Unknown } else { unseen })
    }

    fn is_in_library(&self, file: usize) -> bool {
        let evidence = self.program.evidence;
        let mut packages = evidence.packages.around(&evidence.files[file]).peekable();
        let nearest = packages.peek().map(|package| &package.folder);
        packages.any(|package| Some(&package.folder) == nearest && package.manifest.purpose == Purpose::Library)
    }

    /// Whether this router is passed to a function of that file, which may then add middleware to it.
    fn is_handed_over(&self, file: usize, top: &Place) -> bool {
        self.mounts
            .get(&file)
            .into_iter()
            .flatten()
            .take(MOST_LAYERS)
            .any(|(_, mount)| mount.file == top.file && mount.layer.router == top.router && mount.layer.is_handover)
    }
}

impl Mounted {
    fn hold(&self, place: &Place) -> bool {
        match self {
            Self::Router(name) => place.router == Some(*name),
            Self::Region(region) => region.contains(&place.at),
        }
    }
}

fn best<'a>(layers: &[Judged<'a>], guard_of: impl Fn(Judged<'a>) -> Option<Guard>) -> Guard {
    let least = if layers.len() > MOST_LAYERS { Guard::Unknown } else { Guard::Open };
    layers.iter().take(MOST_LAYERS).copied().filter_map(guard_of).fold(least, Guard::max)
}

/// Whether a layer's prefix, up to any wildcard or parameter, starts this path.
fn covers(prefix: &str, path: &str) -> bool {
    if prefix == PAGES_ONLY {
        return !path.starts_with("/api");
    }
    let fixed = prefix.split(['*', ':', '{', '$', '(']).next().unwrap_or_default();
    path.trim_start_matches('/').starts_with(fixed.trim_matches('/'))
}
