//! What only this review needs of a repository, read in a pass of its own.

pub mod contracts;
pub mod gates;
pub mod pages;
mod reader;
pub mod records;
pub mod scheme;
pub mod settings;
pub mod source;
pub mod statements;
mod tallies;
mod unimported;

use self::contracts::Contract;
use self::gates::Gates;
use self::pages::{Kind, Page};
use self::reader::Reader;
use self::records::Record;
use self::settings::Settings;
use self::source::Source;
use crate::automation::checks;
use crate::evidence::Evidence;
use crate::wording::{count, quote};
use crate::{Error, History, Snapshot};

/// Where CI blocks on this many test cases that can fail, a project is established.
const ESTABLISHED_CASES: usize = 50;
const ON_THE_SERVER: &str = "Branch protection and approvals that are set on a server cannot be seen here.";
const WITHOUT_HISTORY: &str = "The history is unavailable, so commits were not judged.";

pub struct Survey<'a> {
    pub evidence: &'a Evidence,
    /// Those that govern the project come first.
    pub pages: Vec<Page<'a>>,
    pub settings: Settings<'a>,
    pub gates: Gates<'a>,
    pub contracts: Vec<Contract<'a>>,
    pub records: Vec<Record<'a>>,
    pub source: Source<'a>,
    unread: Vec<&'a str>,
}

impl<'a> Survey<'a> {
    pub fn gather(snapshot: &'a Snapshot, evidence: &'a Evidence) -> Result<Self, Error> {
        let mut reader = Reader::new(snapshot);
        let pages = pages::read(&mut reader, &evidence.files)?;
        let settings = Settings::read(&mut reader, &evidence.files)?;
        let contracts = contracts::find(&evidence.files);
        Ok(Self {
            gates: Gates::find(evidence, &settings, &pages),
            records: records::read(&mut reader, evidence, &pages, &contracts)?,
            source: Source::read(&mut reader, evidence, &contracts)?,
            unread: reader.unread(),
            evidence,
            pages,
            settings,
            contracts,
        })
    }

    pub fn of_kind(&self, kinds: &'static [Kind]) -> impl Iterator<Item = &Page<'a>> {
        self.pages.iter().filter(|page| kinds.contains(&page.kind))
    }

    /// The documents that are neither retired nor a form to fill in.
    pub fn in_force(&self) -> impl Iterator<Item = &Page<'a>> + Clone {
        self.pages.iter().filter(|page| !page.is_retired && page.kind != Kind::Form)
    }

    /// The documents in force that say what the project is and how it is worked on.
    pub fn governing(&self) -> impl Iterator<Item = &Page<'a>> {
        self.in_force().filter(|page| page.kind.governs())
    }

    /// None where the history is unavailable.
    pub fn commit_subjects(&self) -> impl Iterator<Item = &'a str> {
        let commits = if let History::Complete(commits) = &self.evidence.history { &commits[..] } else { &[] };
        commits.iter().map(|commit| &*commit.subject)
    }

    /// Whether any of the product's source is in a language that is read.
    pub fn has_source(&self) -> bool {
        self.evidence.files.source().any(|(file, _)| source::is_shipped(file))
    }

    pub fn is_established(&self) -> bool {
        let sound_cases = self.evidence.tests.written_cases().filter(|case| case.can_fail);
        self.gates.blocking(checks::Kind::Tests).is_some() && sound_cases.count() >= ESTABLISHED_CASES
    }

    /// What could not be checked.
    pub fn gaps(&self) -> Vec<String> {
        let unread = self.unread.first().map(|first| {
            format!("{} could not be read, starting with {}.", count(self.unread.len(), "file"), quote(first))
        });
        let foreign = self.evidence.ci.foreign.first().map(|workflow| {
            format!("CI hands over to {} in another repository, which cannot be read.", quote(workflow))
        });
        let history = (self.evidence.history == History::Unavailable).then(|| WITHOUT_HISTORY.to_owned());
        [Some(ON_THE_SERVER.to_owned()), history, foreign, unread].into_iter().flatten().collect()
    }
}
