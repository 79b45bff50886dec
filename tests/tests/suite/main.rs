//! Tests across crates, in one binary so that the core is linked once.

mod cases;
mod changes;
mod drift;
mod plans;
mod readiness;
