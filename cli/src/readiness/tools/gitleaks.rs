//! Gitleaks: secrets in the history where there is one, and else in the files. It redacts them itself.

use assessor_core::readiness::ToolCheck;
use serde::Deserialize;

use super::Tool;
use super::job::{self, Found, Job};

pub static TOOL: Tool = Tool {
    name: "gitleaks",
    program: "gitleaks",
    install: "brew install gitleaks, or take a release from github.com/gitleaks/gitleaks",
    checks: &[ToolCheck::Secrets],
    extension: "json",
    targets: |repository| repository.paths().collect(),
    run,
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Leak {
    #[serde(rename = "RuleID")]
    rule: String,
    file: String,
    start_line: u32,
    #[serde(default)]
    secret: String,
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let report = job.copy.scratch.join("gitleaks.json");
    let mut command = job.command("detect --redact --no-banner --exit-code 0 --report-format json --report-path");
    command.arg(&report);
    match job.repository.git_folder() {
        Some(folder) => command.args(["--log-opts=HEAD", "--source"]).arg(folder),
        None => command.args(["--no-git", "--source", "."]),
    };
    job.run(command, &[0])?;
    let raw = std::fs::read_to_string(report).map_err(|_| "it wrote no report".to_owned())?;
    let leaks: Vec<Leak> = job::parse(&raw)?;
    if leaks.iter().any(|leak| !["", "REDACTED"].contains(&leak.secret.as_str())) {
        return Err("it did not redact its report, which was thrown away".to_owned());
    }
    let findings = leaks.iter().map(|leak| job.finding(&leak.file, leak.start_line, &leak.rule, ""));
    Ok(Found::all(ToolCheck::Secrets, findings, raw))
}
