//! What a verdict says beside its results: counts, tells, the badge, waivers and the keys of findings.

use std::collections::BTreeMap;

use super::*;
use crate::{CriterionResult, History, Status, Summary, Tell};

const DEAD_LINKS: &str = "[a](a.md)\n[b](b.md)\n";

fn report(files: &[(&str, &str)], options: &Options) -> Report {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()));
    assess(&Snapshot::from_files(files, History::None).unwrap(), options).unwrap()
}

fn result<'a>(report: &'a Report, id: &str) -> &'a CriterionResult {
    report.verdict.results.iter().find(|result| result.id == id).unwrap()
}

/// Gives the criteria these statuses, and then the last of them again.
fn judged(criteria: &[&Criterion], statuses: &[Status]) -> Vec<CriterionResult> {
    let results = criteria.iter().enumerate().map(|(index, criterion)| CriterionResult {
        id: criterion.id.to_owned(),
        verdict: statuses[index.min(statuses.len() - 1)],
        evidence: String::new(),
        note: None,
        findings: None,
    });
    results.collect()
}

#[test]
fn the_summary_counts_core_and_other_criteria_apart() {
    let release = Release::latest();
    let (core, other): (Vec<_>, Vec<_>) = release.criteria().partition(|criterion| release.is_core(criterion.id));
    let statuses = [Status::Met, Status::NotApplicable, Status::NotMet];
    let results = [judged(&core[..3], &statuses), judged(&other[..6], &statuses)].concat();
    let expected = Summary {
        met: 2,
        not_met: 5,
        not_applicable: 2,
        core_met: 1,
        core_applicable: 2,
        non_core_met: 1,
        non_core_applicable: 5,
    };
    assert_eq!(scoring::summarise(release, &results), expected);
}

#[test]
fn the_commonest_tell_of_the_unmet_criteria_dominates_and_a_tie_goes_to_the_first() {
    let inert: Vec<_> =
        Release::latest().criteria().filter(|criterion| criterion.tell == Tell::Inert).take(3).collect();
    let tally = scoring::tally(&inert, &judged(&inert, &[Status::Met, Status::NotMet]));
    assert_eq!(tally, BTreeMap::from([(Tell::Inert, 2)]));
    let tally = BTreeMap::from([(Tell::Collapsed, 1), (Tell::Inert, 2), (Tell::Repeat, 2)]);
    assert_eq!((scoring::dominant(&tally), scoring::dominant(&BTreeMap::new())), (Some(Tell::Inert), None));
}

#[test]
fn nothing_passes_without_code() {
    let summary = scoring::summarise(Release::latest(), &[]);
    let passes =
        |files| scoring::badge(&report(files, &Options::default()).verdict.scanned, &summary, Threshold::default());
    assert_eq!([passes(&[("README.md", "")]), passes(&[("a.py", "a = 1\n")])], [false, true]);
}

#[test]
fn a_waiver_takes_only_its_own_criterion_s_findings_and_is_counted() {
    let waived = |criterion: &str| {
        let waiver = format!("[[waiver]]\ncriterion = '{criterion}'\npaths = ['old.md']\nreason = 'Kept as it was.'\n");
        let files = [("assessor.toml", waiver.as_str()), ("old.md", "[a](a.md)\n"), ("new.md", DEAD_LINKS)];
        let links = result(&report(&files, &Options::default()), "SPEC-03").clone();
        (links.findings, links.evidence)
    };
    assert_eq!(waived("SPEC-03"), (Some(2), "3 dead of 3 relative links; 1 waived".to_owned()));
    assert_eq!(waived("SPEC-02"), (Some(3), "3 dead of 3 relative links".to_owned()));
}

#[test]
fn no_config_is_recorded_only_where_it_set_something_aside() {
    let is_recorded =
        |path, no_config| report(&[(path, "")], &Options { no_config, ..Options::default() }).verdict.options.no_config;
    assert!(is_recorded("assessor.toml", true) && !is_recorded("assessor.toml", false) && !is_recorded("a.md", true));
}

#[test]
fn a_finding_keeps_its_key_when_it_moves_and_has_its_own_fix() {
    let findings = |text: &str| {
        let report = report(&[("README.md", text), ("docs/a.md", "")], &Options::default());
        report.findings_of("SPEC-03").map(|it| (it.key.clone(), it.fix.contains("docs/a.md"))).collect::<Vec<_>>()
    };
    let found = findings(DEAD_LINKS);
    assert_eq!(found, findings(&format!("# Till\n\n{DEAD_LINKS}")));
    assert!(found[0].0 != found[1].0 && found[0].1 && !found[1].1);
}

#[test]
fn a_criterion_that_does_not_apply_says_why() {
    let note = |report: Report, id| result(&report, id).note.clone().unwrap();
    let options = Options { no_history: true, ..Options::default() };
    assert_eq!(note(report(&[("a.md", "")], &options), "PRV-02"), "The history is unavailable.");
    let without_commits = Snapshot::from_files([("a.md".to_owned(), Vec::new())], History::Complete(Vec::new()));
    assert_eq!(note(assess(&without_commits.unwrap(), &Options::default()).unwrap(), "PRV-03"), "There is no history.");
    assert_eq!(note(report(&[("a.md", "")], &options), "PRV-01"), "There are no runtime dependencies.");
    let library = r#"{"name": "till", "version": "1.0.0", "main": "a.js", "dependencies": {"ms": "^2.0.0"}}"#;
    let library = report(&[("package.json", library), ("a.js", "import 'ms';")], &options);
    assert_eq!(note(library, "PRV-01"), "A library may leave the lock to those who use it.");
    let computed = "from setuptools import setup\nsetup(name='till', install_requires=needs())\n";
    let computed = report(&[("setup.py", computed)], &options);
    assert_eq!(
        note(computed, "PRV-01"),
        "The dependencies are computed, or stand in an included list that is not read."
    );
}

#[test]
fn a_repeated_block_is_known_by_its_lines() {
    let options = Options { release: Release::named("v1.0").ok(), ..Options::default() };
    let key = |name: &str| {
        let copy = |number| format!("total = add_tax(total)\n{name} = round_up(total)\nstep_{number}()\n");
        let report = report(&[("till.py", &(0..12).map(copy).collect::<String>())], &options);
        report.findings_of("EVO-01").next().unwrap().key.clone()
    };
    assert_ne!(key("price"), key("amount"));
}

#[test]
fn only_what_is_read_is_requested() {
    let entries = ["a.png", "a.py"].map(|path| Entry { path: path.to_owned(), link: None });
    for requests in [Release::latest().requests(&entries), Release::requests_of_any(&entries)] {
        assert_eq!(requests.iter().map(|request| request.path).collect::<Vec<_>>(), ["a.py"]);
    }
}

#[test]
fn the_hash_is_of_the_canonical_form() {
    // The start of `printf '{"a":[],"b":0.7}' | sha256sum`.
    assert_eq!(digest(&serde_json::json!({ "b": Threshold::default(), "a": [] })), "6194653759e4e5e20fde878c0ab6a945");
    let report = report(&[("a.md", "")], &Options::default());
    assert_eq!(report.hash, digest(&report.verdict));
    assert!(report.to_canonical_json().starts_with("{\"badge\":false,"));
}
