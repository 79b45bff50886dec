use crate::project::{DEAD_LINK, Project};

#[test]
fn a_verdict_is_verified_under_its_own_settings() {
    let project = Project::demo("slop");
    project.run("--spec 1.0 --threshold 0.35 --no-history -o ../saved.json -f json -o ../link.txt -f permalink");
    for verdict in ["../saved.json", "../link.txt", project.read("../link.txt").trim()] {
        project.run(&format!("verify {verdict} .")).assert_says(0, "Match: FAIL under assessor-v1.0");
    }
}

#[test]
fn a_mismatch_says_what_differs() {
    let project = Project::demo("clean");
    project.run("--output ../saved.json");
    project.commit(&[]);
    project.run("verify ../saved.json").assert_says(1, "3 commits");
    project.commit(&[("NOTES.md", DEAD_LINK)]);
    for said in ["The files differ", "SPEC-03 was MET", "add --rev"] {
        project.run("verify ../saved.json").assert_says(1, said);
    }
    project.run("verify ../saved.json --rev HEAD~2").assert_says(0, "Match");
    project.git(&["archive", "--output=../old.zip", "HEAD~2"]);
    project.run("verify ../saved.json ../old.zip").assert_says(1, "The history was complete, and is unavailable");
}

#[test]
fn an_edited_verdict_never_matches() {
    let project = Project::demo("slop");
    let saved = project.run("--json").stdout;
    for (old, new) in [("\"badge\": false", "\"badge\": true"), ("docs/API.md", "docs/other.md")] {
        project.write("../edited.json", saved.replace(old, new));
        project.run("verify ../edited.json").assert_says(1, "edited");
    }
    project.write("../newer.json", saved.replace("\"formatVersion\": 1", "\"formatVersion\": 2"));
    project.run("verify ../newer.json").assert_says(2, "newer assessor");
    project.run("verify package.json").assert_says(2, "not a verdict");
}
