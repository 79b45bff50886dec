//! What the plan review found: the public, stored format.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::checks::{self, Raised};
use super::context::Context;
use super::criteria::Criterion;
use super::reading::{Checkpoint, Kind};
use super::testability::{VagueReason, is_foreign};
use crate::report::digest;
use crate::review::Severity;
use crate::review::secrets::redact;

const MOST_QUOTED_CHARACTERS: usize = 240;
const MOST_CONCERNS_OF_A_CHECK: usize = 1000;
const FOR_A_PERSON: &[&str] = &[
    "Feasibility: can this be built as described, with the effort that is estimated?",
    "Prior art: does a library, or code here under another name, already do it?",
    "Reversibility: how cheaply can each decision be undone?",
];
const WITHOUT_REPOSITORY: &str = "There is no repository, so it was not checked whether new files and names already exist, or what imports the plan's files.";
const WITHOUT_CARD: &str = "The conventions card is unavailable, so attribution of vague criteria is deferred.";
const WITHOUT_SUCCESS_CRITERIA: &str =
    "The plan has no success criteria, so its checkpoints were not held against them.";
const NOT_ENGLISH: &str = "Wording is judged in English only, so criteria in another language count as testable.";

/// A review of a plan, as `assessor plan --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanReview {
    pub verdict: PlanVerdict,
    /// A digest of the plan's text.
    pub plan: String,
    pub card: CardStatus,
    pub checkpoints: Vec<ReviewedCheckpoint>,
    /// Those of scope first, then by check and line.
    pub concerns: Vec<Concern>,
    /// What could not be checked here.
    pub not_checked: Vec<String>,
    /// The questions that need human judgement.
    pub not_judged: Vec<String>,
    #[serde(skip)]
    pub(super) file: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PlanVerdict {
    Approve,
    Revise,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CardStatus {
    Complete,
    Unavailable,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedCheckpoint {
    /// Its number as the plan writes it, or else its place in the plan.
    pub id: String,
    pub title: String,
    pub line: u32,
    #[serde(rename = "type")]
    pub kind: Option<Kind>,
    pub criteria: Vec<ReviewedCriterion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewedCriterion {
    pub line: u32,
    pub text: String,
    pub status: Testability,
    /// Why it is vague. Given only with a complete conventions card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<VagueReason>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Testability {
    Testable,
    Vague,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Concern {
    /// The check that raised it.
    pub id: String,
    pub severity: Severity,
    pub line: u32,
    /// That line of the plan, with any secret redacted.
    pub quote: String,
    pub message: String,
    pub suggested_fix: String,
}

impl PlanReview {
    pub(super) fn new(file: &str, context: &Context<'_>, raised: Vec<Raised>) -> Self {
        let lines: Vec<&str> = context.plan.text.lines().collect();
        let by_check = raised.chunk_by(|left, right| left.check == right.check);
        let listed = by_check.flat_map(|of_check| of_check.iter().take(MOST_CONCERNS_OF_A_CHECK));
        let concerns: Vec<_> = listed.map(|raised| Concern::new(raised, &lines)).collect();
        let is_critical = concerns.iter().any(|concern| concern.severity == Severity::Critical);
        let checkpoints = context.plan.checkpoints.iter().enumerate();
        Self {
            verdict: if is_critical { PlanVerdict::Revise } else { PlanVerdict::Approve },
            plan: digest(&context.plan.text),
            card: if context.has_card { CardStatus::Complete } else { CardStatus::Unavailable },
            checkpoints: checkpoints
                .map(|(index, checkpoint)| ReviewedCheckpoint::new(index, checkpoint, context))
                .collect(),
            concerns,
            not_checked: not_checked(context),
            not_judged: FOR_A_PERSON.iter().map(|&question| question.to_owned()).collect(),
            file: file.to_owned(),
        }
    }
}

fn not_checked(context: &Context<'_>) -> Vec<String> {
    let gaps = [
        (context.evidence.is_none(), WITHOUT_REPOSITORY),
        (!context.has_card, WITHOUT_CARD),
        (context.success_criteria().next().is_none(), WITHOUT_SUCCESS_CRITERIA),
        (context.plan.checkpoints.iter().any(|checkpoint| is_foreign(&checkpoint.title)), NOT_ENGLISH),
    ];
    gaps.into_iter().filter(|(applies, _)| *applies).map(|(_, gap)| gap.to_owned()).collect()
}

impl ReviewedCheckpoint {
    fn new(index: usize, checkpoint: &Checkpoint, context: &Context<'_>) -> Self {
        let reviewed = |criterion: &Criterion| ReviewedCriterion {
            line: criterion.line,
            text: shown(&criterion.text),
            status: if criterion.vagueness.is_some() { Testability::Vague } else { Testability::Testable },
            reason: criterion.vagueness.filter(|_| context.has_card),
        };
        Self {
            id: checkpoint.number.as_ref().map_or_else(|| (index + 1).to_string(), |number| number.id.clone()),
            title: shown(&checkpoint.title),
            line: checkpoint.line,
            kind: checkpoint.kind,
            criteria: context.criteria[index].iter().map(reviewed).collect(),
        }
    }
}

impl Concern {
    fn new(raised: &Raised, lines: &[&str]) -> Self {
        Self {
            id: raised.check.id.to_owned(),
            severity: raised.check.severity,
            line: raised.line,
            quote: shown(lines.get(raised.line as usize - 1).unwrap_or(&"")),
            message: redact(&raised.message).into_owned(),
            suggested_fix: redact(&raised.fix).into_owned(),
        }
    }

    /// What its check finds, in a few words.
    pub fn title(&self) -> &'static str {
        checks::ALL.iter().find(|check| check.id == self.id).map_or("", |check| check.title)
    }
}

/// Text of the plan, short and without secrets.
fn shown(text: &str) -> String {
    let text = text.trim();
    // A secret that the cut would halve is still whole in this much.
    let text = redact(&text[..text.floor_char_boundary(MOST_QUOTED_CHARACTERS * 8)]);
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(MOST_QUOTED_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
