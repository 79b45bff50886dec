//! What git's environment variables say of a repository.

use std::env::{current_dir, var_os};
use std::path::{Path, PathBuf};

/// The file that stands in for the index of `git_folder`, as during `git commit -a` and `git commit PATH`.
pub fn index_file(work_tree: &Path, git_folder: &Path) -> Option<PathBuf> {
    let file = work_tree.join(var_os("GIT_INDEX_FILE")?);
    let beside = file.parent()?.canonicalize().ok()?;
    // A hook passes the variable on to whatever other repository it looks at.
    let is_meant = if beside.join("HEAD").is_file() {
        beside == git_folder.canonicalize().ok()?
    } else {
        super::top_of(&current_dir().and_then(|here| here.canonicalize()).ok()?) == work_tree
    };
    (is_meant && file.is_file()).then_some(file)
}

/// For a folder in which no repository was found.
pub fn unread_notice() -> Option<String> {
    var_os("GIT_DIR").map(|_| "GIT_DIR is not read; give that folder as the path to assess its last commit".to_owned())
}
