//! The change review: what a change brought in, by scope, contract, cohesion and hygiene.

mod checks;
mod cohesion;
mod context;
mod contract;
mod edits;
mod finding;
mod grounding;
mod hunks;
mod hygiene;
mod presentation;
mod renames;
mod scope;
mod search;
mod task;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::context::Context;
pub use self::edits::{ChangedFile, Status};
pub use self::finding::{Citation, Finding, Place, Site};
pub use self::grounding::{ContractKind, Contracts};
pub use self::task::Task;
use super::secrets::redact;
use super::{Reviewed, Severity};
use crate::ingest::Change;
use crate::wording::{count, quote};
use crate::{Error, Subject};

const MOST_LISTED_FINDINGS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChangeReview {
    pub verdict: Verdict,
    /// The result in one sentence.
    pub summary: String,
    /// False where the repository has no contract, so that only scope and hygiene were judged.
    pub grounded: bool,
    /// What governs the change, in order of rank.
    pub contracts: Vec<Contracts>,
    pub files: Vec<ChangedFile>,
    /// Critical ones first, then by dimension, file and line. The summary counts any beyond the first thousand.
    pub findings: Vec<Finding>,
    pub not_judged: Vec<String>,
    pub next_step: NextStep,
    /// A digest of both sides of each changed file, and of the task.
    pub change: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Pass,
    /// There are only minor defects.
    Conditional,
    Fail,
    /// Nothing is critical, but there is no contract to hold the change to.
    Ungrounded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum NextStep {
    /// Go ahead.
    Forge,
    /// Plan again.
    Changeset,
    /// Settle what the contract should be.
    Clarify,
}

/// Reviews a change, and the task that it serves if there is one. Fails only where a snapshot's source does.
pub fn review(change: &Change, task: Option<&Task>) -> Result<Reviewed<ChangeReview>, Error> {
    let context = Context::gather(change, task)?;
    let (breaches, mut findings) = (contract::check(&context)?, scope::check(&context)?);
    findings.extend(hygiene::check(&context));
    let contracts = grounding::contracts(&context, &breaches);
    let grounded = !contracts.is_empty();
    if grounded {
        findings.extend(breaches.into_iter().chain(cohesion::check(&context)?));
    }
    findings.sort_by(|left, right| left.order().cmp(&right.order()));
    findings.dedup();
    let (verdict, next_step) = (Verdict::of(&findings, grounded), NextStep::after(&findings));
    let summary = summary(change, &context, &findings, grounded);
    findings.truncate(MOST_LISTED_FINDINGS);
    let result = ChangeReview {
        verdict,
        summary,
        grounded,
        contracts,
        files: context.edits.iter().map(ChangedFile::of).collect(),
        findings,
        not_judged: grounding::not_judged(change, &context, grounded),
        next_step,
        change: context.digest(),
    };
    let name = format!("{} of {}", change.target, change.after.subject.name);
    Ok(Reviewed::new(result, Subject { name, ..change.after.subject.clone() }))
}

fn summary(change: &Change, context: &Context<'_>, findings: &[Finding], grounded: bool) -> String {
    let critical = findings.iter().filter(|finding| finding.severity == Severity::Critical).count();
    let defects = match (critical, findings.len() - critical) {
        (0, 0) => "no defect".to_owned(),
        (0, minor) => count(minor, "minor defect"),
        (_, 0) => count(critical, "critical defect"),
        (_, minor) => format!("{critical} critical and {}", count(minor, "minor defect")),
    };
    let limit = if grounded { "" } else { "; with no contract, only scope and hygiene were judged" };
    let place = change
        .folder
        .as_deref()
        .map_or_else(String::new, |folder| format!(" in the folder {}", quote(&redact(folder))));
    match (context.edits.len(), &context.task) {
        (0, None) => format!("There is no change to review{place}."),
        (0, Some(_)) => format!("There is no change yet{place}, and the task's scope and slicing have {defects}."),
        (files, _) => format!("The change to {}{place} has {defects}{limit}.", count(files, "file")),
    }
}

impl Verdict {
    fn of(findings: &[Finding], grounded: bool) -> Self {
        match findings.iter().map(|finding| finding.severity).min() {
            Some(Severity::Critical) => Self::Fail,
            _ if !grounded => Self::Ungrounded,
            Some(_) => Self::Conditional,
            None => Self::Pass,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Conditional => "CONDITIONAL",
            Self::Fail => "FAIL",
            Self::Ungrounded => "UNGROUNDED",
        }
    }
}

impl NextStep {
    fn after(findings: &[Finding]) -> Self {
        let has = |is_kind: fn(&Site) -> bool| findings.iter().any(|finding| is_kind(&finding.site));
        if has(|site| matches!(site, Site::Contract { .. })) {
            Self::Clarify
        } else if has(|site| matches!(site, Site::Scope(_) | Site::Cohesion(_))) {
            Self::Changeset
        } else {
            Self::Forge
        }
    }
}
