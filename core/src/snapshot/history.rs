//! The commits behind a snapshot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum History {
    /// Every commit that the head reaches, in any order.
    Complete(Vec<Commit>),
    /// There may be a history, but this form of the repository does not hold all of it.
    Unavailable,
    /// The project has no commit.
    None,
}

/// How much of the history a verdict saw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum HistoryMode {
    Complete,
    Unavailable,
    None,
}

impl History {
    pub fn mode(&self) -> HistoryMode {
        match self {
            Self::Complete(_) => HistoryMode::Complete,
            Self::Unavailable => HistoryMode::Unavailable,
            Self::None => HistoryMode::None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    pub name: Box<str>,
    pub email: Box<str>,
}

impl Identity {
    pub fn new(name: &str, email: &str) -> Self {
        Self { name: name.trim().into(), email: email.trim().into() }
    }
}

/// What the rubric needs of a commit. Its id and dates are left behind.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Commit {
    pub(crate) subject: Box<str>,
    pub(crate) author: Identity,
    pub(crate) co_authors: Box<[Identity]>,
}

impl Commit {
    /// Takes the subject and the trailers that name a co-author from the whole `message`.
    pub fn new(author: Identity, message: &str) -> Self {
        let mut lines = super::text::split(message.trim(), "\n").map(str::trim);
        let subject = lines.next().unwrap_or_default().into();
        Self { subject, author, co_authors: lines.filter_map(co_author).collect() }
    }
}

fn co_author(line: &str) -> Option<Identity> {
    const TRAILER: &str = "co-authored-by:";
    // This agent commits under its user's name.
    if line == "Replit-Commit-Author: Agent" {
        return Some(Identity::new("Replit Agent", ""));
    }
    let (key, person) = line.split_at_checked(TRAILER.len())?;
    key.eq_ignore_ascii_case(TRAILER).then(|| {
        let (name, email) = person.split_once('<').unwrap_or((person, ""));
        Identity::new(name, email.trim_end_matches('>'))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trailers_are_read_in_any_case_and_with_any_line_end() {
        let message = "\r\nAdd refunds\r\n\r\nCO-AUTHORED-BY: Agent <agent@ledger.test>\r\n";
        let commit = Commit::new(Identity::new("Dev", "dev@ledger.test"), message);
        assert_eq!(&*commit.subject, "Add refunds");
        assert_eq!(*commit.co_authors, [Identity::new("Agent", "agent@ledger.test")]);
    }
}
