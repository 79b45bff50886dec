//! The command inside git's hooks, whose variables name another index.
#![cfg(unix)]

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::PermissionsExt;

use crate::project::{CONFLICT, Project, Run};

fn with_hook(commands: &str) -> Project {
    let project = Project::demo("clean");
    project.commit(&[("a.txt", "one\n"), ("b.txt", "two\n")]);
    let script = format!("#!/bin/sh\n{}\n", commands.replace("assessor", "\"$ASSESSOR\""));
    project.write(".git/hooks/pre-commit", script);
    set_permissions(project.path(".git/hooks/pre-commit"), Permissions::from_mode(0o755)).unwrap();
    project
}

fn git(project: &Project, words: &str) -> Run {
    Run::of(project.git_command().env("ASSESSOR", project.assessor().get_program()).args(words.split(' ')))
}

#[test]
fn the_staged_changes_are_those_about_to_be_committed() {
    let project = with_hook("assessor diff --staged");
    project.git(&["worktree", "add", "../linked"]);
    for folder in [".", "../linked"] {
        project.write(&format!("{folder}/a.txt"), CONFLICT);
        project.write(&format!("{folder}/b.txt"), "three\n");
        for taken in ["--all", "a.txt"] {
            git(&project, &format!("-C {folder} commit -m Count {taken}")).assert_says(1, "a.txt:1");
        }
        project.git(&["-C", folder, "add", "a.txt"]);
        git(&project, &format!("-C {folder} commit -m Count b.txt"))
            .assert_says(0, "The change to 1 file has no defect");
    }
}

#[test]
fn another_repository_keeps_its_own_index() {
    let project = with_hook("cd ../other && assessor diff --staged");
    project.git(&["clone", ".", "../other"]);
    project.write("a.txt", CONFLICT);
    git(&project, "commit -m Count --all").assert_says(0, "There is no change to review");
}

#[test]
fn an_index_elsewhere_is_that_of_the_current_repository() {
    let project = Project::demo("clean");
    project.git(&["clone", ".", "../other"]);
    project.write("a.txt", CONFLICT);
    let run = |mut command: std::process::Command, words: &str| {
        Run::of(command.env("GIT_INDEX_FILE", project.path("../index")).args(words.split(' ')))
    };
    run(project.assessor(), "diff --staged").assert_says(2, "index is missing");
    run(project.command("git"), "add --all");
    run(project.assessor(), "diff --staged").assert_says(1, "a.txt:1");
    run(project.assessor(), "diff --staged -C ../other").assert_says(0, "There is no change to review");
}

#[test]
fn a_repository_that_only_a_variable_names_is_said_to_be_unread() {
    let project = Project::demo("clean");
    project.git(&["clone", "--bare", ".", "../ledger.git"]);
    for (folder, is_unread) in [(".git", false), ("../ledger.git", true)] {
        let run = Run::of(project.assessor().env("GIT_DIR", folder).args(["diff", "--staged"]));
        assert_eq!(run.stderr.contains("GIT_DIR is not read"), is_unread, "{folder}");
    }
}
