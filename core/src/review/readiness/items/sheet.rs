//! Where an item writes its measures down, and how they become a band.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Limit, MOST_GAP_WEIGHTS, Measure};
use crate::review::readiness::context::Context;
use crate::review::readiness::result::BEST_BAND;
use crate::review::readiness::{Artifact, Gap, Item, Observation, Tenths};

const MOST_FINDINGS_OF_A_GAP: usize = 10;
const MOST_RAW_FINDINGS: usize = 1000;

pub struct Sheet {
    item: Item,
    /// The band or its absence, and why, where the gaps do not decide it.
    settled: Option<(Option<u8>, String)>,
    opening: String,
    measured: Measured,
}

/// An item before any gate caps it.
#[derive(Default)]
pub struct Measured {
    pub band: Option<u8>,
    pub evidence: String,
    pub data: BTreeMap<String, Value>,
    pub gaps: Vec<Gap>,
    pub skipped: Vec<String>,
    pub raw: Vec<Artifact>,
}

impl Sheet {
    pub fn fill(item: Item, context: &Context<'_>) -> Self {
        let mut sheet = Self { item, settled: None, opening: String::new(), measured: Measured::default() };
        for measure in item.banding().measures {
            sheet.note(measure.key, Value::Null);
        }
        (item.banding().measure)(context, &mut sheet);
        sheet
    }

    /// The first sentence of the evidence.
    pub fn open_with(&mut self, sentence: String) {
        self.opening = sentence;
    }

    pub fn absent(&mut self, why: &str) {
        self.settled = Some((Some(0), why.to_owned()));
    }

    pub fn unscored(&mut self, why: &str) {
        self.settled = Some((None, why.to_owned()));
    }

    pub fn is_settled(&self) -> bool {
        self.settled.is_some()
    }

    pub fn skip(&mut self, why: impl Into<String>) {
        self.measured.skipped.push(why.into());
    }

    /// A fact that has no limit.
    pub fn note(&mut self, key: &str, value: impl Serialize) {
        self.measured.data.insert(key.to_owned(), json!(value));
    }

    pub fn presence(&mut self, measure: &Measure, is_present: bool) {
        self.note(measure.key, is_present);
        if let (Limit::Needed(weight), false) = (&measure.limit, is_present) {
            self.add_gap(measure, *weight, format!("{}: none found.", measure.name), &[]);
        }
    }

    pub fn amount(&mut self, measure: &Measure, amount: usize) {
        self.number(measure, Some(Tenths::whole(amount as u64)), &[]);
    }

    /// A measure that is the number of its findings.
    pub fn tally(&mut self, measure: &Measure, artifact: &str, findings: &[Observation]) {
        self.located(measure, Some(Tenths::whole(findings.len() as u64)), artifact, findings);
    }

    /// A measure with the places behind it, which are kept as a raw file. Without a value, it was not taken.
    pub fn located(&mut self, measure: &Measure, value: Option<Tenths>, artifact: &str, findings: &[Observation]) {
        let listed: Vec<_> = findings.iter().take(MOST_RAW_FINDINGS).map(Observation::redacted).collect();
        self.number(measure, value, &listed);
        if value.is_some() {
            self.keep(artifact, &json!({ measure.key: value, "count": findings.len(), "findings": listed }));
        }
    }

    pub fn number(&mut self, measure: &Measure, value: Option<Tenths>, findings: &[Observation]) {
        self.note(measure.key, value);
        let (limits, side, past) = match measure.limit {
            Limit::AtMost(limits) => (limits, "over", std::cmp::Ordering::Greater),
            Limit::AtLeast(limits) => (limits, "under", std::cmp::Ordering::Less),
            Limit::Needed(_) => return,
        };
        let Some(value) = value else { return };
        let weight = limits.iter().filter(|&&limit| value.cmp(&Tenths::whole(limit)) == past).count() as u8;
        if weight > 0 {
            let limit = if limits[0] == 0 { String::new() } else { format!(", which is {side} {}", limits[0]) };
            self.add_gap(measure, weight, format!("{}: {value}{limit}.", measure.name), findings);
        }
    }

    pub fn keep(&mut self, artifact: &str, content: &Value) {
        self.measured.raw.push(Artifact::new(self.item, artifact, "json", format!("{content:#}\n")));
    }

    fn add_gap(&mut self, measure: &Measure, weight: u8, message: String, findings: &[Observation]) {
        let findings = findings.iter().take(MOST_FINDINGS_OF_A_GAP).cloned().collect();
        self.measured.gaps.push(Gap { measure: measure.key.to_owned(), weight, message, findings });
    }

    pub fn finish(self) -> Measured {
        let gaps = &self.measured.gaps;
        let (band, evidence) = self.settled.unwrap_or_else(|| {
            let weight: u8 = gaps.iter().map(|gap| gap.weight).sum();
            let bands_lost = MOST_GAP_WEIGHTS.iter().filter(|&&most| weight > most).count() as u8;
            let messages: Vec<_> = gaps.iter().map(|gap| gap.message.as_str()).collect();
            let rest = if gaps.is_empty() { "No measure shows a gap.".to_owned() } else { messages.join(" ") };
            (Some(BEST_BAND - bands_lost), format!("{} {rest}", self.opening))
        });
        Measured { band, evidence, ..self.measured }
    }
}
