//! What only this scorecard needs to know of a repository, gathered in passes of its own.

mod absent_files;
pub mod complexity;
mod deploy_faults;
mod deployment;
mod guide;
mod leaks;
mod localhost;
pub mod nature;
mod promises;
pub mod scope;
pub mod signs;
mod survey;
mod telemetry;

use self::deployment::Deployment;
use self::guide::Guide;
use self::leaks::Leaks;
use self::nature::{Interface, Nature, Portrait};
use self::promises::Promises;
use self::scope::Scope;
use self::survey::Survey;
use self::telemetry::Telemetry;
use crate::evidence::Evidence;
use crate::evidence::routes::{self, Routes};
use crate::{Error, Options, Snapshot};

pub struct Facts {
    pub scope: Scope,
    pub nature: Nature,
    pub interface: Option<Interface>,
    pub survey: Survey,
    pub guide: Guide,
    pub promises: Promises,
    pub deployment: Deployment,
    pub telemetry: Telemetry,
    pub routes: Routes,
    pub leaks: Leaks,
}

impl Facts {
    pub fn gather(snapshot: &Snapshot, evidence: &Evidence, options: &Options) -> Result<Self, Error> {
        let scope = Scope::of(evidence);
        let features = promises::features(&evidence.files);
        let survey = Survey::take(snapshot, evidence, &scope, &promises::stems(&features))?;
        let (guide, deployment) = (Guide::read(evidence), Deployment::gather(snapshot, evidence, &scope)?);
        let mut routes = routes::gather(snapshot, evidence)?;
        routes.list.retain(|route| scope.runs(&evidence.files, &route.file));
        let is_released = deployment.has_automated_release;
        let portrait =
            Portrait { evidence, scope: &scope, survey: &survey, guide: &guide, routes: &routes, is_released };
        let nature = portrait.nature();
        Ok(Self {
            nature,
            interface: portrait.interface(nature),
            promises: Promises::check(&features, evidence, &survey.stems),
            telemetry: Telemetry::find(evidence, &survey),
            leaks: Leaks::search(snapshot, evidence, &scope, options)?,
            scope,
            survey,
            guide,
            deployment,
            routes,
        })
    }
}

/// Whether a phrase of the list stands anywhere in the text.
fn holds_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// Whether the word, in any letter case, is in a list with spaces between its words.
fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
