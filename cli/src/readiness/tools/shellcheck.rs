//! ShellCheck: lint for shell scripts.

use assessor_core::readiness::ToolCheck;
use serde::Deserialize;

use super::Tool;
use super::job::{self, Found, Job};

pub static TOOL: Tool = Tool {
    name: "shellcheck",
    program: "shellcheck",
    install: "brew install shellcheck, or apt install shellcheck",
    checks: &[ToolCheck::Lint],
    extension: "json",
    targets: |repository| repository.paths().filter(|path| path.ends_with(".sh") || path.ends_with(".bash")).collect(),
    run,
};

#[derive(Deserialize)]
struct Report {
    comments: Vec<Comment>,
}

#[derive(Deserialize)]
struct Comment {
    file: String,
    line: u32,
    code: u32,
    message: String,
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let raw = job.run(job.command_on_targets("--format=json1"), &[0, 1])?.stdout;
    let comments = job::parse::<Report>(&raw)?.comments.into_iter();
    let findings =
        comments.map(|found| job.finding(&found.file, found.line, &format!("SC{}", found.code), &found.message));
    Ok(Found::all(ToolCheck::Lint, findings, raw))
}
