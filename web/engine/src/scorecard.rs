//! The two scorecards, in the one shape that the page draws.

use assessor_core::properties::{self, Meaning, PropertiesReview, Scored};
use assessor_core::readiness::{self, Block, GateResult, GateStatus, Item, Scorecard, Supplied};
use assessor_core::{Error, Options, Review, Reviewed};
use serde::{Deserialize, Serialize};

use crate::opening::Opened;
use crate::problem::sentence;
use crate::{Grading, Problem, ShownReview, command, progress};

#[derive(Serialize, Deserialize)]
pub struct ShownScorecard {
    pub title: String,
    /// What the score is out of.
    pub scale: String,
    pub grades: Vec<ShownGrade>,
    pub gates: Vec<ShownGrade>,
}

/// A property, an item or a gate.
#[derive(Serialize, Deserialize)]
pub struct ShownGrade {
    pub name: String,
    /// Absent where it could not be judged. A gate that is clear has 1 of 1.
    pub score: Option<u8>,
    pub best: u8,
    /// The score, in words.
    pub label: String,
    pub reason: String,
    pub evidence: Vec<ShownEvidence>,
    /// Short texts under their labels: what would raise it, what it means.
    pub remarks: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub struct ShownEvidence {
    pub place: Option<String>,
    pub message: String,
    pub supports: bool,
}

pub fn grade(opened: &Opened, grading: Grading) -> Result<ShownReview, Problem> {
    progress::begin("Reading files");
    let (snapshot, options) = (&opened.snapshot, Options::default());
    let ungradable = |error: Error| Problem::caused_by("This could not be graded", &error);
    let shown = match grading {
        Grading::Properties => of_properties(&properties::review(snapshot, &options).map_err(ungradable)?),
        Grading::Readiness => {
            let examined = readiness::examine(snapshot, &options).map_err(ungradable)?;
            of_readiness(&examined.score(&Supplied::default()).scorecard)
        }
    };
    Ok(ShownReview { command: command::grading(grading, opened), ..shown })
}

fn of_properties(reviewed: &Reviewed<PropertiesReview>) -> ShownReview {
    let review = &reviewed.result;
    let lists = review.lists().into_iter().chain([("Credit", vec![review.credit.clone()])]);
    ShownReview {
        verdict: review.gs_score.to_string(),
        summary: review.headline(),
        scorecard: Some(ShownScorecard {
            title: "Seven properties".to_owned(),
            scale: format!("of {}", review.max_score),
            grades: review.properties.iter().map(property).collect(),
            gates: Vec::new(),
        }),
        notes: lists.filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| (heading.into(), lines)).collect(),
        ..ShownReview::of(reviewed)
    }
}

fn property(scored: &Scored) -> ShownGrade {
    let evidence = scored.evidence.iter().map(|seen| ShownEvidence {
        place: seen.place(),
        message: seen.with_rule(),
        supports: seen.supports,
    });
    let note = scored.review_note();
    let remarks = (scored.to_raise.iter().map(|step| ("To raise it", step.as_str())))
        .chain(note.as_deref().map(|note| ("Confirmation", note)))
        .chain([("Ask a person", scored.human_question.as_str())])
        .chain(scored.meaning.iter().flat_map(Meaning::labelled));
    ShownGrade {
        name: scored.name.name().to_owned(),
        score: scored.score,
        best: Scored::BEST,
        label: scored.grade() + if scored.provisional { ", provisional" } else { "" },
        reason: sentence(&scored.qualified_anchor()),
        evidence: evidence.collect(),
        remarks: remarks.map(|(label, text)| (label.to_owned(), text.to_owned())).collect(),
    }
}

fn of_readiness(reviewed: &Reviewed<Scorecard>) -> ShownReview {
    let scorecard = &reviewed.result;
    ShownReview {
        verdict: scorecard.normalized.to_string(),
        summary: scorecard.summary(),
        scorecard: Some(ShownScorecard {
            title: "Production readiness".to_owned(),
            scale: "of 100".to_owned(),
            grades: scorecard.blocks().map(|(name, block)| item(name, block)).into(),
            gates: scorecard.gates.iter().map(gate).collect(),
        }),
        notes: vec![("Not measured here".to_owned(), scorecard.skipped.clone())],
        ..ShownReview::of(reviewed)
    }
}

fn item(item: Item, block: &Block) -> ShownGrade {
    ShownGrade {
        name: item.title().to_owned(),
        score: block.score,
        best: Block::BEST,
        label: block.band(),
        reason: block.evidence.clone(),
        evidence: block.gaps.iter().flat_map(|gap| &gap.findings).map(fault).collect(),
        remarks: block.capped_by.iter().map(|gate| ("Capped by".to_owned(), gate.name().to_owned())).collect(),
    }
}

fn gate(result: &GateResult) -> ShownGrade {
    let has_fired = result.status == GateStatus::Fired;
    ShownGrade {
        name: result.gate.name().to_owned(),
        score: (result.status != GateStatus::NotEvaluated).then_some(u8::from(!has_fired)),
        best: 1,
        label: result.status.name().to_owned(),
        reason: result.reason.clone(),
        evidence: result.findings.iter().filter(|found| found.file.is_some()).map(fault).collect(),
        remarks: has_fired.then(|| ("Fix".to_owned(), result.gate.fix().to_owned())).into_iter().collect(),
    }
}

fn fault(found: &readiness::Observation) -> ShownEvidence {
    ShownEvidence { place: found.place(), message: found.message.clone(), supports: false }
}
