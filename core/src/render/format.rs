//! The output formats, and their names.

use std::str::FromStr;

use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Text,
    Json,
    JsonLines,
    Markdown,
    Sarif,
    Github,
    Gitlab,
    Html,
    Badge,
    Shields,
    Intoto,
    Permalink,
}

/// Each format with its name and its use.
const FORMATS: &[(Format, &str, &str)] = &[
    (Format::Text, "text", "a report for a terminal"),
    (Format::Json, "json", "the result and its findings"),
    (Format::JsonLines, "jsonl", "the same, on one line"),
    (Format::Markdown, "markdown", "a comment or a step summary"),
    (Format::Sarif, "sarif", "SARIF 2.1.0, for code scanning"),
    (Format::Github, "github", "GitHub workflow annotations"),
    (Format::Gitlab, "gitlab", "a GitLab code quality report"),
    (Format::Html, "html", "one self-contained page"),
    (Format::Badge, "badge", "an SVG badge"),
    (Format::Shields, "shields", "a shields.io endpoint"),
    (Format::Intoto, "intoto", "an in-toto statement"),
    (Format::Permalink, "permalink", "a link that holds the verdict"),
];

impl Format {
    /// Each format's name, and what it is for.
    pub fn described() -> impl Iterator<Item = (&'static str, &'static str)> {
        FORMATS.iter().map(|(_, name, purpose)| (*name, *purpose))
    }

    pub fn name(self) -> &'static str {
        FORMATS.iter().find(|(format, ..)| *format == self).map_or("", |(_, name, _)| name)
    }

    /// Fails for a format that only the rubric's verdict has.
    pub fn check_for_reviews(self) -> Result<(), Error> {
        match self {
            Self::Html | Self::Badge | Self::Shields | Self::Intoto | Self::Permalink => Err(self.unfit_for_reviews()),
            _ => Ok(()),
        }
    }

    pub(super) fn unfit_for_reviews(self) -> Error {
        let others = "text, markdown, json, jsonl, sarif, github or gitlab";
        Error::new(format!("a review has no {} format; choose {others}", self.name()))
    }

    /// The format that a file's extension implies.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "txt" => Some(Self::Text),
            "md" => Some(Self::Markdown),
            "svg" => Some(Self::Badge),
            "htm" => Some(Self::Html),
            other => other.parse().ok(),
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = FORMATS.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(format, ..)| *format).ok_or_else(|| Error::new(format!("there is no format {name:?}")))
    }
}
