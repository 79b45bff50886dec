//! Biome: lint for JavaScript and TypeScript. Its JSON is not stable, so its workflow annotations are read.

use assessor_core::readiness::{ToolCheck, ToolFinding};

use super::Tool;
use super::job::{Found, Job};

pub static TOOL: Tool = Tool {
    name: "biome",
    program: "biome",
    install: "npm install --global @biomejs/biome",
    checks: &[ToolCheck::Lint],
    extension: "txt",
    targets: |repository| repository.source_ending_in(&[".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"]),
    run,
};

fn run(job: &Job<'_>) -> Result<Found, String> {
    let output = job.run(job.command("lint --reporter=github --max-diagnostics=none ."), &[0, 1])?;
    let findings: Vec<_> = output.stdout.lines().filter_map(|line| annotation(job, line)).collect();
    if findings.is_empty() && output.code != Some(0) {
        return Err(job.failure(&output));
    }
    Ok(Found::all(ToolCheck::Lint, findings.into_iter(), output.stdout))
}

/// `::error title=lint/style/useConst,file=src/a.ts,line=4::Message`.
fn annotation(job: &Job<'_>, line: &str) -> Option<ToolFinding> {
    let (properties, message) = line.strip_prefix("::error ").or(line.strip_prefix("::warning "))?.split_once("::")?;
    let property = |key| properties.split(',').find_map(|pair| pair.strip_prefix(key));
    let rule = property("title=").filter(|rule| rule.starts_with("lint") || *rule == "parse")?;
    let file = property("file=")?.replace("%2C", ",").replace("%3A", ":").replace("%25", "%");
    Some(job.finding(file, property("line=")?.parse().ok()?, rule, message))
}
