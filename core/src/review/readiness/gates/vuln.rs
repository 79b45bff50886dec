//! VULN: its dependencies have serious advisories.

use super::{Gate, Outcome};
use crate::review::readiness::context::Context;
use crate::review::readiness::{Item, ToolCheck, ToolSeverity};
use crate::review::{Check, Severity};
use crate::wording::count;

const LEAST_HIGH_ADVISORIES: usize = 3;

pub static GATE: Gate = Gate {
    check: Check {
        id: "VULN",
        title: "The dependencies have one critical advisory or three high ones, transitive ones included.",
        why: "A known flaw in a dependency is the easiest way in.",
        severity: Severity::Warning,
    },
    how: "It needs a tool's results. Each advisory counts once. One without a rating keeps the gate from being clear.",
    fix: "Upgrade or replace the affected dependencies.",
    caps: (Item::Maintainability, 2),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let tools = context.tools(ToolCheck::Advisories);
    let [critical, high, unrated] =
        [ToolSeverity::Critical, ToolSeverity::High, ToolSeverity::Unrated].map(|severity| tools.advisories(severity));
    let tally = format!("It has {} and {}", count(critical.len(), "critical advisory"), count(high.len(), "high one"));
    if !critical.is_empty() || high.len() >= LEAST_HIGH_ADVISORIES {
        Outcome::Fired(format!("{tally}."), [critical, high].concat())
    } else if let Some(shortfall) = tools.shortfall("looks up advisories") {
        Outcome::NotEvaluated(shortfall)
    } else if unrated.is_empty() {
        Outcome::Clear(format!("{tally}."))
    } else {
        Outcome::NotEvaluated(format!("{tally}, but also {} without a rating.", unrated.len()))
    }
}
