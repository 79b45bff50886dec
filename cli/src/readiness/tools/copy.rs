//! The scored files in a folder of their own, so that no tool writes into the repository or sees what was left out.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use assessor_core::{Content, Error, Request};
use tempfile::TempDir;

use super::{Repository, file_name};

const MOST_FILE_BYTES: u64 = 64 << 20;

/// It is removed when this is dropped.
pub struct WorkingCopy {
    pub root: PathBuf,
    /// For what tools write.
    pub scratch: PathBuf,
    _folder: TempDir,
}

impl WorkingCopy {
    pub fn of(repository: &Repository<'_>) -> Result<Self, Error> {
        let failed = |cause: &io::Error| Error::new(format!("the files cannot be copied for the tools: {cause}"));
        let folder = tempfile::Builder::new().prefix("assessor-").tempdir().map_err(|error| failed(&error))?;
        // Tools name files by their real paths.
        let scratch = if cfg!(unix) {
            folder.path().canonicalize().map_err(|error| failed(&error))?
        } else {
            folder.path().into()
        };
        let root = scratch.join("repository");
        let paths = repository.paths().filter(|path| stays_inside(path));
        let requests: Vec<_> = paths.map(|path| Request { path, most_bytes: MOST_FILE_BYTES }).collect();
        let failure = OnceLock::new();
        repository.snapshot.source().read(&requests, &|index, content| {
            if let Content::Bytes(bytes) = content
                && let Err(error) = write(&root.join(requests[index].path), bytes)
            {
                failure.get_or_init(|| error);
            }
        })?;
        failure.get().map_or(Ok(()), |error| Err(failed(error)))?;
        let manifests = requests.iter().filter(|request| file_name(request.path) == "package.json");
        for installed in manifests.map(|manifest| Path::new(manifest.path).with_file_name("node_modules")) {
            let original = repository.folder.and_then(|folder| folder.join(&installed).canonicalize().ok());
            original.inspect(|original| link(original, &root.join(&installed)));
        }
        Ok(Self { root, scratch, _folder: folder })
    }
}

/// A commit's tree may hold any name.
fn stays_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git")))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// Where a link cannot be made, the dependencies count as not installed.
fn link(original: &Path, link: &Path) {
    #[cfg(unix)]
    std::os::unix::fs::symlink(original, link).ok();
    #[cfg(windows)]
    std::os::windows::fs::symlink_dir(original, link).ok();
}
