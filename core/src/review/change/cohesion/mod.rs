//! Cohesion: whether the change fits the structure around it, and comes with what belongs to it.

mod companions;
mod copies;
mod cycles;
mod internals;
mod layers;

use super::context::Context;
use super::finding::Finding;
use crate::Error;

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let slicing = context.task.iter().filter_map(layers::check).collect();
    Ok([
        cycles::check(context),
        internals::check(context),
        copies::check(context),
        companions::check(context)?,
        slicing,
    ]
    .concat())
}
