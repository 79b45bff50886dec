use std::process::Stdio;

use assessor_core::Release;

use crate::project::{Project, Run, root};

#[test]
fn the_clean_demo_passes_and_the_others_fail_under_every_release() {
    for (demo, code, badge) in [("clean", 0, "PASS"), ("slop", 1, "FAIL"), ("hollow", 1, "FAIL")] {
        let project = Project::demo(demo);
        for release in Release::all() {
            project.run(&format!("--spec {}", release.name())).assert_says(code, badge);
            project.run(&format!("--spec={} --no-history", release.name())).assert_says(code, badge);
        }
    }
}

#[test]
fn this_repository_passes_every_release() {
    let project = Project::demo("clean");
    for release in Release::all() {
        Run::of(project.assessor().arg(root()).args(["--spec", release.name()])).assert_says(0, "PASS");
    }
}

#[test]
fn the_report_opens_with_the_badge_and_puts_core_failures_first() {
    let text = Project::demo("slop").run("").stdout;
    assert!(text.starts_with(" FAIL "), "{text}");
    let is_core: Vec<bool> =
        text.lines().filter(|line| line.starts_with('✗')).map(|line| line.contains("(core)")).collect();
    assert!(is_core.is_sorted_by(|first, second| first >= second) && is_core[0] && !is_core[is_core.len() - 1]);
    assert!(text.contains("README.md:3") && text.contains("3 │ A short description") && text.contains("Fix:"));
}

#[test]
fn bad_options_exit_2_and_name_the_cause() {
    let project = Project::demo("clean");
    let refused = [
        ("--threshold 1.5", "from 0 to 1"),
        ("--threshold -0.1", "from 0 to 1"),
        ("--threshold=70%", "such as 0.8"),
        ("--spec v9", "assessor-v1.0"),
        ("--format yaml", "sarif"),
        ("src --require-history", "history is unavailable"),
        ("--require-history --no-history", "cannot be used with"),
        ("explain VER-99", "no criterion"),
    ];
    for (words, cause) in refused {
        let run = project.run(words);
        run.assert_says(2, cause);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn the_threshold_decides_where_the_core_is_met() {
    let project = Project::demo("clean");
    project.commit(&[("NOTES.md", crate::project::DEAD_LINK)]);
    project.run("--threshold 1").assert_says(1, "Every core criterion is met");
    project.run("--threshold 0.5").assert_says(0, "threshold is lowered to 0.5");
}

#[test]
fn the_fingerprint_is_the_verdict_s() {
    let project = Project::demo("clean");
    let printed = ["1.0", "1.1"].map(|spec| project.run(&format!("--fingerprint --spec {spec}")).stdout);
    assert_ne!(printed[0], printed[1]);
    assert_eq!(project.run("--json").json()["specFingerprint"], printed[1].trim());
}

#[test]
fn colour_is_for_those_who_want_it() {
    let project = Project::demo("slop");
    assert!(!project.run("").stdout.contains('\x1b'));
    assert!(Run::of(project.assessor().env("CLICOLOR_FORCE", "1")).stdout.contains('\x1b'));
    assert!(!Run::of(project.assessor().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).stdout.contains('\x1b'));
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let project = Project::demo("slop");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.assessor().stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn the_program_explains_itself() {
    let project = Project::demo("clean");
    for part in ["Why", "How", "Example", "Fix", "assessor-v1.0 (core)"] {
        project.run("explain ver-06").assert_says(0, part);
    }
    project.run("explain --spec 1.0").assert_says(0, "EVO-03");
    project.run("completions bash").assert_says(0, "--require-history");
    project.run("man").assert_says(0, ".TH assessor");
}

#[test]
fn help_fits_what_was_typed() {
    let project = Project::demo("clean");
    project.run("readyness --out ../cards").assert_says(2, "did you mean `assessor readiness`?");
    project.run("missing").assert_says(2, "missing: no such file or folder");
    project.run("readiness -f badge --out ../cards").assert_says(2, "a review has no badge format");
    assert!(!project.path("../cards").exists());
    assert!(project.run("--help").stdout.contains("permalink"));
    assert!(!project.run("plan --help").stdout.contains("permalink"));
}
