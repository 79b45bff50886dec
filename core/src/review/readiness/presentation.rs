//! The scorecard for a terminal, as Markdown, and as located findings.

use super::result::BEST_BAND;
use super::scoring::{POINTS_PER_BAND, SHORT_CIRCUIT_BAND};
use super::{Block, GateName, GateResult, GateStatus, Item, Observation, Scorecard, Tenths};
use crate::render::Style;
use crate::render::markdown::{code, escape, located, sentence};
use crate::render::terminal::{BAD, BOLD, DIM, GOOD, PLACE, Screen, paint, printable};
use crate::report::digest;
use crate::review::{Check, Review, Severity};
use crate::{Finding, Subject};

const FEW_FINDINGS: usize = 3;
const INDENT: &str = "        ";
const HALVES: [&str; 2] = ["Engineering", "Product"];

impl Review for Scorecard {
    const NAME: &'static str = "assessor-readiness-v1";
    const UNHASHED: &'static [&'static str] = &["project", "commit_sha_pinned", "scored_at"];

    /// It grades, so there is nothing to fail.
    fn succeeds(&self) -> bool {
        true
    }

    fn headline(&self) -> String {
        format!("Readiness {} of 100. {}", self.normalized, self.summary())
    }

    fn checks() -> Vec<&'static Check> {
        GateName::ALL.iter().map(|gate| &gate.definition().check).collect()
    }

    fn findings(&self) -> Vec<(Severity, Finding)> {
        let observations = self.gates.iter().flat_map(|gate| gate.findings.iter().map(|found| (gate.gate, found)));
        let finding = |(gate, found): (GateName, &Observation)| {
            let finding = Finding {
                id: gate.name().to_owned(),
                file: found.file.clone(),
                line: found.line,
                message: found.message.clone(),
                fix: gate.fix().to_owned(),
                key: digest(&(gate, &found.file, &found.message)),
            };
            (gate.definition().check.severity, finding)
        };
        observations.map(finding).collect()
    }

    fn text(&self, _: &Subject, style: &Style<'_>, screen: &mut Screen) {
        let score = paint(BOLD, format!("Readiness {} of 100", self.normalized));
        screen.line(&format!("{score}  "), &printable(&self.project));
        screen.line("", &self.summary());
        for (heading, half) in self.halves() {
            screen.heading(heading);
            half.iter().for_each(|(item, block)| item_as_text(screen, *item, block, style));
        }
        screen.heading("Gates");
        self.gates.iter().for_each(|gate| gate_as_text(screen, gate, style));
        if style.every_finding {
            screen.heading("Skipped");
            self.skipped.iter().for_each(|why| screen.line("  • ", &printable(why)));
        }
    }

    fn markdown(&self, _: &Subject, style: &Style<'_>) -> Vec<String> {
        std::iter::once(format!("## {}", title(self))).chain(as_markdown(self, style, "###")).collect()
    }
}

impl Scorecard {
    /// The points and the fired gates, in a few sentences.
    pub fn summary(&self) -> String {
        let Self { total, available, scored_sub_criteria: scored, total_sub_criteria: items, .. } = self;
        let fired: Vec<_> = self.gates_triggered.iter().map(|gate| gate.name()).collect();
        let gates = match (fired.is_empty(), self.short_circuited) {
            (true, _) => "No gate fired.".to_owned(),
            (false, false) => format!("Gates fired: {}.", fired.join(", ")),
            (false, true) => format!(
                "Gates fired: {}. That is a short circuit: capped items take their cap, and the rest {SHORT_CIRCUIT_BAND}.",
                fired.join(", ")
            ),
        };
        format!("{total} of {available} points, from {scored} of {items} items. {gates}")
    }

    /// The table's two halves, each under its heading.
    fn halves(&self) -> impl Iterator<Item = (&'static str, [(Item, &Block); 4])> {
        let blocks = self.blocks();
        [0, 1].into_iter().map(move |half| (HALVES[half], std::array::from_fn(|index| blocks[half * 4 + index])))
    }
}

impl Block {
    pub const BEST: u8 = BEST_BAND;

    /// "3/5", or "not scored".
    pub fn band(&self) -> String {
        self.score.map_or("not scored".to_owned(), |score| format!("{score}/{BEST_BAND}"))
    }

    fn points(&self) -> Option<Tenths> {
        self.score.map(|score| Tenths(u64::from(score) * POINTS_PER_BAND.0))
    }

    fn findings(&self, style: &Style<'_>) -> impl Iterator<Item = &Observation> {
        self.gaps.iter().flat_map(|gap| style.shown(&gap.findings, 1).0)
    }
}

/// A finding with no place only repeats the gate's reason.
fn placed<'a>(gate: &'a GateResult, style: &Style<'_>) -> impl Iterator<Item = &'a Observation> {
    style.shown(&gate.findings, FEW_FINDINGS).0.iter().filter(|found| found.file.is_some())
}

fn item_as_text(screen: &mut Screen, item: Item, block: &Block, style: &Style<'_>) {
    let dots = (1..=BEST_BAND).map(|band| block.score.map_or('·', |score| if band <= score { '●' } else { '○' }));
    let name = paint(BOLD, item.title());
    screen.line(&format!("  {} ", paint(PLACE, dots.collect::<String>())), &format!("{name}  {}", block.band()));
    screen.line(INDENT, &printable(&block.evidence));
    block.findings(style).for_each(|found| finding_as_text(screen, found));
}

fn gate_as_text(screen: &mut Screen, gate: &GateResult, style: &Style<'_>) {
    let colour = match gate.status {
        GateStatus::Fired => BAD.bold(),
        GateStatus::Clear => GOOD,
        GateStatus::NotEvaluated => DIM,
    };
    let lead = format!("  {:<13}  {}  ", gate.gate.name(), paint(colour, format!("{:<13}", gate.status.name())));
    screen.line(&lead, &printable(&gate.reason));
    placed(gate, style).for_each(|found| finding_as_text(screen, found));
    if gate.status == GateStatus::Fired {
        screen.fix(INDENT, gate.gate.fix());
    }
}

fn finding_as_text(screen: &mut Screen, found: &Observation) {
    screen.finding(&format!("{INDENT}• "), found.place(), &found.message);
}

pub fn title(card: &Scorecard) -> String {
    format!("{}: readiness {} of 100", code(&card.project), card.normalized)
}

/// All that stands below the title. `level` opens each heading.
pub fn as_markdown(card: &Scorecard, style: &Style<'_>, level: &str) -> Vec<String> {
    let mut blocks = vec![escape(&card.summary())];
    for (heading, half) in card.halves() {
        let rows = half.map(|(item, block)| item_row(item, block)).concat();
        blocks.push(format!("| {heading} | Band | Points | Capped by |\n|---|---|---|---|\n{rows}"));
    }
    let gates = card.gates.iter().map(|gate| gate_as_markdown(gate, style));
    blocks.push(format!("{level} Gates\n\n{}", gates.collect::<String>()));
    blocks.push(format!("{level} Details"));
    for (item, block) in card.blocks() {
        let findings: String = block.findings(style).map(finding_as_markdown).collect();
        blocks.push(format!(
            "{level}# {}: {}\n\n{}\n\n{findings}",
            item.title(),
            block.band(),
            sentence(&block.evidence)
        ));
    }
    let skipped: String = card.skipped.iter().map(|why| format!("- {}\n", sentence(why))).collect();
    blocks.push(format!("{level} Skipped\n\n{}", if skipped.is_empty() { "Nothing." } else { &skipped }));
    blocks
}

fn item_row(item: Item, block: &Block) -> String {
    let judged = if block.model_judged { " (model-judged)" } else { "" };
    let points = block.points().map(|points| points.to_string()).unwrap_or_default();
    let gates: Vec<_> = block.capped_by.iter().map(|gate| code(gate.name())).collect();
    format!(
        "| {} ({}) | {}{judged} | {points} | {} |\n",
        item.title(),
        code(item.key()),
        block.band(),
        gates.join(", ")
    )
}

fn gate_as_markdown(gate: &GateResult, style: &Style<'_>) -> String {
    let mut lines = format!("- {} **{}**. {}\n", code(gate.gate.name()), gate.status.name(), sentence(&gate.reason));
    lines.extend(placed(gate, style).map(|found| format!("  {}", finding_as_markdown(found))));
    lines.extend((gate.status == GateStatus::Fired).then(|| format!("  - **Fix:** {}\n", sentence(gate.gate.fix()))));
    lines
}

fn finding_as_markdown(found: &Observation) -> String {
    format!("- {}\n", located(found.place(), &found.message))
}
