//! The scorecard: the public, stored format.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tenths;
use crate::report::place;
use crate::rubric::Fault;

pub const BEST_BAND: u8 = 5;

/// A readiness scorecard, as `assessor readiness --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Scorecard {
    /// Outside the hash.
    pub project: String,
    /// The commit that was checked out or asked for. Outside the hash.
    pub commit_sha_pinned: Option<String>,
    pub rubric_version: String,
    /// Outside the hash.
    pub scored_at: Option<String>,
    /// The model that was asked, if one was.
    pub agent_model: Option<String>,
    pub approx_tokens: u64,
    pub code_quality: Block,
    pub testing: Block,
    pub deployment_readiness: Block,
    pub maintainability: Block,
    pub problem_substantiveness: Block,
    pub ux_mechanics: Block,
    pub value_articulation: Block,
    pub mechanical_ambition: Block,
    pub gates_triggered: Vec<GateName>,
    /// So many gates fired that the items take fixed bands.
    pub short_circuited: bool,
    pub scored_sub_criteria: u8,
    pub total_sub_criteria: u8,
    /// 2.5 points for each band of each scored item.
    pub total: Tenths,
    /// 12.5 points for each scored item.
    pub available: Tenths,
    /// `total` as a percentage of `available`.
    pub normalized: Tenths,
    /// All eight gates.
    pub gates: Vec<GateResult>,
    /// Each signal that was not taken, and why.
    pub skipped: Vec<String>,
    /// The names of the files in the workspace's `raw` folder.
    pub raw_files: Vec<String>,
}

/// One item's result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Block {
    /// The band, from 0 to 5, or null where the item cannot be scored.
    pub score: Option<u8>,
    /// Why it has that band, in a few sentences.
    pub evidence: String,
    /// What was measured. A measure that was not taken is null.
    pub data: BTreeMap<String, serde_json::Value>,
    pub gaps: Vec<Gap>,
    /// The fired gates that cap it.
    pub capped_by: Vec<GateName>,
    pub model_judged: bool,
}

/// A measure that is past its limit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gap {
    /// Its key in `data`.
    pub measure: String,
    /// How much it counts against the band.
    pub weight: u8,
    pub message: String,
    /// The first few places.
    pub findings: Vec<Observation>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GateResult {
    pub gate: GateName,
    pub status: GateStatus,
    pub reason: String,
    /// The first places that fired it.
    pub findings: Vec<Observation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GateStatus {
    Fired,
    Clear,
    NotEvaluated,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum GateName {
    Demo,
    Broken,
    Untested,
    TestsTrivial,
    Secrets,
    Vuln,
    Auth,
    Observability,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    CodeQuality,
    Testing,
    DeploymentReadiness,
    Maintainability,
    ProblemSubstantiveness,
    UxMechanics,
    ValueArticulation,
    MechanicalAmbition,
}

impl Scorecard {
    /// Each item with its result, in the scorecard's order.
    pub fn blocks(&self) -> [(Item, &Block); 8] {
        [
            (Item::CodeQuality, &self.code_quality),
            (Item::Testing, &self.testing),
            (Item::DeploymentReadiness, &self.deployment_readiness),
            (Item::Maintainability, &self.maintainability),
            (Item::ProblemSubstantiveness, &self.problem_substantiveness),
            (Item::UxMechanics, &self.ux_mechanics),
            (Item::ValueArticulation, &self.value_articulation),
            (Item::MechanicalAmbition, &self.mechanical_ambition),
        ]
    }
}

impl GateStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fired => "fired",
            Self::Clear => "clear",
            Self::NotEvaluated => "not evaluated",
        }
    }
}

impl Observation {
    pub(super) fn anywhere(message: impl Into<String>) -> Self {
        Self { file: None, line: None, message: message.into() }
    }

    pub(super) fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self { file: Some(file.to_owned()), ..Self::anywhere(message) }
    }

    pub(super) fn at(file: &str, line: u32, message: impl Into<String>) -> Self {
        Self { line: Some(line.max(1)), ..Self::in_file(file, message) }
    }

    pub(super) fn of(fault: Fault) -> Self {
        Self { file: fault.file, line: fault.line, message: fault.message }
    }

    /// `file:line`, or the file alone.
    pub fn place(&self) -> Option<String> {
        Some(place(self.file.as_ref()?, self.line))
    }

    /// Its message may quote the repository.
    pub(super) fn redacted(&self) -> Self {
        Self { message: super::redact(&self.message).into_owned(), ..self.clone() }
    }
}
