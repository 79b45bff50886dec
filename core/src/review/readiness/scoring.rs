//! From measured bands to the scorecard: a model's readings, caps, the short circuit and the sums.

use super::context::Context;
use super::items::{Measured, Sheet};
use super::result::BEST_BAND;
use super::workspace::{self, Artifact};
use super::{Block, GateName, GateStatus, Item, Model, ModelReading, Scorecard, Tenths, gates, redact};
use crate::{Review, Subject};

pub const LEAST_GATES_TO_SHORT_CIRCUIT: usize = 3;
/// In a short circuit, of each item that no gate caps.
pub const SHORT_CIRCUIT_BAND: u8 = 1;
pub const POINTS_PER_BAND: Tenths = Tenths(25);
const MOST_REASON_BYTES: usize = 2000;

pub struct Sums {
    pub scored: u8,
    pub total: Tenths,
    pub available: Tenths,
    pub normalized: Tenths,
}

impl Sums {
    pub fn of(scores: impl IntoIterator<Item = Option<u8>>) -> Self {
        let bands: Vec<usize> = scores.into_iter().flatten().map(usize::from).collect();
        let (reached, most) = (bands.iter().sum(), bands.len() * usize::from(BEST_BAND));
        let points = |bands: usize| Tenths(bands as u64 * POINTS_PER_BAND.0);
        Self {
            scored: bands.len() as u8,
            total: points(reached),
            available: points(most),
            normalized: Tenths::ratio(reached, most, 100).unwrap_or_default(),
        }
    }
}

pub fn short_circuits(fired: &[GateName]) -> bool {
    fired.len() >= LEAST_GATES_TO_SHORT_CIRCUIT
}

/// The band that an item is left with, once these gates have fired.
pub fn settle(item: Item, band: u8, fired: &[GateName]) -> u8 {
    let cap = capping(item, fired).map(|gate| gate.cap().1).min();
    if short_circuits(fired) { cap.unwrap_or(SHORT_CIRCUIT_BAND) } else { band.min(cap.unwrap_or(BEST_BAND)) }
}

fn capping(item: Item, fired: &[GateName]) -> impl Iterator<Item = GateName> {
    fired.iter().copied().filter(move |gate| gate.cap().0 == item)
}

pub fn score(context: &Context<'_>, subject: &Subject) -> (Scorecard, Vec<Artifact>) {
    let gates = gates::evaluate(context);
    let fired = gates::triggered(&gates);
    let model = context.supplied.model.as_ref().filter(|_| !short_circuits(&fired));
    let open = gates.iter().filter(|gate| gate.status == GateStatus::NotEvaluated);
    let mut skipped: Vec<_> = open.map(|gate| format!("{}: {}", gate.gate.name(), gate.reason)).collect();
    let mut raw = workspace::of_tools(&context.supplied.tools);
    let blocks = Item::ALL.map(|item| {
        let mut sheet = Sheet::fill(item, context);
        let reading = model.and_then(|model| reading_of(item, model, context, &mut sheet));
        let mut measured = sheet.finish();
        skipped.extend(measured.skipped.iter().map(|why| format!("{}: {why}", item.key())));
        raw.append(&mut measured.raw);
        block(item, measured, reading, &fired)
    });
    raw.sort_by(|left, right| left.name.cmp(&right.name));
    let sums = Sums::of(blocks.iter().map(|block| block.score));
    let [quality, testing, deployment, maintainability, problem, mechanics, value, ambition] = blocks;
    let scorecard = Scorecard {
        project: subject.name.clone(),
        commit_sha_pinned: subject.commit.clone(),
        rubric_version: Scorecard::NAME.to_owned(),
        scored_at: context.supplied.scored_at.clone(),
        agent_model: model.map(|model| model.name.clone()),
        approx_tokens: model.map_or(0, |model| model.tokens),
        code_quality: quality,
        testing,
        deployment_readiness: deployment,
        maintainability,
        problem_substantiveness: problem,
        ux_mechanics: mechanics,
        value_articulation: value,
        mechanical_ambition: ambition,
        short_circuited: short_circuits(&fired),
        gates_triggered: fired,
        scored_sub_criteria: sums.scored,
        total_sub_criteria: Item::ALL.len() as u8,
        total: sums.total,
        available: sums.available,
        normalized: sums.normalized,
        gates,
        skipped,
        raw_files: raw.iter().map(|artifact| artifact.name.clone()).collect(),
    };
    (scorecard, raw)
}

/// The model's reading of this item, if it gave one that can be used. Otherwise the sheet says why not.
fn reading_of<'a>(item: Item, model: &'a Model, context: &Context<'_>, sheet: &mut Sheet) -> Option<&'a ModelReading> {
    for (_, why) in model.failures.iter().filter(|(failed, _)| *failed == item) {
        sheet.skip(format!("The model gave no reading: {}.", redact(why.trim_end_matches('.'))));
    }
    let reading = model.readings.iter().find(|reading| reading.item == item)?;
    if let Err(fault) = reading.check(&context.evidence.files) {
        sheet.skip(format!("The model's reading was refused: {fault}."));
        return None;
    }
    sheet.note("cited_files", &reading.cited_files);
    Some(reading)
}

fn block(item: Item, measured: Measured, reading: Option<&ModelReading>, fired: &[GateName]) -> Block {
    let (band, mut evidence) = match reading {
        Some(reading) => {
            let reason = redact(reading.reason.trim());
            (Some(reading.band), format!("Model-judged: {}", &reason[..reason.floor_char_boundary(MOST_REASON_BYTES)]))
        }
        None => (measured.band, measured.evidence),
    };
    let score = band.map(|band| settle(item, band, fired));
    let capped_by: Vec<_> = capping(item, fired).collect();
    if let Some((band, score)) = band.zip(score).filter(|(band, score)| band != score) {
        let names: Vec<_> = capped_by.iter().map(|gate| gate.name()).collect();
        let cause = if short_circuits(fired) { "the short circuit".to_owned() } else { names.join(" and ") };
        evidence += &format!(" That is band {band}, which becomes {score} under {cause}.");
    }
    Block { score, evidence, data: measured.data, gaps: measured.gaps, capped_by, model_judged: reading.is_some() }
}
