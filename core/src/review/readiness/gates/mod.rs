//! The gates, one to a file. A gate that fires caps one item.

mod auth;
mod broken;
mod demo;
mod observability;
mod secrets;
mod tests_trivial;
mod untested;
mod vuln;

use super::context::{Context, UNREAD};
use super::{GateName, GateResult, GateStatus, Item, Observation};
use crate::review::Check;

const MOST_FINDINGS: usize = 50;

pub struct Gate {
    /// Its title says when the gate fires.
    pub check: Check,
    pub how: &'static str,
    fix: &'static str,
    caps: (Item, u8),
    evaluate: fn(&Context<'_>) -> Outcome,
}

/// Each with its reason.
enum Outcome {
    Fired(String, Vec<Observation>),
    Clear(String),
    NotEvaluated(String),
}

impl Outcome {
    /// Fired by something that has no place.
    fn absence(reason: &str) -> Self {
        Self::Fired(reason.to_owned(), vec![Observation::anywhere(reason)])
    }
}

impl GateName {
    pub const ALL: [Self; 8] = [
        Self::Demo,
        Self::Broken,
        Self::Untested,
        Self::TestsTrivial,
        Self::Secrets,
        Self::Vuln,
        Self::Auth,
        Self::Observability,
    ];

    pub(super) fn definition(self) -> &'static Gate {
        match self {
            Self::Demo => &demo::GATE,
            Self::Broken => &broken::GATE,
            Self::Untested => &untested::GATE,
            Self::TestsTrivial => &tests_trivial::GATE,
            Self::Secrets => &secrets::GATE,
            Self::Vuln => &vuln::GATE,
            Self::Auth => &auth::GATE,
            Self::Observability => &observability::GATE,
        }
    }

    pub fn name(self) -> &'static str {
        self.definition().check.id
    }

    /// The item that it caps, and the highest band that it leaves.
    pub fn cap(self) -> (Item, u8) {
        self.definition().caps
    }

    pub fn fix(self) -> &'static str {
        self.definition().fix
    }
}

pub fn evaluate(context: &Context<'_>) -> Vec<GateResult> {
    let result = |gate: GateName| {
        let (status, reason, findings) = match (gate.definition().evaluate)(context) {
            Outcome::Fired(reason, findings) => (GateStatus::Fired, reason, findings),
            Outcome::Clear(reason) => (GateStatus::Clear, reason, Vec::new()),
            Outcome::NotEvaluated(reason) => (GateStatus::NotEvaluated, reason, Vec::new()),
        };
        let findings = findings.iter().take(MOST_FINDINGS).map(Observation::redacted).collect();
        GateResult { gate, status, reason, findings }
    };
    GateName::ALL.map(result).into()
}

pub fn triggered(results: &[GateResult]) -> Vec<GateName> {
    results.iter().filter(|result| result.status == GateStatus::Fired).map(|result| result.gate).collect()
}

/// The outcome of a gate that is only for what is deployed, where this project is not.
fn unless_deployed(context: &Context<'_>) -> Option<Outcome> {
    let noun = context.facts.nature.undeployed_noun()?;
    Some(Outcome::NotEvaluated(format!("It does not apply to {noun}.")))
}
