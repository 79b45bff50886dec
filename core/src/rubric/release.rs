//! A release of the rubric: which criteria it applies, and which of them are core.

use super::Criterion;
use super::releases::RELEASES;
use crate::Error;

/// Releases in order, so that a language or a change of behaviour can name the first that has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    V1_0,
    V1_1,
}

pub struct Release {
    pub(super) name: &'static str,
    pub(crate) edition: Edition,
    pub(super) members: &'static [Member],
}

pub(super) struct Member {
    criterion: &'static Criterion,
    is_core: bool,
}

pub(super) const fn core(criterion: &'static Criterion) -> Member {
    Member { criterion, is_core: true }
}

pub(super) const fn other(criterion: &'static Criterion) -> Member {
    Member { criterion, is_core: false }
}

impl Release {
    /// Oldest first.
    pub fn all() -> &'static [&'static Release] {
        &RELEASES
    }

    pub fn latest() -> &'static Release {
        RELEASES[RELEASES.len() - 1]
    }

    /// Takes `assessor-v1.0`, `v1.0` or `1.0`, in any letter case.
    pub fn named(name: &str) -> Result<&'static Release, Error> {
        let version = |name: &str| {
            name.trim().to_ascii_lowercase().trim_start_matches("assessor-").trim_start_matches('v').to_owned()
        };
        RELEASES.into_iter().find(|release| version(release.name) == version(name)).ok_or_else(|| {
            let known = RELEASES.map(Release::name).join(" and ");
            Error::new(format!("there is no rubric release {name:?}; this version knows {known}"))
        })
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// In the order of a verdict's results.
    pub fn criteria(&self) -> impl Iterator<Item = &'static Criterion> + use<> {
        self.members.iter().map(|member| member.criterion)
    }

    pub fn criterion(&self, id: &str) -> Option<&'static Criterion> {
        self.criteria().find(|criterion| criterion.id.eq_ignore_ascii_case(id))
    }

    /// A core criterion must be met for a PASS.
    pub fn is_core(&self, id: &str) -> bool {
        self.members.iter().any(|member| member.is_core && member.criterion.id == id)
    }
}
