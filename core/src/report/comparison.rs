//! What is new in a report, and what was fixed, against an earlier one.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CriterionResult, Finding, Report, Status};
use crate::collections::Map;
use crate::wording::{count, gist};
use crate::{Error, path};

/// It is outside the hash, which stays that of the whole repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Comparison {
    /// The revision or the baseline's file.
    pub against: String,
    pub new: Vec<Finding>,
    pub fixed: Vec<Finding>,
    /// Criteria that are not met and were, or did not apply; or that have gained findings beyond those listed.
    pub worse: Vec<String>,
    /// Criteria that are met and were not.
    pub better: Vec<String>,
    /// How many more findings are waived, and files ignored, than before.
    pub newly_waived: u32,
    pub newly_ignored: u32,
    /// Nothing is new or worse, and no PASS was lost.
    pub clean: bool,
}

/// What two findings must share to be one, from the surest sign to the weakest.
const MATCHES: [fn(&Finding) -> Option<String>; 5] = [
    |finding| Some(format!("{} {:?} {:?}", finding.key, finding.file, finding.line)),
    |finding| Some(format!("{} {:?}", finding.key, finding.file)),
    |finding| of_whole_file(finding, finding.file.as_deref()),
    |finding| Some(finding.key.clone()),
    |finding| of_whole_file(finding, finding.file.as_deref().map(path::name)),
];

/// The key of a whole file's finding changes with any edit of that file, so it is known by its message and `name`.
fn of_whole_file(finding: &Finding, name: Option<&str>) -> Option<String> {
    let Finding { id, file, line: None, message, .. } = finding else { return None };
    Some(format!("{id} {name:?} {}", gist(message, file.as_deref())))
}

impl Report {
    /// Fails where `earlier` is of another release, or does not hold its findings.
    pub fn compare(&self, earlier: &Report, against: &str) -> Result<Comparison, Error> {
        if earlier.verdict.spec != self.verdict.spec {
            let (was, is) = (&earlier.verdict.spec, &self.verdict.spec);
            return Err(Error::new(format!(
                "{against} was made under {was}, and this run is under {is}; pass --spec {was}, or save a new baseline"
            )));
        }
        if !(earlier.is_hash_intact() && earlier.are_findings_intact()) {
            return Err(Error::new(format!(
                "{against} was edited, or is a permalink and holds no findings; save a baseline with --json"
            )));
        }
        let mut new: Vec<&Finding> = self.findings.iter().collect();
        let mut fixed: Vec<&Finding> = earlier.findings.iter().collect();
        MATCHES.into_iter().for_each(|sign| cancel(&mut new, &mut fixed, sign));
        earlier.drop_unlisted(&mut new);
        self.drop_unlisted(&mut fixed);
        // What was waived is not fixed.
        self.verdict.options.waivers.iter().for_each(|waiver| waiver.sift(&mut fixed));
        let pairs = || self.verdict.results.iter().zip(&earlier.verdict.results);
        let worse: Vec<_> = pairs().filter(|(is, was)| is_worse(is, was)).map(|(is, _)| is.id.clone()).collect();
        let better = pairs().filter(|(is, was)| is.verdict == Status::Met && was.verdict == Status::NotMet);
        Ok(Comparison {
            against: against.to_owned(),
            newly_waived: self.verdict.scanned.waived.saturating_sub(earlier.verdict.scanned.waived),
            newly_ignored: self.verdict.scanned.ignored.saturating_sub(earlier.verdict.scanned.ignored),
            clean: new.is_empty() && worse.is_empty() && (self.verdict.badge || !earlier.verdict.badge),
            new: new.into_iter().cloned().collect(),
            fixed: fixed.into_iter().cloned().collect(),
            worse,
            better: better.map(|(is, _)| is.id.clone()).collect(),
        })
    }

    /// Takes out the findings that lie past the end of a list that was cut short, where this report cannot speak of them.
    fn drop_unlisted(&self, findings: &mut Vec<&Finding>) {
        for result in self.verdict.results.iter().filter(|result| is_cut_short(result)) {
            let Some(last) = self.findings_of(&result.id).last() else { continue };
            findings.retain(|finding| finding.id != result.id || finding.file < last.file);
        }
    }
}

fn is_worse(is: &CriterionResult, was: &CriterionResult) -> bool {
    is.verdict == Status::NotMet && (was.verdict != Status::NotMet || is_cut_short(is) && is.findings > was.findings)
}

fn is_cut_short(result: &CriterionResult) -> bool {
    result.findings.is_some_and(|total| total as usize > crate::assessment::MOST_LISTED_FINDINGS)
}

/// Takes out of both lists, one for one, the findings that share a sign.
fn cancel(new: &mut Vec<&Finding>, fixed: &mut Vec<&Finding>, sign: fn(&Finding) -> Option<String>) {
    let mut waiting = Map::<String, VecDeque<usize>>::default();
    for (index, sign) in fixed.iter().enumerate().filter_map(|(index, finding)| Some((index, sign(finding)?))) {
        waiting.entry(sign).or_default().push_back(index);
    }
    let mut is_matched = vec![false; fixed.len()];
    new.retain(|finding| {
        let twin = sign(finding).and_then(|sign| waiting.get_mut(&sign)?.pop_front());
        twin.inspect(|&index| is_matched[index] = true).is_none()
    });
    let mut is_matched = is_matched.into_iter();
    fixed.retain(|_| is_matched.next() == Some(false));
}

impl Comparison {
    /// "2 new findings and 1 fixed since main. Worse: SPEC-03."
    pub fn sentence(&self) -> String {
        let listed = |label: &str, ids: &[String]| {
            if ids.is_empty() { String::new() } else { format!(" {label}: {}.", ids.join(", ")) }
        };
        let lost = if self.clean || !self.new.is_empty() || !self.worse.is_empty() { "" } else { " The PASS is lost." };
        let eased = |number: u32, noun: &str, how: &str| {
            if number == 0 { String::new() } else { format!(" Newly {how}: {}.", count(number as usize, noun)) }
        };
        let (waived, ignored) =
            (eased(self.newly_waived, "finding", "waived"), eased(self.newly_ignored, "file", "ignored"));
        let new = if self.new.is_empty() { "No new findings".to_owned() } else { count(self.new.len(), "new finding") };
        format!(
            "{new} and {} fixed since {}.{}{}{lost}{waived}{ignored}",
            self.fixed.len(),
            self.against,
            listed("Worse", &self.worse),
            listed("Now met", &self.better)
        )
    }
}
