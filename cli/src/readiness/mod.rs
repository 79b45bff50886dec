//! The readiness scorecard's dealings outside the core: tools, a model, and the folder that it writes.

pub mod model;
pub mod tools;
pub mod workspace;
