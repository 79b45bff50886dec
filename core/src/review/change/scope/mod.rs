//! Scope: what the change holds that its purpose does not need.

mod formatting;
mod paths;
mod unused;

use super::context::Context;
use super::finding::Finding;
use crate::Error;

pub use formatting::is_formatting;

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let by_task = context.task.iter().flat_map(|task| paths::check(context, task));
    Ok(formatting::check(context)
        .chain(by_task)
        .chain(unused::files(context)?)
        .chain(unused::dependencies(context))
        .collect())
}
