//! The change review for a terminal, for Markdown, and for the formats of forges.

use super::{ChangeReview, ContractKind, Contracts, Finding, NextStep, Verdict, checks};
use crate::Subject;
use crate::render::Style;
use crate::render::markdown::{code, escape, more, sentence};
use crate::render::terminal::{BAD, BOLD, DIM, GOOD, PLACE, Screen, WARY, paint, printable, stamp};
use crate::report::{digest, place};
use crate::review::{Check, Review, Severity};
use crate::wording::{count, quote};

const FEW_FINDINGS: usize = 30;

impl Review for ChangeReview {
    const NAME: &'static str = "assessor-change-v1";

    fn succeeds(&self) -> bool {
        self.verdict != Verdict::Fail
    }

    fn headline(&self) -> String {
        format!("{}. {}", self.verdict.name(), self.summary)
    }

    fn checks() -> Vec<&'static Check> {
        checks::ALL.to_vec()
    }

    fn findings(&self) -> Vec<(Severity, crate::Finding)> {
        let located = |finding: &Finding| {
            let (file, line) = finding.place();
            let contract = finding.contract().map(|it| format!(" The contract is at {}:{}.", it.file, it.line));
            crate::Finding {
                id: finding.id.clone(),
                file: Some(file.to_owned()),
                line,
                message: finding.message.clone() + &contract.unwrap_or_default(),
                fix: finding.fix.clone(),
                key: digest(&finding.message),
            }
        };
        self.findings.iter().map(|finding| (finding.severity, located(finding))).collect()
    }

    fn text(&self, subject: &Subject, style: &Style<'_>, screen: &mut Screen) {
        let color = match self.verdict {
            Verdict::Pass => GOOD,
            Verdict::Fail => BAD,
            Verdict::Conditional | Verdict::Ungrounded => WARY,
        };
        screen.line("", &format!("{} {}", stamp(color, self.verdict.name()), paint(BOLD, printable(&subject.name))));
        screen.line("", &self.summary);
        screen.line("Contracts: ", &printable(&self.governing()));
        let (shown, left_out) = style.shown(&self.findings, FEW_FINDINGS);
        shown.iter().for_each(|finding| write_finding(finding, screen));
        screen.gap();
        if left_out > 0 {
            screen.line("", &format!("… and {left_out} more; --all lists them."));
        }
        screen.line("", "Not judged:");
        self.not_judged.iter().for_each(|note| screen.line("  ", &paint(DIM, note)));
        screen.line("Next: ", self.advice());
    }

    fn markdown(&self, subject: &Subject, style: &Style<'_>) -> Vec<String> {
        let (shown, left_out) = style.shown(&self.findings, FEW_FINDINGS);
        let findings = if shown.is_empty() { "None.".to_owned() } else { shown.iter().map(markdown_finding).collect() };
        let not_judged: String = self.not_judged.iter().map(|note| format!("  - {}\n", escape(note))).collect();
        vec![
            format!("## Verdict: {}", self.verdict.name()),
            format!(
                "- **Target:** {}\n- **Governing contracts:** {}\n- **Summary:** {}\n- **Not judged:**\n{not_judged}",
                escape(&subject.name),
                sentence(&self.governing()),
                escape(&self.summary)
            ),
            "## Findings".to_owned(),
            findings + &more(left_out),
            "## Next step".to_owned(),
            self.advice().to_owned(),
        ]
    }
}

impl ChangeReview {
    /// The contracts in words, with their paths in backticks.
    pub fn governing(&self) -> String {
        let described = |Contracts { kind, count: number, files }: &Contracts| {
            let noun = match kind {
                ContractKind::Task => "task",
                ContractKind::Specification => "specification",
                ContractKind::Interface => "interface",
                ContractKind::Test => "test file",
            };
            let named: Vec<String> = files.iter().map(|file| quote(file)).collect();
            let more = if *number as usize > files.len() { ", …" } else { "" };
            format!("{} ({}{more})", count(*number as usize, noun), named.join(", "))
        };
        if self.grounded {
            self.contracts.iter().map(described).collect::<Vec<_>>().join("; ")
        } else {
            "none".to_owned()
        }
    }

    /// The next step in words.
    pub fn advice(&self) -> &'static str {
        match self.next_step {
            NextStep::Clarify => "Clarify (`/clarify`) which is right, the code or its contract, and make them agree.",
            NextStep::Changeset => "Plan again (`/changeset`), so that the change holds what it needs and no more.",
            NextStep::Forge if self.findings.is_empty() => "Go ahead (`/forge`).",
            NextStep::Forge => "Make the fixes above, and then go ahead (`/forge`).",
        }
    }
}

fn write_finding(finding: &Finding, screen: &mut Screen) {
    let (color, weight) = if finding.severity == Severity::Critical { (BAD, "critical") } else { (WARY, "minor") };
    let painted = |file, line| paint(PLACE, printable(&place(file, line)));
    let (file, line) = finding.place();
    screen.gap();
    screen.line(
        "",
        &format!("{} {}", paint(color, format!("{}, {weight}:", finding.dimension())), paint(BOLD, &finding.title)),
    );
    screen.line("  ", &format!("{} {}", painted(file, line), printable(&finding.message)));
    if let Some(contract) = finding.contract() {
        screen.line("  Contract: ", &painted(&contract.file, Some(contract.line)));
    }
    screen.line("  Fix: ", &printable(&finding.fix));
}

fn markdown_finding(finding: &Finding) -> String {
    let link =
        |file: &str, line: Option<u32>| code(&line.map_or_else(|| file.to_owned(), |line| format!("{file}#L{line}")));
    let (file, line) = finding.place();
    let weight = if finding.severity == Severity::Critical { " (critical)" } else { "" };
    let contract = finding.contract().map(|it| format!("  - **Contract:** {}\n", link(&it.file, Some(it.line))));
    format!(
        "- **{}{weight}: {}** at {}. {}\n{}  - **Smallest fix:** {}\n",
        finding.dimension(),
        escape(&finding.title),
        link(file, line),
        sentence(&finding.message),
        contract.unwrap_or_default(),
        sentence(&finding.fix)
    )
}
