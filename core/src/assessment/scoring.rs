//! From results to counts, tells and the badge.

use std::collections::BTreeMap;

use crate::{Criterion, CriterionResult, Release, Scanned, Status, Summary, Tell, Threshold};

pub fn badge(scanned: &Scanned, summary: &Summary, threshold: Threshold) -> bool {
    scanned.code > 0
        && summary.core_met == summary.core_applicable
        && threshold.is_reached_by(summary.non_core_met, summary.non_core_applicable)
}

pub fn summarise(release: &Release, results: &[CriterionResult]) -> Summary {
    let number = |status, is_core| {
        results.iter().filter(|result| result.verdict == status && release.is_core(&result.id) == is_core).count()
            as u32
    };
    let (core_met, non_core_met) = (number(Status::Met, true), number(Status::Met, false));
    let (core_not_met, non_core_not_met) = (number(Status::NotMet, true), number(Status::NotMet, false));
    Summary {
        met: core_met + non_core_met,
        not_met: core_not_met + non_core_not_met,
        not_applicable: number(Status::NotApplicable, true) + number(Status::NotApplicable, false),
        core_met,
        core_applicable: core_met + core_not_met,
        non_core_met,
        non_core_applicable: non_core_met + non_core_not_met,
    }
}

pub fn tally(criteria: &[&Criterion], results: &[CriterionResult]) -> BTreeMap<Tell, u32> {
    let mut tally = BTreeMap::new();
    for (criterion, _) in criteria.iter().zip(results).filter(|(_, result)| result.verdict == Status::NotMet) {
        *tally.entry(criterion.tell).or_default() += 1;
    }
    tally
}

pub fn dominant(tally: &BTreeMap<Tell, u32>) -> Option<Tell> {
    tally.iter().min_by_key(|&(tell, number)| (std::cmp::Reverse(number), tell)).map(|(tell, _)| *tell)
}
