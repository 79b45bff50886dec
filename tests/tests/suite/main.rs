//! Tests across crates, in one binary so that the core is linked once.

mod any_input;
mod cases;
mod changes;
mod drift;
mod floods;
mod plans;
mod properties;
mod readiness;
