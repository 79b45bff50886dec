//! The rules that keep a score derived, and not declared. One file to a rule.

mod checklist;
mod derived_requirements;
mod front_matter;
mod idle_gate;
mod loose_documents;
mod sentinel_tree;
mod typed_status;
mod unrecorded_run;
mod unused_module;

use super::Property;
use super::survey::Survey;
use crate::parallel;
use crate::review::Check;
use crate::review::secrets::redact;

const MOST_BREACHES_OF_A_RULE: usize = 1000;

pub static RULES: [&Rule; 9] = [
    &unrecorded_run::RULE,
    &typed_status::RULE,
    &idle_gate::RULE,
    &derived_requirements::RULE,
    &unused_module::RULE,
    &loose_documents::RULE,
    &checklist::RULE,
    &front_matter::RULE,
    &sentinel_tree::RULE,
];

pub struct Rule {
    /// Its `why` says what breaks the rule, and what that costs.
    pub check: Check,
    pub(super) fix: &'static str,
    find: fn(&Survey<'_>) -> Vec<Breach>,
}

/// What a breach does to a score, from the least on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    EarnsNothing,
    /// The score is at most 1.
    Caps,
    /// It loses a point, once for each rule.
    Lowers,
    /// It is 0.
    Fails,
}

type Effects = &'static [(Property, Effect)];

pub struct Breach {
    pub file: String,
    pub line: u32,
    pub message: String,
    pub effects: Effects,
}

impl Breach {
    fn new(file: &str, line: u32, effects: Effects, message: impl AsRef<str>) -> Self {
        Self { file: file.to_owned(), line: line.max(1), message: redact(message.as_ref()).into_owned(), effects }
    }

    pub fn effect_on(&self, property: Property) -> Option<Effect> {
        self.effects.iter().find(|(affected, _)| *affected == property).map(|(_, effect)| *effect)
    }
}

/// By rule, and the gravest of each first.
pub(super) fn find(survey: &Survey<'_>) -> Vec<(&'static Rule, Breach)> {
    let of_rule = |&rule: &&'static Rule| {
        let mut breaches = (rule.find)(survey);
        breaches.sort_by_key(|breach| std::cmp::Reverse(breach.effects.iter().map(|(_, effect)| *effect).max()));
        breaches.into_iter().take(MOST_BREACHES_OF_A_RULE).map(move |breach| (rule, breach))
    };
    parallel::map(&RULES, |_, rule| of_rule(rule)).into_iter().flatten().collect()
}
