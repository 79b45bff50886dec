//! The seven properties, on the cases in `test-corpus/properties`.

use assessor_core::properties::{self, PropertiesReview, Property, RULES, Scored};
use assessor_core::render::{Format, Style};
use assessor_core::{Error, Options, Reviewed};
use assessor_tests::cases::{self, Case};

const HISTORY_KEYS: [&str; 2] = ["commit", "history"];

/// Each case with the files of the one that it is `like`, less those that it is `without`.
fn cases() -> Vec<Case> {
    let written = cases::in_folder("test-corpus/properties");
    let whole = |case: &Case| {
        let mut whole = case.clone();
        whole.files.extend(case.values("lines").map(long_document));
        for base in case.values("like").map(|title| titled(&written, title)) {
            let is_kept = |path: &str| {
                !case.values("without").any(|gone| gone == path) && !case.files.iter().any(|(own, _)| own == path)
            };
            whole.files.extend(base.files.iter().filter(|(path, _)| is_kept(path)).cloned());
            whole
                .directives
                .extend(base.directives.iter().filter(|(key, _)| HISTORY_KEYS.contains(&key.as_str())).cloned());
        }
        whole
    };
    written.iter().map(whole).collect()
}

fn titled(cases: &[Case], title: &str) -> Case {
    cases.iter().find(|case| case.name.split_once(": ").unwrap().1 == title).expect(title).clone()
}

fn long_document(directive: &str) -> (String, String) {
    let (path, lines) = directive.split_once(' ').unwrap();
    (path.to_owned(), (0..lines.parse().unwrap()).map(|number: u32| format!("- Rule {number} holds.\n")).collect())
}

fn exemplary_with(path: &str, text: &str) -> Result<Reviewed<PropertiesReview>, Error> {
    let mut case = titled(&cases(), "exemplary");
    case.files.push((path.to_owned(), text.to_owned()));
    review(&case)
}

fn review(case: &Case) -> Result<Reviewed<PropertiesReview>, Error> {
    properties::review(&case.snapshot(), &Options::default())
}

fn scores(review: &PropertiesReview) -> String {
    review.properties.iter().map(|scored| scored.grade().replace(" of 2", "")).collect::<Vec<_>>().join(" ")
}

fn holds(review: &PropertiesReview, key: &str, value: &str) -> bool {
    let (first, place) = value.split_once(' ').unwrap_or_default();
    let is_treated = |id: &str| review.treatment_plan.iter().any(|treatment| treatment.id == id);
    let cites = |scored: &Scored| scored.evidence.iter().any(|seen| seen.place().as_deref() == Some(place));
    match key {
        "scores" => scores(review) == value,
        "total" => format!("{} of {}", review.gs_score, review.max_score) == value,
        "breaks" if value == "nothing" => review.violations.is_empty(),
        "breaks" => review.violations.iter().any(|broken| {
            broken.rule == first && (broken.file == place || format!("{}:{}", broken.file, broken.line) == place)
        }),
        "spares" => review.violations.iter().all(|broken| broken.file != value),
        "cites" => review.properties.iter().any(|scored| scored.name.name() == first && cites(scored)),
        "treats" if value == "nothing" => review.treatment_plan.is_empty(),
        "treats" => value.split(' ').all(is_treated),
        "untreated" => !value.split(' ').any(is_treated),
        "like" | "without" | "lines" | "commit" | "history" => true,
        _ => panic!("unknown directive {key}"),
    }
}

#[test]
fn every_case_gets_its_scores() {
    let broken_promises = |case: &Case| -> Vec<String> {
        let review = review(case).unwrap().result;
        let found: Vec<_> =
            review.violations.iter().map(|broken| (&broken.file, broken.line, &broken.message)).collect();
        let broken = case.directives.iter().filter(|(key, value)| !holds(&review, key, value));
        broken.map(|(key, value)| format!("{}: {key} {value}; got {} {found:?}", case.name, scores(&review))).collect()
    };
    let broken: Vec<_> = cases().iter().flat_map(broken_promises).collect();
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn some_case_breaks_each_rule() {
    let cases = cases();
    for id in RULES.map(|rule| rule.check.id) {
        assert!(cases.iter().flat_map(|case| case.values("breaks")).any(|value| value.starts_with(id)), "{id}");
    }
}

#[test]
fn each_score_explains_itself_and_the_plan_is_in_order() {
    for case in cases() {
        let review = review(&case).unwrap().result;
        assert!(review.treatment_plan.is_sorted_by_key(|treatment| treatment.tier), "{}", case.name);
        for scored in &review.properties {
            assert!(!scored.evidence.is_empty(), "{} {:?}", case.name, scored.name);
            assert_eq!(scored.to_raise.is_empty(), scored.score == Some(2), "{} {:?}", case.name, scored.name);
            assert_eq!(scored.meaning.is_some(), scored.score.is_some(), "{} {:?}", case.name, scored.name);
        }
    }
}

#[test]
fn the_way_files_are_saved_does_not_change_the_hash() {
    for case in cases() {
        let mut saved = case.clone();
        saved.files.iter_mut().for_each(|(_, text)| *text = format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert_eq!(review(&saved).unwrap().hash, review(&case).unwrap().hash, "{}", case.name);
    }
}

#[test]
fn only_a_person_with_a_reason_confirms_defended() {
    let defended = |text| {
        exemplary_with("assessor.toml", text)
            .map(|review| review.result.properties[Property::Defended as usize].clone())
    };
    assert!(defended("").unwrap().provisional);
    assert!(defended("[defended]\nconfirmed = false\n").unwrap().provisional);
    let confirmed = defended("[defended]\nconfirmed = true\nreason = \"Each gate was tripped.\"\n").unwrap();
    assert!(!confirmed.provisional);
    assert_eq!(confirmed.confirmation.as_deref(), Some("Each gate was tripped."));
    assert!(
        defended("[defended]\nconfirmed = true\nreason = \" \"\n").unwrap_err().to_string().contains("no `reason`")
    );
}

#[test]
fn a_stray_report_does_not_take_an_established_projects_last_point() {
    let mut case = titled(&cases(), "a table of results with no record");
    let tests = (0..50).map(|hour| format!("def test_{hour}():\n    assert forecast({hour}) < 24\n"));
    case.files.push(("tests/test_hours.py".to_owned(), tests.collect()));
    let review = review(&case).unwrap().result;
    assert_eq!((scores(&review).as_str(), review.violations[0].rule.as_str()), ("2 1 1 1 1 1 N/A", "R1"));
}

#[test]
fn it_grades_with_its_credit_and_gives_no_verdict() {
    let review = review(&titled(&cases(), "nothing but code")).unwrap();
    for format in [Format::Text, Format::Markdown, Format::Json] {
        let report = review.render(format, &Style::default()).unwrap();
        assert!(report.contains("CC BY 4.0") && !report.contains("PASS") && !report.contains("FAIL"), "{report}");
    }
}

#[test]
fn a_secret_in_a_quoted_line_is_redacted() {
    let password = ["Zq8v", "N3kT", "x7Lw", "Pb52"].concat();
    let report = format!("All 900 tests passed on postgres://app:{password}@db.internal/app\n");
    let json = serde_json::to_string(&exemplary_with("REPORT.md", &report).unwrap()).unwrap();
    assert!(json.contains("900 tests") && !json.contains(&password), "{json}");
}

#[test]
fn odd_text_is_read_to_its_end() {
    for piece in ["[", "a` ", "> ", "é. ", "# x\n", "- [x] done\n", "Out of scope:\n", "/home/", "9 tests ", "| a "] {
        let text = format!("{}\n\nThese requirements were derived from the code.\n", piece.repeat(2_000));
        let review = exemplary_with("SPEC.md", &text).unwrap().result;
        assert!(review.violations.iter().any(|broken| broken.rule == "R4"), "{piece}");
    }
}
