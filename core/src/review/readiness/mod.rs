//! The production readiness scorecard: eight banded items, which eight gates can cap. It grades, and gives no verdict.

mod context;
mod facts;
mod gates;
mod items;
mod manual;
mod presentation;
mod result;
mod scoring;
mod supplied;
mod tenths;
mod validation;
mod workspace;

#[doc(hidden)]
pub use self::manual::manual;
pub use self::result::{Block, Gap, GateName, GateResult, GateStatus, Item, Observation, Scorecard};
pub use self::supplied::{
    BotCounts, Model, ModelReading, RawOutput, Supplied, ToolCheck, ToolFinding, ToolResult, ToolSeverity,
};
pub use self::tenths::Tenths;
pub use self::validation::validate;
pub use self::workspace::{Artifact, Scored, listed_raw_files, safe_name};
pub use super::secrets::redact;

use self::context::Context;
use self::facts::Facts;
use super::Reviewed;
use crate::evidence::Evidence;
use crate::{Error, HistoryMode, Options, Release, Snapshot, Subject};

/// A repository that has been read, and can be scored with whatever tools and a model add.
pub struct Examined {
    evidence: Evidence,
    facts: Facts,
    subject: Subject,
}

/// Of the options, `no_history` and `no_config` apply. Fails only where the snapshot's source does.
pub fn examine(snapshot: &Snapshot, options: &Options) -> Result<Examined, Error> {
    let evidence = Evidence::gather(snapshot, Release::latest().edition, options)?;
    let facts = Facts::gather(snapshot, &evidence, options)?;
    Ok(Examined { evidence, facts, subject: snapshot.subject.clone() })
}

/// A file's text as it may be shown to others: decoded, and with its secrets removed.
pub fn shown_text(bytes: &[u8]) -> String {
    redact(&crate::snapshot::text::decode(bytes)).into_owned()
}

impl Examined {
    pub fn history(&self) -> HistoryMode {
        self.evidence.history.mode()
    }

    /// The paths of the source that is shipped: no tests, fixtures, docs, examples or vendored code.
    pub fn shipped_source(&self) -> impl Iterator<Item = &str> {
        self.facts.scope.source.iter().map(|&index| self.evidence.files[index].path.as_str())
    }

    /// The path of the front README.
    pub fn readme(&self) -> Option<&str> {
        crate::evidence::readme::front(&self.evidence.files).map(|(file, _)| file.path.as_str())
    }

    /// Whether so many gates fire that no model is to be asked.
    pub fn is_short_circuited(&self, supplied: &Supplied) -> bool {
        scoring::short_circuits(&gates::triggered(&gates::evaluate(&self.context(supplied))))
    }

    /// Why [`Examined::score`] would set this reading aside, if it would.
    pub fn check_reading(&self, reading: &ModelReading) -> Result<(), Error> {
        reading.check(&self.evidence.files)
    }

    pub fn score(&self, supplied: &Supplied) -> Scored {
        let (scorecard, raw) = scoring::score(&self.context(supplied), &self.subject);
        Scored { scorecard: Reviewed::new(scorecard, self.subject.clone()), raw }
    }

    fn context<'a>(&'a self, supplied: &'a Supplied) -> Context<'a> {
        Context { evidence: &self.evidence, facts: &self.facts, supplied }
    }
}
