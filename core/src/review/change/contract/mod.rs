//! Contract: what the change took away or altered while something still relies on it.

mod callers;
mod controls;
mod documents;
mod names;
mod schemas;
mod weakened_tests;

pub use documents::{is_current_document, shows};
pub use schemas::is_schema;

use super::checks::REMOVED;
use super::context::Context;
use super::finding::{Citation, Finding};
use crate::Error;
use crate::evidence::{File, Role};
use crate::spelling::name_parts;
use crate::wording::quote;

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let found =
        [names::check(context)?, controls::check(context)?, schemas::check(context)?, weakened_tests::check(context)];
    Ok(found.concat())
}

/// `what` is a noun with its quoted name, such as "The flag `--json`".
fn removed(what: &str, code: Citation, relying: &File, line: u32) -> Finding {
    let (verb, fix) = match relying.role {
        Role::Documentation => ("documents", "Keep it, or change the document with it."),
        Role::Test => ("tests", "Keep it, or change the test with it."),
        Role::Source => ("uses", "Keep it, or change its user with it."),
        _ => ("promises", "Keep it, or change the schema with it."),
    };
    let message = format!("{what} is removed, but {} still {verb} it.", quote(&relying.path));
    REMOVED.between(code, Citation::new(&relying.path, line), &message, fix)
}

/// Two words or more, as in `parseOrder`, are not there by chance.
pub fn is_telling(name: &str) -> bool {
    name_parts(name).count() > 1
}
