//! AUTH: anyone may change its data.

use super::{Gate, Outcome, UNREAD};
use crate::evidence::routes::Guard;
use crate::review::readiness::Item;
use crate::review::readiness::context::Context;
use crate::review::{Check, Severity};
use crate::wording::count;

pub static GATE: Gate = Gate {
    check: Check {
        id: "AUTH",
        title: "A mutating HTTP, WebSocket, gRPC or tRPC handler has no authentication.",
        why: "Whoever can reach the service can change what it holds.",
        severity: Severity::Warning,
    },
    how: "A guard may be on the handler, its group or the whole application. Login and the like need none. Where a \
        route or its guard cannot be read, the gate can fire but cannot be clear.",
    fix: "Put the handler behind authentication.",
    caps: (Item::Testing, 2),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let routes = &context.facts.routes;
    let mutating = || routes.list.iter().filter(|route| route.is_mutating);
    let (open, all) = (context.open_routes(), count(mutating().count(), "mutating handler"));
    let unknown = mutating().filter(|route| route.guard == Guard::Unknown).count();
    if !open.is_empty() {
        Outcome::Fired(format!("No authentication guards {} of {all}.", open.len()), open)
    } else if let Some(reason) = routes.unread.first() {
        Outcome::NotEvaluated(format!("Not every route could be read: {}.", reason.trim_end_matches('.')))
    } else if context.is_mostly_unread() {
        Outcome::NotEvaluated(UNREAD.to_owned())
    } else if unknown > 0 {
        Outcome::NotEvaluated(format!("What guards {unknown} of {all} could not be told."))
    } else if mutating().next().is_none() {
        Outcome::Clear("It has no mutating handler.".to_owned())
    } else {
        Outcome::Clear(format!("It has {all}, and none is open."))
    }
}
