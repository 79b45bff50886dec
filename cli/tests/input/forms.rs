//! One repository gives one hash, however it arrives.

use std::collections::BTreeMap;
use std::io;

use assessor_core::HistoryMode::{Complete, Unavailable};
use assessor_core::ingest::{self, Folder, RandomAccess, Selection};
use assessor_core::{Options, Report, assess};

use crate::packing::{Members, gzip, members, tar, zip};
use crate::scene::{Files, Scene, TILL};

const LITTER: &Files<'_> = &[("venv/lib/x.py", "# HACK\n"), (".DS_Store", "\0"), ("till/._sums.py", "\0")];

const LOCKED: &str = "locked.md";

struct Dropped(BTreeMap<String, Vec<u8>>);

impl Folder for Dropped {
    fn paths(&self) -> Vec<String> {
        self.0.keys().rev().cloned().collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn RandomAccess>> {
        if path == LOCKED { Err(io::ErrorKind::PermissionDenied.into()) } else { Ok(Box::new(self.0[path].clone())) }
    }
}

fn dropped(files: Members) -> Report {
    let opened = ingest::folder("till", Dropped(files.into_iter().collect()), &Selection::default()).unwrap();
    assess(&opened.snapshot, &Options::default()).unwrap()
}

#[test]
fn every_form_with_history_gives_one_hash() {
    let scene = Scene::with_repository();
    let hash = scene.gives("repo", &[TILL], Complete).report.hash;
    scene.git("clone repo packed");
    scene.git("-C packed gc --aggressive");
    scene.git("clone -c core.autocrlf=true repo crlf");
    scene.git("clone --bare repo bare.git");
    scene.git("clone --bare repo holder/.git");
    scene.git("clone --shared repo borrower");
    scene.git("clone --separate-git-dir apart.git repo apart");
    scene.git("-C bare.git worktree add --detach ../linked");
    scene.write("repo", &[LITTER, &[("notes.py", "# FIXME\n")]].concat());
    scene.put("packed.zip", &zip(&scene.contents("packed")));
    scene.put("bare.zip", &zip(&scene.contents("bare.git")));
    scene.put("loose.tgz", &gzip(&tar(&scene.contents("repo"), &[])));
    let folders = ["repo", "./repo/.", "repo/.git", "repo --rev=HEAD", "packed", "crlf", "bare.git", "holder"];
    for form in folders.into_iter().chain(["borrower", "apart", "linked", "packed.zip", "bare.zip", "loose.tgz"]) {
        assert_eq!(scene.report(form).hash, hash, "{form}");
    }
    assert_eq!(dropped(scene.contents("repo")).hash, hash);
    assert_eq!(dropped(scene.contents("packed")).hash, hash);
}

#[test]
fn every_form_without_history_gives_one_hash() {
    let scene = Scene::with_repository();
    let hash = scene.gives("repo --no-history", &[TILL], Unavailable).report.hash;
    scene.git("clone --depth=1 --no-local repo shallow");
    scene.git("-C repo archive --prefix=till-main/ -o ../forge.zip HEAD");
    scene.git("-C repo archive --prefix=acme-till-1a2b3c4/ -o ../forge.tar.gz HEAD");
    scene.git("-C repo archive -o ../flat.tar HEAD");
    let littered = members("till/", &[TILL, LITTER].concat()).into_iter();
    let decomposed = littered.map(|(path, bytes)| (path.replace('\u{e9}', "e\u{301}"), bytes));
    scene.put("mac.zip", &zip(&decomposed.chain(members("__MACOSX/", &[("till/._README.md", "\0")])).collect()));
    let windows = TILL.iter().map(|(path, text)| (format!("T/{path}").replace('/', "\\"), text.replace('\n', "\r\n")));
    scene.put("windows.zip", &zip(&windows.map(|(path, text)| (path, text.into_bytes())).collect()));
    scene.put("misnamed.zip", &gzip(&tar(&members("./till/", TILL), &[])));
    for form in ["shallow", "forge.zip", "forge.tar.gz", "flat.tar", "mac.zip", "windows.zip", "misnamed.zip"] {
        assert_eq!(scene.report(form).hash, hash, "{form}");
    }
}

#[test]
fn a_folder_outside_git_gives_one_hash_on_disk_and_dropped() {
    let scene = Scene::empty();
    scene.write("plain", &[TILL, LITTER].concat());
    assert_eq!(dropped(scene.contents("plain")).hash, scene.report("plain").hash);
}

#[test]
fn a_file_that_does_not_open_is_counted() {
    assert_eq!(dropped(members("", &[TILL, &[(LOCKED, "")]].concat())).verdict.scanned.unreadable, 1);
}

#[cfg(unix)]
#[test]
fn a_link_is_a_link_even_where_a_tool_followed_it_or_wrote_it_as_text() {
    let scene = Scene::with_repository();
    let links = &[("GUIDE.md", "-> README.md"), ("manual", "-> docs")];
    scene.commit(links);
    scene.git("clone -c core.symlinks=false repo textual");
    scene.put("followed.zip", &zip(&scene.contents("repo")));
    for form in ["repo", "repo --rev HEAD", "textual", "followed.zip", "followed.zip --untracked"] {
        scene.gives(form, &[TILL, links], Complete);
    }
    for archive in ["forge.zip", "forge.tar"] {
        scene.git(&format!("-C repo archive -o ../{archive} HEAD"));
        scene.gives(archive, &[TILL, links], Unavailable);
    }
}

#[test]
fn the_subject_has_a_name_a_commit_and_an_origin_without_credentials() {
    let scene = Scene::with_repository();
    scene.git("-C repo remote add origin https://dev:secret@forge.test/acme/till.git");
    scene.git("-C repo archive --prefix=till-main/ -o ../download.tar.gz HEAD");
    let commit = Some(scene.git("-C repo rev-parse HEAD"));
    let (subject, archived) = (scene.report("repo/.git").subject, scene.report("download.tar.gz").subject);
    assert_eq!((subject.name.as_str(), &subject.commit), ("repo", &commit));
    assert_eq!(subject.origin.as_deref(), Some("https://forge.test/acme/till.git"));
    assert_eq!((archived.name.as_str(), &archived.commit), ("till-main", &commit));
}
