//! Why there is no result, in words for the reader.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub title: String,
    /// The cause, and the way out.
    pub detail: String,
    /// Where to download an archive that can be dropped on the page instead.
    pub archive: Option<String>,
}

impl Problem {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { title: title.into(), detail: detail.into(), archive: None }
    }

    /// The core's messages are clauses, made to follow a program's name.
    pub(crate) fn caused_by(title: &str, error: &assessor_core::Error) -> Self {
        Self::new(title, sentence(&error.to_string()))
    }
}

impl From<assessor_core::Error> for Problem {
    fn from(error: assessor_core::Error) -> Self {
        Self::caused_by("This could not be assessed", &error)
    }
}

pub(crate) fn sentence(clause: &str) -> String {
    let mut characters = clause.trim_end_matches('.').chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}
