//! The criteria, one to a file, and the releases that apply them.

mod accountability;
mod boundaries;
mod criterion;
mod evolvability;
mod fingerprint;
mod history;
mod outcome;
mod provenance;
mod release;
mod releases;
mod specification;
mod threshold;
mod verification;

pub use accountability::readme::leads_to_documentation;
pub use accountability::readme_scaffold;
pub use criterion::{Criterion, Domain, Tell, Term};
pub use evolvability::repetition;
pub use outcome::{Fault, Outcome};
pub use release::{Edition, Release};
pub use threshold::Threshold;
pub use verification::assertion_count::weak_case;

#[cfg(test)]
mod tests;
