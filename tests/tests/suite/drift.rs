use assessor_core::{Release, Status};
use assessor_tests::{lock, manual, stale};
use serde_json::Value;

fn locked(release: &Release) -> Value {
    let text = std::fs::read_to_string(assessor_tests::root().join(lock::FILE)).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["releases"][release.name()].clone()
}

fn frozen_results(release: &Release) -> String {
    std::fs::read_to_string(assessor_tests::root().join(lock::probes_file(release))).unwrap()
}

#[test]
fn the_generated_docs_are_current() {
    assert_eq!(stale(&manual::files()), [""; 0], "run `cargo regenerate`");
}

#[test]
fn each_release_replays_to_its_lock() {
    assert_eq!(
        stale(&lock::files()),
        [""; 0],
        "a release has changed; see CONTRIBUTING.md before you run `cargo relock`"
    );
    for release in Release::all() {
        assert_eq!(locked(release)["fingerprint"], release.fingerprint());
    }
}

#[test]
fn a_changed_definition_trips_the_lock_and_stales_the_rubric() {
    let edits = [
        ("There is a licence.", "There is a license."),
        ("\"core\":false", "\"core\":true"),
        ("\",200]", "\",201]"),
        ("\"wip\",", ""),
    ];
    for (old, new) in edits {
        let mut releases = Vec::new();
        for release in Release::all() {
            let (changed, results) = (release.definitions().replacen(old, new, 1), frozen_results(release));
            assert_eq!(lock::entry(&release.definitions(), &results), locked(release));
            assert_ne!(lock::entry(&changed, &results), locked(release), "{old}");
            releases.push(serde_json::from_str(&changed).unwrap());
        }
        assert_eq!(stale(&[("docs/rubric.md".to_owned(), manual::rubric(&releases))]).len(), 1, "{old}");
    }
}

#[test]
fn a_release_defines_nothing_that_only_a_later_one_reads() {
    let [first, second] = ["v1.0", "v1.1"].map(|name| Release::named(name).unwrap().definitions());
    for later in ["Kotlin: ", "NuGet packages", "scripts that wrap a build tool", "v1.1"] {
        assert!(!first.contains(later) && second.contains(later), "{later}");
    }
}

#[test]
fn a_changed_result_on_one_probe_trips_the_lock() {
    for &release in Release::all() {
        let mut probe = lock::probes(release).swap_remove(0);
        let before = lock::results(release, std::slice::from_ref(&probe));
        // The same files with another history: only results change, as they would under a changed detector.
        probe.directives.insert(0, ("history".to_owned(), "none".to_owned()));
        let results = frozen_results(release).replacen(&before, &lock::results(release, &[probe]), 1);
        assert_ne!(lock::entry(&release.definitions(), &results), locked(release));
    }
}

#[test]
fn the_probes_show_each_criterion_both_met_and_not_met() {
    for &release in Release::all() {
        let results: Vec<_> =
            lock::probes(release).iter().flat_map(|probe| probe.assess(release).verdict.results).collect();
        for (criterion, status) in
            release.criteria().flat_map(|criterion| [(criterion, Status::Met), (criterion, Status::NotMet)])
        {
            assert!(
                results.iter().any(|result| result.id == criterion.id && result.verdict == status),
                "{} {status:?}",
                criterion.id
            );
        }
    }
}

#[test]
fn every_criterion_explains_itself() {
    for criterion in Release::all().iter().flat_map(|release| release.criteria()) {
        let texts = [criterion.title, criterion.why, criterion.how, criterion.example, criterion.fix];
        assert!(texts.iter().all(|text| text.len() > 10), "{}", criterion.id);
        assert!(criterion.why.len() <= 1024, "{} is too long for SARIF", criterion.id);
    }
}
