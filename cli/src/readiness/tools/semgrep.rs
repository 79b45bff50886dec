//! Semgrep, with the rules that the user names or the repository holds. It would have to download any others.

use std::ffi::OsString;
use std::path::Path;

use assessor_core::readiness::ToolCheck;
use serde::Deserialize;

use super::Tool;
use super::job::{self, Found, Job};

pub static TOOL: Tool = Tool {
    name: "semgrep",
    program: "semgrep",
    install: "pipx install semgrep, then name its rules in SEMGREP_RULES or keep them in .semgrep.yml",
    checks: &[ToolCheck::Lint],
    extension: "json",
    targets: |repository| repository.examined.shipped_source().collect(),
    run,
};

const RULES_VARIABLE: &str = "SEMGREP_RULES";
const OWN_RULES: &[&str] = &[".semgrep.yml", ".semgrep.yaml", ".semgrep"];

#[derive(Deserialize)]
struct Report {
    results: Vec<Match>,
}

#[derive(Deserialize)]
struct Match {
    check_id: String,
    path: String,
    start: Position,
}

#[derive(Deserialize)]
struct Position {
    line: u32,
}

fn rules(job: &Job<'_>) -> Vec<OsString> {
    let named = std::env::var(RULES_VARIABLE).unwrap_or_default();
    let located = |rules: &str| Path::new(rules).canonicalize().map_or_else(|_| rules.into(), OsString::from);
    let own = OWN_RULES.iter().filter(|name| job.copy.root.join(name).exists()).map(OsString::from);
    named.split_whitespace().map(located).chain(own).collect()
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let rules = rules(job);
    if rules.is_empty() {
        return Err(format!("it has no rules; name them in {RULES_VARIABLE}, or keep them in {}", OWN_RULES[0]));
    }
    let mut command = job.command("scan --json --quiet --metrics=off --disable-version-check --no-rewrite-rule-ids .");
    command.args(rules.into_iter().flat_map(|rules| ["--config".into(), rules])).env_remove(RULES_VARIABLE);
    let raw = job.run(command, &[0, 1])?.stdout;
    // A rule's own message may quote the code that it matched.
    let matches = job::parse::<Report>(&raw)?.results.into_iter();
    let findings =
        matches.map(|found| job.finding(&found.path, found.start.line, &found.check_id, "The rule matches."));
    Ok(Found::all(ToolCheck::Lint, findings, raw))
}
