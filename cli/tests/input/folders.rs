//! Folders outside git.

use assessor_core::HistoryMode;

use crate::scene::{Scene, TILL};

#[test]
fn only_the_folder_s_own_ignore_files_count() {
    let scene = Scene::empty();
    let rules =
        &[(".gitignore", "\u{feff}*.log\r\n/out\r\nbuild/\r\n{a,b}.md\r\n"), ("logs/.gitignore", "!kept.log\n")];
    let kept = &[("logs/kept.log", ""), ("src/out", ""), ("src/build", ""), ("a.md", "A\n"), (".hidden.md", "B\n")];
    let ignored = [("a.log", ""), ("out/a.py", ""), ("build/.gitignore", "!*\n"), ("src/.git/config", "")];
    scene.write("", &[(".gitignore", "*\n")]);
    scene.write("plain", &[&rules[..], kept, &ignored].concat());
    scene.gives("plain", &[rules, kept], HistoryMode::None);
}

#[test]
fn what_cannot_be_assessed_is_refused_with_its_cause() {
    let scene = Scene::empty();
    scene.write("littered", &[(".DS_Store", "")]);
    scene.write("plain", TILL);
    std::fs::create_dir(scene.path("hollow")).unwrap();
    scene.refuses("absent", "absent: no such file or folder");
    scene.refuses("hollow", "no files");
    scene.refuses("littered", "no files");
    scene.refuses("plain/README.md", "not an archive");
    scene.refuses("plain --rev HEAD", "needs a git repository");
}

#[test]
fn a_pointer_to_a_repository_that_is_gone_leaves_the_history_unavailable() {
    let scene = Scene::empty();
    scene.write("moved", &[TILL, &[(".git", "gitdir: ../gone/.git/worktrees/moved\n")]].concat());
    assert!(scene.gives("moved", &[TILL], HistoryMode::Unavailable).stderr.contains("not here"));
}

#[cfg(unix)]
#[test]
fn links_are_listed_and_never_followed_and_pipes_are_never_opened() {
    let scene = Scene::empty();
    let links =
        &[("a", "-> b"), ("b", "-> a"), ("up", "-> .."), ("out.md", "-> ../x.md"), ("x/.gitignore", "-> ../../all")];
    scene.write("", &[("x.md", "Outside\n"), ("all", "*\n")]);
    scene.write("plain", &[TILL, links].concat());
    let pipes = ["plain/pipe.py", "plain/docs/.gitignore"].map(|pipe| scene.path(pipe));
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    scene.gives("plain", &[TILL, links], HistoryMode::None);
    scene.refuses("plain/pipe.py", "pipe");
}

/// Other systems refuse such names, or compose them.
#[cfg(target_os = "linux")]
#[test]
fn names_that_are_decomposed_or_not_utf_8_are_read() {
    use std::os::unix::ffi::OsStrExt;

    let scene = Scene::empty();
    scene.write("repo", &[("cafe\u{301}/menu.md", "Soup\n")]);
    for name in [b"\xe8.md", b"\xe9.md"] {
        std::fs::write(scene.path("repo/cafe\u{301}").join(std::ffi::OsStr::from_bytes(name)), "Tea\n").unwrap();
    }
    let files = &[("caf\u{e9}/menu.md", "Soup\n"), ("caf\u{e9}/%E8.md", "Tea\n"), ("caf\u{e9}/%E9.md", "Tea\n")];
    scene.gives("repo", &[files], HistoryMode::None);
    scene.git("init repo");
    scene.commit(&[]);
    scene.gives("repo", &[files], HistoryMode::Complete);
    scene.gives("repo --rev HEAD", &[files], HistoryMode::Complete);
    let inner = &[("menu.md", "Soup\n"), ("%E8.md", "Tea\n"), ("%E9.md", "Tea\n")];
    scene.gives("repo/cafe\u{301}", &[inner], HistoryMode::Unavailable);
}

#[cfg(target_os = "linux")]
#[test]
fn two_names_that_differ_only_in_their_accents_are_refused_for_that() {
    let scene = Scene::empty();
    scene.write("repo", &[("caf\u{e9}.md", "Soup\n"), ("cafe\u{301}.md", "Tea\n")]);
    scene.refuses("repo", "accents");
}
