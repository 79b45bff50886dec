//! What a criterion's check returns.

use crate::data::Malformed;
use crate::ecosystem::{Lockfile, Package};

/// One thing that counts against a criterion. It becomes a finding if the criterion is not met.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub message: String,
    pub fix: Option<String>,
    /// How much of the criterion's allowance it uses.
    pub weight: usize,
    /// Tells it from others where its message does not, or where that names other files.
    pub identity: Option<u64>,
}

impl Fault {
    /// About the whole repository.
    pub fn anywhere(message: impl Into<String>) -> Self {
        Self { file: None, line: None, message: message.into(), fix: None, weight: 1, identity: None }
    }

    pub fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self { file: Some(file.to_owned()), ..Self::anywhere(message) }
    }

    pub fn at(file: &str, line: u32, message: impl Into<String>) -> Self {
        Self { line: Some(line.max(1)), ..Self::in_file(file, message) }
    }

    /// A file that the criterion needed does not parse. Unreadable evidence never helps.
    pub fn malformed(file: &str, malformed: &Malformed) -> Self {
        Self::at(file, malformed.line, format!("This file cannot be read: {}.", malformed.cause.trim_end_matches('.')))
            .fixed_by("Correct the file, so that its own tool can read it too.")
    }

    /// One for each of these packages whose manifest does not parse.
    pub fn in_manifests<'a>(packages: impl IntoIterator<Item = &'a Package>) -> impl Iterator<Item = Self> {
        packages.into_iter().filter_map(|package| Some(Self::malformed(&package.path, package.malformed.as_ref()?)))
    }

    /// One for each of these lockfiles that does not parse.
    pub fn in_lockfiles<'a>(lockfiles: impl IntoIterator<Item = &'a Lockfile>) -> impl Iterator<Item = Self> {
        lockfiles
            .into_iter()
            .filter_map(|lockfile| Some(Self::malformed(&lockfile.path, lockfile.content.as_ref().as_ref().err()?)))
    }

    /// Replaces the criterion's general remedy.
    pub fn fixed_by(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    pub fn known_by(self, identity: u64) -> Self {
        Self { identity: Some(identity), ..self }
    }

    pub fn weighing(self, weight: usize) -> Self {
        Self { weight, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    NotApplicable {
        note: String,
    },
    /// Met while the faults together weigh no more than the allowance. Waivers take faults away.
    Judged {
        evidence: String,
        faults: Vec<Fault>,
        allowance: usize,
    },
}

impl Outcome {
    pub fn not_applicable(note: impl Into<String>) -> Self {
        Self::NotApplicable { note: note.into() }
    }

    pub fn met(evidence: impl Into<String>) -> Self {
        Self::unless(Vec::new(), evidence)
    }

    pub fn not_met(fault: Fault, evidence: impl Into<String>) -> Self {
        Self::unless(vec![fault], evidence)
    }

    /// Met unless there is a fault.
    pub fn unless(faults: Vec<Fault>, evidence: impl Into<String>) -> Self {
        Self::allowing(0, faults, evidence)
    }

    pub fn allowing(allowance: usize, faults: Vec<Fault>, evidence: impl Into<String>) -> Self {
        Self::Judged { evidence: evidence.into(), faults, allowance }
    }

    /// Met while the faults are fewer than one in `every` of `total`.
    pub fn under_one_in(every: u64, total: usize, faults: Vec<Fault>, evidence: impl Into<String>) -> Self {
        Self::allowing(total.saturating_sub(1) / every as usize, faults, evidence)
    }
}
