//! A review, with all that the page shows of it.

use assessor_core::change::{ChangeReview, Verdict};
use assessor_core::ingest::Change;
use assessor_core::render::{Format, Style};
use assessor_core::{Excerpt, Finding, PlanReview, Review, Reviewed, Severity};
use serde::{Deserialize, Serialize};

use crate::{Problem, ShownFinding, ShownScorecard};

const CONTEXT_LINES: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub struct ShownReview {
    /// The review and its version.
    pub review: String,
    /// Its word, or its score.
    pub verdict: String,
    /// The worst that was found, as it colours the verdict.
    pub standing: Option<Severity>,
    pub subject: String,
    pub summary: String,
    pub hash: String,
    pub groups: Vec<ShownCheck>,
    pub checkpoints: Vec<ShownCheckpoint>,
    pub scorecard: Option<ShownScorecard>,
    /// Lines under their headings: what was not judged, and the like.
    pub notes: Vec<(String, Vec<String>)>,
    pub json: String,
    pub markdown: String,
    /// Absent where the command line has no way to say it.
    pub command: Option<String>,
}

/// One check that fired, with its findings.
#[derive(Serialize, Deserialize)]
pub struct ShownCheck {
    pub id: String,
    pub severity: Severity,
    /// The severity, in this review's own word.
    pub label: String,
    pub title: String,
    pub why: String,
    pub findings: Vec<ShownFinding>,
}

#[derive(Serialize, Deserialize)]
pub struct ShownCheckpoint {
    pub id: String,
    pub title: String,
    /// Whether each is testable, its label and its text.
    pub criteria: Vec<(bool, String, String)>,
}

impl ShownReview {
    pub(crate) fn of_plan(reviewed: &Reviewed<PlanReview>, command: String) -> Self {
        let plan = &reviewed.result;
        let quotes = plan
            .concerns
            .iter()
            .map(|concern| Some(Excerpt { first_line: concern.line, lines: vec![concern.quote.clone()] }));
        let checkpoints = plan.checkpoints.iter().map(|checkpoint| ShownCheckpoint {
            id: checkpoint.id.clone(),
            title: checkpoint.title.clone(),
            criteria: checkpoint
                .criteria
                .iter()
                .map(|one| (one.is_testable(), one.label(), one.text.clone()))
                .collect(),
        });
        Self {
            verdict: plan.verdict.name().to_owned(),
            standing: (!reviewed.succeeds()).then_some(Severity::Critical),
            summary: plan.summary(),
            groups: groups(plan, quotes, |severity, _| severity.name().to_owned()),
            checkpoints: checkpoints.collect(),
            notes: plan.limits().map(|(heading, lines)| (heading.to_owned(), lines.to_vec())).collect(),
            command: Some(command),
            ..Self::of(reviewed)
        }
    }

    pub(crate) fn of_change(
        reviewed: &Reviewed<ChangeReview>,
        change: &Change,
        command: Option<String>,
    ) -> Result<Self, Problem> {
        let review = &reviewed.result;
        let located: Vec<Finding> = review.findings().into_iter().map(|(_, finding)| finding).collect();
        // A contract finding may cite a line that the change removed, which the new file does not have.
        let excerpts = change.after.excerpts(&located, CONTEXT_LINES)?.into_iter().zip(&review.findings);
        let excerpts = excerpts.map(|(excerpt, finding)| excerpt.filter(|_| finding.contract().is_none()));
        let label = |severity, index: usize| {
            let weight = if severity == Severity::Critical { "critical" } else { "minor" };
            format!("{}, {weight}", review.findings[index].dimension())
        };
        let notes = [
            ("Next step", vec![review.advice().to_owned()]),
            ("Governing contracts", vec![review.governing()]),
            ("Not judged", review.not_judged.clone()),
        ];
        Ok(Self {
            verdict: review.verdict.name().to_owned(),
            standing: match review.verdict {
                Verdict::Pass => None,
                Verdict::Conditional | Verdict::Ungrounded => Some(Severity::Warning),
                Verdict::Fail => Some(Severity::Critical),
            },
            summary: review.summary.clone(),
            groups: groups(review, excerpts, label),
            notes: notes.map(|(heading, lines)| (heading.to_owned(), lines)).into(),
            command,
            ..Self::of(reviewed)
        })
    }

    pub(crate) fn of<T: Review>(reviewed: &Reviewed<T>) -> Self {
        let mut style = Style::default();
        style.every_finding = true;
        Self {
            review: reviewed.review.clone(),
            subject: reviewed.subject.name.clone(),
            hash: reviewed.hash.clone(),
            json: reviewed.render(Format::Json, &style).unwrap_or_default(),
            markdown: reviewed.render(Format::Markdown, &style).unwrap_or_default(),
            ..Self::default()
        }
    }
}

/// Findings by their check, in the order of each check's first. `label` takes that finding's index.
fn groups<T: Review>(
    review: &T,
    excerpts: impl Iterator<Item = Option<Excerpt>>,
    label: impl Fn(Severity, usize) -> String,
) -> Vec<ShownCheck> {
    let (checks, mut groups) = (T::checks(), Vec::<ShownCheck>::new());
    for (index, ((severity, finding), excerpt)) in review.findings().into_iter().zip(excerpts).enumerate() {
        if let Some(group) = groups.iter_mut().find(|group| group.id == finding.id) {
            group.findings.push(ShownFinding { finding, excerpt });
        } else if let Some(check) = checks.iter().find(|check| check.id == finding.id) {
            groups.push(ShownCheck {
                id: check.id.to_owned(),
                severity,
                label: label(severity, index),
                title: check.title.to_owned(),
                why: check.why.to_owned(),
                findings: vec![ShownFinding { finding, excerpt }],
            });
        }
    }
    groups
}
