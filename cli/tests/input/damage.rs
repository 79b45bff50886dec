//! Damage ends in an error or in the right verdict, and never in a panic or another verdict.

use assessor_core::HistoryMode::Unavailable;
use assessor_core::ingest::{self, Selection};
use assessor_core::{Error, Options, assess};

use crate::packing::{gzip, members, tar, zip, zlib};
use crate::scene::{Scene, TILL};

const PLACES_TRIED: usize = 60;

fn hash(archive: Vec<u8>, rev: Option<&str>) -> Result<String, Error> {
    let opened = ingest::archive("till", archive, &Selection { rev: rev.map(str::to_owned), untracked: false })?;
    Ok(assess(&opened.snapshot, &Options::default())?.hash)
}

fn places(bytes: &[u8]) -> impl Iterator<Item = usize> + use<> {
    (1..bytes.len()).step_by(bytes.len().div_ceil(PLACES_TRIED) | 1)
}

fn flipped(bytes: &[u8], place: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[place] ^= 0x81;
    bytes
}

#[test]
fn an_archive_that_is_cut_off_anywhere_is_refused() {
    let plain = tar(&members("", TILL), &[]);
    for archive in [zip(&members("", TILL)), gzip(&plain)] {
        for length in places(&archive).chain([archive.len() - 1]) {
            assert!(hash(archive[..length].to_vec(), None).is_err(), "cut at {length}");
        }
    }
    // Between two members, nothing but the want of an end marker shows it.
    for length in (256..=plain.len() - 1024).step_by(256) {
        assert!(hash(plain[..length].to_vec(), None).is_err(), "cut at {length}");
    }
}

#[test]
fn a_flipped_byte_of_a_compressed_archive_never_changes_the_verdict() {
    for archive in [zip(&members("", TILL)), gzip(&tar(&members("", TILL), &[]))] {
        let right = hash(archive.clone(), None).unwrap();
        for place in 0..archive.len() {
            let outcome = hash(flipped(&archive, place), None);
            assert!(outcome.is_err() || outcome.as_ref() == Ok(&right), "flipped at {place}");
        }
    }
}

#[test]
fn damage_to_any_of_git_s_data_never_changes_the_verdict() {
    let scene = Scene::with_repository();
    scene.git("-C repo gc");
    scene.git("-C repo commit --allow-empty -m wip");
    let mut files = scene.contents("repo");
    files.retain(|(path, _)| !path.contains("hooks/"));
    let right = hash(tar(&files, &[]), None).unwrap();
    let is_data = |path: &str| ["/objects/", "/index", "/refs/"].iter().any(|part| path.contains(part));
    for (position, (path, bytes)) in files.iter().enumerate().filter(|(_, (path, _))| is_data(path)) {
        for damaged in places(bytes).flat_map(|place| [flipped(bytes, place), bytes[..place].to_vec()]) {
            let mut files = files.clone();
            files[position].1 = damaged;
            let outcome = hash(tar(&files, &[]), (path != ".git/index").then_some("HEAD"));
            assert!(outcome.is_err() || outcome.as_ref() == Ok(&right), "{path}");
        }
    }
}

#[test]
fn a_damaged_history_still_serves_the_files() {
    for ending in [".pack", ".idx", "packed-refs"] {
        let scene = Scene::with_repository();
        scene.git("-C repo gc");
        let (path, _) = scene.contents("repo").into_iter().find(|(path, _)| path.ends_with(ending)).unwrap();
        scene.put(&format!("repo/{path}"), b"Nothing that git would write\n");
        scene.refuses("repo", "damaged");
        scene.gives("repo --no-history", &[TILL], Unavailable);
    }
}

#[test]
fn references_and_alternates_that_form_a_loop_end() {
    let scene = Scene::with_repository();
    scene.write("repo/.git", &[("objects/info/alternates", "../objects\n")]);
    scene.report("repo");
    scene.write("repo/.git", &[("refs/heads/main", "ref: refs/heads/main\n")]);
    scene.refuses("repo", "loop");
}

/// Adds a pack of deltas that each claim 4 MiB. That with the id `number` rests on `base(number)`.
fn add_deltas(scene: &Scene, count: u32, base: impl Fn(u32) -> Option<u32>) {
    let id = |number: u32| [&[0x11; 16][..], &number.to_be_bytes()].concat();
    let mut pack = [&b"PACK\0\0\0\x02"[..], &count.to_be_bytes()].concat();
    let mut index: Vec<u8> = (0..=u8::MAX).flat_map(|byte| (count * u32::from(byte >= 0x11)).to_be_bytes()).collect();
    let sizes = zlib(b"\x80\x80\x80\x02\x80\x80\x80\x02");
    for number in 0..count {
        index.extend([&(pack.len() as u32).to_be_bytes()[..], &id(number)].concat());
        pack.extend(base(number).map_or(vec![0x38], |base| [vec![0x78], id(base)].concat()));
        pack.extend(&sizes);
    }
    scene.put("repo/.git/objects/pack/deltas.pack", &[pack, vec![0; 20]].concat());
    scene.put("repo/.git/objects/pack/deltas.idx", &[index, vec![0; 40]].concat());
}

#[test]
fn chains_of_deltas_that_loop_or_cost_too_much_are_refused() {
    let scene = Scene::with_repository();
    let words = |number: u32| format!("repo --rev {}{number:08x}", "1".repeat(32));
    for length in [1, 100] {
        add_deltas(&scene, length, |number| Some((number + 1) % length));
        scene.refuses(&words(0), "cycle");
    }
    add_deltas(&scene, 5000, |number| number.checked_sub(1));
    scene.refuses(&words(4096), "longer than 4095");
    scene.refuses(&words(1000), "git repack -adf");
}

#[test]
fn a_few_commits_cannot_stand_for_a_long_history() {
    let scene = Scene::with_repository();
    scene.git_with("-C repo commit --allow-empty --file=-", &vec![b'a'; 17 << 20]);
    scene.refuses("repo", "history is larger than the limit");
}

#[test]
fn an_endless_list_of_alternates_is_damage() {
    let scene = Scene::with_repository();
    scene.put("repo/.git/objects/info/alternates", &[b'a'; 70_000]);
    scene.refuses("repo", "too long");
}

#[test]
fn a_few_trees_cannot_stand_for_endless_files() {
    let scene = Scene::with_repository();
    let (mut id, mut kind) = (scene.git("-C repo rev-parse HEAD:README.md"), "100644 blob");
    for _ in 0..10 {
        let entries: String = (0..10).map(|number| format!("{kind} {id}\t{number}{}\n", "n".repeat(200))).collect();
        (id, kind) = (scene.git_with("-C repo mktree", entries.as_bytes()), "040000 tree");
    }
    let commit = scene.git(&format!("-C repo commit-tree -m Grow {id}"));
    scene.refuses(&format!("repo --rev {commit}"), "which is the limit");
}

#[test]
fn a_small_index_cannot_stand_for_endless_paths() {
    let scene = Scene::with_repository();
    let entry = |added: &[u8]| [&[0; 63][..], added, &[0]].concat();
    let (first, others) = (entry(&vec![b'n'; 1 << 20]), entry(b"n").repeat(9999));
    scene.put(
        "repo/.git/index",
        &[&b"DIRC\0\0\0\x04"[..], &10_000_u32.to_be_bytes(), &first, &others, &[0; 20]].concat(),
    );
    scene.refuses("repo", "longer than the limit");
    scene.refuses("repo", "--rev HEAD assesses the last commit");
}
