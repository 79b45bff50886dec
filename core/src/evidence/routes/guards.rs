//! What a handler, its own middleware and its class do about the caller.

use super::Guard;
use super::lookup::{Found, Program};
use crate::collections::Set;
use crate::language::Name;
use crate::language::routes::{Defines, Effect, Endpoint, Hint, Region, Slot, Wiring, any_within, within};

/// How many calls are followed. A check that lies deeper than the first may be about another service.
const MOST_CALLS_DEEP: u8 = 2;
const MOST_REFERENCES: usize = 400;
const MOST_REJECTION_TOKENS: usize = 80;
const MOST_HOLLOW_TOKENS: usize = 30;
const MOST_CLASSES: usize = 16;

pub struct Handler<'a> {
    program: &'a Program<'a>,
    file: usize,
    endpoint: &'a Endpoint,
    /// Its code, by file. Empty where that was not found.
    bodies: Vec<(usize, Region)>,
    /// Its class and its own name.
    members: Vec<(usize, Name, Name)>,
}

impl<'a> Handler<'a> {
    pub fn of(program: &'a Program<'a>, file: usize, endpoint: &'a Endpoint) -> Self {
        let slot = &endpoint.handler;
        let mut members = Vec::from_iter(endpoint.member.map(|(class, method)| (file, class, method)));
        let given = within(&program.wiring(file).references, &slot.region, |reference| reference.at);
        // A wrapper stands in front of what it is given.
        let wrapped = given.last().filter(|last| slot.head.is_some_and(|head| head.at < last.at) && given.len() < 6);
        let found = slot.head.iter().chain(wrapped).flat_map(|reference| program.find_anywhere(file, *reference));
        let mut bodies = Vec::new();
        for found in found {
            let class = if found.definition.kind == Defines::Class { Some(found.name) } else { found.definition.owner };
            members.extend(class.map(|class| (found.file, class, found.name)));
            bodies.push((found.file, found.definition.region.clone()));
        }
        if slot.head.is_none() || slot.holds_code {
            bodies.push((file, slot.region.clone()));
        }
        Self { program, file, endpoint, bodies, members }
    }

    pub fn is_found(&self) -> bool {
        !self.bodies.is_empty()
    }

    fn holds(&self, places: fn(&Wiring) -> &[usize]) -> bool {
        self.bodies.iter().any(|(file, region)| any_within(places(self.program.wiring(*file)), region))
    }

    pub fn is_mutating(&self) -> bool {
        match self.endpoint.effect {
            Effect::Reads => false,
            Effect::Mutates => !self.only_rejects(),
            Effect::MutatesIfItTakesBody => self.holds(|wiring| &wiring.intakes),
            Effect::MutatesIfItWrites => self.holds(|wiring| &wiring.writes),
        }
    }

    fn only_rejects(&self) -> bool {
        let is_short = self.bodies.iter().all(|(_, region)| region.len() <= MOST_REJECTION_TOKENS);
        is_short && self.holds(|wiring| &wiring.rejections) && !self.holds(|wiring| &wiring.writes)
    }

    pub fn lets_anyone_in(&self) -> bool {
        let openings = &self.program.wiring(self.file).openings;
        self.holds(|wiring| &wiring.openings)
            || self.endpoint.middleware.iter().any(|slot| any_within(openings, &slot.region))
    }

    pub fn own_guard(&self) -> Guard {
        let Self { program, file, endpoint, .. } = *self;
        let bodies = self.bodies.iter().map(|(file, region)| of_region(program, *file, region, 0));
        let middleware = endpoint.middleware.iter().map(|slot| of_slot(program, file, slot));
        let written = of_region(program, file, &endpoint.handler.region, MOST_CALLS_DEEP);
        bodies.chain(middleware).fold(if self.is_found() { written } else { written.max(Guard::Unknown) }, Guard::max)
    }

    /// The filters of its class and of those that the class extends, less the ones that it skips.
    pub fn class_guard(&self) -> Guard {
        let guards = self.members.iter().map(|&(file, class, method)| self.inherited_guard(file, class, method));
        guards.max().unwrap_or(Guard::Open)
    }

    fn inherited_guard(&self, file: usize, class: Name, method: Name) -> Guard {
        let (mut lineage, mut skipped, mut guard) = (Set::from_iter([(file, class)]), Set::default(), Guard::Open);
        for step in 0..MOST_CLASSES {
            let Some(&(file, name)) = lineage.get_index(step) else { break };
            let Some(class) = self.program.wiring(file).classes.get(&name) else { continue };
            let filters = || class.filters.iter().take(MOST_REFERENCES).filter(|filter| filter.applies_to(method));
            skipped.extend(filters().filter(|filter| filter.is_skip).filter_map(|filter| Some(filter.slot.head?.name)));
            let running = filters().filter(|filter| filter.slot.head.is_none_or(|head| !skipped.contains(&head.name)));
            guard = running.map(|filter| of_slot(self.program, file, &filter.slot)).fold(guard, Guard::max);
            for base in &class.bases {
                lineage.extend(self.program.classes_named(base.name).map(|file| (file, base.name)));
            }
        }
        guard
    }
}

/// What middleware does. One that is neither found nor known by name may do anything.
pub fn of_slot(program: &Program<'_>, file: usize, slot: &Slot) -> Guard {
    let found = slot.head.map(|head| program.find_anywhere(file, head));
    if found.as_ref().is_some_and(|found| !found.is_empty() && found.iter().all(|found| is_hollow(program, found))) {
        return Guard::Open;
    }
    if slot.hint == Hint::Guards {
        return Guard::Guarded;
    }
    let written = of_region(program, file, &slot.region, 0);
    let Some(found) = found else { return written };
    let guards = found.iter().map(|found| of_region(program, found.file, &found.definition.region, 0));
    written.max(guards.max().unwrap_or(if slot.hint == Hint::Harmless { Guard::Open } else { Guard::Unknown }))
}

/// Whatever it is called, it lets everyone through.
fn is_hollow(program: &Program<'_>, found: &Found<'_>) -> bool {
    let (wiring, region) = (program.wiring(found.file), &found.definition.region);
    region.len() <= MOST_HOLLOW_TOKENS && any_within(&wiring.passes, region) && !any_within(&wiring.checks, region)
}

fn of_region(program: &Program<'_>, file: usize, region: &Region, depth: u8) -> Guard {
    let wiring = program.wiring(file);
    if any_within(&wiring.checks, region) {
        return Guard::Guarded;
    }
    let key = (file, region.clone(), depth);
    if let Some(guard) =
        (depth == MOST_CALLS_DEEP).then_some(Guard::Open).or(program.judged.borrow().get(&key).copied())
    {
        return guard;
    }
    let references = within(&wiring.references, region, |reference| reference.at).iter().take(MOST_REFERENCES);
    let called = references.flat_map(|reference| program.find(file, *reference)).filter(|found| {
        found.definition.kind == Defines::Code && !program.wiring(found.file).has_routing_in(&found.definition.region)
    });
    let deeper = called.map(|found| of_region(program, found.file, &found.definition.region, depth + 1)).max();
    let guard = deeper.unwrap_or(Guard::Open).min(if depth == 0 { Guard::Guarded } else { Guard::Unknown });
    program.judged.borrow_mut().insert(key, guard);
    guard
}
