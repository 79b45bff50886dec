//! Reads a verdict that a user saved.

use serde::Deserialize;

use super::{FORMAT_VERSION, Report, digest};
use crate::Error;
use crate::snapshot::text;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Versioned {
    format_version: u32,
}

impl Report {
    /// Reads saved JSON, or a saved permalink.
    pub fn from_saved(bytes: &[u8]) -> Result<Self, Error> {
        let text = text::decode(bytes);
        if !text.trim_start().starts_with(['{', '[']) {
            return Self::from_permalink(&text).map_err(|error| {
                if text.contains("#v") { error } else { not_a_verdict("it is neither JSON nor a permalink") }
            });
        }
        let Versioned { format_version } = serde_json::from_str(&text).map_err(not_a_verdict)?;
        if format_version > FORMAT_VERSION {
            return Err(Error::new(format!("this verdict has format {format_version}, which needs a newer assessor")));
        }
        serde_json::from_str(&text).map_err(not_a_verdict)
    }

    /// Whether its hash is that of its verdict. That shows integrity, not authorship.
    pub fn is_hash_intact(&self) -> bool {
        self.verdict.hash() == self.hash
    }

    /// Whether it holds the findings that its hash covers. A permalink holds none.
    pub fn are_findings_intact(&self) -> bool {
        digest(&self.findings) == self.verdict.findings_digest
    }
}

fn not_a_verdict(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this is not a verdict as `assessor --json` writes it: {cause}"))
}
