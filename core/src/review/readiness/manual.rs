//! The gates and the banding tables as Markdown, made from their definitions.

use super::facts::complexity::LIMITS;
use super::items::{Limit, MOST_GAP_WEIGHTS, Measure};
use super::result::BEST_BAND;
use super::{GateName, Item, Scorecard};
use crate::Review;

pub fn manual() -> String {
    let limits: Vec<_> = LIMITS.iter().map(|(language, limit)| format!("| {language} | {limit} |\n")).collect();
    format!(
        "# Readiness tables\n\nThe gates and bands of `{}`. [Production readiness](readiness.md) says how to run it.\n\n\
         ## Gates\n\n| Gate | Fires when | Caps | How it is decided |\n|---|---|---|---|\n{}\n\
         ## Bands\n\nA measure that is past a limit is a gap, and a measure that was not taken is none. The weights of \
         an item's gaps are added up, and give its band.\n\n| Weight of the gaps | Band |\n|---|---|\n{}{}\n\
         ## Complexity limits\n\n| Language | Highest cyclomatic complexity of a function |\n|---|---|\n{}",
        Scorecard::NAME,
        GateName::ALL.map(gate_row).concat(),
        band_rows(),
        Item::ALL.map(item_section).concat(),
        limits.concat(),
    )
}

fn gate_row(gate: GateName) -> String {
    let (definition, (item, cap)) = (gate.definition(), gate.cap());
    format!("| `{}` | {} | `{}` at {cap} | {} |\n", gate.name(), definition.check.title, item.key(), definition.how)
}

fn band_rows() -> String {
    let banded = MOST_GAP_WEIGHTS.iter().zip((0..=BEST_BAND).rev());
    let rows: String = banded.map(|(most, band)| format!("| up to {most} | {band} |\n")).collect();
    rows + "| more | 1 |\n| the thing is absent | 0 |\n"
}

fn item_section(item: Item) -> String {
    let banding = item.banding();
    let mut section = format!("\n### `{}`\n\n{}\n", item.key(), banding.how);
    section.extend(item.question().map(|question| format!("\nA model is asked: {question}\n")));
    if !banding.measures.is_empty() {
        section += "\n| Key in `data` | Measure | Weight of the gap |\n|---|---|---|\n";
        section.extend(banding.measures.iter().copied().map(measure_row));
    }
    section
}

fn measure_row(measure: &Measure) -> String {
    let steps = |side: &str, limits: &[u64]| {
        let steps = limits.iter().zip(1..).map(|(limit, weight)| format!("{weight} {side} {limit}"));
        steps.collect::<Vec<_>>().join(", ")
    };
    let weights = match measure.limit {
        Limit::AtMost(limits) => steps("over", limits),
        Limit::AtLeast(limits) => steps("under", limits),
        Limit::Needed(weight) => format!("{weight} without"),
    };
    format!("| `{}` | {} | {weights} |\n", measure.key, measure.name)
}
