//! Linters, compilers and scanners that the user has installed, run on a copy of the repository.

mod biome;
mod copy;
mod gitleaks;
mod go_vet;
mod hadolint;
mod job;
mod osv_scanner;
mod process;
mod ruff;
mod semgrep;
mod shellcheck;
mod tsc;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use assessor_core::readiness::{Examined, RawOutput, ToolCheck, ToolResult};
use assessor_core::{Error, HistoryMode, Snapshot};
use serde::Serialize;

use self::job::{Found, Job};
use crate::console;

static TOOLS: &[&Tool] = &[
    &ruff::TOOL,
    &biome::TOOL,
    &tsc::TOOL,
    &go_vet::TOOL,
    &shellcheck::TOOL,
    &hadolint::TOOL,
    &semgrep::TOOL,
    &gitleaks::TOOL,
    &osv_scanner::TOOL,
];

struct Tool {
    name: &'static str,
    program: &'static str,
    /// How to get it, and anything else that it needs.
    install: &'static str,
    /// Its output is kept under the first of these.
    checks: &'static [ToolCheck],
    extension: &'static str,
    /// The files that it is for. With none, it is left out.
    targets: for<'a> fn(&Repository<'a>) -> Vec<&'a str>,
    /// The error is a phrase that says why there is no result.
    run: fn(&Job<'_>) -> Result<Found, String>,
}

pub struct Repository<'a> {
    pub snapshot: &'a Snapshot,
    pub examined: &'a Examined,
    /// Where its files lie as they are scored, unless they come from an archive, a URL or another revision.
    pub folder: Option<&'a Path>,
}

/// A tool that this repository has work for.
#[derive(Serialize)]
pub struct Need {
    tool: &'static str,
    found: Option<PathBuf>,
    install: &'static str,
}

impl<'a> Repository<'a> {
    fn paths(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.snapshot.entries().iter().filter(|entry| entry.link.is_none()).map(|entry| entry.path.as_str())
    }

    fn source_ending_in(&self, endings: &[&str]) -> Vec<&'a str> {
        self.examined.shipped_source().filter(|path| endings.iter().any(|ending| path.ends_with(ending))).collect()
    }

    /// The files of this name that are the nearest above some shipped source with one of these endings.
    fn projects(&self, name: &str, endings: &[&str]) -> Vec<&'a str> {
        let named =
            self.paths().filter_map(|path| Some((Path::new(path).parent().filter(|_| file_name(path) == name)?, path)));
        let by_folder: BTreeMap<_, _> = named.collect();
        let nearest = |path| Path::new(path).ancestors().find_map(|folder| by_folder.get(folder).copied());
        let projects: BTreeSet<_> = self.source_ending_in(endings).into_iter().filter_map(nearest).collect();
        projects.into_iter().collect()
    }

    /// The folder whose history is the one that is scored.
    fn git_folder(&self) -> Option<&Path> {
        self.folder.filter(|folder| self.examined.history() == HistoryMode::Complete && folder.join(".git").exists())
    }

    /// A project's own copy of a program suits its settings better than the one on the PATH.
    fn find(&self, tool: &Tool) -> Option<PathBuf> {
        let own = self
            .folder
            .map(|folder| folder.join("node_modules/.bin"))
            .filter(|_| ["tsc", "biome"].contains(&tool.program));
        let found = which::which_in(tool.program, own, ".").or_else(|_| which::which(tool.program));
        std::path::absolute(found.ok()?).ok()
    }

    fn tools(&self) -> impl Iterator<Item = (&'static Tool, Vec<&'a str>)> {
        TOOLS.iter().map(|tool| (*tool, (tool.targets)(self))).filter(|(_, targets)| !targets.is_empty())
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Runs nothing.
pub fn needs(repository: &Repository<'_>) -> Vec<Need> {
    repository
        .tools()
        .map(|(tool, _)| Need { tool: tool.name, found: repository.find(tool), install: tool.install })
        .collect()
}

impl std::fmt::Display for Need {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.found {
            Some(path) => write!(formatter, "found    {:<12} {}", self.tool, path.display()),
            None => write!(formatter, "missing  {:<12} {}", self.tool, self.install),
        }
    }
}

/// Each tool has `limit` for all its runs. Only a copy that cannot be made is an error.
pub fn run(repository: &Repository<'_>, limit: Duration) -> Result<Vec<ToolResult>, Error> {
    let copy = copy::WorkingCopy::of(repository)?;
    let mut results = Vec::new();
    for (tool, targets) in repository.tools() {
        let program = repository.find(tool).ok_or_else(|| "it is not installed".to_owned());
        let found = program.and_then(|program| {
            let job = Job::new(program, repository, &copy, targets, limit);
            console::patiently(&format!("Running {}", tool.name), || (tool.run)(&job))
        });
        let shortfall = found.as_ref().map_or_else(Some, |found| found.shortfall.as_ref());
        shortfall.inspect(|why| console::note(&format!("{}: {why}", tool.name)));
        results.extend(results_of(tool, found));
    }
    Ok(results)
}

/// For each kind of check, what was found, and why that is not all.
fn results_of(tool: &Tool, found: Result<Found, String>) -> Vec<ToolResult> {
    let result = |check, outcome, raw| ToolResult { tool: tool.name.to_owned(), check, outcome, raw };
    let failures =
        |why: &String| tool.checks.iter().map(|check| result(*check, Err(why.clone()), None)).collect::<Vec<_>>();
    let found = match found {
        Ok(found) => found,
        Err(why) => return failures(&why),
    };
    let mut raw = Some(RawOutput { extension: tool.extension.to_owned(), text: found.raw });
    let results = tool.checks.iter().map(|check| {
        let findings = found.findings.iter().filter(|(kind, _)| kind == check).map(|(_, finding)| finding.clone());
        result(*check, Ok(findings.collect()), raw.take())
    });
    results.chain(found.shortfall.iter().flat_map(failures)).collect()
}
