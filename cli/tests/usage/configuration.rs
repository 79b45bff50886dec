use crate::project::{DEAD_LINK, Project};

fn waiver(criterion: &str, paths: &str) -> String {
    format!("[[waiver]]\ncriterion = \"{criterion}\"\npaths = [{paths}]\nreason = \"Kept as it was written.\"\n")
}

fn configured(config: &str) -> Project {
    let project = Project::demo("clean");
    project.commit(&[("old/a.md", DEAD_LINK), ("assessor.toml", config)]);
    project
}

#[test]
fn a_waiver_takes_only_its_own_findings_and_is_stated() {
    let project = configured(&format!("threshold = 1\n{}", waiver("spec-03", "\"./old/\"")));
    project.run("").assert_says(0, "Waived, 1 finding of SPEC-03 in ./old/: Kept as it was written.");
    project.run("--format shields").assert_says(0, "PASS, 1 waived");
    assert_eq!(project.run("--json").json()["options"]["waivers"][0]["reason"], "Kept as it was written.");
    project.commit(&[("new.md", DEAD_LINK)]);
    let report = project.run("--json").json();
    assert_eq!((report["findings"].as_array().unwrap().len(), &report["findings"][0]["file"]), (1, &"new.md".into()));
}

#[test]
fn options_win_over_the_file_and_no_config_sets_it_aside() {
    let project = configured("Release = \"assessor-v1.0\"\r\nthreshold = 0.5\r\n");
    project.commit(&[(".assessorignore", "old/\n")]);
    project.run("").assert_says(0, "under assessor-v1.0, threshold 0.5");
    project.run("").assert_says(0, "hides 1 file");
    project.run("--spec 1.1 --threshold 0.9").assert_says(0, "under assessor-v1.1, threshold 0.9");
    let plain = project.run("--no-config --json").json();
    assert_eq!((&plain["threshold"], &plain["options"]["noConfig"]), (&0.7.into(), &true.into()));
    assert_eq!(plain["findings"][0]["file"], "old/a.md");
}

#[test]
fn unused_waivers_and_unknown_keys_are_reported() {
    let run = configured(&format!("treshold = 0.1\n{}until = 2030\n", waiver("SPEC-03", "\"gone/\""))).run("");
    for said in [
        "Unused waiver of SPEC-03",
        "assessor.toml:1: the unknown key `treshold`",
        "assessor.toml:6: the unknown key `until`",
    ] {
        run.assert_says(0, said);
    }
}

#[test]
fn a_file_that_cannot_be_obeyed_is_refused_with_its_line() {
    let refused = [
        (waiver("VER-06", "\"**\""), "cannot be waived whole"),
        (waiver("VER-06", "\".\""), "cannot be waived whole"),
        (waiver("VER-06", "\"*.*\", \"LICENSE\""), "cannot be waived whole"),
        (waiver("SPEC-03", ""), "names no `paths`"),
        (waiver("SPEC-99", "\"a\""), "assessor.toml:2: there is no criterion"),
        (waiver("SPEC-03", "\"a\"").replace("Kept as it was written.", " "), "gives no `reason`"),
        ("\nthreshold = 70".to_owned(), "assessor.toml:2: the threshold must be from 0 to 1"),
        ("version = 2".to_owned(), "reads version 1"),
        ("release = ".to_owned(), "assessor.toml:1"),
    ];
    let project = configured("");
    for (config, cause) in refused {
        project.write("assessor.toml", config);
        project.run("").assert_says(2, cause);
    }
    project.run("--no-config").assert_says(0, "were set aside");
}

#[test]
fn a_finding_about_the_whole_repository_needs_a_waiver_of_every_path() {
    let project = configured(&waiver("ACC-02", "\"**\""));
    project.git(&["rm", "LICENSE"]);
    project.run("").assert_says(0, "Waived, 1 finding of ACC-02");
}

#[test]
fn settings_that_are_not_in_force_are_pointed_out() {
    let project = Project::demo("clean");
    project.write("assessor.toml", "threshold = 1\n");
    project.write(".assessor.toml", "threshold = 1\n");
    project.run("").assert_says(0, "git add assessor.toml");
    project.run("").assert_says(0, "name it assessor.toml");
}

#[test]
fn the_badge_says_when_half_of_the_code_is_not_judged() {
    let project = Project::demo("clean");
    project.commit(&[("src/rates.js", "// @generated\nexport const rates = [];\n"), ("src/a.lua", "return 1\n")]);
    assert_eq!(project.run("--format shields").json()["message"], "PASS");
    project.commit(&[("src/b.lua", "return 2\n")]);
    assert_eq!(project.run("--format shields").json()["message"], "PASS, 3 files not judged");
}
