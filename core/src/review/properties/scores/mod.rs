//! One file to a property.

mod auditable;
mod bounded;
mod composable;
mod defended;
mod executable;
mod mutation;
mod self_describing;
mod verifiable;

pub(super) use bounded::MOST_INDEX_LINES;

use super::Definition;

/// In the order of [`super::Property`].
pub static DEFINITIONS: [&Definition; 7] = [
    &self_describing::DEFINITION,
    &bounded::DEFINITION,
    &verifiable::DEFINITION,
    &defended::DEFINITION,
    &auditable::DEFINITION,
    &composable::DEFINITION,
    &executable::DEFINITION,
];
