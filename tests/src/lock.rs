//! `spec-lock.json`, and the frozen probes whose results it pins.

use std::fs;

use assessor_core::{Release, Report};
use serde_json::{Map, Value, json};

use crate::cases::{self, Case};

pub const FILE: &str = "spec-lock.json";

pub fn probes_file(release: &Release) -> String {
    format!("test-corpus/probes/{}.txt", release.name())
}

/// The cases that the release froze, or every case for a release that has frozen none yet.
pub fn probes(release: &Release) -> Vec<Case> {
    let all = cases::all();
    let Ok(frozen) = fs::read_to_string(crate::root().join(probes_file(release))) else { return all };
    let find =
        |name: &str| all.iter().find(|case| case.name == name).unwrap_or_else(|| panic!("the probe {name:?} is gone"));
    frozen.lines().map(|line| find(line.split_once(' ').expect("a digest, then a name").1).clone()).collect()
}

/// A line for each probe: a digest of its whole verdict, less the fingerprint that is being made, and its name.
pub fn results(release: &'static Release, probes: &[Case]) -> String {
    let digest = |Report { mut verdict, .. }| {
        verdict.spec_fingerprint.clear();
        verdict.hash()
    };
    probes.iter().map(|probe| format!("{} {}\n", &digest(probe.assess(release))[..12], probe.name)).collect()
}

pub fn entry(definitions: &str, results: &str) -> Value {
    let probes = Release::fingerprint_of("", results);
    json!({ "fingerprint": Release::fingerprint_of(definitions, &probes), "probes": probes })
}

/// The lock and each release's probes, as they should now be.
pub fn files() -> Vec<(String, String)> {
    let mut releases = Map::new();
    let mut files = Vec::new();
    for &release in Release::all() {
        let results = results(release, &probes(release));
        releases.insert(release.name().to_owned(), entry(&release.definitions(), &results));
        files.push((probes_file(release), results));
    }
    files.push((FILE.to_owned(), format!("{:#}\n", json!({ "formatVersion": 1, "releases": releases }))));
    files
}
