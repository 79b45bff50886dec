//! A release's fingerprint: its definitions, and its results on its frozen probes.

use std::sync::OnceLock;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::releases::RELEASES;
use super::{Criterion, Release, Term};
use crate::report::shorten;
use crate::{automation, ecosystem, evidence, language};

/// Replaying the probes is too slow for every run, so their digest comes from the lock, which a test keeps true.
const LOCK: &str = include_str!("../../../spec-lock.json");

#[derive(Serialize)]
struct Definitions {
    name: &'static str,
    criteria: Vec<Applied>,
    reading: Vec<Term>,
    support: Vec<Support>,
}

#[derive(Serialize)]
struct Applied {
    core: bool,
    #[serde(flatten)]
    criterion: &'static Criterion,
    terms: Vec<Term>,
}

/// A table of what is read.
#[derive(Serialize)]
struct Support {
    columns: &'static [&'static str],
    rows: Vec<Vec<Vec<&'static str>>>,
}

impl Release {
    /// All that the release says, as JSON, from which its document is made. The shape is no public format.
    #[doc(hidden)]
    pub fn definitions(&self) -> String {
        let criteria = self.criteria().map(|criterion| Applied {
            core: self.is_core(criterion.id),
            criterion,
            terms: Term::read_by(self.edition, criterion.terms),
        });
        let definitions = Definitions {
            name: self.name,
            criteria: criteria.collect(),
            reading: Term::read_by(self.edition, evidence::READING_TERMS),
            support: self.support(),
        };
        serde_json::to_string(&definitions).expect("definitions hold only text and whole numbers")
    }

    fn support(&self) -> Vec<Support> {
        let languages = language::known(self.edition).map(|language| {
            vec![
                vec![language.name],
                [language.extensions, language.file_names].concat(),
                language.test_frameworks.to_vec(),
            ]
        });
        let ecosystems = ecosystem::ECOSYSTEMS.iter().filter(|ecosystem| ecosystem.since <= self.edition);
        let ecosystems = ecosystems
            .map(|ecosystem| vec![vec![ecosystem.name], ecosystem.manifests.to_vec(), ecosystem.lockfiles.to_vec()]);
        let systems = automation::ci::SYSTEMS.iter().map(|system| vec![vec![system.name], system.files.to_vec()]);
        let runners = automation::runner::RUNNERS.iter().map(|runner| vec![vec![runner.name], runner.files.to_vec()]);
        vec![
            Support { columns: &["Language", "Extensions and names", "Test frameworks"], rows: languages.collect() },
            Support { columns: &["Ecosystem", "Manifests", "Lockfiles"], rows: ecosystems.collect() },
            Support { columns: &["CI system", "Files"], rows: systems.collect() },
            Support { columns: &["Task runner", "Files"], rows: runners.collect() },
        ]
    }

    /// The fingerprint of a release with these definitions and this digest of its probes' results.
    #[doc(hidden)]
    pub fn fingerprint_of(definitions: &str, probes: &str) -> String {
        shorten(Sha256::new_with_prefix(definitions).chain_update(probes))
    }

    /// It changes with any definition of the release, and with any of its results on its frozen probes.
    pub fn fingerprint(&self) -> String {
        static KNOWN: [OnceLock<String>; RELEASES.len()] = [const { OnceLock::new() }; RELEASES.len()];
        KNOWN[self.edition as usize].get_or_init(|| self.locked_fingerprint()).clone()
    }

    fn locked_fingerprint(&self) -> String {
        let lock: serde_json::Value = serde_json::from_str(LOCK).expect("spec-lock.json is JSON");
        Self::fingerprint_of(&self.definitions(), lock["releases"][self.name]["probes"].as_str().unwrap_or_default())
    }
}
