//! `assessor properties`.

use crate::project::Project;

#[test]
fn a_low_grade_exits_0_in_each_format() {
    let project = Project::demo("slop");
    project.run("properties").assert_says(0, "Treatment plan");
    project.run("properties -f markdown").assert_says(0, "| Verifiable | 0 of 2 |");
    project.run("properties -f sarif").assert_says(0, "\"ruleId\": \"Verifiable\"");
    assert_eq!(project.run("properties --json").json()["max_score"], 12);
}

#[test]
fn it_takes_the_inputs_of_an_assessment() {
    let project = Project::demo("clean");
    let hash = |words| project.run(words).json()["hash"].clone();
    let committed = hash("properties --json");
    project.git(&["archive", "--output=../clean.zip", "HEAD"]);
    assert_eq!(hash("properties ../clean.zip --json"), hash("properties --no-history --json"));
    project.write("STATUS.md", "Settling is written, and refunds come next.\n");
    assert_eq!(hash("properties --rev HEAD --json"), committed);
    assert_ne!(hash("properties --untracked --json"), committed);
    project.run("properties ../clean.zip --require-history").assert_says(2, "history is unavailable");
    project.run("properties absent").assert_says(2, "no such file or folder");
}

#[test]
fn a_confirmation_needs_its_reason() {
    let project = Project::demo("clean");
    project.commit(&[("assessor.toml", "[defended]\nconfirmed = true\n")]);
    project.run("properties").assert_says(2, "gives no `reason`");
    project.run("properties --no-config").assert_says(0, "(provisional)");
    project.commit(&[("assessor.toml", "[defended]\nconfirmed = true\nreason = \"Tripped in May.\"\n")]);
    project.run("properties").assert_says(0, "Confirmed by a person: Tripped in May.");
}
