//! The checks, one file to a subject.

mod claims;
mod commits;
mod conflicts;
mod coverage;
mod dependencies;
mod limits;
mod outside_software;
mod ownership;
mod ports;
mod reach;
mod scope;
mod size;

use self::dependencies::Graph;
use super::context::Context;
use crate::review::Check;

/// In the order in which their concerns are listed.
pub const ALL: &[&Check] = &[
    &size::NO_CHECKPOINTS,
    &scope::MANY_FILES,
    &scope::MANY_ABSTRACTIONS,
    &scope::ALREADY_EXISTS,
    &size::NO_TESTABLE_CRITERION,
    &dependencies::UNKNOWN,
    &dependencies::LATER,
    &dependencies::CYCLE,
    &claims::UNPROVEN,
    &size::TOO_LARGE,
    &size::TOO_SMALL,
    &size::VAGUE_CRITERION,
    &coverage::MISMATCH,
    &limits::UNDEFINED,
    &ownership::UNDECLARED_DEPENDENCY,
    &ownership::SHARED,
    &conflicts::CONFLICT,
    &ports::FIXED,
    &outside_software::UNVERIFIED,
    &commits::TOO_FEW,
    &reach::DEFERRABLE,
    &reach::WIDELY_IMPORTED,
    &reach::IRREVERSIBLE,
];

#[derive(PartialEq, Eq)]
pub struct Raised {
    pub check: &'static Check,
    pub line: u32,
    pub message: String,
    pub fix: String,
}

fn raise(check: &'static Check, line: u32, message: String, fix: impl Into<String>) -> Raised {
    Raised { check, line, message, fix: fix.into() }
}

pub fn run(context: &Context<'_>) -> Vec<Raised> {
    if context.plan.checkpoints.is_empty() {
        return vec![size::no_checkpoints(context)];
    }
    let (graph, of_dependencies) = Graph::read(context);
    let groups = [
        of_dependencies,
        scope::check(context),
        size::check(context),
        claims::check(context),
        coverage::check(context),
        limits::check(context),
        ownership::check(context, &graph),
        conflicts::check(context),
        ports::check(context),
        outside_software::check(context),
        commits::check(context),
        reach::check(context, &graph),
    ];
    let mut raised: Vec<_> = groups.into_iter().flatten().collect();
    raised.sort_by_cached_key(|raised| (ALL.iter().position(|check| *check == raised.check), raised.line));
    raised.dedup();
    raised
}
