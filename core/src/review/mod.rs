//! The reviews beside the rubric. Each has its own version and hash, and none changes the rubric's verdict.

pub mod change;
pub mod plan;
pub mod properties;
pub mod readiness;
pub mod secrets;
mod words;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::render::Style;
use crate::render::terminal::Screen;
use crate::report::digest;
use crate::{Finding, Subject};

/// What a review found. All that it serialises is under its hash, unless it says otherwise.
pub trait Review: Serialize {
    /// The review and its version, such as `assessor-plan-v1`.
    const NAME: &'static str;

    /// Its keys that tell of the run and not of the repository, and are left out of the hash.
    const UNHASHED: &'static [&'static str] = &[];

    fn succeeds(&self) -> bool;

    /// The result, in a sentence or two.
    fn headline(&self) -> String;

    /// Every check that the review makes.
    fn checks() -> Vec<&'static Check>;

    /// For SARIF and annotations. Each `id` is that of a check.
    fn findings(&self) -> Vec<(Severity, Finding)>;

    /// The report for a terminal, without the hash.
    fn text(&self, subject: &Subject, style: &Style<'_>, screen: &mut Screen);

    /// The report's Markdown blocks, without the hash.
    fn markdown(&self, subject: &Subject, style: &Style<'_>) -> Vec<String>;
}

/// A review's result, with its version and its hash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reviewed<T> {
    /// The review and its version.
    pub review: String,
    #[serde(flatten)]
    pub result: T,
    /// The first 32 hex digits of the SHA-256 of the RFC 8785 form of every key but `hash` and `subject`.
    pub hash: String,
    pub subject: Subject,
}

impl<T: Review> Reviewed<T> {
    pub(crate) fn new(result: T, subject: Subject) -> Self {
        let mut hashed = serde_json::json!(result);
        if let Some(keys) = hashed.as_object_mut() {
            keys.retain(|key, _| !T::UNHASHED.contains(&key.as_str()));
            keys.insert("review".to_owned(), T::NAME.into());
        }
        Self { review: T::NAME.to_owned(), result, hash: digest(&hashed), subject }
    }

    pub fn succeeds(&self) -> bool {
        self.result.succeeds()
    }
}

/// One thing that a review looks for.
#[derive(Debug, PartialEq, Eq)]
pub struct Check {
    pub id: &'static str,
    /// What is wrong when it fires.
    pub title: &'static str,
    pub why: &'static str,
    pub severity: Severity,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Critical,
    Warning,
    Info,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Critical => "critical",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}
