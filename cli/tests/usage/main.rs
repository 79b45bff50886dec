//! The command as people and pipelines use it.

mod changes;
mod comparing;
mod configuration;
mod formats;
mod options;
mod outputs;
mod plans;
mod project;
mod subjects;
mod verifying;
