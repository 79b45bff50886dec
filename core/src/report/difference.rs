//! Why two verdicts have different hashes.

use super::{CriterionResult, Verdict};
use crate::HistoryMode;

impl Verdict {
    /// A sentence for each way in which `rerun` is not this verdict, causes first. None, only where the hashes match.
    pub fn differences(&self, rerun: &Self) -> Vec<String> {
        let changed = |what: &str, was: &str, is: &str| (was != is).then(|| format!("{what} was {was}, and is {is}."));
        let causes = [
            changed("The release", &self.spec, &rerun.spec),
            (self.spec == rerun.spec)
                .then(|| changed("The release's fingerprint", &self.spec_fingerprint, &rerun.spec_fingerprint))
                .flatten(),
            changed("The threshold", &self.threshold.to_string(), &rerun.threshold.to_string()),
            (self.options != rerun.options).then(|| "The options differ.".to_owned()),
            (self.tree != rerun.tree).then(|| files(self.scanned.files, rerun.scanned.files)),
            changed("The history", history(self.history), history(rerun.history)),
            changed("The badge", self.badge_name(), rerun.badge_name()),
        ];
        let results = self.results.iter().filter_map(|was| {
            let is = rerun.results.iter().find(|is| is.id == was.id)?;
            changed(&was.id, &outcome(was), &outcome(is))
        });
        let mut differences: Vec<String> = causes.into_iter().flatten().chain(results).collect();
        if differences.is_empty() && self != rerun {
            differences.push("The results agree, but their findings or counts differ.".to_owned());
        }
        differences
    }
}

fn files(was: u32, is: u32) -> String {
    if was == is {
        "The files differ: there are as many, but a path or a text has changed.".to_owned()
    } else {
        format!("The files differ: there were {was}, and there are {is}.")
    }
}

fn history(mode: HistoryMode) -> &'static str {
    match mode {
        HistoryMode::Complete => "complete",
        HistoryMode::Unavailable => "unavailable",
        HistoryMode::None => "absent",
    }
}

fn outcome(result: &CriterionResult) -> String {
    format!("{} ({})", result.verdict.name(), result.evidence)
}

#[cfg(test)]
mod tests {
    use crate::{History, Options, Snapshot, Verdict, assess};

    fn verdict(text: &str, history: History) -> Verdict {
        let snapshot = Snapshot::from_files([("README.md".to_owned(), text.into())], history).unwrap();
        assess(&snapshot, &Options::default()).unwrap().verdict
    }

    #[test]
    fn each_cause_is_named_and_equal_verdicts_have_none() {
        let shared = verdict("A ledger.\n", History::None);
        assert_eq!(shared.differences(&shared), [""; 0]);
        assert!(shared.differences(&verdict("Two ledgers.\n", History::None))[0].starts_with("The files differ"));
        let shallow = verdict("A ledger.\n", History::Unavailable);
        assert_eq!(shared.differences(&shallow)[0], "The history was absent, and is unavailable.");
    }

    #[test]
    fn verdicts_with_different_hashes_always_differ_in_words() {
        let shared = verdict("A ledger.\n", History::None);
        let rerun = Verdict { findings_digest: String::new(), ..shared.clone() };
        assert_eq!(shared.differences(&rerun).len(), 1);
    }
}
