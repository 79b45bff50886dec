//! What the review of the seven properties found: the public, stored format.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::{self, Breach};
use super::survey::Survey;
use super::{DEFINITIONS, pathologies};
use crate::HistoryMode;
use crate::config::Config;
use crate::evidence::ci::Run;
use crate::report::{place, tree_digest};
use crate::review::secrets::redact;

const CREDIT: &str = "After the Generative Specification rubric (CC BY 4.0, \
    github.com/jghiringhelli/generative-specification). The detectors, tiers and wording are ours.";

/// A scorecard, as `assessor properties --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PropertiesReview {
    /// The sum of the scores. Where one is unknown, the true sum may be higher.
    pub gs_score: u8,
    /// 14, or 12 where Executable is N/A.
    pub max_score: u8,
    /// All seven, in the rubric's order.
    pub properties: Vec<Scored>,
    /// Where a rule is broken, in the rules' order.
    pub violations: Vec<Violation>,
    /// The likely pathologies of the low scores, by tier.
    pub treatment_plan: Vec<Treatment>,
    /// What could not be checked here.
    pub not_checked: Vec<String>,
    /// The same digest of the files as in a verdict.
    pub tree: String,
    pub history: HistoryMode,
    pub credit: String,
    /// The settings that had no effect.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Property {
    #[serde(rename = "Self-describing")]
    SelfDescribing,
    Bounded,
    Verifiable,
    Defended,
    Auditable,
    Composable,
    Executable,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Scored {
    pub name: Property,
    /// 0, 1 or 2. Null unless `status` is `scored`.
    pub score: Option<u8>,
    pub status: Standing,
    /// The rubric's words for what the repository earned, and the rules that lowered it.
    pub anchor: String,
    /// It waits for a person to confirm it. Only Defended does.
    pub provisional: bool,
    /// The reason that the person gave.
    pub confirmation: Option<String>,
    pub evidence: Vec<Observation>,
    /// What would raise it.
    pub to_raise: Vec<String>,
    /// Null without a score.
    pub meaning: Option<Meaning>,
    /// The one question that only a person can answer.
    pub human_question: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Standing {
    #[serde(rename = "scored")]
    Scored,
    #[serde(rename = "N/A")]
    NotApplicable,
    /// What would decide it is out of sight.
    #[serde(rename = "unknown")]
    Unknown,
}

/// Something that was seen, or was looked for in vain.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// Absent where it is about the whole repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub message: String,
    /// Whether it speaks for the property or against it.
    pub supports: bool,
    /// The rule that it breaks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Violation {
    /// R1 to R7, `front-matter` or `sentinel-tree`.
    pub rule: String,
    pub file: String,
    pub line: u32,
    pub message: String,
    pub fix: String,
    /// The properties that it bears on.
    pub properties: Vec<Property>,
}

/// What a score means.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Meaning {
    pub stages: Stages,
    pub audiences: Audiences,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stages {
    pub development: String,
    pub staging: String,
    pub production: String,
    pub later_change: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Audiences {
    pub outside_users: String,
    pub company: String,
    pub team: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Treatment {
    /// From 1, which comes first.
    pub tier: u8,
    /// Its two digits in the catalogue.
    pub id: String,
    pub pathology: String,
    pub remedy: String,
    /// The low scores that suggest it.
    pub properties: Vec<Property>,
}

impl PropertiesReview {
    pub(super) fn new(survey: &Survey<'_>, config: Config) -> Self {
        let breaches = rules::find(survey);
        let mut properties: Vec<Scored> =
            DEFINITIONS.iter().map(|definition| definition.score(survey, &breaches)).collect();
        let defended = &mut properties[Property::Defended as usize];
        defended.provisional = config.defended_reason.is_none();
        defended.confirmation = config.defended_reason.map(|reason| redact(&reason).into_owned());
        let applicable = properties.iter().filter(|scored| scored.status != Standing::NotApplicable);
        Self {
            gs_score: properties.iter().filter_map(|scored| scored.score).sum(),
            max_score: applicable.map(|_| Scored::BEST).sum(),
            violations: breaches.iter().map(|(rule, breach)| Violation::new(rule, breach)).collect(),
            treatment_plan: pathologies::treat(&properties, survey.evidence),
            properties,
            not_checked: survey.gaps(),
            tree: tree_digest(&survey.evidence.files),
            history: survey.evidence.history.mode(),
            credit: CREDIT.to_owned(),
            warnings: config.warnings,
        }
    }
}

impl Scored {
    pub const BEST: u8 = 2;
}

impl Violation {
    fn new(rule: &rules::Rule, breach: &Breach) -> Self {
        Self {
            rule: rule.check.id.to_owned(),
            file: breach.file.clone(),
            line: breach.line,
            message: breach.message.clone(),
            fix: rule.fix.to_owned(),
            properties: breach.effects.iter().map(|(property, _)| *property).collect(),
        }
    }
}

impl Property {
    pub fn name(self) -> &'static str {
        DEFINITIONS[self as usize].check.id
    }
}

impl Observation {
    pub(super) fn anywhere(message: impl AsRef<str>) -> Self {
        Self { file: None, line: None, message: redact(message.as_ref()).into_owned(), supports: true, rule: None }
    }

    pub(super) fn at(file: &str, line: u32, message: impl AsRef<str>) -> Self {
        Self { file: Some(file.to_owned()), line: Some(line.max(1)), ..Self::anywhere(message) }
    }

    pub(super) fn at_run(run: &Run, message: impl AsRef<str>) -> Self {
        Self::at(&run.place.file, run.place.line, message)
    }

    /// `file:line`, or nothing.
    pub fn place(&self) -> Option<String> {
        Some(place(self.file.as_ref()?, self.line))
    }
}
