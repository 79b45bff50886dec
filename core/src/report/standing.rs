//! What every format says beside the badge.

use super::{AppliedWaiver, CriterionResult, Status, Verdict};
use crate::collections::Order;
use crate::wording::count;
use crate::{HistoryMode, Release, Threshold};

impl Verdict {
    /// `PASS` or `FAIL`.
    pub fn badge_name(&self) -> &'static str {
        if self.badge { "PASS" } else { "FAIL" }
    }

    /// The release that made it, unless that is newer than this program.
    pub fn release(&self) -> Option<&'static Release> {
        Release::named(&self.spec).ok()
    }

    pub fn is_core(&self, id: &str) -> bool {
        self.release().is_some_and(|release| release.is_core(id))
    }

    /// The criteria that are not met, core ones first.
    pub fn failures(&self) -> Vec<&CriterionResult> {
        let mut failures: Vec<_> = self.results.iter().filter(|result| result.verdict == Status::NotMet).collect();
        failures.order_by_key(|result| !self.is_core(&result.id));
        failures
    }

    /// Why the badge is what it is, in a sentence or two.
    pub fn reason(&self) -> String {
        let (met, applicable) = (self.summary.non_core_met, self.summary.non_core_applicable);
        let needed = self.threshold.needed_of(applicable);
        let others = match applicable {
            0 => "No other criterion applies.".to_owned(),
            _ if met < needed => format!("Of {applicable} others, only {met} met; {needed} needed."),
            _ => format!("Of {applicable} others, {met} met; {needed} needed."),
        };
        let failed_core: Vec<_> =
            self.failures().into_iter().map(|result| result.id.as_str()).filter(|id| self.is_core(id)).collect();
        match failed_core.as_slice() {
            _ if self.scanned.code == 0 => {
                "There is no source code that this release can read, so nothing can pass.".to_owned()
            }
            [] => format!("Every core criterion is met. {others}"),
            [id] => format!("The core criterion {id} is not met. {others}"),
            ids => format!("{} core criteria are not met: {}. {others}", ids.len(), ids.join(", ")),
        }
    }

    /// Whatever narrowed the assessment, and so belongs beside the badge.
    pub fn caveats(&self) -> Vec<String> {
        let scanned = &self.scanned;
        let files = |number: u32| count(number as usize, "file");
        let set_aside = scanned.set_aside();
        let unread: Vec<_> =
            scanned.unread_languages.iter().map(|(name, number)| format!("{name} ({})", files(*number))).collect();
        let caveats = [
            (self.history == HistoryMode::Unavailable)
                .then(|| "History was not judged. To include it, assess the root of a full clone.".to_owned()),
            (self.history == HistoryMode::None)
                .then(|| "There is no version history. To have one, commit the project to git.".to_owned()),
            (self.threshold < Threshold::default())
                .then(|| format!("The threshold is lowered to {}, from {}.", self.threshold, Threshold::default())),
            (self.release().is_some() && self.spec != Release::latest().name())
                .then(|| format!("Judged under {}, an older release than {}.", self.spec, Release::latest().name())),
            self.options.untracked.then(|| "Files that git does not track were taken in.".to_owned()),
            self.options
                .no_config
                .then(|| "The repository's assessor.toml and .assessorignore were set aside.".to_owned()),
            (scanned.ignored > 0).then(|| {
                format!(
                    ".assessorignore hides {} ({}).",
                    files(scanned.ignored),
                    count(scanned.ignored_lines as usize, "line")
                )
            }),
            // A little generated code is ordinary. As much of it as there is source is worth a look.
            (set_aside > 0 && set_aside >= scanned.code).then(|| {
                format!(
                    "Not judged, as generated, vendored or fixture code: {}, beside {} of source.",
                    files(set_aside),
                    files(scanned.code)
                )
            }),
            (!unread.is_empty()).then(|| format!("Not read by this release: {}.", unread.join(", "))),
            (scanned.too_large > 0).then(|| format!("Too large to read: {}.", files(scanned.too_large))),
            (scanned.unreadable > 0).then(|| format!("Could not be read: {}.", files(scanned.unreadable))),
        ];
        caveats.into_iter().flatten().chain(self.options.waivers.iter().map(describe)).collect()
    }
}

fn describe(waiver: &AppliedWaiver) -> String {
    let AppliedWaiver { criterion, paths, reason, waived } = waiver;
    match waived {
        0 => format!("Unused waiver of {criterion} in {}: {reason}", paths.join(", ")),
        _ => format!("Waived, {} of {criterion} in {}: {reason}", count(*waived as usize, "finding"), paths.join(", ")),
    }
}
