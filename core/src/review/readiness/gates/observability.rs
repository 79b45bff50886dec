//! OBSERVABILITY: nobody could see it fail.

use super::{Gate, Outcome, UNREAD, unless_deployed};
use crate::review::readiness::Item;
use crate::review::readiness::context::Context;
use crate::review::{Check, Severity};

pub static GATE: Gate = Gate {
    check: Check {
        id: "OBSERVABILITY",
        title: "There is neither structured logging nor metrics or tracing.",
        why: "A fault in production can only be mended if it leaves something to search.",
        severity: Severity::Warning,
    },
    how: "Shipped source imports a library for one of them, sets up JSON or key-value logs, or serves metrics; or a \
        runtime dependency instruments it unasked. Printing and plain lines of text are not structured, and error \
        reporting counts as tracing. It does not apply to a library.",
    fix: "Log events as JSON or key-value records, or export metrics or traces.",
    caps: (Item::DeploymentReadiness, 3),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let telemetry = &context.facts.telemetry;
    if let Some(outcome) = unless_deployed(context) {
        return outcome;
    }
    match (&telemetry.structured_logging, &telemetry.metrics_or_tracing) {
        (Some(source), _) => Outcome::Clear(format!("It has structured logging, by {source}.")),
        (None, Some(source)) => Outcome::Clear(format!("It has metrics or tracing, by {source}.")),
        (None, None) if context.is_mostly_unread() => Outcome::NotEvaluated(UNREAD.to_owned()),
        (None, None) => Outcome::absence("The shipped source has no structured logging, no metrics and no tracing."),
    }
}
