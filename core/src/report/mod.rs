//! The verdict and its findings: the public, stored format.

mod canonical;
mod comparison;
mod difference;
mod permalink;
mod scanned;
mod standing;
mod stored;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use canonical::{digest, shorten};
pub use comparison::Comparison;
pub use scanned::Scanned;
pub(crate) use scanned::tree_digest;

use crate::{HistoryMode, Tell, Threshold};

pub(crate) const FORMAT_VERSION: u32 = 1;

/// What `assessor --json` prints.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The first 32 hex digits of the SHA-256 of the RFC 8785 form of every key but `hash`, `subject` and `findings`.
    pub hash: String,
    pub subject: Subject,
    /// Why each criterion that is not met is not, by criterion, file and line. A permalink carries none.
    pub findings: Vec<Finding>,
    /// What the user should be told of their configuration. It is no part of the stored format.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// All that the hash covers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// The version of this format.
    pub format_version: u32,
    /// The rubric release.
    pub spec: String,
    /// A digest of the release's definitions and of its results on its frozen probes.
    pub spec_fingerprint: String,
    /// The share of the applicable criteria outside the core that a PASS needs.
    pub threshold: Threshold,
    /// A digest of every path, and of the text of each file that was read.
    pub tree: String,
    pub history: HistoryMode,
    pub options: AppliedOptions,
    pub scanned: Scanned,
    pub results: Vec<CriterionResult>,
    pub summary: Summary,
    /// The commonest tell among the criteria that are not met.
    pub dominant_tell: Option<Tell>,
    pub tell_tally: BTreeMap<Tell, u32>,
    /// True for PASS.
    pub badge: bool,
    /// The digest of `findings`, made as `hash` is.
    pub findings_digest: String,
}

/// What else shaped the result. A key that had no effect is left out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct AppliedOptions {
    /// Files that git does not track were taken in.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub untracked: bool,
    /// The repository's `assessor.toml` and `.assessorignore` were set aside.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_config: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waivers: Vec<AppliedWaiver>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AppliedWaiver {
    pub criterion: String,
    pub paths: Vec<String>,
    pub reason: String,
    /// How many findings it took away. With none, it is unused.
    pub waived: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CriterionResult {
    pub id: String,
    pub verdict: Status,
    /// What was measured, in one short line.
    pub evidence: String,
    /// Why the criterion does not apply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// How many findings a criterion that is not met has, listed or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub findings: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Status {
    #[serde(rename = "MET")]
    Met,
    #[serde(rename = "NOT_MET")]
    NotMet,
    #[serde(rename = "N/A")]
    NotApplicable,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Met => "MET",
            Self::NotMet => "NOT_MET",
            Self::NotApplicable => "N/A",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    pub met: u32,
    pub not_met: u32,
    pub not_applicable: u32,
    pub core_met: u32,
    pub core_applicable: u32,
    pub non_core_met: u32,
    pub non_core_applicable: u32,
}

/// What was assessed. It is outside the hash.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Subject {
    pub name: String,
    /// Where the repository lives, without any credentials.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// The criterion.
    pub id: String,
    /// Absent where the finding is about the whole repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Counted from 1. Absent where the finding is about the whole file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub message: String,
    pub fix: String,
    /// A digest of what is at fault, which stays the same when its line moves or its file is renamed.
    pub key: String,
}

impl Finding {
    /// `file:line`, `file`, or nothing.
    pub fn place(&self) -> Option<String> {
        Some(place(self.file.as_ref()?, self.line))
    }
}

pub(crate) fn place(file: &str, line: Option<u32>) -> String {
    line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}"))
}

impl Report {
    pub fn findings_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(move |finding| finding.id == id)
    }
}
