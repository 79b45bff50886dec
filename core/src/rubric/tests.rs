//! What a release says of itself, apart from its lock.

use serde_json::{Value, json};

use super::*;

#[test]
fn an_edition_reads_its_own_terms_and_those_of_earlier_ones() {
    const TERMS: &[Term] = &[
        Term::Group(&[Term::Rule("always"), Term::Since(Edition::V1_1, &[Term::Rule("later")])]),
        Term::Since(Edition::V1_0, &[Term::Rule("first")]),
    ];
    let read = |edition| json!(Term::read_by(edition, TERMS));
    assert_eq!(read(Edition::V1_0), json!([{"Rule": "always"}, {"Rule": "first"}]));
    assert_eq!(read(Edition::V1_1), json!([{"Rule": "always"}, {"Rule": "later"}, {"Rule": "first"}]));
}

#[test]
fn a_release_defines_the_ecosystems_that_it_reads() {
    let reads = |release: &str, ecosystem: &str| {
        let definitions: Value = serde_json::from_str(&Release::named(release).unwrap().definitions()).unwrap();
        definitions["support"][1]["rows"].as_array().unwrap().iter().any(|row| row[0][0] == ecosystem)
    };
    assert!(reads("v1.0", "Cargo") && !reads("v1.0", "NuGet") && reads("v1.1", "NuGet"));
}

#[test]
fn a_fingerprint_is_the_start_of_the_sha_256_of_definitions_and_probes() {
    assert_eq!(Release::fingerprint_of("a", "bc"), "ba7816bf8f01cfea414140de5dae2223");
    let [first, second] = ["v1.0", "v1.1"].map(|name| Release::named(name).unwrap().fingerprint());
    assert_ne!(first, second);
}

#[test]
fn a_criterion_is_found_by_its_id_and_stands_in_its_domain() {
    let criterion = Release::latest().criterion("bnd-02").unwrap();
    assert_eq!((criterion.id, criterion.domain().name()), ("BND-02", "Agent boundaries"));
    assert!(Release::latest().criterion("BND-99").is_none());
}

#[test]
fn a_tell_is_shown_as_it_is_stored_and_has_its_own_meaning() {
    for tell in Tell::ALL {
        assert_eq!(json!(tell), tell.name());
        assert_eq!(Tell::ALL.iter().filter(|other| other.meaning() == tell.meaning()).count(), 1);
    }
}
