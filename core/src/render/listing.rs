//! Located findings with their rules, which is all that SARIF and annotations need of any review.

use super::View;
use crate::collections::{Map, Set};
use crate::document::kinds;
use crate::{Finding, Snapshot};

pub struct Listing<'a> {
    /// The release or the review, with its version.
    pub name: String,
    /// The result, and what belongs beside it, in a few sentences.
    pub headline: String,
    pub succeeds: bool,
    pub hash: &'a str,
    pub rules: Vec<Rule<'a>>,
    pub items: Vec<Item<'a>>,
    /// The file for findings that have none, since forges drop or refuse those.
    pub anchor: &'a str,
}

pub struct Rule<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub why: &'a str,
    pub help: String,
    pub level: Level,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Warning,
    Note,
}

pub struct Item<'a> {
    pub finding: &'a Finding,
    pub level: Level,
    /// Known only in a comparison.
    pub is_new: Option<bool>,
}

impl<'a> Listing<'a> {
    pub fn of_verdict(view: &View<'a>) -> Self {
        let verdict = &view.report.verdict;
        let core: Set<&str> =
            verdict.results.iter().map(|result| result.id.as_str()).filter(|id| verdict.is_core(id)).collect();
        let level = |id: &str| if core.contains(id) { Level::Error } else { Level::Warning };
        let rules = verdict.release().into_iter().flat_map(|release| release.criteria()).map(|criterion| Rule {
            id: criterion.id,
            title: criterion.title,
            why: criterion.why,
            help: format!("{} {}", criterion.how, criterion.fix),
            level: level(criterion.id),
        });
        let new: Option<Set<_>> = view.comparison.map(|comparison| comparison.new.iter().map(identity).collect());
        let items = view.report.findings.iter().map(|finding| Item {
            finding,
            level: level(&finding.id),
            is_new: new.as_ref().map(|new| new.contains(&identity(finding))),
        });
        let sentences = [format!("{}.", verdict.badge_name()), verdict.reason()].into_iter().chain(verdict.caveats());
        Self {
            name: verdict.spec.clone(),
            headline: sentences
                .chain(view.comparison.map(|comparison| comparison.sentence()))
                .collect::<Vec<_>>()
                .join(" "),
            succeeds: view.succeeds(),
            hash: &view.report.hash,
            rules: rules.collect(),
            items: items.collect(),
            anchor: anchor(view.snapshot),
        }
    }

    /// Each item with an identity that no other has, and that outlasts a move within its file.
    pub fn identified(&self) -> impl Iterator<Item = (&Item<'a>, String)> {
        let mut seen = Map::<(&str, Option<&str>), u32>::default();
        self.items.iter().map(move |item| {
            let Finding { id, key, file, line, message, .. } = item.finding;
            let times = seen.entry((key, file.as_deref())).and_modify(|times| *times += 1).or_insert(1);
            // A whole file's key changes with each edit, which would close and reopen its alert.
            let what = if line.is_some() { key.clone() } else { crate::wording::gist(message, file.as_deref()) };
            (item, crate::report::digest(&(id, what, file, *times)))
        })
    }

    pub fn place_of(&self, finding: &'a Finding) -> (&'a str, u32) {
        (finding.file.as_deref().unwrap_or(self.anchor), finding.line.unwrap_or(1))
    }
}

/// The README at the root, or else the first file.
pub fn anchor(snapshot: Option<&Snapshot>) -> &str {
    let paths = || snapshot.into_iter().flat_map(Snapshot::entries).map(|entry| entry.path.as_str());
    let at_root = || paths().filter(|path| !path.contains('/'));
    at_root()
        .find(|path| kinds::is_readme(path))
        .or_else(|| at_root().next())
        .or_else(|| paths().next())
        .unwrap_or("README.md")
}

fn identity(finding: &Finding) -> (&str, Option<&str>, Option<u32>) {
    (&finding.key, finding.file.as_deref(), finding.line)
}
