//! Revisions, and the ways in which git stores commits.

use assessor_core::HistoryMode::{Complete, Unavailable};

use crate::packing::zip;
use crate::scene::{Scene, TILL};

#[test]
fn a_revision_names_the_commit_that_git_says() {
    let scene = Scene::with_repository();
    for words in ["tag light HEAD~", "tag -a v1 -m One", "tag -a nested -m Two v1", "switch -c topic/tax HEAD~"] {
        scene.git(&format!("-C repo {words}"));
    }
    scene.commit(&[("tax.md", "Tax\n")]);
    for words in ["switch main", "merge --no-edit topic/tax", "update-ref refs/remotes/up/main HEAD^2", "branch light"]
    {
        scene.git(&format!("-C repo {words}"));
    }
    let id = scene.git("-C repo rev-parse HEAD~");
    let names = ["main", "topic/tax", "light", "heads/light", "v1", "nested^{}", "up/main", "refs/tags/v1"];
    for _ in ["loose", "packed"] {
        for revision in names.into_iter().chain([id.as_str(), &id[..7], "HEAD~2", "HEAD^2", "@^2~", "v1^0"]) {
            let commit = scene.git(&format!("-C repo rev-parse {revision}^{{commit}}"));
            assert_eq!(scene.report(&format!("repo --rev {revision}")).subject.commit, Some(commit), "{revision}");
        }
        scene.git("-C repo gc");
    }
    scene.gives("repo --rev v1", &[TILL], Complete);
}

#[test]
fn history_ends_at_the_revision() {
    let scene = Scene::with_repository();
    let before = scene.report("repo").hash;
    scene.git("-C repo commit --allow-empty -m wip");
    assert_ne!(scene.report("repo").hash, before);
    assert_eq!(scene.report("repo --rev HEAD~").hash, before);
}

#[test]
fn a_long_history_of_merges_counts_each_commit_once() {
    let scene = Scene::with_repository();
    let commit = |mark: usize| {
        let parents = match mark {
            1 | 2 => "from main^0".to_owned(),
            _ => format!("from :{}\nmerge :{}", mark - 1, mark - 2),
        };
        format!("commit refs/heads/long\nmark :{mark}\ncommitter Dev <dev@till.test> {mark} +0000\ndata 0\n{parents}\n")
    };
    scene.git_with("-C repo fast-import", (1..=3000).map(commit).collect::<String>().as_bytes());
    let results = scene.report("repo --rev long").verdict.results;
    assert_eq!(results.iter().find(|result| result.id == "PRV-03").unwrap().evidence, "3002 commits");
}

#[test]
fn an_unknown_revision_is_refused_by_name() {
    let scene = Scene::with_repository();
    let (tree, absent) = (scene.git("-C repo rev-parse HEAD^{tree}"), "1".repeat(40));
    for revision in ["gone", "HEAD~2", "HEAD^2", "HEAD~x", "../config", "config", "refs/heads", &tree, &absent] {
        scene.refuses(&format!("repo --rev {revision}"), &format!("unknown revision `{revision}`"));
    }
    scene.refuses("repo --rev @{1}", "reflog and search forms are not read");
    scene.git("clone --depth=1 --no-local repo shallow");
    scene.refuses("shallow --rev HEAD~", "shallow clone");
    scene.gives("shallow --rev HEAD", &[TILL], Unavailable);
}

#[test]
fn objects_are_found_in_several_packs_and_through_either_kind_of_delta() {
    let scene = Scene::with_repository();
    let text = |lines: usize| (0..lines).map(|line| format!("Item {line} of the menu\n")).collect::<String>();
    for lines in [100, 101, 102] {
        scene.commit(&[("menu.md", &text(lines))]);
        scene.git("-C repo repack -d");
    }
    for words in ["multi-pack-index write", "repack -adf", "-c repack.useDeltaBaseOffset=false repack -adf"] {
        scene.git(&format!("-C repo {words}"));
        scene.gives("repo --rev HEAD~2", &[TILL, &[("menu.md", &text(100))]], Complete);
    }
}

#[test]
fn a_sha_256_repository_gives_the_same_hash() {
    let (scene, other) = (Scene::with_repository(), Scene::empty());
    other.git("init --object-format=sha256 repo");
    other.commit(TILL);
    other.git("-C repo gc");
    other.git("-C repo commit --allow-empty -m Open");
    for form in ["repo", "repo --rev HEAD"] {
        assert_eq!(other.report(form).hash, scene.report("repo").hash);
    }
}

#[test]
fn a_partial_clone_works_until_it_lacks_an_object() {
    let scene = Scene::with_repository();
    scene.git("-C repo config uploadpack.allowFilter true");
    scene.git("clone --no-local --filter=blob:none repo whole");
    scene.git("clone --no-local --filter=blob:none --sparse repo sparse");
    scene.gives("whole", &[TILL], Complete);
    scene.refuses("sparse", "partial clone");
}

#[test]
fn what_is_kept_out_of_reach_is_refused_by_name_and_the_files_are_still_served() {
    let scene = Scene::with_repository();
    scene.git("clone --shared repo borrower");
    scene.put("borrower.zip", &zip(&scene.contents("borrower")));
    scene.git("-C repo config extensions.refStorage reftable");
    for (form, cause) in [("borrower.zip", "alternates"), ("repo", "reftable")] {
        scene.refuses(form, cause);
        scene.gives(&format!("{form} --no-history"), &[TILL], Unavailable);
    }
}

#[test]
fn a_partial_clone_without_trees_still_has_its_history() {
    let scene = Scene::with_repository();
    scene.commit(&[("till/tax.py", "RATE = 1\n")]);
    scene.git("-C repo config uploadpack.allowFilter true");
    scene.git("clone --no-local --filter=tree:0 repo treeless");
    assert_eq!(scene.report("treeless").hash, scene.report("repo").hash);
    scene.refuses("treeless --rev HEAD~", "partial clone");
}

#[test]
fn a_replaced_commit_is_read_as_it_was_made() {
    let scene = Scene::with_repository();
    let hash = scene.report("repo").hash;
    scene.git("-C repo replace --graft HEAD");
    assert_eq!(scene.report("repo").hash, hash);
}
