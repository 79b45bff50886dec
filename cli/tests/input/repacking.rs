//! Git may repack a repository while it is being read.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use assessor_core::ingest::{Bytes, Child, Input, Kind, Selection, Visit, Volume};
use assessor_core::{Error, Options, Request, assess};

use crate::scene::Scene;

/// The scene's repository, which git repacks just before one of the times that it is looked at.
struct Repacked {
    scene: Mutex<Scene>,
    looks_before: usize,
    looks: Arc<AtomicUsize>,
}

impl Repacked {
    fn look<T>(&self, path: &str, read: impl FnOnce(PathBuf) -> T) -> T {
        let scene = self.scene.lock().unwrap();
        if self.looks.fetch_add(1, Ordering::Relaxed) == self.looks_before {
            scene.git("-C repo gc");
        }
        read(scene.path("repo").join(path))
    }
}

impl Volume for Repacked {
    fn list(&self, folder: &str) -> Result<Vec<Child>, Error> {
        let child = |entry: fs::DirEntry| Child {
            name: entry.file_name().into_string().unwrap(),
            kind: if entry.path().is_dir() { Kind::Folder } else { Kind::File },
        };
        Ok(self.look(folder, |path| path.read_dir().into_iter().flatten().flatten().map(child).collect()))
    }

    fn load(&self, path: &str) -> Result<Option<Bytes>, Error> {
        Ok(self.look(path, fs::read).ok().map(Bytes::new))
    }

    fn read(&self, requests: &[Request<'_>], _: &Visit<'_>) -> Result<(), Error> {
        assert!(requests.is_empty(), "a commit's files come from git's objects");
        Ok(())
    }

    fn keeps_links(&self) -> bool {
        true
    }
}

#[test]
fn a_repack_at_any_moment_leaves_the_verdict_as_it_is() {
    for looks_before in 0.. {
        let scene = Scene::with_repository();
        scene.git("-C repo repack -d");
        scene.commit(&[("menu.md", "Soup\n")]);
        scene.git("-C repo commit --allow-empty -m Close");
        let rev = format!("{}~1", scene.git("-C repo rev-parse --short HEAD"));
        let right = scene.report(&format!("repo --rev {rev}")).hash;
        let looks = Arc::new(AtomicUsize::new(0));
        let input =
            Input::volume("till", Repacked { scene: Mutex::new(scene), looks_before, looks: looks.clone() }, "");
        let opened = input.open(&Selection { rev: Some(rev), untracked: false });
        let report = opened.and_then(|opened| assess(&opened.snapshot, &Options::default()));
        assert_eq!(report.map(|report| report.hash), Ok(right), "after {looks_before} looks");
        if looks.load(Ordering::Relaxed) <= looks_before {
            break;
        }
    }
}
