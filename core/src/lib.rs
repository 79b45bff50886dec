//! The assessor's core: a pure function from a [`Snapshot`] of a repository to a [`Report`].
//!
//! ```
//! use assessor_core::{History, Options, Snapshot, assess};
//!
//! let files = [("README.md".to_owned(), b"# Ledger\n".to_vec())];
//! let snapshot = Snapshot::from_files(files, History::None)?;
//! let report = assess(&snapshot, &Options::default())?;
//! assert!(!report.verdict.badge);
//! # Ok::<(), assessor_core::Error>(())
//! ```

#![deny(clippy::float_arithmetic)]

mod assessment;
mod automation;
mod collections;
mod config;
mod data;
mod document;
mod ecosystem;
mod error;
mod evidence;
pub mod ingest;
mod language;
mod parallel;
mod path;
mod patterns;
pub mod render;
mod report;
mod resolve;
mod review;
mod rubric;
mod sieve;
mod snapshot;
mod spelling;
mod wording;

pub use assessment::{Options, assess};
pub use error::Error;
#[doc(hidden)]
pub use language::outline::Outline;
pub use report::{
    AppliedOptions, AppliedWaiver, Comparison, CriterionResult, Finding, Report, Scanned, Status, Subject, Summary,
    Verdict,
};
pub use review::plan::{PlanInput, PlanReview, review_plan};
pub use review::{Review, Reviewed, Severity, change, properties, readiness};
pub use rubric::{Criterion, Domain, Release, Tell, Threshold};
pub use snapshot::{
    Commit, Content, Entry, Excerpt, History, HistoryMode, Identity, MOST_TEXT_BYTES, Past, Request, Snapshot, Source,
};
