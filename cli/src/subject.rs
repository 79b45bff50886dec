//! What the user named, made ready to be assessed.

use std::path::{Path, PathBuf};

use assessor_core::ingest::{Opened, Selection};
use assessor_core::properties::{self, PropertiesReview};
use assessor_core::readiness::{self, Examined};
use assessor_core::{Comparison, Error, HistoryMode, Options, Release, Report, Reviewed, Snapshot, assess};

use crate::arguments::{Earlier, Input, Rules};
use crate::{disk, remote};

const MOST_VERDICT_BYTES: u64 = 256 << 20;

/// A path on disk. For a URL it is that of a clone, which lasts as long as this does.
pub struct Subject {
    path: PathBuf,
    name: String,
    clone: Option<remote::BareClone>,
}

pub struct Assessed {
    pub report: Report,
    pub comparison: Option<Comparison>,
    pub snapshot: Snapshot,
    /// What was left out, or had no effect.
    pub notes: Vec<String>,
}

/// A repository that is ready to be scored for readiness.
pub struct Examination {
    pub examined: Examined,
    pub snapshot: Snapshot,
    /// What was left out.
    pub notes: Vec<String>,
}

/// The subject as it may be shown.
pub fn name_of(named: &Path) -> String {
    remote::url_of(named).map_or_else(|| named.display().to_string(), remote::shown)
}

impl Subject {
    pub fn locate(named: &Path) -> Result<Self, Error> {
        let clone = remote::url_of(named).map(remote::clone).transpose()?;
        let path = clone.as_ref().map_or(named, |clone| &clone.path).to_owned();
        Ok(Self { path, name: name_of(named), clone })
    }

    /// The folder that it is, unless it is an archive or a URL.
    pub fn folder(&self) -> Option<PathBuf> {
        std::path::absolute(&self.path).ok().filter(|path| self.clone.is_none() && path.is_dir())
    }

    fn open(&self, selection: &Selection) -> Result<Opened, Error> {
        disk::input(&self.path).and_then(|input| input.open(selection)).map_err(|error| self.blame(error))
    }

    pub fn assess(&self, rules: &Rules, input: &Input, earlier: &Earlier) -> Result<Assessed, Error> {
        let baseline =
            earlier.baseline.as_deref().map(|path| read_verdict(path).map(|report| (path, report))).transpose()?;
        let options = rules.options(input);
        // Inside the pool, the work is spared a third thread's heap and the hand-overs to it.
        let (report, Opened { snapshot, mut notices }) = rayon::scope(|_| {
            let opened = self.open(&input.selection())?;
            assess(&opened.snapshot, &options).map(|report| (report, opened)).map_err(|error| self.blame(error))
        })?;
        self.check_history(input, report.verdict.history)?;
        let comparison = match (&earlier.since, baseline) {
            (Some(rev), _) => {
                let earlier = disk::input(&self.path).and_then(|opened| opened.earlier(rev, &input.selection()));
                let earlier = earlier.map_err(|error| self.blame(error))?;
                Some(report.compare(&self.assess_as(&report, &earlier, options)?, rev)?)
            }
            (None, Some((path, saved))) => Some(report.compare(&saved, &path.display().to_string())?),
            (None, None) => None,
        };
        notices.extend(self.settings_left_out(&snapshot, rules, input));
        notices.extend(report.warnings.iter().cloned());
        Ok(Assessed { report, comparison, snapshot, notes: notices })
    }

    /// The seven properties, with notes on what was left out or had no effect.
    pub fn grade(&self, rules: &Rules, input: &Input) -> Result<(Reviewed<PropertiesReview>, Vec<String>), Error> {
        let Opened { snapshot, mut notices } = self.open(&input.selection())?;
        let review = properties::review(&snapshot, &rules.options(input)).map_err(|error| self.blame(error))?;
        self.check_history(input, review.result.history)?;
        notices.extend(self.settings_left_out(&snapshot, rules, input));
        notices.extend(review.result.warnings.iter().cloned());
        Ok((review, notices))
    }

    pub fn examine(&self, rules: &Rules, input: &Input) -> Result<Examination, Error> {
        let Opened { snapshot, notices } = self.open(&input.selection())?;
        let examined = readiness::examine(&snapshot, &rules.options(input)).map_err(|error| self.blame(error))?;
        self.check_history(input, examined.history())?;
        Ok(Examination { examined, snapshot, notes: notices })
    }

    /// Assesses an earlier snapshot under the release, threshold and history mode of `present`.
    fn assess_as(&self, present: &Report, snapshot: &Snapshot, mut options: Options) -> Result<Report, Error> {
        options.release = Some(Release::named(&present.verdict.spec)?);
        options.threshold = Some(present.verdict.threshold);
        options.no_history = present.verdict.history == HistoryMode::Unavailable;
        // A change that mends a broken assessor.toml must be able to pass.
        let without_config = |error| {
            let mut options = options.clone();
            options.no_config = true;
            assess(snapshot, &options).map_err(|_| self.blame(error))
        };
        assess(snapshot, &options).or_else(without_config)
    }

    /// Settings that lie in the folder, and that the user may believe to be in force.
    fn settings_left_out(&self, snapshot: &Snapshot, rules: &Rules, input: &Input) -> Vec<String> {
        if input.rev.is_some() || rules.no_config {
            return Vec::new();
        }
        let is_taken = |name: &str| snapshot.entries().iter().any(|entry| entry.path.eq_ignore_ascii_case(name));
        let untracked = ["assessor.toml", ".assessorignore"]
            .into_iter()
            .filter(move |name| self.path.join(name).is_file() && !is_taken(name));
        let misnamed = self
            .path
            .join(".assessor.toml")
            .is_file()
            .then(|| ".assessor.toml has no effect; name it assessor.toml".to_owned());
        untracked
            .map(|name| format!("{name} has no effect until git tracks it: run `git add {name}`"))
            .chain(misnamed)
            .collect()
    }

    fn check_history(&self, input: &Input, history: HistoryMode) -> Result<(), Error> {
        let cause = match history {
            _ if !input.require_history => return Ok(()),
            HistoryMode::Complete => return Ok(()),
            HistoryMode::None => "it has no commit",
            HistoryMode::Unavailable => {
                "its history is unavailable; assess the root of a full clone (for a shallow one, `git fetch --unshallow`)"
            }
        };
        Err(self.blame(format!("--require-history was given, but {cause}")))
    }

    fn blame(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.name))
    }
}

/// A saved verdict, from a file or, for `-`, standard input.
pub fn read_verdict(path: &Path) -> Result<Report, Error> {
    Report::from_saved(&disk::read(path, MOST_VERDICT_BYTES)?).map_err(|error| disk::blame(path, error))
}
