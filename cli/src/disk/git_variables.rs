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
        beside.is_dir() && current_top()? == work_tree
    };
    is_meant.then_some(file)
}

/// A warning, where git would work on another repository than the current folder's.
pub fn unread_notice() -> Option<&'static str> {
    let named = Path::new(&var_os("GIT_DIR")?).canonicalize().ok()?;
    let top = current_top()?;
    let own = top.join(".git");
    // Hooks of linked work trees and submodules get the folder that such a file points to.
    let is_own = own.is_file() || named == top || own.canonicalize().is_ok_and(|own| own == named);
    (!is_own).then_some("GIT_DIR is not read: the path alone says which repository is")
}

fn current_top() -> Option<PathBuf> {
    Some(super::top_of(&current_dir().and_then(|here| here.canonicalize()).ok()?).to_owned())
}
