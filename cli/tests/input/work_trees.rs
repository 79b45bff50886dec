//! The files that git tracks, as they are now.

use std::fs;

use assessor_core::HistoryMode::{self, Complete, Unavailable};

use crate::scene::{Files, Scene, TILL};

const NOTES: &Files<'_> = &[("notes/plan.md", "Refunds next\n")];

#[test]
fn edits_deletions_and_staged_files_count_and_ignored_tracked_files_stay() {
    let scene = Scene::with_repository();
    let (forced, edited) = (&[("venv/kept.py", "x = 1\n")], &[("till/sums.py", "total = max\n")]);
    scene.commit(forced);
    scene.write("repo", &[&edited[..], NOTES, &[("venv/other.py", "")]].concat());
    scene.git("-C repo add --intent-to-add notes");
    fs::remove_dir_all(scene.path("repo/docs")).unwrap();
    scene.gives("repo --untracked", &[&TILL[..2], forced, edited, NOTES], Complete);
}

#[test]
fn untracked_files_are_named_and_taken_on_request() {
    let scene = Scene::with_repository();
    assert!(!scene.report("repo --untracked").verdict.options.untracked);
    scene.git("init repo/inner");
    scene.write("repo", &[NOTES, &[("inner/a.py", ""), ("mine.py", ""), (".git/info/exclude", "mine.py\n")]].concat());
    let left_out = scene.gives("repo", &[TILL], Complete);
    assert!(left_out.stderr.contains("1 untracked file (`notes/plan.md`)"), "{}", left_out.stderr);
    assert!(scene.gives("repo --untracked", &[TILL, NOTES], Complete).report.verdict.options.untracked);
    scene.refuses("repo --untracked --rev HEAD", "untracked");
}

#[test]
fn a_subfolder_gives_the_tracked_files_below_it() {
    let scene = Scene::with_repository();
    scene.write("repo", &[NOTES, &[("notes/venv/a.py", ""), ("venv/b.py", "b = 1\n"), ("till/new.py", "")]].concat());
    scene.gives("repo/till", &[&[("sums.py", TILL[3].1)]], Unavailable);
    scene.gives("repo/till --rev HEAD~", &[&[("sums.py", TILL[3].1)]], Unavailable);
    scene.refuses("repo/notes", "--untracked");
    scene.gives("repo/notes --untracked", &[&[("plan.md", NOTES[0].1)]], Unavailable);
    scene.gives("repo/venv --untracked", &[&[("b.py", "b = 1\n")]], Unavailable);
}

#[test]
fn before_the_first_commit_there_is_no_history() {
    let scene = Scene::empty();
    scene.git("init repo");
    scene.refuses("repo", "no files");
    scene.write("repo", TILL);
    assert!(scene.gives("repo", &[TILL], HistoryMode::None).stderr.contains("tracks nothing yet"));
    scene.git("-C repo add README.md");
    scene.gives("repo", &[&TILL[1..2]], HistoryMode::None);
    scene.refuses("repo/.git", "no commit");
}

#[test]
fn a_file_in_conflict_is_there_once() {
    let scene = Scene::with_repository();
    let blob = scene.git("-C repo rev-parse HEAD:README.md");
    let stages: String = (1..=3).map(|stage| format!("100644 {blob} {stage}\tREADME.md\n")).collect();
    scene.git("-C repo rm --cached README.md");
    scene.git_with("-C repo update-index --index-info", stages.as_bytes());
    scene.gives("repo", &[TILL], Complete);
}

#[test]
fn every_format_of_the_index_is_read() {
    let scene = Scene::with_repository();
    for format in ["--index-version 2", "--skip-worktree README.md", "--index-version 4", "--split-index"] {
        scene.git(&format!("-C repo update-index {format}"));
        scene.gives("repo", &[TILL], Complete);
    }
    let edited = &[("till/sums.py", "total = max\n")];
    scene.write("repo", &[edited, NOTES].concat());
    scene.git("-C repo config splitIndex.maxPercentChange 100");
    scene.git("-C repo add --all");
    scene.git("-C repo rm --cached -r docs");
    scene.gives("repo", &[&TILL[..2], edited, NOTES], Complete);
}

#[test]
fn a_sparse_checkout_is_filled_in_from_git() {
    let scene = Scene::with_repository();
    for index in ["--no-sparse-index", "--sparse-index"] {
        scene.git(&format!("-C repo sparse-checkout set --cone {index} till"));
        assert!(!scene.path("repo/docs").exists());
        scene.gives("repo", &[TILL], Complete);
    }
}

#[test]
fn a_linked_work_tree_has_its_own_head_and_index() {
    let scene = Scene::with_repository();
    scene.git("-C repo worktree add -b side ../linked");
    scene.write("linked", NOTES);
    scene.git("-C linked add --all");
    scene.git("-C linked commit -m Note");
    for form in ["linked", "linked --rev HEAD", "repo --rev side"] {
        scene.gives(form, &[TILL, NOTES], Complete);
    }
    scene.gives("repo", &[TILL], Complete);
}

#[test]
fn a_submodule_s_files_are_its_own() {
    let scene = Scene::with_repository();
    scene.git("clone repo library");
    scene.git("-C repo submodule add ../library library");
    scene.commit(&[]);
    let modules = String::from_utf8(scene.bytes("repo/.gitmodules")).unwrap();
    for form in ["repo --untracked", "repo --rev HEAD"] {
        let stderr = scene.gives(form, &[TILL, &[(".gitmodules", &modules)]], Complete).stderr;
        assert!(stderr.contains("left out 1 submodule (`library`)"), "{form}: {stderr}");
    }
    assert_eq!(scene.gives("repo/library", &[TILL], Complete).stderr, "");
    scene.git("clone repo fresh");
    for form in ["fresh/library", "fresh/library --rev HEAD", "diff -C fresh/library", "diff -C fresh/library HEAD"] {
        scene.refuses(form, "this submodule is not checked out");
    }
}

#[test]
fn a_folder_of_nothing_but_submodules_names_them() {
    let scene = Scene::with_repository();
    scene.git("clone repo library");
    scene.git("-C repo submodule add ../library libraries/till");
    scene.refuses("repo/libraries", "left out 1 submodule (`till`)");
}

#[test]
fn a_subfolder_says_that_the_rest_is_left_out() {
    let scene = Scene::with_repository();
    for form in ["repo/till", "repo/till --rev HEAD"] {
        let stderr = scene.run(form).unwrap().stderr;
        assert!(stderr.contains("left out all of the repository but `till`"), "{form}: {stderr}");
    }
}

#[test]
fn an_untracked_repository_is_named() {
    let scene = Scene::with_repository();
    scene.git("clone repo repo/copy");
    scene.git("clone repo repo/venv");
    for form in ["repo", "repo --untracked"] {
        let stderr = scene.gives(form, &[TILL], Complete).stderr;
        assert!(stderr.contains("left out 1 untracked repository (`copy`)"), "{form}: {stderr}");
    }
}

#[test]
fn a_work_tree_that_is_kept_elsewhere_is_refused_by_name() {
    let scene = Scene::with_repository();
    scene.write("files", TILL);
    for (setting, is_elsewhere) in [("..", false), ("../../gone", false), ("../../files", true)] {
        scene.git(&format!("config --file repo/.git/config core.worktree {setting}"));
        if is_elsewhere {
            ["repo", "diff -C repo"].iter().for_each(|form| scene.refuses(form, "core.worktree"));
        }
        scene.gives(if is_elsewhere { "repo --rev HEAD" } else { "repo" }, &[TILL], Complete);
    }
}

#[test]
fn where_git_ignores_case_the_index_spells_the_path() {
    let scene = Scene::with_repository();
    scene.git("-C repo config core.ignoreCase true");
    fs::rename(scene.path("repo/till"), scene.path("repo/Till")).unwrap();
    scene.gives("repo --untracked", &[TILL], Complete);
}

#[test]
fn a_clone_that_was_never_checked_out_is_refused_with_the_way_out() {
    let scene = Scene::with_repository();
    scene.git("clone --no-checkout repo unchecked");
    scene.refuses("unchecked", "--rev HEAD");
    scene.gives("unchecked --rev HEAD", &[TILL], Complete);
}

#[cfg(unix)]
#[test]
fn what_is_swapped_for_a_link_or_a_pipe_is_not_read_through() {
    let scene = Scene::with_repository();
    fs::rename(scene.path("repo/till"), scene.path("outside")).unwrap();
    fs::remove_file(scene.path("repo/README.md")).unwrap();
    let swapped = &[("README.md", "-> ../outside/sums.py")];
    scene.write("repo", &[swapped[0], ("till", "-> ../outside")]);
    scene.gives("repo", &[&[TILL[0], TILL[2]], swapped], Complete);
    let pipe = scene.path("repo/README.md");
    fs::remove_file(&pipe).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    assert_eq!(scene.report("repo").verdict.scanned.unreadable, 1);
}
