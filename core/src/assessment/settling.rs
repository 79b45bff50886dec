//! From a criterion's outcome to its result and findings, once waivers have had their say.

use xxhash_rust::xxh3::Xxh3;

use crate::collections::Order;
use crate::config::Waiver;
use crate::evidence::files::Reading;
use crate::evidence::{Evidence, Files};
use crate::rubric::{Fault, Outcome};
use crate::{Criterion, CriterionResult, Finding, Status};

pub const MOST_LISTED_FINDINGS: usize = 1000;

pub fn settle(criterion: &Criterion, evidence: &Evidence, waivers: &[Waiver]) -> (CriterionResult, Vec<Finding>) {
    let result = |verdict, evidence| CriterionResult {
        id: criterion.id.to_owned(),
        verdict,
        evidence,
        note: None,
        findings: None,
    };
    let (mut line, mut faults, allowance) = match (criterion.check)(evidence) {
        Outcome::Judged { evidence, faults, allowance } => (evidence, faults, allowance as u64),
        Outcome::NotApplicable { note } => {
            return (
                CriterionResult { note: Some(note), ..result(Status::NotApplicable, "nothing to check".to_owned()) },
                Vec::new(),
            );
        }
    };
    let is_met = |faults: &[Fault]| faults.iter().map(|fault| fault.weight as u64).sum::<u64>() <= allowance;
    if !is_met(&faults) {
        let (before, own) =
            (faults.len(), waivers.iter().filter(|waiver| waiver.criterion == criterion.id).collect::<Vec<_>>());
        faults.retain(|fault| !own.iter().any(|waiver| waiver.takes(fault)));
        if faults.len() < before {
            line += &format!("; {} waived", before - faults.len());
        }
    }
    if is_met(&faults) {
        return (result(Status::Met, line), Vec::new());
    }
    faults.order();
    faults.dedup();
    let result = CriterionResult { findings: Some(faults.len() as u32), ..result(Status::NotMet, line) };
    (
        result,
        faults.into_iter().take(MOST_LISTED_FINDINGS).map(|fault| finding(criterion, fault, &evidence.files)).collect(),
    )
}

fn finding(criterion: &Criterion, fault: Fault, files: &Files) -> Finding {
    let key = key(criterion, &fault, files);
    let fix = fault.fix.unwrap_or_else(|| criterion.fix.to_owned());
    Finding { id: criterion.id.to_owned(), file: fault.file, line: fault.line, message: fault.message, fix, key }
}

/// What the fault is about: its message, and for a fault of a whole file that file's text.
fn key(criterion: &Criterion, fault: &Fault, files: &Files) -> String {
    let mut hasher = Xxh3::new();
    hasher.update(criterion.id.as_bytes());
    match fault.identity {
        Some(identity) => hasher.update(&identity.to_le_bytes()),
        None => hasher.update(crate::wording::gist(&fault.message, fault.file.as_deref()).as_bytes()),
    }
    let whole_file = fault.file.as_deref().filter(|_| fault.line.is_none()).and_then(|path| files.at(path));
    if let Some(Reading::Read(digest)) = whole_file.map(|file| file.reading) {
        hasher.update(&digest);
    }
    format!("{:016x}", hasher.digest())
}
