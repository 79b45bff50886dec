//! What a criterion is: its published definition, and the check that applies it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Edition, Outcome, Release};
use crate::Error;
use crate::evidence::Evidence;

/// One binary rule of the rubric. Everything but its check is part of a release's fingerprint.
#[derive(Serialize)]
pub struct Criterion {
    /// Permanent, and never used again once retired.
    pub id: &'static str,
    pub tell: Tell,
    /// What holds when the criterion is met.
    pub title: &'static str,
    pub why: &'static str,
    /// How it is decided.
    pub how: &'static str,
    /// Something that fails it.
    pub example: &'static str,
    /// The remedy for each finding that brings none of its own.
    pub fix: &'static str,
    #[serde(skip)]
    pub(crate) terms: &'static [Term],
    #[serde(skip)]
    pub(crate) check: fn(&Evidence) -> Outcome,
}

impl Criterion {
    /// The criterion of any release with this id, in any letter case.
    pub fn named(id: &str) -> Result<&'static Self, Error> {
        let mut all = Release::all().iter().flat_map(|release| release.criteria());
        all.find(|criterion| criterion.id.eq_ignore_ascii_case(id.trim()))
            .ok_or_else(|| Error::new(format!("there is no criterion {id:?}; `assessor explain` lists them")))
    }

    pub fn domain(&self) -> Domain {
        let found = Domain::ALL.into_iter().find(|domain| self.id.starts_with(domain.prefix()));
        found.expect("every criterion's id starts with its domain's prefix")
    }
}

/// A number or a closed list that a decision rests on, under the name that the rubric prints.
#[derive(Debug, Clone, Copy, Serialize)]
pub enum Term {
    Number(&'static str, u64),
    List(&'static str, &'static [&'static str]),
    /// A list whose items each map a name to others.
    Table(&'static str, &'static [(&'static str, &'static [&'static str])]),
    /// A sentence that adds to how the criterion is decided.
    Rule(&'static str),
    /// Terms that another module defines.
    #[serde(skip)]
    Group(&'static [Term]),
    /// Terms that no earlier edition reads.
    #[serde(skip)]
    Since(Edition, &'static [Term]),
}

impl Term {
    /// Those that an edition reads, out of their groups.
    pub(crate) fn read_by(edition: Edition, terms: &[Self]) -> Vec<Self> {
        let read = terms.iter().flat_map(|term| match *term {
            Self::Since(first, _) if first > edition => Vec::new(),
            Self::Group(inner) | Self::Since(_, inner) => Self::read_by(edition, inner),
            term => vec![term],
        });
        read.collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Domain {
    Specification,
    Verification,
    Boundaries,
    Accountability,
    Evolvability,
    Provenance,
}

impl Domain {
    pub const ALL: [Self; 6] = [
        Self::Specification,
        Self::Verification,
        Self::Boundaries,
        Self::Accountability,
        Self::Evolvability,
        Self::Provenance,
    ];

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Specification => "SPEC",
            Self::Verification => "VER",
            Self::Boundaries => "BND",
            Self::Accountability => "ACC",
            Self::Evolvability => "EVO",
            Self::Provenance => "PRV",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Specification => "Specification integrity",
            Self::Verification => "Verification integrity",
            Self::Boundaries => "Agent boundaries",
            Self::Accountability => "Human accountability",
            Self::Evolvability => "Evolvability",
            Self::Provenance => "Provenance",
        }
    }
}

/// The kind of neglect that a failure points to. In alphabetical order, which breaks ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Tell {
    Collapsed,
    Echoed,
    Inert,
    Passed,
    Repeat,
    Unopened,
    Unspent,
}

impl Tell {
    pub const ALL: [Self; 7] =
        [Self::Collapsed, Self::Echoed, Self::Inert, Self::Passed, Self::Repeat, Self::Unopened, Self::Unspent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Collapsed => "COLLAPSED",
            Self::Echoed => "ECHOED",
            Self::Inert => "INERT",
            Self::Passed => "PASSED",
            Self::Repeat => "REPEAT",
            Self::Unopened => "UNOPENED",
            Self::Unspent => "UNSPENT",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Collapsed => "work begun and dropped",
            Self::Echoed => "scaffold left as it came",
            Self::Inert => "cannot run, or does nothing",
            Self::Passed => "a test that is off or cannot fail",
            Self::Repeat => "generated again instead of shared",
            Self::Unopened => "no test reaches it",
            Self::Unspent => "declared, never used",
        }
    }
}
