//! Hadolint: lint for container files.

use assessor_core::readiness::ToolCheck;
use serde::Deserialize;

use super::job::{self, Found, Job};
use super::{Tool, file_name};

pub static TOOL: Tool = Tool {
    name: "hadolint",
    program: "hadolint",
    install: "brew install hadolint, or take a release from github.com/hadolint/hadolint",
    checks: &[ToolCheck::Lint],
    extension: "json",
    targets: |repository| repository.paths().filter(|path| is_container_file(file_name(path))).collect(),
    run,
};

#[derive(Deserialize)]
struct Violation {
    file: String,
    line: u32,
    code: String,
    message: String,
}

fn is_container_file(name: &str) -> bool {
    let is_about_one = [".dockerignore", ".md", ".j2", ".template"].iter().any(|ending| name.ends_with(ending));
    let mut parts = name.split('.');
    !is_about_one && parts.any(|part| ["Dockerfile", "Containerfile"].contains(&part)) || name.ends_with(".dockerfile")
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let raw = job.run(job.command_on_targets("--format json"), &[0, 1])?.stdout;
    let violations = job::parse::<Vec<Violation>>(&raw)?.into_iter();
    let findings = violations.map(|found| job.finding(&found.file, found.line, &found.code, &found.message));
    Ok(Found::all(ToolCheck::Lint, findings, raw))
}
