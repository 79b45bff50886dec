//! What the readiness scorecard takes from outside the core, when it is asked to: tools' results and a model's readings.

pub mod model;
pub mod tools;
