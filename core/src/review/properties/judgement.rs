//! A property's definition, what a repository earns under it, and what the rules leave of that.

use super::result::{Audiences, Meaning, Observation, Property, Scored, Stages, Standing};
use super::rules::{Breach, Effect, Rule};
use super::survey::Survey;

use crate::review::Check;

/// Of one kind of fault, or of one rule.
const MOST_SHOWN: usize = 5;

pub struct Definition {
    pub(super) property: Property,
    /// Its `id` is the property's name.
    pub check: Check,
    /// For 0, 1 and 2.
    pub anchors: [&'static str; 3],
    pub(super) meanings: Meanings,
    pub(super) question: &'static str,
    pub(super) judge: fn(&Survey<'_>) -> Judgement,
}

/// For each stage and audience, a clause that says what goes wrong without the property, and a sentence for a 2.
pub struct Meanings {
    pub development: [&'static str; 2],
    pub staging: [&'static str; 2],
    pub production: [&'static str; 2],
    pub later_change: [&'static str; 2],
    pub outside_users: [&'static str; 2],
    pub company: [&'static str; 2],
    pub team: [&'static str; 2],
}

#[derive(Clone, Copy, Default)]
enum Earned {
    Points(u8),
    NotApplicable(&'static str),
    /// At most 1.
    #[default]
    Unknown,
}

#[derive(Default)]
pub struct Judgement {
    earned: Earned,
    evidence: Vec<Observation>,
    to_raise: Vec<String>,
}

impl Judgement {
    pub fn credit(&mut self, observation: Observation) {
        self.evidence.push(observation);
    }

    pub fn blame(&mut self, observation: Observation, remedy: &str) {
        self.evidence.push(Observation { supports: false, ..observation });
        self.advise(remedy);
    }

    /// Notes what was found, or else that it is `absent`. Tells which.
    pub fn need(&mut self, found: Option<Observation>, absent: &str, remedy: &str) -> bool {
        let is_found = found.is_some();
        match found {
            Some(observation) => self.credit(observation),
            None => self.blame(Observation::anywhere(absent), remedy),
        }
        is_found
    }

    /// Notes the first few faults. Tells whether there are any.
    pub fn object(&mut self, faults: impl IntoIterator<Item = Observation>, remedy: &str) -> bool {
        let before = self.evidence.len();
        faults.into_iter().take(MOST_SHOWN).for_each(|fault| self.blame(fault, remedy));
        self.evidence.len() > before
    }

    /// 0 unless it has the least that a point needs, and 2 where it has all.
    pub fn earning(self, has_least: bool, has_all: bool) -> Self {
        Self { earned: Earned::Points(u8::from(has_least) + u8::from(has_least && has_all)), ..self }
    }

    pub fn not_applicable(self, reason: &'static str) -> Self {
        Self { earned: Earned::NotApplicable(reason), ..self }
    }

    pub fn unknown(self) -> Self {
        Self { earned: Earned::Unknown, ..self }
    }

    fn advise(&mut self, remedy: &str) {
        if !self.to_raise.iter().any(|known| known == remedy) {
            self.to_raise.push(remedy.to_owned());
        }
    }
}

impl Definition {
    pub(super) fn score(&self, survey: &Survey<'_>, breaches: &[(&'static Rule, Breach)]) -> Scored {
        let mut judgement = (self.judge)(survey);
        let effects = self.apply(breaches, &mut judgement);
        let score = settle(judgement.earned, &effects, survey.is_established());
        let status = match (score, judgement.earned) {
            (Some(_), _) => Standing::Scored,
            (None, Earned::NotApplicable(_)) => Standing::NotApplicable,
            (None, _) => Standing::Unknown,
        };
        Scored {
            name: self.property,
            score,
            status,
            anchor: self.anchor(judgement.earned, score, &effects),
            provisional: false,
            confirmation: None,
            evidence: judgement.evidence,
            to_raise: if score == Some(Scored::BEST) { Vec::new() } else { judgement.to_raise },
            meaning: score.map(|score| self.meanings.of(score)),
            human_question: self.question.to_owned(),
        }
    }

    /// Adds the breaches that bear on this property to its evidence. Gives each broken rule's worst effect.
    fn apply(&self, breaches: &[(&'static Rule, Breach)], judgement: &mut Judgement) -> Vec<(&'static str, Effect)> {
        let by_rule = breaches.chunk_by(|(left, _), (right, _)| left.check == right.check);
        let effects = by_rule.filter_map(|of_rule| {
            let rule = of_rule[0].0;
            let bearing = of_rule.iter().filter_map(|(_, breach)| Some((breach, breach.effect_on(self.property)?)));
            let observations = bearing.clone().map(|(breach, _)| Observation {
                rule: Some(rule.check.id.to_owned()),
                ..Observation::at(&breach.file, breach.line, &breach.message)
            });
            judgement.object(observations, rule.fix);
            Some((rule.check.id, bearing.map(|(_, effect)| effect).max()?))
        });
        effects.filter(|(_, effect)| *effect > Effect::EarnsNothing).collect()
    }

    fn anchor(&self, earned: Earned, score: Option<u8>, effects: &[(&str, Effect)]) -> String {
        let rules = effects.iter().map(|(rule, _)| *rule).collect::<Vec<_>>().join(", ");
        match (earned, score) {
            (Earned::Points(points), Some(score)) if score < points => {
                format!("{}; lowered from {points} by {rules}", self.anchors[usize::from(points)])
            }
            (Earned::Points(points), _) => self.anchors[usize::from(points)].to_owned(),
            (_, Some(_)) => format!("lowered to 0 by {rules}"),
            (Earned::NotApplicable(reason), None) => reason.to_owned(),
            (Earned::Unknown, None) => "what would decide it cannot be seen here".to_owned(),
        }
    }
}

/// In an established project a stray document or module does not take the last point.
fn settle(earned: Earned, effects: &[(&str, Effect)], is_established: bool) -> Option<u8> {
    let steps = effects.iter().filter(|(_, effect)| *effect == Effect::Lowers && !is_established).count() as u8;
    match earned {
        _ if effects.iter().any(|(_, effect)| *effect == Effect::Fails) => Some(0),
        Earned::Points(points) if effects.is_empty() => Some(points),
        Earned::Points(points) => Some(points.saturating_sub(steps).min(1)),
        Earned::Unknown => (steps > 0).then_some(0),
        Earned::NotApplicable(_) => None,
    }
}

impl Meanings {
    fn of(&self, score: u8) -> Meaning {
        let said = |[risk, assurance]: [&str; 2]| match score {
            0 => format!("Expect that {risk}."),
            1 => format!("Some risk remains that {risk}."),
            _ => assurance.to_owned(),
        };
        Meaning {
            stages: Stages {
                development: said(self.development),
                staging: said(self.staging),
                production: said(self.production),
                later_change: said(self.later_change),
            },
            audiences: Audiences {
                outside_users: said(self.outside_users),
                company: said(self.company),
                team: said(self.team),
            },
        }
    }
}
