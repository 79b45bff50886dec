//! What the tests across crates and the maintainers' commands share.

pub mod cases;

use std::path::PathBuf;

/// The root of this repository.
pub fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate lies in the workspace").to_owned()
}
