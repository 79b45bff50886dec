//! Each way in which GitHub does not give a repository, and what the reader is told.

use js_sys::Date;

use crate::Problem;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NotAnAddress,
    NotFound,
    /// A token was given, and does not open the repository.
    Private,
    BadToken,
    UnknownRevision(String),
    Empty,
    Truncated,
    /// `until` is in milliseconds since 1970.
    RateLimited {
        until: Option<f64>,
    },
    Offline,
    /// This path did not arrive whole.
    Incomplete(String),
    Unexpected(u16),
    Unusable(assessor_core::Error),
}

impl Refusal {
    /// `archive` is offered wherever dropping it would help.
    pub fn explain(self, name: &str, archive: String) -> Problem {
        let or_drop = |title, detail: String| Problem { archive: Some(archive), ..Problem::new(title, detail) };
        match self {
            Self::NotAnAddress => Problem::new(
                "That is not a GitHub address",
                "Write owner/name, or paste a link from github.com. For another forge, drop its archive.",
            ),
            Self::NotFound => Problem::new(
                "Repository not found",
                format!(
                    "GitHub has no public repository called {name}. Check the spelling, or add a token if it is private."
                ),
            ),
            Self::Private => Problem::new(
                "Private, or not there",
                format!("The token does not open {name}. Give it read access to the contents, or drop a clone."),
            ),
            Self::BadToken => Problem::new(
                "GitHub refused the token",
                "It is mistyped, revoked or expired. Public repositories need none.",
            ),
            Self::UnknownRevision(revision) => {
                Problem::new("No such branch, tag or commit", format!("{name} has nothing called {revision}."))
            }
            Self::Empty => Problem::new("The repository is empty", format!("{name} has no commit to assess.")),
            Self::Truncated => or_drop(
                "Too many files to list",
                format!("GitHub truncated the list of files in {name}, and a part of a repository gets no verdict."),
            ),
            Self::RateLimited { until } => {
                let when = until.map_or("in a few minutes".to_owned(), |until| format!("at {}", clock_time(until)));
                or_drop("GitHub's rate limit is used up", format!("Try again {when}. A token raises the API's limit."))
            }
            Self::Offline => Problem::new(
                "GitHub cannot be reached",
                "You seem to be offline. Dropping an archive or a folder needs no connection.",
            ),
            Self::Incomplete(path) => or_drop(
                "The download is incomplete",
                format!("{path} did not arrive whole, and a part of a repository gets no verdict."),
            ),
            Self::Unexpected(status) => or_drop(
                "GitHub gave an unexpected answer",
                format!("It was not what was asked for, and had status {status}. Try again shortly."),
            ),
            Self::Unusable(error) => error.into(),
        }
    }
}

impl From<assessor_core::Error> for Refusal {
    fn from(error: assessor_core::Error) -> Self {
        Self::Unusable(error)
    }
}

/// In the reader's time zone, rounded up so that it is never too early.
fn clock_time(milliseconds: f64) -> String {
    const MINUTE: f64 = 60_000.0;
    let time = Date::new(&((milliseconds / MINUTE).ceil() * MINUTE).into());
    format!("{:02}:{:02}", time.get_hours(), time.get_minutes())
}
