//! `go vet`: the errors of Go's type checker, which break the build, and its lint.

use std::path::Path;
use std::process::Command;

use assessor_core::readiness::{ToolCheck, ToolFinding};

use super::Tool;
use super::job::{Found, Job};

pub static TOOL: Tool = Tool {
    name: "go-vet",
    program: "go",
    install: "install Go from go.dev/dl, then run `go mod download` in each module",
    checks: &[ToolCheck::Build, ToolCheck::Lint],
    extension: "txt",
    targets: |repository| repository.projects("go.mod", &[".go"]),
    run,
};

/// With these, Go fetches neither modules nor another toolchain.
const OFFLINE: [(&str, &str); 4] =
    [("GOPROXY", "off"), ("GONOPROXY", "none"), ("GOVCS", "*:off"), ("GOTOOLCHAIN", "local")];

fn run(job: &Job<'_>) -> Result<Found, String> {
    let mut found = Found::default();
    for module in job.targets.iter().filter_map(|manifest| Path::new(manifest).parent()) {
        // One package that cannot be loaded would stop the check of all the others.
        let listed = job.run(command(job, module, "list -e -f {{.Incomplete}}:{{.ImportPath}} ./..."), &[0])?.stdout;
        let packages: Vec<_> = listed.lines().filter_map(|line| line.strip_prefix("false:")).collect();
        if packages.is_empty() || packages.len() < listed.lines().count() {
            found.shortfall =
                Some("some packages could not be loaded; `go mod download` fetches their dependencies".to_owned());
        }
        if !packages.is_empty() {
            vet(job, module, &packages, &mut found)?;
        }
    }
    Ok(found)
}

fn command(job: &Job<'_>, module: &Path, words: &str) -> Command {
    let mut command = job.command(words);
    command.current_dir(job.copy.root.join(module)).envs(OFFLINE);
    command
}

fn vet(job: &Job<'_>, module: &Path, packages: &[&str], found: &mut Found) -> Result<(), String> {
    let mut command = command(job, module, "vet");
    command.args(packages);
    let output = job.run(command, &[0, 1])?;
    let is_absence = |line: &&str| {
        ["could not import", "go.sum", "GOPROXY", "no required module"].iter().any(|sign| line.contains(sign))
    };
    let (absences, lines): (Vec<_>, Vec<_>) = output.stderr.lines().partition(is_absence);
    let findings: Vec<_> = lines.into_iter().filter_map(|line| diagnostic(job, module, line)).collect();
    if !absences.is_empty() || findings.is_empty() && output.code != Some(0) {
        found.shortfall = Some(job.failure(&output));
    }
    found.findings.extend(findings);
    found.raw.push_str(&output.stderr);
    Ok(())
}

/// `a/b.go:2:17: Message`, with `vet: ` in front where the code does not compile.
fn diagnostic(job: &Job<'_>, module: &Path, line: &str) -> Option<(ToolCheck, ToolFinding)> {
    let error = line.strip_prefix("vet: ").or(line.strip_prefix("vet.exe: "));
    let (stem, rest) = error.unwrap_or(line).split_once(".go:")?;
    let (position, message) = rest.split_once(": ")?;
    let (check, id) = if error.is_some() { (ToolCheck::Build, "compile") } else { (ToolCheck::Lint, "vet") };
    Some((
        check,
        job.finding(module.join(format!("{stem}.go")), position.split(':').next()?.parse().ok()?, id, message),
    ))
}
