//! A defect, its dimension and its places.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::review::secrets::redact;
use crate::review::{Check, Severity};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    #[serde(flatten)]
    pub site: Site,
    /// The check.
    pub id: String,
    pub severity: Severity,
    pub title: String,
    pub message: String,
    /// The smallest one.
    pub fix: String,
}

/// A finding's dimension, with the places that the dimension needs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "dimension", rename_all = "lowercase")]
pub enum Site {
    Scope(Place),
    Contract {
        /// What was changed. For something removed, its line before the change.
        #[serde(flatten)]
        code: Citation,
        /// What still relies on it.
        contract: Citation,
    },
    Cohesion(Place),
    Hygiene(Place),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    pub file: String,
    /// Absent where the finding is about the whole file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Citation {
    pub file: String,
    pub line: u32,
}

/// A check whose findings have one place.
pub struct Lapse {
    pub dimension: fn(Place) -> Site,
    pub check: Check,
}

/// A check of the contract, whose findings have two.
pub struct Breach(pub Check);

impl Lapse {
    pub fn at(&self, file: &str, line: impl Into<Option<u32>>, message: &str, fix: &str) -> Finding {
        let place = Place { file: redact(file).into(), line: line.into() };
        Finding::new(&self.check, (self.dimension)(place), message, fix)
    }
}

impl Breach {
    pub fn between(&self, code: Citation, contract: Citation, message: &str, fix: &str) -> Finding {
        Finding::new(&self.0, Site::Contract { code, contract }, message, fix)
    }
}

impl Citation {
    pub(super) fn new(file: &str, line: u32) -> Self {
        Self { file: redact(file).into(), line }
    }
}

impl Finding {
    fn new(check: &Check, site: Site, message: &str, fix: &str) -> Self {
        let (message, fix) = (redact(message).into(), redact(fix).into());
        Self { site, id: check.id.into(), severity: check.severity, title: check.title.into(), message, fix }
    }

    pub(super) fn order(&self) -> impl Ord {
        (self.severity, &self.site, &self.id, &self.message)
    }

    pub fn dimension(&self) -> &'static str {
        match self.site {
            Site::Scope(_) => "scope",
            Site::Contract { .. } => "contract",
            Site::Cohesion(_) => "cohesion",
            Site::Hygiene(_) => "hygiene",
        }
    }

    /// The file and line of the code.
    pub fn place(&self) -> (&str, Option<u32>) {
        match &self.site {
            Site::Scope(place) | Site::Cohesion(place) | Site::Hygiene(place) => (&place.file, place.line),
            Site::Contract { code, .. } => (&code.file, Some(code.line)),
        }
    }

    pub fn contract(&self) -> Option<&Citation> {
        if let Site::Contract { contract, .. } = &self.site { Some(contract) } else { None }
    }
}
