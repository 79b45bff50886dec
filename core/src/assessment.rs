//! From a snapshot to its report: gather the evidence, apply each criterion, score.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::evidence::Evidence;
use crate::report::{FORMAT_VERSION, digest, tree_digest};
use crate::rubric::{Fault, Outcome};
use crate::{
    AppliedOptions, Criterion, CriterionResult, Entry, Error, Finding, Release, Report, Request, Scanned, Snapshot,
    Status, Summary, Tell, Threshold, Verdict,
};

pub const MOST_LISTED_FINDINGS: usize = 1000;

/// How to assess. Whatever is left unset takes its default.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    pub release: Option<&'static Release>,
    pub threshold: Option<Threshold>,
    /// Treat the history as unavailable, so that a checkout and an archive of it share a hash.
    pub no_history: bool,
}

/// Fails only where the snapshot's source does.
pub fn assess(snapshot: &Snapshot, options: &Options) -> Result<Report, Error> {
    let release = options.release.unwrap_or_else(Release::latest);
    let threshold = options.threshold.unwrap_or_default();
    let evidence = Evidence::gather(snapshot, release.edition, !options.no_history)?;
    let criteria: Vec<&Criterion> = release.criteria().collect();
    let (results, findings): (Vec<_>, Vec<_>) =
        criteria.par_iter().map(|criterion| settle(criterion, (criterion.check)(&evidence))).unzip();
    let findings: Vec<Finding> = findings.into_iter().flatten().collect();
    let scanned = Scanned::count(&evidence.files, release.edition);
    let summary = summarise(release, &results);
    let tell_tally = tally(&criteria, &results);
    let verdict = Verdict {
        format_version: FORMAT_VERSION,
        spec: release.name().to_owned(),
        spec_fingerprint: release.fingerprint(),
        threshold,
        tree: tree_digest(&evidence.files),
        history: evidence.history.mode(),
        options: AppliedOptions { untracked: snapshot.includes_untracked },
        badge: scanned.code > 0
            && summary.core_met == summary.core_applicable
            && threshold.is_reached_by(summary.non_core_met, summary.non_core_applicable),
        scanned,
        results,
        summary,
        dominant_tell: dominant(&tell_tally),
        tell_tally,
        findings_digest: digest(&findings),
    };
    Ok(Report { hash: verdict.hash(), verdict, subject: snapshot.subject.clone(), findings })
}

impl Release {
    /// The files that assessing these entries, sorted by path, will read. The rest need not be fetched.
    pub fn requests<'a>(&self, entries: &'a [Entry]) -> Vec<Request<'a>> {
        crate::evidence::requests(entries, self.edition)
    }

    /// As [`Release::requests`], for files that are fetched before the release is chosen.
    pub fn requests_of_any(entries: &[Entry]) -> Vec<Request<'_>> {
        let mut requests: Vec<_> = Self::all().iter().flat_map(|release| release.requests(entries)).collect();
        requests.sort_by_key(|request| (request.path, std::cmp::Reverse(request.most_bytes)));
        requests.dedup_by_key(|request| request.path);
        requests
    }
}

fn settle(criterion: &Criterion, outcome: Outcome) -> (CriterionResult, Vec<Finding>) {
    let result = |verdict, evidence| CriterionResult {
        id: criterion.id.to_owned(),
        verdict,
        evidence,
        note: None,
        findings: None,
    };
    match outcome {
        Outcome::NotApplicable { note } => (
            CriterionResult { note: Some(note), ..result(Status::NotApplicable, "nothing to check".to_owned()) },
            Vec::new(),
        ),
        Outcome::Judged { evidence, faults, allowance } if weight(&faults) <= allowance as u64 => {
            (result(Status::Met, evidence), Vec::new())
        }
        Outcome::Judged { evidence, mut faults, .. } => {
            faults.sort_unstable();
            faults.dedup();
            let result = CriterionResult { findings: Some(faults.len() as u32), ..result(Status::NotMet, evidence) };
            (result, faults.into_iter().take(MOST_LISTED_FINDINGS).map(|fault| finding(criterion, fault)).collect())
        }
    }
}

fn weight(faults: &[Fault]) -> u64 {
    faults.iter().map(|fault| fault.weight as u64).sum()
}

fn finding(criterion: &Criterion, fault: Fault) -> Finding {
    let fix = fault.fix.unwrap_or_else(|| criterion.fix.to_owned());
    Finding { id: criterion.id.to_owned(), file: fault.file, line: fault.line, message: fault.message, fix }
}

fn summarise(release: &Release, results: &[CriterionResult]) -> Summary {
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

fn tally(criteria: &[&Criterion], results: &[CriterionResult]) -> BTreeMap<Tell, u32> {
    let mut tally = BTreeMap::new();
    for (criterion, _) in criteria.iter().zip(results).filter(|(_, result)| result.verdict == Status::NotMet) {
        *tally.entry(criterion.tell).or_default() += 1;
    }
    tally
}

fn dominant(tally: &BTreeMap<Tell, u32>) -> Option<Tell> {
    tally.iter().min_by_key(|&(tell, number)| (std::cmp::Reverse(number), tell)).map(|(tell, _)| *tell)
}
