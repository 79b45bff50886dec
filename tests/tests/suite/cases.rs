use assessor_tests::cases;

/// `CASES=text` runs only the cases whose file or title holds that text.
#[test]
fn every_case_gives_its_right_results() {
    let filter = std::env::var("CASES").unwrap_or_default();
    let chosen: Vec<_> = cases::all().into_iter().filter(|case| case.name.contains(&filter)).collect();
    assert!(!chosen.is_empty(), "no case matches {filter:?}");
    let broken: Vec<_> = chosen.iter().flat_map(|case| case.broken_promises(&case.assess(case.release()))).collect();
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
