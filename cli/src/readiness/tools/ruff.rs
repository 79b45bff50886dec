//! Ruff: Python's lint, and its syntax errors, which break the build.

use assessor_core::readiness::ToolCheck;
use serde::Deserialize;

use super::Tool;
use super::job::{self, Found, Job};

pub static TOOL: Tool = Tool {
    name: "ruff",
    program: "ruff",
    install: "pipx install ruff",
    checks: &[ToolCheck::Lint, ToolCheck::Build],
    extension: "json",
    targets: |repository| repository.source_ending_in(&[".py"]),
    run,
};

#[derive(Deserialize)]
struct Diagnostic {
    code: Option<String>,
    filename: String,
    location: Location,
    message: String,
}

#[derive(Deserialize)]
struct Location {
    row: u32,
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let raw = job.run(job.command("check --no-cache --no-fix --output-format json ."), &[0, 1])?.stdout;
    let findings = job::parse::<Vec<Diagnostic>>(&raw)?.into_iter().map(|found| {
        let code = found.code.as_deref().unwrap_or("invalid-syntax");
        // Syntax that is only too new for the version that Ruff assumes is no failure.
        let breaks = ["invalid-syntax", "E999"].contains(&code) && !found.message.contains("Python 3.");
        let check = if breaks { ToolCheck::Build } else { ToolCheck::Lint };
        (check, job.finding(&found.filename, found.location.row, code, &found.message))
    });
    Ok(Found { findings: findings.collect(), raw, shortfall: None })
}
