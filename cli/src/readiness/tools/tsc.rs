//! The TypeScript compiler, less the errors that come of dependencies that are not installed.

use std::path::Path;

use assessor_core::readiness::{ToolCheck, ToolFinding};

use super::job::{Found, Job};
use super::{Tool, file_name};

pub static TOOL: Tool = Tool {
    name: "tsc",
    program: "tsc",
    install: "npm install --global typescript",
    checks: &[ToolCheck::Build],
    extension: "txt",
    targets: |repository| repository.projects("tsconfig.json", &[".ts", ".tsx", ".mts", ".cts"]),
    run,
};

/// A module, its types or a project that it refers to is not there.
const ABSENCES: &[u32] =
    &[2307, 2503, 2580, 2581, 2582, 2591, 2592, 2593, 2792, 2867, 2868, 2875, 2882, 6305, 7016, 7026];
/// Errors that no absent type can cause: bad syntax, a name declared twice, a constant assigned to.
const CERTAINTIES: &[u32] =
    &[1002, 1003, 1005, 1109, 1110, 1127, 1128, 1136, 1160, 1161, 1434, 2393, 2588, 17002, 17008];
const PRIMITIVES: &[&str] = &["string", "number", "boolean"];

struct Diagnostic {
    code: u32,
    finding: ToolFinding,
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let mut found = Found::default();
    for (index, project) in job.targets.iter().flat_map(|project| with_references(job, project)).enumerate() {
        let mut command = job.command("--noEmit --pretty false --incremental --tsBuildInfoFile");
        command.arg(job.copy.scratch.join(format!("{index}.tsbuildinfo"))).arg("--project").arg(format!("./{project}"));
        let output = job.run(command, &[0, 1, 2])?;
        let diagnostics: Vec<_> = output.stdout.lines().filter_map(|line| diagnostic(job, line)).collect();
        if diagnostics.is_empty() && output.code != Some(0) {
            // It stops at settings that it cannot follow, before it checks any source.
            found.shortfall = Some(job.failure(&output));
        }
        let lacks_types = diagnostics.iter().any(|found| ABSENCES.contains(&found.code));
        let errors = diagnostics.into_iter().filter(|found| !lacks_types || found.is_certain());
        found.findings.extend(errors.map(|error| (ToolCheck::Build, error.finding)));
        found.raw.push_str(&output.stdout);
    }
    Ok(found)
}

/// A project may hold no file of its own, and only refer to settings beside it.
fn with_references<'a>(job: &Job<'a>, project: &'a str) -> Vec<&'a str> {
    let text = std::fs::read_to_string(job.copy.root.join(project)).unwrap_or_default();
    let references = text.split_once("\"references\"").and_then(|(_, rest)| rest.split(']').next()).unwrap_or_default();
    let beside = job
        .repository
        .paths()
        .filter(|path| *path != project && Path::new(path).parent() == Path::new(project).parent());
    let referred = beside.filter(|path| path.ends_with(".json") && references.contains(file_name(path)));
    std::iter::once(project).chain(referred).collect()
}

/// `src/a.ts(3,7): error TS2322: Message`, in a source file.
fn diagnostic(job: &Job<'_>, line: &str) -> Option<Diagnostic> {
    let (place, rest) = line.split_once("): error TS")?;
    let ((file, position), (code, message)) = (place.rsplit_once('(')?, rest.split_once(": ")?);
    let finding = job.finding(file, position.split(',').next()?.parse().ok()?, &format!("TS{code}"), message);
    let is_own_source = !file.ends_with(".json") && !file.contains("node_modules/");
    is_own_source.then_some(Diagnostic { code: code.parse().ok()?, finding })
}

impl Diagnostic {
    fn is_certain(&self) -> bool {
        let mut types = self.finding.message.split('\'').skip(1).step_by(2);
        CERTAINTIES.contains(&self.code)
            || [2322, 2345].contains(&self.code) && types.all(|name| PRIMITIVES.contains(&name))
    }
}
