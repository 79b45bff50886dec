//! Archives that are odd, damaged or hostile.

use assessor_core::HistoryMode::Unavailable;
use tar::EntryType;

use crate::packing::{Zipped, gzip, members, tar, tar_header, zip, zip_of};
use crate::scene::{Scene, TILL};

#[track_caller]
fn refused(archive: &[u8], cause: &str) {
    let scene = Scene::empty();
    scene.put("archive", archive);
    scene.refuses("archive", cause);
}

fn readme() -> Zipped {
    Zipped::new("README.md", b"# Till\n")
}

#[test]
fn an_archive_made_by_git_keeps_ignored_files_and_long_paths() {
    let scene = Scene::with_repository();
    let long = format!("venv/{}.md", "n".repeat(120));
    scene.commit(&[(&long, "Long\n")]);
    for archive in ["forge.zip", "forge.tar.gz"] {
        scene.git(&format!("-C repo archive -o ../{archive} HEAD"));
        scene.gives(archive, &[TILL, &[(&long, "Long\n")]], Unavailable);
    }
}

#[test]
fn a_zip_name_that_is_not_utf_8_is_code_page_437() {
    let scene = Scene::empty();
    scene.put("old.zip", &zip_of(&[Zipped::new(b"caf\x82.md", b"Soup\n")]));
    scene.gives("old.zip", &[&[("caf\u{e9}.md", "Soup\n")]], Unavailable);
}

#[test]
fn a_hard_link_is_a_copy_and_a_pipe_is_nothing() {
    let scene = Scene::empty();
    // Too long to be kept from the first pass.
    let long = format!("{}\n", " ".repeat(2 << 20));
    let files = &[("a.txt", long.as_str()), ("b.md", "B\n"), ("c.txt", &long[1..])];
    let link = |name, target| tar_header(name, EntryType::Link, 0, target);
    let more = [link("d.txt", "./a.txt"), link("e.md", "b.md"), tar_header("pipe.md", EntryType::Fifo, 0, "")];
    scene.put("linked.tgz", &gzip(&tar(&members("./", files), &more)));
    scene.gives("linked.tgz", &[files, &[("d.txt", &long), ("e.md", "B\n")]], Unavailable);
    refused(&tar(&members("", TILL), &[link("copy.md", "gone.md")]), "hard link");
}

#[test]
fn gzip_may_come_in_parts_and_be_padded() {
    let (scene, plain) = (Scene::empty(), tar(&members("", TILL), &[]));
    scene.put("parts.tgz", &[gzip(&plain[..100]), gzip(&plain[100..]), vec![0; 700]].concat());
    scene.gives("parts.tgz", &[TILL], Unavailable);
}

#[test]
fn an_archive_inside_an_archive_is_a_file() {
    let scene = Scene::empty();
    scene.put("outer.zip", &zip(&vec![("inner.zip".to_owned(), zip(&members("", TILL)))]));
    scene.gives("outer.zip", &[&[("inner.zip", "")]], Unavailable);
}

#[test]
fn paths_that_leave_or_repeat_are_refused() {
    for (path, cause) in [
        ("../up.md", "climbs out"),
        ("docs/../../up.md", "climbs out"),
        ("/etc/motd", "absolute"),
        ("README.md", "repeated"),
        ("./README.md", "repeated"),
        ("docs/cafe\u{301}.md", "repeated"),
        ("README.md/inner.md", "repeated"),
    ] {
        let files = members("", &[TILL, &[(path, "")]].concat());
        refused(&zip(&files), cause);
        refused(&tar(&files, &[]), cause);
    }
    refused(&zip(&members("", &[("..\\up.md", "")])), "climbs out");
    refused(&zip(&members("", &[("C:\\up.md", "")])), "absolute");
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    refused(&zip_of(&[Zipped { flags: 1, ..readme() }]), "encrypted");
    refused(&zip_of(&[Zipped { method: 12, ..readme() }]), "BZIP2");
    refused(b"\xfd7zXZ\0\0", "xz");
    refused(&gzip(b"Just text"), "holds no tar");
    refused(b"", "empty");
    refused(&tar(&Vec::new(), &[]), "no files");
}

#[test]
fn a_member_that_is_not_what_it_says_is_damage() {
    for member in [Zipped { checksum: 1, ..readme() }, Zipped { size: 3, ..readme() }, Zipped { size: 99, ..readme() }]
    {
        refused(&zip_of(&[member]), "damaged");
    }
}

#[test]
fn a_small_archive_cannot_unpack_to_much() {
    let text = Zipped::new("", &vec![b'\n'; 4 << 20]);
    let copies = (0..100).map(|number| Zipped { name: format!("{number}.md").into(), ..text.clone() });
    refused(&zip_of(&copies.collect::<Vec<_>>()), "compressed more than");
    refused(&zip_of(&[Zipped { size: 9 << 30, ..readme() }]), "8 GiB");
    refused(&zip_of(&[readme(), Zipped { name: b".gitignore".into(), size: 1 << 30, ..readme() }]), "too large");
    refused(&gzip(&tar_header("zeros", EntryType::Regular, 9 << 30, "")), "8 GiB");
    refused(&gzip(&tar_header("zeros", EntryType::Regular, 4 << 30, "")), "compressed more than");
    let long_name = [tar_header("name", EntryType::GNULongName, 4 << 30, ""), vec![b'a'; 2 << 20]];
    refused(&gzip(&long_name.concat()), "header is too long");
}

#[test]
fn entries_of_a_zip_cannot_share_their_bytes() {
    let mut archive = zip_of(&[readme(), Zipped { name: b"README.rs".into(), ..readme() }]);
    let last_name = archive.windows(9).rposition(|name| name == b"README.rs").unwrap();
    archive[last_name - 4..last_name].fill(0);
    refused(&archive, "disagree");
}

#[test]
fn git_s_objects_cannot_stand_for_endless_text() {
    let scene = Scene::with_repository();
    let blob = scene.git_with("-C repo hash-object -w --stdin", &vec![0; 4 << 20]);
    let [commit, endless] = [100, 300].map(|copies| {
        let entries: String = (0..copies).map(|number| format!("100644 blob {blob}\t{number}\n")).collect();
        let tree = scene.git_with("-C repo mktree", entries.as_bytes());
        scene.git(&format!("-C repo commit-tree -m Grow {tree}"))
    });
    scene.refuses(&format!("repo --rev {endless}"), "copies of one file");
    scene.put("repo.zip", &zip(&scene.contents("repo")));
    scene.refuses(&format!("repo.zip --rev {commit}"), "compressed more than");
}

#[test]
fn a_file_past_the_limit_is_counted_and_not_unpacked() {
    let scene = Scene::empty();
    scene.put("large.zip", &zip_of(&[Zipped { size: 1 << 30, ..readme() }]));
    assert_eq!(scene.report("large.zip").verdict.scanned.too_large, 1);
}
