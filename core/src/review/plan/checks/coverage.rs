//! Coverage targets that do not measure the same thing.

use super::{Raised, raise};
use crate::review::plan::context::{Context, Statement};
use crate::review::words::{Phrases, Words, tokens};
use crate::review::{Check, Severity};

pub const MISMATCH: Check = Check {
    id: "coverage-mismatch",
    title: "Coverage targets measure different things",
    why: "One target can be met while the other fails, and nobody knows which one counts.",
    severity: Severity::Warning,
};

const DIMENSIONS: &[(&str, Phrases)] = &[
    ("lines", "line|lines"),
    ("branches", "branch|branches"),
    ("functions", "function|functions"),
    ("statements", "statement*"),
];
const SCOPES: &[(&str, Phrases)] = &[
    ("new code", "new|changed|touched|modified|diff|patch"),
    ("the backend", "backend|server"),
    ("the frontend", "frontend|client"),
    ("the whole project", "overall|global*|whole|entire|total|wide|repo|repository|project|codebase"),
];

struct Target {
    line: u32,
    checkpoint: Option<usize>,
    dimensions: Vec<&'static str>,
    scope: Option<String>,
}

/// Each target is held against that of the success criteria, or else against the first.
pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let stating =
        context.commitments().filter(|statement| statement.checkpoint.is_some() || statement.is_success_criterion());
    let mut targets: Vec<Target> = stating.filter_map(Target::read).collect();
    targets.sort_by_key(|target| target.checkpoint);
    targets.dedup_by(|later, first| {
        let is_same_owner = later.checkpoint == first.checkpoint;
        if is_same_owner {
            let either = |name: &&str| first.dimensions.contains(name) || later.dimensions.contains(name);
            first.dimensions = DIMENSIONS.iter().map(|(name, _)| *name).filter(either).collect();
        }
        is_same_owner
    });
    let Some((standard, others)) = targets.split_first() else { return Vec::new() };
    let owner =
        standard.checkpoint.map_or_else(|| "the success criteria".to_owned(), |checkpoint| context.name_of(checkpoint));
    let concern = |target: &Target| {
        let (here, there) = target.difference(standard)?;
        let message = format!("This coverage target measures {here}, but that of {owner} measures {there}.");
        Some(raise(
            &MISMATCH,
            target.line,
            message,
            format!("Use the dimensions and the scope of line {}.", standard.line),
        ))
    };
    others.iter().filter_map(concern).collect()
}

impl Target {
    fn read(statement: &Statement<'_>) -> Option<Self> {
        let Statement { text, words, .. } = statement;
        if !words.has("coverage") || !text.contains('%') && !words.has("percent") {
            return None;
        }
        let all = Words::of_all(text);
        let dimensions = DIMENSIONS.iter().filter(|(_, names)| all.has(names)).map(|(name, _)| *name).collect();
        let folder =
            tokens(text).find(|token| token.contains('/') && !Words::of(token).has("lines|line|branches|branch"));
        let named = || SCOPES.iter().find(|(_, names)| words.has(names)).map(|(name, _)| (*name).to_owned());
        let scope = folder.map(|folder| format!("`{}`", folder.trim_end_matches(['/', '*']))).or_else(named);
        Some(Self { line: statement.line_of("coverage"), checkpoint: statement.checkpoint, dimensions, scope })
    }

    fn difference(&self, other: &Self) -> Option<(String, String)> {
        let named = |target: &Self| {
            if target.dimensions.is_empty() { "no named dimension".to_owned() } else { target.dimensions.join(", ") }
        };
        if self.dimensions != other.dimensions {
            return Some((named(self), named(other)));
        }
        self.scope.clone().zip(other.scope.clone()).filter(|(here, there)| here != there)
    }
}
