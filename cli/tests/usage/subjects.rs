use serde_json::Value;

use crate::project::{Project, Run};

#[test]
fn one_bad_subject_does_not_stop_the_rest() {
    let project = Project::demo("clean");
    let run = project.run(". missing src --json");
    let lines: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.code, &lines[0]["badge"], &lines[2]["badge"]), (2, &true.into(), &false.into()));
    assert_eq!(lines[1]["subject"]["name"], "missing");
    assert!(lines[1]["error"].as_str().unwrap().contains("no such file"));
    project.run(". src").assert_says(1, "1 PASS, 1 FAIL, 0 could not be assessed");
    project.run(". . --format markdown").assert_says(0, "| . | **PASS** |");
    project.run(". src --format sarif").assert_says(2, "holds one subject");
}

#[cfg(unix)]
#[test]
fn a_url_is_cloned_assessed_and_removed() {
    let project = Project::demo("clean");
    let scratch = tempfile::tempdir().unwrap();
    let run = |url: String| Run::of(project.assessor().args([&url, "--json"]).env("TMPDIR", scratch.path()));
    let cloned = run(format!("file://{}", project.path("").display())).json();
    assert_eq!((&cloned["hash"], &cloned["subject"]["name"]), (&project.run("--json").json()["hash"], &"repo".into()));
    run(format!("file://{}", project.path("missing").display())).assert_says(2, "cannot be cloned");
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}
