//! An exemption from one criterion, for some paths, with its reason.

use std::sync::atomic::{AtomicU32, Ordering};

use super::{field, reason, refusal, setting};
use crate::data::Node;
use crate::evidence::Files;
use crate::patterns::IgnoreList;
use crate::rubric::Fault;
use crate::wording::quote;
use crate::{AppliedWaiver, Criterion, Error, Finding, Release};

pub const KEYS: &[&str] = &["criterion", "paths", "reason"];
/// No pattern matches this path but one that matches every path.
const ANY_PATH: &str = "\u{1}/\u{2}";

pub struct Waiver {
    pub criterion: &'static str,
    line: u32,
    paths: Vec<String>,
    reason: String,
    matcher: IgnoreList,
    waived: AtomicU32,
}

impl Waiver {
    pub(super) fn parse(table: &Node) -> Result<Self, Error> {
        let line = table.line;
        let criterion = setting(table, "criterion", Criterion::named)?
            .ok_or_else(|| refusal(line, "this waiver names no `criterion`"))?
            .id;
        let reason =
            reason(table)?.ok_or_else(|| refusal(line, format!("the waiver of {criterion} gives no `reason`")))?;
        let paths: Vec<String> =
            field(table, "paths").into_iter().flat_map(Node::texts).map(|path| path.trim().to_owned()).collect();
        if paths.iter().all(String::is_empty) {
            return Err(refusal(line, format!("the waiver of {criterion} names no `paths`; [\"**\"] is all of them")));
        }
        let matcher = matcher(&paths).map_err(|error| refusal(line, error))?;
        Ok(Self { criterion, line, paths, reason, matcher, waived: AtomicU32::new(0) })
    }

    /// Whether it takes this fault away.
    pub fn takes(&self, fault: &Fault) -> bool {
        let takes = covers(&self.matcher, fault.file.as_deref());
        self.waived.fetch_add(takes.into(), Ordering::Relaxed);
        takes
    }

    pub fn refuse_if_whole(&self, release: &Release, files: &Files) -> Result<(), Error> {
        let covers_every_file =
            || files.iter().all(|file| file.path == super::FILE || covers(&self.matcher, Some(&file.path)));
        if release.is_core(self.criterion) && (covers(&self.matcher, None) || covers_every_file()) {
            let paths = quote(&self.paths.join(", "));
            return Err(refusal(
                self.line,
                format!("{} is a core criterion and cannot be waived whole, as {paths} would do", self.criterion),
            ));
        }
        Ok(())
    }

    pub fn applied(&self) -> AppliedWaiver {
        let waived = self.waived.load(Ordering::Relaxed);
        AppliedWaiver {
            criterion: self.criterion.to_owned(),
            paths: self.paths.clone(),
            reason: self.reason.clone(),
            waived,
        }
    }
}

impl AppliedWaiver {
    /// Keeps only the findings that it does not cover.
    pub(crate) fn sift(&self, findings: &mut Vec<&Finding>) {
        let Ok(matcher) = matcher(&self.paths) else { return };
        findings.retain(|finding| finding.id != self.criterion || !covers(&matcher, finding.file.as_deref()));
    }
}

/// Only a waiver of every path covers what has no file.
fn covers(matcher: &IgnoreList, file: Option<&str>) -> bool {
    matcher.answer(file.unwrap_or(ANY_PATH), false) == Some(true)
}

/// Gitignore style, where `./x` and a lone `.` or `/` mean what they do in a shell.
fn matcher(paths: &[String]) -> Result<IgnoreList, globset::Error> {
    // Git passes over a pattern that is not valid, but the author of a waiver should hear of it.
    paths.iter().try_for_each(|path| globset::Glob::new(path).map(drop))?;
    Ok(IgnoreList::new(paths.iter().map(|path| {
        let rooted = path.strip_prefix('.').filter(|rest| rest.is_empty() || rest.starts_with('/')).unwrap_or(path);
        if matches!(rooted, "" | "/") && !path.is_empty() { "**" } else { rooted }
    })))
}
