//! The command as people and pipelines use it.

mod changes;
mod comparing;
mod configuration;
mod formats;
mod hooks;
mod model;
mod options;
mod outputs;
mod plans;
mod project;
mod properties;
mod readiness;
mod subjects;
#[cfg(unix)]
mod tools;
mod verifying;
