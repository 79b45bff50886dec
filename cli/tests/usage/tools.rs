//! `readiness --tools` and `--preflight`, with stand-ins for tools that are missing, fail, hang or report.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::Value;

use crate::project::{Project, Run};

/// A project that every kind of check has work in.
fn project() -> Project {
    let project = Project::demo("clean");
    project.commit(&[
        ("service/sums.py", "def total(values):\n    return sum(values)\n"),
        ("web/tsconfig.json", "{}"),
        ("web/sums.ts", "export const total = 0;\n"),
        ("Dockerfile", "FROM scratch\n"),
        ("requirements.txt", "ledger-sums==1.0\n"),
    ]);
    project
}

fn stand_in(project: &Project, name: &str, script: &str) {
    let path = format!("../bin/{name}");
    project.write(&path, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
    fs::set_permissions(project.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Only the stand-ins are on the PATH.
fn run(project: &Project, words: &str) -> Run {
    Run::of(project.assessor().arg("readiness").args(words.split_whitespace()).env("PATH", project.path("../bin")))
}

/// Gives a pipe that ends only when the tool's child, which holds it, does.
fn hanging_tool(project: &Project) -> PathBuf {
    let pipe = project.path("../pipe");
    assert!(project.command("mkfifo").arg(&pipe).status().unwrap().success());
    stand_in(project, "osv-scanner", &format!("sleep 1000 >{} &\nwait", pipe.display()));
    pipe
}

fn gate(run: &Run, name: &str) -> Value {
    run.json()["gates"].as_array().unwrap().iter().find(|gate| gate["gate"] == name).unwrap().clone()
}

fn raw_file(project: &Project, tool: &str) -> Option<String> {
    let files = project.path("../out/repo/raw").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut named = files.filter(|path| path.file_stem().unwrap().to_str().unwrap().ends_with(tool));
    named.next().map(|path| fs::read_to_string(path).unwrap())
}

#[test]
fn preflight_names_what_fits_and_runs_nothing() {
    let project = project();
    stand_in(&project, "ruff", &format!("touch {}", project.path("../ran").display()));
    let listed = run(&project, "--preflight");
    listed.assert_says(0, "found    ruff");
    listed.assert_says(0, "missing  tsc          npm install");
    assert!(!listed.stdout.contains("go-vet") && !project.path("../ran").exists());
    assert_eq!(run(&project, "--preflight --json").json()[0]["tool"], "ruff");
}

#[test]
fn a_tool_that_is_missing_fails_or_babbles_leaves_its_gate_not_evaluated() {
    let project = project();
    let scripts = [
        (None, "not installed"),
        (Some("echo out of disk >&2; exit 9"), "status 9: out of disk"),
        (Some("echo hello"), "not the report"),
    ];
    for (script, reason) in scripts {
        script.inspect(|script| stand_in(&project, "osv-scanner", script));
        let gate = gate(&run(&project, "--tools --json --out ../out"), "VULN");
        assert!(gate["status"] == "not_evaluated" && gate.to_string().contains(reason), "{gate}");
        assert_eq!(raw_file(&project, "osv-scanner"), None);
    }
}

#[test]
fn a_tool_that_hangs_is_ended_with_its_children() {
    let project = project();
    let pipe = hanging_tool(&project);
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    let gate = gate(&run(&project, "--tools --tool-timeout 3 --json"), "VULN");
    assert!(gate["status"] == "not_evaluated" && gate.to_string().contains("time limit"), "{gate}");
    assert!(reader.join().unwrap().is_empty());
}

#[test]
fn a_tool_does_not_outlive_an_interrupted_run() {
    let project = project();
    let pipe = hanging_tool(&project);
    let mut command = project.assessor();
    command.args(["readiness", "--tools"]).env("PATH", project.path("../bin")).env("TMPDIR", project.path(".."));
    let mut assessor = command.stderr(Stdio::null()).spawn().unwrap();
    let held = fs::File::open(pipe).unwrap();
    assessor.kill().and_then(|()| assessor.wait()).unwrap();
    assert_eq!(std::io::read_to_string(held).unwrap(), "");
}

#[test]
fn tools_work_on_a_copy_and_their_output_is_kept() {
    let project = project();
    let report = r#"[{"file":"./Dockerfile","line":1,"code":"DL3006","level":"warning","message":"Tag the image."}]"#;
    stand_in(&project, "hadolint", &format!("rm Dockerfile; touch cache; echo '{report}'; exit 1"));
    run(&project, "--tools --out ../out");
    assert_eq!(raw_file(&project, "hadolint"), Some(format!("{report}\n")));
    assert!(project.path("Dockerfile").exists() && !project.path("cache").exists());
}

#[test]
fn only_errors_that_no_dependency_can_cause_break_the_build() {
    let project = project();
    stand_in(&project, "ruff", "echo []");
    let absent = "echo \"web/sums.ts(1,1): error TS2307: Cannot find module 'sums'.\"
        echo \"web/sums.ts(2,1): error TS7006: Parameter 'row' implicitly has an 'any' type.\"";
    stand_in(&project, "tsc", &format!("{absent}; exit 2"));
    assert_eq!(gate(&run(&project, "--tools --json"), "BROKEN")["status"], "clear");
    stand_in(&project, "tsc", &format!("{absent}; echo \"web/sums.ts(3,1): error TS1005: ';' expected.\"; exit 2"));
    assert_eq!(gate(&run(&project, "--tools --json"), "BROKEN")["status"], "fired");
}

#[test]
fn a_leak_is_reported_and_a_report_that_shows_it_is_thrown_away() {
    let project = project();
    for (secret, is_kept) in [("REDACTED", true), ("plain words", false)] {
        let report = format!(r#"[{{"RuleID":"key","File":"service/sums.py","StartLine":1,"Secret":"{secret}"}}]"#);
        let script =
            format!("[ $2 = --redact ] || exit 3\nuntil [ $1 = --report-path ]; do shift; done\necho '{report}' >$2");
        stand_in(&project, "gitleaks", &script);
        let run = run(&project, "--tools --json --out ../out");
        assert_eq!(gate(&run, "SECRETS")["status"] == "fired", is_kept);
        assert_eq!(raw_file(&project, "gitleaks").is_some(), is_kept);
        assert!(!run.stdout.contains("plain words") && !run.stderr.contains("plain words"));
    }
}
