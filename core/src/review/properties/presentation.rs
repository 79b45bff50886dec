//! The scorecard for a terminal, as Markdown, and as located findings.

use super::{DEFINITIONS, Meaning, Observation, PropertiesReview, RULES, Scored, Standing, Treatment};
use crate::collections::Set;
use crate::render::Style;
use crate::render::markdown::{code, located, sentence};
use crate::render::terminal::{BAD, BOLD, DIM, GOOD, Screen, WARY, paint, printable};
use crate::report::digest;
use crate::review::{Check, Review, Severity};
use crate::{Finding, Subject};

const NO_VERDICT: &str = "This is a grade of the specification, and no part of the rubric's verdict.";
const PROVISIONAL: &str = "Provisional, until a person confirms it under `[defended]` in assessor.toml.";

impl Review for PropertiesReview {
    const NAME: &'static str = "assessor-properties-v1";

    fn succeeds(&self) -> bool {
        true
    }

    fn headline(&self) -> String {
        let is_open = self.properties.iter().any(|scored| scored.status == Standing::Unknown);
        format!("Seven properties: {}{} of {}", if is_open { "at least " } else { "" }, self.gs_score, self.max_score)
    }

    fn checks() -> Vec<&'static Check> {
        DEFINITIONS.iter().map(|definition| &definition.check).chain(RULES.iter().map(|rule| &rule.check)).collect()
    }

    fn findings(&self) -> Vec<(Severity, Finding)> {
        let finding = |id: &str, file: Option<String>, line, message: &str, fix: String| Finding {
            key: digest(&(id, &file, message)),
            id: id.to_owned(),
            file,
            line,
            message: message.to_owned(),
            fix,
        };
        let low = self.properties.iter().filter(|scored| scored.score.is_some_and(|score| score < Scored::BEST));
        let gaps = low.flat_map(|scored| {
            let against = scored.evidence.iter().filter(|seen| !seen.supports && seen.rule.is_none());
            against.map(|seen| {
                finding(scored.name.name(), seen.file.clone(), seen.line, &seen.message, scored.to_raise.join(" "))
            })
        });
        let violations = self.violations.iter().map(|broken| {
            finding(&broken.rule, Some(broken.file.clone()), Some(broken.line), &broken.message, broken.fix.clone())
        });
        gaps.map(|gap| (Severity::Info, gap)).chain(violations.map(|broken| (Severity::Warning, broken))).collect()
    }

    fn text(&self, subject: &Subject, style: &Style<'_>, screen: &mut Screen) {
        screen.line("", &format!("{}  {}", paint(BOLD, self.headline()), printable(&subject.name)));
        screen.line("", &paint(DIM, NO_VERDICT));
        screen.gap();
        for scored in &self.properties {
            let lead = format!("  {} {:<16} {:<7} ", meter(scored), scored.name.name(), scored.grade());
            screen.line(&lead, &scored.qualified_anchor());
        }
        self.properties.iter().for_each(|scored| property_as_text(screen, scored));
        for (heading, lines) in self.printed_lists(style) {
            screen.heading(heading);
            lines.iter().for_each(|line| screen.line("  • ", &printable(line)));
        }
        screen.gap();
        screen.line("", &paint(DIM, &self.credit));
    }

    fn markdown(&self, subject: &Subject, style: &Style<'_>) -> Vec<String> {
        let rows = self
            .properties
            .iter()
            .map(|scored| format!("| {} | {} | {} |\n", scored.name.name(), scored.grade(), scored.qualified_anchor()));
        let mut blocks = vec![
            format!("## {}, for {}", self.headline(), code(&subject.name)),
            NO_VERDICT.to_owned(),
            format!("| Property | Score | Anchor |\n|---|---|---|\n{}", rows.collect::<String>()),
        ];
        blocks.extend(self.properties.iter().flat_map(property_as_markdown));
        for (heading, lines) in self.printed_lists(style) {
            let items: String = lines.iter().map(|line| format!("- {}\n", sentence(line))).collect();
            blocks.push(format!("### {heading}\n\n{items}"));
        }
        blocks.push(self.credit.clone());
        blocks
    }
}

impl PropertiesReview {
    /// What follows the scores, each list under its heading.
    pub fn lists(&self) -> [(&'static str, Vec<String>); 2] {
        let plan = self.treatment_plan.iter().map(Treatment::summary).collect();
        [("Treatment plan: the likely pathologies", plan), ("Not checked", self.not_checked.clone())]
    }

    fn printed_lists(&self, style: &Style<'_>) -> Vec<(&'static str, Vec<String>)> {
        let lists = [("Further violations", self.further_violations(style))].into_iter().chain(self.lists());
        lists.filter(|(_, lines)| !lines.is_empty()).collect()
    }

    /// Those that no property's evidence has room for.
    fn further_violations(&self, style: &Style<'_>) -> Vec<String> {
        let evidence = self.properties.iter().flat_map(|scored| &scored.evidence);
        let shown: Set<_> = evidence.map(|seen| (seen.file.as_ref(), seen.line, &seen.message)).collect();
        let further = self
            .violations
            .iter()
            .filter(|broken| !shown.contains(&(Some(&broken.file), Some(broken.line), &broken.message)));
        let lines: Vec<_> = further
            .map(|broken| format!("{}: `{}:{}` {}", broken.rule, broken.file, broken.line, broken.message))
            .collect();
        if style.every_finding || lines.is_empty() {
            lines
        } else {
            vec![format!("{} more; --all lists them.", lines.len())]
        }
    }
}

impl Scored {
    /// `1 of 2`, `N/A` or `unknown`.
    pub fn grade(&self) -> String {
        match (self.score, self.status) {
            (Some(score), _) => format!("{score} of {}", Self::BEST),
            (None, Standing::NotApplicable) => "N/A".to_owned(),
            (None, _) => "unknown".to_owned(),
        }
    }

    /// Whether a person has confirmed it, where one must.
    pub fn review_note(&self) -> Option<String> {
        let confirmed = self.confirmation.as_ref().map(|reason| format!("Confirmed by a person: {reason}"));
        confirmed.or_else(|| self.provisional.then(|| PROVISIONAL.to_owned()))
    }

    pub fn qualified_anchor(&self) -> String {
        format!("{}{}", self.anchor, if self.provisional { " (provisional)" } else { "" })
    }
}

impl Meaning {
    /// The four stages and then the three audiences, each with its label.
    pub fn labelled(&self) -> [(&'static str, &str); 7] {
        let Self { stages, audiences } = self;
        [
            ("Development", &stages.development),
            ("Staging", &stages.staging),
            ("Production", &stages.production),
            ("Later change", &stages.later_change),
            ("Outside users", &audiences.outside_users),
            ("The company", &audiences.company),
            ("The team", &audiences.team),
        ]
    }
}

impl Treatment {
    fn summary(&self) -> String {
        let properties: Vec<_> = self.properties.iter().map(|property| property.name()).collect();
        format!("Tier {}: {} {} ({}). {}", self.tier, self.id, self.pathology, properties.join(", "), self.remedy)
    }
}

impl Observation {
    /// Its message, after the rule that it breaks.
    pub fn with_rule(&self) -> String {
        self.rule.iter().map(|rule| format!("{rule}: ")).collect::<String>() + &self.message
    }
}

fn meter(scored: &Scored) -> String {
    match scored.score {
        Some(0) => paint(BAD, "○○"),
        Some(1) => paint(WARY, "●○"),
        Some(_) => paint(GOOD, "●●"),
        None => paint(DIM, "––"),
    }
}

fn property_as_text(screen: &mut Screen, scored: &Scored) {
    screen.gap();
    screen.line("", &format!("{}  {}", paint(BOLD, scored.name.name()), scored.grade()));
    for seen in &scored.evidence {
        let sign = if seen.supports { paint(GOOD, "+") } else { paint(WARY, "−") };
        screen.finding(&format!("  {sign} "), seen.place(), &seen.with_rule());
    }
    scored.review_note().iter().for_each(|note| screen.line("  ", &printable(note)));
    scored.to_raise.iter().for_each(|step| screen.line(&format!("  {} ", paint(GOOD, "To raise it:")), step));
    for (label, meaning) in scored.meaning.iter().flat_map(Meaning::labelled) {
        screen.line(&paint(DIM, format!("  {label:<14}")), &paint(DIM, meaning));
    }
    screen.line(&format!("  {} ", paint(BOLD, "Ask a person:")), &scored.human_question);
}

fn property_as_markdown(scored: &Scored) -> Vec<String> {
    let evidence = scored.evidence.iter().map(|seen| {
        format!("- {} {}\n", if seen.supports { "➕" } else { "➖" }, located(seen.place(), &seen.with_rule()))
    });
    let mut blocks =
        vec![format!("### {}: {}\n\n{}", scored.name.name(), scored.grade(), evidence.collect::<String>())];
    blocks.extend(scored.review_note().as_deref().map(sentence));
    blocks.extend((!scored.to_raise.is_empty()).then(|| format!("**To raise it:** {}", scored.to_raise.join(" "))));
    blocks.extend(scored.meaning.iter().map(|meaning| {
        let rows: String = meaning.labelled().iter().map(|(label, said)| format!("| {label} | {said} |\n")).collect();
        format!("| For | The score means |\n|---|---|\n{rows}")
    }));
    blocks.push(format!("**Ask a person:** {}", scored.human_question));
    blocks
}
