//! `assessor readiness`.

use crate::project::Project;

/// Put together here, so that no scanner finds it in this file.
fn token() -> String {
    format!("ghp_{}", ["q7Z", "m2K", "v9R", "t4W"].concat().repeat(3))
}

fn secrets_gate(project: &Project, flags: &str) -> String {
    let card = project.run(&format!("readiness --json {flags}")).json();
    let gate = card["gates"].as_array().unwrap().iter().find(|gate| gate["gate"] == "SECRETS").unwrap();
    gate["status"].as_str().unwrap().to_owned()
}

#[test]
fn a_deleted_secret_is_found_in_the_history_and_never_shown() {
    let project = Project::demo("clean");
    project.commit(&[("tests/keys.js", &token())]);
    assert_eq!(secrets_gate(&project, ""), "clear");
    project.git(&["mv", "tests/keys.js", "keys.js"]);
    project.commit(&[]);
    project.git(&["rm", "keys.js"]);
    project.commit(&[]);
    let run = project.run("readiness --all --out ../out");
    run.assert_says(0, "this line held a GitHub token");
    let written = ["scorecard.yaml", "README.md", "raw/maintainability-secrets.json"];
    for text in written.map(|name| project.read(&format!("../out/repo/{name}"))).iter().chain([&run.stdout]) {
        assert!(text.contains("keys.js") && !text.contains(&token()[..12]), "{text}");
    }
    assert_eq!(secrets_gate(&project, "--rev HEAD~2"), "clear");
    assert_eq!(secrets_gate(&project, "--no-history"), "not_evaluated");
}

#[test]
fn it_grades_without_a_verdict() {
    let run = Project::demo("slop").run("readiness");
    run.assert_says(0, "Readiness ");
    assert!(!run.stdout.contains("PASS") && !run.stdout.contains("FAIL"));
}

#[test]
fn a_written_scorecard_is_valid_until_it_is_changed() {
    let project = Project::demo("clean");
    project.run("readiness --out ../out").assert_says(0, "wrote ../out");
    project.run("readiness --validate ../out/repo/scorecard.yaml").assert_says(0, "is valid");
    project.write("../edited.yaml", project.read("../out/repo/scorecard.yaml").replace("\ntotal: ", "\ntotal: 1"));
    project.run("readiness --validate ../edited.yaml").assert_says(1, "`total` is `1");
    project.run("readiness --validate ../absent.yaml").assert_says(2, "it cannot be read");
}

#[test]
fn a_second_run_replaces_only_its_own_files() {
    let project = Project::demo("clean");
    project.run("readiness --out ../out").assert_says(0, "wrote");
    project.write("../out/repo/raw/notes.txt", "Mine.");
    assert!(project.path("../out/repo/raw/maintainability-secrets.json").exists());
    project.run("readiness --out ../out --no-history").assert_says(0, "wrote");
    assert!(!project.path("../out/repo/raw/maintainability-secrets.json").exists());
    assert_eq!(project.read("../out/repo/raw/notes.txt"), "Mine.");
    for name in ["raw/maintainability-secrets.json", "README.md"] {
        project.write(&format!("../out/repo/{name}"), "Mine.");
        project.run("readiness --out ../out").assert_says(2, "is in the way");
        assert_eq!(project.read(&format!("../out/repo/{name}")), "Mine.");
    }
}

#[test]
fn a_folder_that_it_did_not_write_is_refused() {
    let project = Project::demo("clean");
    project.run("readiness --out ..").assert_says(2, "is in the way");
    assert!(!project.path("scorecard.yaml").exists());
}

#[test]
fn bot_counts_come_from_a_file() {
    let project = Project::demo("clean");
    project.write("../bot.json", r#"{"testing": 7}"#);
    let card = project.run("readiness --json --bot-counts ../bot.json").json();
    assert_eq!(card["testing"]["data"]["review_bot_comments"], 7);
    project.write("../bot.json", r#"{"testing": "many"}"#);
    project.run("readiness --bot-counts ../bot.json").assert_says(2, "bot.json: line 1: a count is a whole number");
}
