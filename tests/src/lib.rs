//! What the tests across crates and the maintainers' commands share.

pub mod cases;
pub mod changes;
pub mod lock;
pub mod manual;
pub mod readers;

use std::fs;
use std::path::PathBuf;

/// The root of this repository.
pub fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate lies in the workspace").to_owned()
}

/// For each file whose committed text is not the given one, its path and the first line that differs.
pub fn stale(files: &[(String, String)]) -> Vec<String> {
    let differing = files.iter().filter_map(|(path, wanted)| {
        let committed = fs::read_to_string(root().join(path)).unwrap_or_default();
        let first = wanted.lines().zip(committed.lines()).find(|(wanted, committed)| wanted != committed);
        (*wanted != committed).then(|| format!("{path}: {}", first.map_or("its length differs", |(wanted, _)| wanted)))
    });
    differing.collect()
}

pub fn write(files: &[(String, String)]) {
    for (path, text) in files {
        fs::write(root().join(path), text).unwrap_or_else(|error| panic!("{path}: {error}"));
        println!("wrote {path}");
    }
}
