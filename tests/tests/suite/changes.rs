use std::collections::BTreeSet;

use assessor_core::Review;
use assessor_core::change::{ChangeReview, Finding};
use assessor_core::render::{Format, Style};
use assessor_tests::changes;

fn as_directive(finding: &Finding) -> String {
    let (file, line) = finding.place();
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    let contract = finding.contract().map(|it| format!(" {}:{}", it.file, it.line)).unwrap_or_default();
    format!("{} {file}{line}{contract}", finding.id)
}

#[test]
fn every_change_gives_its_findings_and_no_others() {
    let wrong = changes::all().into_iter().filter_map(|case| {
        let review = changes::review(&case).result;
        let found: BTreeSet<String> = review.findings.iter().map(as_directive).collect();
        let wanted: BTreeSet<String> = case.values("finds").map(str::to_owned).collect();
        let is_right = found == wanted && case.values("verdict").all(|verdict| verdict == review.verdict.name());
        (!is_right).then(|| format!("{}\n  wanted: {wanted:?}\n  actual: {found:?}, {:?}", case.name, review.verdict))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_check_has_a_case_that_fires() {
    let cases = changes::all();
    let fired: BTreeSet<_> =
        cases.iter().flat_map(|case| case.values("finds")).flat_map(|it| it.split(' ').next()).collect();
    assert_eq!(fired, ChangeReview::checks().iter().map(|check| check.id).collect());
}

#[test]
fn no_format_prints_a_secret() {
    let cases: Vec<_> = changes::all().into_iter().filter(|case| case.name.contains("secret")).collect();
    assert!(!cases.is_empty());
    for review in cases.iter().map(changes::review) {
        for format in [Format::Text, Format::Json, Format::Markdown, Format::Sarif, Format::Github, Format::Gitlab] {
            let printed = review.render(format, &Style::default()).unwrap();
            assert!(!printed.contains(&changes::noise()[..6]), "{printed}");
        }
    }
}

#[test]
fn a_review_reads_back_from_its_json() {
    for review in changes::all().iter().filter(|case| case.name.contains("README shows")).map(changes::review) {
        let json = serde_json::to_value(&review).unwrap();
        let finding = &json["findings"][0];
        assert_eq!((&finding["dimension"], &finding["contract"]["line"]), (&"contract".into(), &1.into()));
        assert_eq!(review, serde_json::from_value(json).unwrap());
    }
}
