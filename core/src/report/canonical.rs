//! The canonical form, and the digests taken of it.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Report, Verdict};

/// The RFC 8785 form.
fn canonical(value: &impl Serialize) -> String {
    serde_json_canonicalizer::to_string(value).expect("reports hold only strings, finite numbers and string keys")
}

/// The first 32 hex digits of a finished SHA-256.
pub fn shorten(hasher: Sha256) -> String {
    const_hex::encode(&hasher.finalize()[..16])
}

pub fn digest(value: &impl Serialize) -> String {
    shorten(Sha256::new_with_prefix(canonical(value)))
}

impl Verdict {
    pub fn hash(&self) -> String {
        digest(self)
    }
}

impl Report {
    /// The whole report in RFC 8785 form, which is the same bytes on every target.
    pub fn to_canonical_json(&self) -> String {
        canonical(self)
    }
}
