//! The plan review for a terminal, as Markdown, and as located findings.

use super::checks;
use super::result::{Concern, PlanReview, PlanVerdict, ReviewedCheckpoint, ReviewedCriterion, Testability};
use crate::render::Style;
use crate::render::markdown::{code, more, sentence};
use crate::render::terminal::{BAD, BOLD, DIM, GOOD, PLACE, Screen, WARY, paint, printable, stamp};
use crate::report::{digest, place};
use crate::review::{Check, Review, Severity};
use crate::wording::count;
use crate::{Finding, Subject};

const FEW_CONCERNS: usize = 5;

impl Review for PlanReview {
    const NAME: &'static str = "assessor-plan-v1";

    fn succeeds(&self) -> bool {
        self.verdict == PlanVerdict::Approve
    }

    fn headline(&self) -> String {
        format!("{}. {}", self.verdict.name(), self.summary())
    }

    fn checks() -> Vec<&'static Check> {
        checks::ALL.to_vec()
    }

    fn findings(&self) -> Vec<(Severity, Finding)> {
        let finding = |concern: &Concern| Finding {
            id: concern.id.clone(),
            file: Some(self.file.clone()),
            line: Some(concern.line),
            message: concern.message.clone(),
            fix: concern.suggested_fix.clone(),
            key: digest(&(&concern.id, &concern.quote)),
        };
        self.concerns.iter().map(|concern| (concern.severity, finding(concern))).collect()
    }

    fn text(&self, subject: &Subject, style: &Style<'_>, screen: &mut Screen) {
        let badge = stamp(if self.succeeds() { GOOD } else { BAD }, self.verdict.name());
        screen.line(&format!("{badge}  "), &paint(BOLD, printable(&subject.name)));
        screen.line("", &self.summary());
        for (concerns, left_out) in self.groups(style) {
            concerns_as_text(screen, &subject.name, concerns, left_out);
        }
        screen.gap();
        self.checkpoints.iter().for_each(|checkpoint| checkpoint_as_text(screen, checkpoint, style));
        for (heading, lines) in self.limits() {
            screen.heading(heading);
            lines.iter().for_each(|line| screen.line("  • ", line));
        }
    }

    fn markdown(&self, subject: &Subject, style: &Style<'_>) -> Vec<String> {
        let mark = if self.succeeds() { "✅" } else { "❌" };
        let mut blocks = vec![format!("## {mark} {}: {}", self.verdict.name(), code(&subject.name)), self.summary()];
        blocks.extend(self.groups(style).map(|(concerns, left_out)| concerns_as_markdown(concerns, left_out)));
        if !self.checkpoints.is_empty() {
            blocks.push(format!(
                "### Checkpoints\n\n{}",
                self.checkpoints.iter().map(checkpoint_as_markdown).collect::<String>()
            ));
        }
        for (heading, lines) in self.limits() {
            blocks.push(format!("### {heading}\n\n- {}", lines.join("\n- ")));
        }
        blocks
    }
}

impl PlanVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Approve => "APPROVE",
            Self::Revise => "REVISE",
        }
    }
}

impl PlanReview {
    /// How many checkpoints and concerns there are, in one sentence.
    pub fn summary(&self) -> String {
        if self.checkpoints.is_empty() {
            return "No checkpoints were found.".to_owned();
        }
        let of = |severity| self.concerns.iter().filter(|concern| concern.severity == severity).count();
        format!(
            "{}, with {}, {} and {}.",
            count(self.checkpoints.len(), "checkpoint"),
            count(of(Severity::Critical), "critical concern"),
            count(of(Severity::Warning), "warning"),
            count(of(Severity::Info), "note")
        )
    }

    /// What the review leaves open, under its headings.
    pub fn limits(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let parts =
            [("Not checked", &self.not_checked[..]), ("Not judged: these need human judgement", &self.not_judged[..])];
        parts.into_iter().filter(|(_, lines)| !lines.is_empty())
    }

    /// The concerns of each check that are shown, and how many are not.
    fn groups(&self, style: &Style<'_>) -> impl Iterator<Item = (&[Concern], usize)> {
        self.concerns.chunk_by(|left, right| left.id == right.id).map(|group| style.shown(group, FEW_CONCERNS))
    }
}

impl ReviewedCriterion {
    /// `TESTABLE`, `VAGUE`, or `VAGUE` with its reason.
    pub fn label(&self) -> String {
        match (self.status, self.reason) {
            (Testability::Testable, _) => "TESTABLE".to_owned(),
            (Testability::Vague, None) => "VAGUE".to_owned(),
            (Testability::Vague, Some(reason)) => format!("VAGUE ({})", reason.name()),
        }
    }

    pub fn is_testable(&self) -> bool {
        self.status == Testability::Testable
    }
}

fn concerns_as_text(screen: &mut Screen, file: &str, concerns: &[Concern], left_out: usize) {
    let first = &concerns[0];
    let colour = match first.severity {
        Severity::Critical => BAD,
        Severity::Warning => WARY,
        Severity::Info => PLACE,
    };
    screen.gap();
    let lead = paint(colour.bold(), first.severity.name()) + "  ";
    screen.line(&lead, &format!("{} {}", paint(BOLD, first.title()), paint(DIM, format!("({})", first.id))));
    for same_fix in concerns.chunk_by(|left, right| left.suggested_fix == right.suggested_fix) {
        for concern in same_fix {
            screen.finding("  • ", Some(place(file, Some(concern.line))), &concern.message);
            screen.source(concern.line, &concern.quote);
        }
        screen.fix("    ", &same_fix[0].suggested_fix);
    }
    screen.more(left_out);
}

fn checkpoint_as_text(screen: &mut Screen, checkpoint: &ReviewedCheckpoint, style: &Style<'_>) {
    screen.line(&format!("{} ", paint(BOLD, &checkpoint.id)), &printable(&checkpoint.title));
    let (shown, left_out) = style.shown(&checkpoint.criteria, FEW_CONCERNS);
    for criterion in shown {
        let label = paint(if criterion.is_testable() { GOOD } else { WARY }, format!("{:<8}", criterion.label()));
        screen.line(&format!("  {label} "), &printable(&criterion.text));
    }
    screen.more(left_out);
}

fn concerns_as_markdown(concerns: &[Concern], left_out: usize) -> String {
    let items = concerns.iter().map(|concern| {
        let (message, quote, fix) =
            (sentence(&concern.message), code(&concern.quote), sentence(&concern.suggested_fix));
        format!("- Line {}: {message}\n  - {quote}\n  - **Fix:** {fix}\n", concern.line)
    });
    let first = &concerns[0];
    format!("### {} ({})\n\n{}{}", first.title(), first.severity.name(), items.collect::<String>(), more(left_out))
}

fn checkpoint_as_markdown(checkpoint: &ReviewedCheckpoint) -> String {
    let criteria = checkpoint
        .criteria
        .iter()
        .map(|criterion| format!("  - {}: {}\n", criterion.label(), sentence(&criterion.text)));
    format!("- **{}** {}\n{}", checkpoint.id, sentence(&checkpoint.title), criteria.collect::<String>())
}
