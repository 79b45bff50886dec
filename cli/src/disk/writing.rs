//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use assessor_core::Error;

/// A device or a pipe, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev") && !path.starts_with("/dev/shm")
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// The real path that `file` has or will have, so that a link is written through and not replaced.
pub fn resolve(file: &Path) -> Result<PathBuf, Error> {
    if file.is_dir() {
        return Err(unwritable(file, "it is a folder"));
    }
    if is_stream(file) {
        return Ok(file.to_owned());
    }
    let folder = file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let fresh = || Some(folder.canonicalize().ok()?.join(file.file_name()?));
    file.canonicalize().ok().or_else(fresh).ok_or_else(|| unwritable(file, "its folder does not exist"))
}

/// Replaces `path` in one step, so that no reader ever sees half of it. A stream is appended to.
pub fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    let written = if is_stream(path) { append(path, text) } else { replace(path, text) };
    written.map_err(|error| unwritable(path, error))
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    fs::OpenOptions::new().append(true).open(path)?.write_all(text.as_bytes())
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Made as any file is, so that it gets the usual permissions.
    let mut draft =
        tempfile::Builder::new().prefix(".assessor-").make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{} cannot be written: {cause}", path.display()))
}
