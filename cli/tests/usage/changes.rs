//! `assessor diff` on real git repositories.

use serde_json::{Value, json};

use crate::project::{CONFLICT, Project};

fn files(project: &Project, words: &str) -> Vec<String> {
    let review = project.run(&format!("diff --json {words}")).json();
    let described = |file: &Value| format!("{} {}", file["status"].as_str().unwrap(), file["path"].as_str().unwrap());
    review["files"].as_array().unwrap().iter().map(described).collect()
}

fn not_judged(project: &Project, words: &str) -> String {
    project.run(&format!("diff --json {words}")).json()["notJudged"].to_string()
}

#[test]
fn the_work_tree_has_untracked_files_and_the_index_does_not() {
    let project = Project::demo("clean");
    project.write("staged.txt", "one\n");
    project.git(&["add", "staged.txt"]);
    project.write("staged.txt", CONFLICT);
    project.write("untracked.txt", "two\n");
    assert_eq!(files(&project, ""), ["added staged.txt", "added untracked.txt"]);
    assert_eq!(files(&project, "--staged"), ["added staged.txt"]);
    project.run("diff").assert_says(1, "staged.txt:1");
    project.run("diff --staged").assert_says(0, "PASS");
}

#[test]
fn one_change_has_one_hash_in_every_form() {
    let project = Project::demo("clean");
    project.write("notes.txt", CONFLICT);
    let hash = |words: &str| project.run(&format!("diff --json {words}")).json()["hash"].clone();
    let unstaged = hash("");
    project.git(&["add", "--all"]);
    let staged = hash("--staged");
    project.commit(&[]);
    for other in
        [staged, hash("HEAD"), hash("HEAD~1..HEAD"), hash("HEAD~1..."), hash(". HEAD"), hash("-C ../repo HEAD")]
    {
        assert_eq!(other, unstaged);
    }
    assert_ne!(hash("HEAD~1"), unstaged);
}

#[test]
fn three_dots_start_from_the_merge_base() {
    let project = Project::demo("clean");
    project.git(&["checkout", "-b", "docs"]);
    project.commit(&[("ours.txt", "ours\n")]);
    project.git(&["checkout", "main"]);
    project.commit(&[("theirs.txt", "theirs\n")]);
    assert_eq!(files(&project, "main...docs"), ["added ours.txt"]);
    assert_eq!(files(&project, "main..docs"), ["added ours.txt", "deleted theirs.txt"]);
    assert_eq!(files(&project, "docs"), ["added ours.txt"], "the branch outranks the folder");
}

#[test]
fn a_renamed_file_brings_in_only_its_edits() {
    let project = Project::demo("clean");
    project.commit(&[("old.txt", CONFLICT)]);
    project.git(&["mv", "old.txt", "new.txt"]);
    project.write("new.txt", format!("{CONFLICT}three\n"));
    let review = project.run("diff --json").json();
    let renamed =
        json!({"path": "new.txt", "status": "renamed", "from": "old.txt", "binary": false, "added": 1, "removed": 0});
    assert_eq!((&review["verdict"], &review["files"]), (&json!("PASS"), &json!([renamed])));
}

#[test]
fn a_binary_file_is_listed_and_not_judged() {
    let project = Project::demo("clean");
    project.write("logo.png", format!("{CONFLICT}\0"));
    project.run("diff").assert_says(0, "1 changed file: binary");
}

#[test]
fn a_first_commit_adds_everything() {
    let project = Project::demo("clean");
    let first = files(&project, "HEAD~1");
    assert!(first.contains(&"added README.md".to_owned()) && first.iter().all(|file| file.starts_with("added")));
    project.git(&["checkout", "--orphan", "fresh"]);
    assert_eq!(files(&project, ""), first);
}

#[test]
fn other_line_ends_are_no_change() {
    let project = Project::demo("clean");
    project.write("README.md", project.read("README.md").replace('\n', "\r\n"));
    project.run("diff --strict").assert_says(0, "There is no change to review.");
}

#[test]
fn a_minor_defect_fails_only_a_strict_run() {
    let project = Project::demo("clean");
    project.write("notes.txt", "one\n");
    project.write("../task.md", "Update `README.md`.\n");
    project.run("diff --task ../task.md").assert_says(0, "CONDITIONAL");
    project.run("diff --task ../task.md --strict --format markdown").assert_says(1, "`notes.txt#L1`");
}

#[test]
fn only_errors_exit_2() {
    let project = Project::demo("clean");
    project.run("diff nowhere").assert_says(2, "unknown revision");
    project.run("diff -C ..").assert_says(2, "not a git repository");
    project.run("diff --task missing.md").assert_says(2, "missing.md: it cannot be read");
    project.run("diff HEAD --staged").assert_says(2, "take no revision");
}

#[test]
fn a_file_that_cannot_be_read_is_not_blamed_on_its_language() {
    let project = Project::demo("clean");
    let notes = || not_judged(&project, "");
    project.write("src/large.js", "total += 1;\n".repeat(400_000));
    assert!(notes().contains("too large") && !notes().contains("the language"), "{}", notes());
    project.write("src/small.c", "int total;\n");
    assert!(notes().contains("in 1 changed file: the language"), "{}", notes());
}

#[test]
fn a_file_that_is_only_announced_is_not_staged() {
    let project = Project::demo("clean");
    project.write("notes.txt", "one\n");
    project.git(&["add", "--intent-to-add", "notes.txt"]);
    assert_eq!(files(&project, ""), ["added notes.txt"]);
    assert_eq!(files(&project, "--staged"), [""; 0]);
}

#[test]
fn an_index_with_an_unresolved_conflict_has_no_staged_change() {
    let project = Project::demo("clean");
    project.commit(&[("notes.txt", "one\n")]);
    project.write("notes.txt", "two\n");
    project.git(&["stash"]);
    project.commit(&[("notes.txt", "three\n")]);
    project.command("git").args(["stash", "apply"]).output().unwrap();
    project.run("diff --staged").assert_says(2, "`notes.txt` is unmerged");
    project.run("diff").assert_says(1, "notes.txt:1");
}

#[test]
fn a_review_says_what_lies_outside_it() {
    let project = Project::demo("clean");
    project.write("notes.txt", CONFLICT);
    let notes = |words| not_judged(&project, words);
    project.run("diff -C docs").assert_says(0, "There is no change to review in the folder `docs`.");
    assert!(notes("-C docs").contains("outside this folder"));
    assert!(!notes("").contains("outside this folder") && !notes("").contains("Submodules"));
    project.write(".gitmodules", "[submodule \"rates\"]\n\tpath = rates\n");
    assert!(notes("").contains("Submodules") && !notes("").contains("untracked repository"));
    project.git(&["init", "inner"]);
    assert!(notes("").contains("1 untracked repository"));
}
