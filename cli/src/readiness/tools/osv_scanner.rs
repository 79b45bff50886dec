//! OSV-Scanner: advisories for locked dependencies, from the database on this machine.

use assessor_core::readiness::{ToolCheck, ToolFinding, ToolSeverity};
use serde::Deserialize;
use serde_json::Value;

use super::job::{self, Found, Job};
use super::{Tool, file_name};

pub static TOOL: Tool = Tool {
    name: "osv-scanner",
    program: "osv-scanner",
    install: "brew install osv-scanner, then `osv-scanner scan source --offline --download-offline-databases -r .`",
    checks: &[ToolCheck::Advisories],
    extension: "json",
    targets: |repository| repository.paths().filter(|path| pins_versions(file_name(path))).collect(),
    run,
};

const PINNING_ENDINGS: &[&str] = &[".lock", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", "go.mod", "pom.xml"];
const NO_DATABASE: &str = "it has no offline database for some of the dependencies; \
    `osv-scanner scan source --offline --download-offline-databases -r .` fetches it";

#[derive(Deserialize)]
struct Report {
    results: Option<Vec<Lockfile>>,
}

#[derive(Deserialize)]
struct Lockfile {
    source: Source,
    packages: Vec<Affected>,
}

#[derive(Deserialize)]
struct Source {
    path: String,
}

#[derive(Deserialize)]
struct Affected {
    package: Package,
    #[serde(default)]
    vulnerabilities: Vec<Value>,
    #[serde(default)]
    groups: Vec<Advisory>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
}

/// The records that describe one flaw.
#[derive(Deserialize)]
struct Advisory {
    ids: Vec<String>,
    #[serde(default)]
    max_severity: String,
}

fn pins_versions(name: &str) -> bool {
    PINNING_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.starts_with("requirements") && name.ends_with(".txt")
}

fn run(job: &Job<'_>) -> Result<Found, String> {
    let command = job.command("scan source --offline --no-call-analysis=go --format json --recursive .");
    let output = job.run(command, &[0, 1, 127])?;
    // It goes on without a database that it lacks, and says so only here.
    let lacks_database = output.stderr.contains("could not load db") || output.stderr.contains("no offline version");
    if lacks_database && !output.stderr.contains("Loaded ") {
        return Err(NO_DATABASE.to_owned());
    }
    let shortfall =
        lacks_database.then(|| NO_DATABASE.to_owned()).or((output.code == Some(127)).then(|| job.failure(&output)));
    let report: Report = job::parse(&output.stdout).map_err(|why| shortfall.clone().unwrap_or(why))?;
    let lockfiles = report.results.unwrap_or_default();
    let findings = lockfiles.iter().flat_map(|lockfile| {
        lockfile.packages.iter().flat_map(|affected| affected.findings(job, &lockfile.source.path))
    });
    Ok(Found { shortfall, ..Found::all(ToolCheck::Advisories, findings, output.stdout) })
}

impl Affected {
    fn findings(&self, job: &Job<'_>, lockfile: &str) -> Vec<ToolFinding> {
        let message = format!("{} {} is affected", self.package.name, self.package.version);
        let finding = |advisory: &Advisory| {
            Some(ToolFinding {
                severity: self.severity(advisory),
                ..job.finding(lockfile, 0, advisory.ids.first()?, &message)
            })
        };
        self.groups.iter().filter_map(finding).collect()
    }

    /// By its CVSS score, or else by its database's own word.
    fn severity(&self, advisory: &Advisory) -> ToolSeverity {
        let records = self.vulnerabilities.iter().filter(|record| advisory.ids.iter().any(|id| record["id"] == **id));
        let words = records.filter_map(|record| record["database_specific"]["severity"].as_str());
        let rated = words.map(|word| match word.to_ascii_uppercase().as_str() {
            "CRITICAL" => ToolSeverity::Critical,
            "HIGH" => ToolSeverity::High,
            "MODERATE" | "MEDIUM" => ToolSeverity::Medium,
            "LOW" => ToolSeverity::Low,
            _ => ToolSeverity::Unrated,
        });
        match advisory.max_severity.parse::<f32>() {
            Ok(9.0..) => ToolSeverity::Critical,
            Ok(7.0..) => ToolSeverity::High,
            Ok(4.0..) => ToolSeverity::Medium,
            Ok(_) => ToolSeverity::Low,
            Err(_) => rated.max().unwrap_or(ToolSeverity::Unrated),
        }
    }
}
