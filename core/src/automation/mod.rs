//! What runs commands: CI pipelines, task runners and shell scripts.

pub mod shell;

use crate::evidence::Role;
use crate::rubric::Edition;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Facts {}

/// The role of a file that a CI system or task runner reads, by its path alone.
pub fn claim(_path: &str, _edition: Edition) -> Option<Role> {
    None
}

/// Called for every file that is read.
pub fn read(_path: &str, _text: &str, _role: Role, _edition: Edition) -> Option<Facts> {
    None
}
