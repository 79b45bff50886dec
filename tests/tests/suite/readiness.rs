//! The readiness scorecard, on the cases in `test-corpus/readiness`.

use assessor_core::readiness::{
    BotCounts, GateName, Item, Model, ModelReading, Scorecard, Supplied, ToolCheck, ToolFinding, ToolResult,
    ToolSeverity, examine, validate,
};
use assessor_core::{Options, Reviewed};
use assessor_tests::cases::{self, Case};
use assessor_tests::changes::noise;
use serde_json::{Value, json};

fn all() -> Vec<Case> {
    let mut cases = cases::in_folder("test-corpus/readiness");
    for (_, text) in cases.iter_mut().flat_map(|case| &mut case.files) {
        *text = text.replace("{noise}", &noise());
    }
    cases
}

fn titled(title: &str) -> Case {
    all().into_iter().find(|case| case.name.ends_with(title)).unwrap()
}

fn tool(directive: &str) -> ToolResult {
    let words: Vec<_> = directive.split(' ').collect();
    let check = match words[0] {
        "build" => ToolCheck::Build,
        "secrets" => ToolCheck::Secrets,
        _ => ToolCheck::Advisories,
    };
    let finding = |word: &&str| {
        let [file, severity, id] = word.split(':').collect::<Vec<_>>()[..] else { return Err(word.to_string()) };
        let severity = match severity {
            "critical" => ToolSeverity::Critical,
            "high" => ToolSeverity::High,
            _ => ToolSeverity::Unrated,
        };
        Ok(ToolFinding { file: Some(file.into()), line: Some(1), severity, id: id.into(), message: "A fault".into() })
    };
    ToolResult { tool: "checker".into(), check, outcome: words[1..].iter().map(finding).collect(), raw: None }
}

fn score(case: &Case, supplied: Supplied) -> Reviewed<Scorecard> {
    let supplied = Supplied { tools: case.values("tool").map(tool).collect(), ..supplied };
    let mut snapshot = case.snapshot();
    snapshot.subject.name = "till".into();
    examine(&snapshot, &Options::default()).unwrap().score(&supplied).scorecard
}

/// What the scorecard says instead, if it does not bear the directive out.
fn broken_promise(card: &Value, key: &str, value: &str) -> Option<Value> {
    let is = |actual: &Value, wanted: &str| *actual == serde_json::from_str::<Value>(wanted).unwrap();
    let (holds, actual) = match (key, &value.split(' ').collect::<Vec<_>>()[..]) {
        ("score", [item, band]) => (is(&card[item]["score"], band), &card[item]),
        ("data", [item, name, wanted]) => (card[item]["data"].get(name).is_some_and(|it| is(it, wanted)), &card[item]),
        ("gate", [name, status, places @ ..]) => {
            let gate = card["gates"].as_array().unwrap().iter().find(|gate| gate["gate"] == *name).unwrap();
            let first = &gate["findings"][0];
            let place = format!("{}:{}", first["file"].as_str().unwrap_or_default(), first["line"]);
            (gate["status"] == *status && places.iter().all(|wanted| *wanted == place), gate)
        }
        ("tool" | "history", _) => return None,
        _ => panic!("unknown directive {key} {value}"),
    };
    (!holds).then(|| actual.clone())
}

#[test]
fn every_case_gets_its_gates_and_bands_in_a_valid_scorecard_that_shows_no_secret() {
    let mut broken = Vec::new();
    for case in all() {
        let card = json!(score(&case, Supplied::default()));
        assert_eq!(validate(card.to_string().as_bytes()), Ok(()), "{}", case.name);
        assert!(!card.to_string().contains(&noise()[..8]), "{}", case.name);
        for (key, value) in &case.directives {
            let actual = broken_promise(&card, key, value);
            broken.extend(actual.map(|actual| format!("{}: {key} {value}; got {actual}", case.name)));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_gate_has_a_case_of_each_status() {
    let cases = all();
    for gate in GateName::ALL {
        for status in ["fired", "clear", "not_evaluated"] {
            let wanted = format!("{} {status}", gate.name());
            assert!(cases.iter().flat_map(|case| case.values("gate")).any(|it| it.starts_with(&wanted)), "{wanted}");
        }
    }
}

#[test]
fn neither_the_time_nor_the_line_ends_change_the_hash() {
    for case in all() {
        let mut saved = case.clone();
        saved.files.iter_mut().for_each(|(_, text)| *text = format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let later = Supplied { scored_at: Some("2030-01-01T00:00:00Z".into()), ..Supplied::default() };
        assert_eq!(score(&saved, later).hash, score(&case, Supplied::default()).hash, "{}", case.name);
    }
}

fn with_reading(item: Item, cited: &str) -> Supplied {
    let reading = ModelReading { item, band: 5, reason: "It is sound.".into(), cited_files: vec![cited.into()] };
    let model = Model { name: "reader".into(), tokens: 90, readings: vec![reading], failures: Vec::new() };
    Supplied { model: Some(model), ..Supplied::default() }
}

#[test]
fn a_reading_must_cite_real_files_and_is_capped() {
    let mut case = titled("a cap lowers an item that measures higher");
    case.files[1].1 = "import structlog\nprint(1)\n".into();
    case.directives.push(("tool".into(), "build main.py:high:E1".into()));
    let card = score(&case, with_reading(Item::ProblemSubstantiveness, "README.md")).result;
    assert_eq!((card.problem_substantiveness.score, card.problem_substantiveness.model_judged), (Some(5), true));
    assert_eq!((card.agent_model.as_deref(), card.approx_tokens, card.available.0), (Some("reader"), 90, 1000));
    let card = score(&case, with_reading(Item::ProblemSubstantiveness, "USERS.md")).result;
    assert_eq!(card.problem_substantiveness.score, None);
    assert!(card.skipped.iter().any(|why| why.contains("`USERS.md`, and there is no such file")));
    assert_eq!(
        score(&case, with_reading(Item::MechanicalAmbition, "main.py")).result.mechanical_ambition.score,
        Some(2)
    );
    assert!(!score(&case, with_reading(Item::Testing, "main.py")).result.testing.model_judged);
}

#[test]
fn a_short_circuit_is_known_beforehand_and_takes_no_reading() {
    let case = titled("three gates short-circuit");
    assert!(examine(&case.snapshot(), &Options::default()).unwrap().is_short_circuited(&Supplied::default()));
    let card = score(&case, with_reading(Item::ProblemSubstantiveness, "main.py")).result;
    assert_eq!((card.short_circuited, card.agent_model, card.problem_substantiveness.score), (true, None, None));
}

#[test]
fn bot_counts_adjust_only_their_items() {
    let case = titled("a careful container");
    let bot_counts = BotCounts::read(b"code_quality: 30\n").unwrap();
    let (before, after) =
        (score(&case, Supplied::default()), score(&case, Supplied { bot_counts, ..Supplied::default() }));
    assert_eq!((before.result.code_quality.score, after.result.code_quality.score), (Some(5), Some(3)));
    assert_eq!(before.result.blocks()[1..], after.result.blocks()[1..]);
    for text in ["", "[3]", "tests: 3", "testing: -1", "testing: [1]"] {
        assert!(BotCounts::read(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn validation_names_the_first_fault() {
    let sound = json!(score(&titled("a cap lowers an item that measures higher"), Supplied::default()));
    let faults = [
        ("/testing/score", json!(6), "`testing.score` is `6`"),
        ("/testing/score", json!(0.5), "a whole number"),
        ("/testing/evidence", json!(""), "`testing.evidence`"),
        ("/maintainability/score", json!(3), "at most 2, the cap of SECRETS"),
        ("/gates_triggered", json!(["SLOW"]), "`SLOW`, which is no gate"),
        ("/short_circuited", json!(true), "must be false: 2 gates fired"),
        ("/scored_sub_criteria", json!(8), "`scored_sub_criteria`"),
        ("/total", json!(99), "`total` is `99`"),
        ("/available", json!(100), "`available`"),
        ("/normalized", json!(1.5), "`normalized`"),
        ("/ux_mechanics", json!({}), "`ux_mechanics.score` is missing"),
    ];
    for (pointer, value, fault) in faults {
        let mut card = sound.clone();
        *card.pointer_mut(pointer).unwrap() = value;
        let said = validate(card.to_string().as_bytes()).unwrap_err().to_string();
        assert!(said.contains(fault), "{said}");
    }
}

#[test]
fn a_malformed_hash_is_a_fault_and_an_absent_one_is_none() {
    let mut card = json!(score(&titled("a token in source"), Supplied::default()));
    for hash in [json!("abc"), json!("z".repeat(32)), Value::Null] {
        card["hash"] = hash;
        let fault = validate(card.to_string().as_bytes()).unwrap_err().to_string();
        assert!(fault.contains("must be 32 hexadecimal digits"), "{fault}");
    }
    card.as_object_mut().unwrap().remove("hash");
    assert_eq!(validate(card.to_string().as_bytes()), Ok(()));
}
