//! The seven properties of a specification, each scored from 0 to 2. It grades, and gives no verdict.

mod judgement;
mod pathologies;
mod presentation;
mod result;
mod rules;
mod scores;
mod survey;

pub use result::{
    Audiences, Meaning, Observation, PropertiesReview, Property, Scored, Stages, Standing, Treatment, Violation,
};
// The manual's tables are generated from these.
#[doc(hidden)]
pub use {judgement::Definition, pathologies::PATHOLOGIES, pathologies::Pathology, rules::RULES, scores::DEFINITIONS};

use self::judgement::Meanings;
use self::survey::Survey;
use super::Reviewed;
use crate::config::Config;
use crate::evidence::Evidence;
use crate::{Error, Options, Release, Snapshot};

/// Fails only where the snapshot's source does, or its `assessor.toml` cannot be obeyed.
pub fn review(snapshot: &Snapshot, options: &Options) -> Result<Reviewed<PropertiesReview>, Error> {
    let config = Config::read(snapshot, options)?;
    let evidence = Evidence::gather(snapshot, Release::latest().edition, options)?;
    let survey = Survey::gather(snapshot, &evidence)?;
    Ok(Reviewed::new(PropertiesReview::new(&survey, config), snapshot.subject.clone()))
}
