//! What the user named, made ready to be assessed.

use std::io::Read;
use std::path::{Path, PathBuf};

use assessor_core::properties::{self, PropertiesReview};
use assessor_core::{Comparison, Error, HistoryMode, Options, Release, Report, Reviewed, Snapshot, assess};

use crate::arguments::{Earlier, Input, Rules};
use crate::disk::{self, Opened, Selection};
use crate::remote;

const MOST_VERDICT_BYTES: u64 = 256 << 20;

/// A path on disk. For a URL it is that of a clone, which lasts as long as this does.
pub struct Subject {
    path: PathBuf,
    name: String,
    _clone: Option<remote::Clone>,
}

pub struct Assessed {
    pub report: Report,
    pub comparison: Option<Comparison>,
    pub snapshot: Snapshot,
    /// What was left out, or had no effect.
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
        Ok(Self { path, name: name_of(named), _clone: clone })
    }

    /// The folder that it is, unless it is an archive or a URL.
    pub fn folder(&self) -> Option<PathBuf> {
        std::path::absolute(&self.path).ok().filter(|path| self._clone.is_none() && path.is_dir())
    }

    pub fn open(&self, selection: &Selection) -> Result<Opened, Error> {
        disk::open(&self.path, selection)
            .map_err(|error| Error::new(error.to_string().replacen(&self.path.display().to_string(), &self.name, 1)))
    }

    pub fn assess(&self, rules: &Rules, input: &Input, earlier: &Earlier) -> Result<Assessed, Error> {
        let baseline =
            earlier.baseline.as_deref().map(|path| read_verdict(path).map(|report| (path, report))).transpose()?;
        let Opened { snapshot, mut notices } = self.open(&input.selection())?;
        let options = rules.options(input);
        let report = assess(&snapshot, &options).map_err(|error| self.blame(error))?;
        if input.require_history {
            self.require_history(report.verdict.history)?;
        }
        let comparison = match (&earlier.since, baseline) {
            (Some(rev), _) => Some(report.compare(&self.assess_as(&report, rev, options)?, rev)?),
            (None, Some((path, saved))) => Some(report.compare(&saved, &path.display().to_string())?),
            (None, None) => None,
        };
        notices.extend(self.settings_left_out(&snapshot).filter(|_| input.rev.is_none() && !rules.no_config));
        notices.extend(report.warnings.iter().cloned());
        Ok(Assessed { report, comparison, snapshot, notes: notices })
    }

    /// The seven properties, with notes on what was left out or had no effect.
    pub fn grade(&self, rules: &Rules, input: &Input) -> Result<(Reviewed<PropertiesReview>, Vec<String>), Error> {
        let Opened { snapshot, mut notices } = self.open(&input.selection())?;
        let review = properties::review(&snapshot, &rules.options(input)).map_err(|error| self.blame(error))?;
        if input.require_history {
            self.require_history(review.result.history)?;
        }
        notices.extend(self.settings_left_out(&snapshot).filter(|_| input.rev.is_none() && !rules.no_config));
        notices.extend(review.result.warnings.iter().cloned());
        Ok((review, notices))
    }

    /// Assesses an earlier revision under the release, threshold and history mode of `present`.
    fn assess_as(&self, present: &Report, rev: &str, mut options: Options) -> Result<Report, Error> {
        let snapshot = self.open(&Selection { rev: Some(rev.to_owned()), untracked: false });
        let snapshot = snapshot.map_err(|error| Error::new(error.to_string().replace("--rev", "--since")))?.snapshot;
        options.release = Some(Release::named(&present.verdict.spec)?);
        options.threshold = Some(present.verdict.threshold);
        options.no_history = present.verdict.history != HistoryMode::Complete;
        // A change that mends a broken assessor.toml must be able to pass.
        let without_config = |error| {
            let mut options = options.clone();
            options.no_config = true;
            assess(&snapshot, &options).map_err(|_| self.blame(error))
        };
        assess(&snapshot, &options).or_else(without_config)
    }

    /// Settings that lie in the folder, and that the user may believe to be in force.
    fn settings_left_out(&self, snapshot: &Snapshot) -> impl Iterator<Item = String> {
        let is_taken = |name: &str| snapshot.entries().iter().any(|entry| entry.path.eq_ignore_ascii_case(name));
        let untracked = ["assessor.toml", ".assessorignore"]
            .into_iter()
            .filter(move |name| self.path.join(name).is_file() && !is_taken(name));
        let misnamed = self
            .path
            .join(".assessor.toml")
            .is_file()
            .then(|| ".assessor.toml has no effect; name it assessor.toml".to_owned());
        untracked.map(|name| format!("{name} has no effect until git tracks it: run `git add {name}`")).chain(misnamed)
    }

    pub fn require_history(&self, history: HistoryMode) -> Result<(), Error> {
        let cause = match history {
            HistoryMode::Complete => return Ok(()),
            HistoryMode::None => "it has no commit",
            HistoryMode::Unavailable => {
                "its history is unavailable; assess the root of a full clone (for a shallow one, `git fetch --unshallow`)"
            }
        };
        Err(self.blame(format!("--require-history was given, but {cause}")))
    }

    pub fn blame(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.name))
    }
}

/// A saved verdict, from a file or, for `-`, standard input.
pub fn read_verdict(path: &Path) -> Result<Report, Error> {
    let blame = |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(MOST_VERDICT_BYTES).read_to_end(&mut bytes);
    let outcome = if path == Path::new("-") {
        read(&mut std::io::stdin())
    } else {
        std::fs::File::open(path).and_then(|mut file| read(&mut file))
    };
    outcome.map_err(|error| blame(&format!("it cannot be read: {error}")))?;
    Report::from_saved(&bytes).map_err(|error| blame(&error))
}
