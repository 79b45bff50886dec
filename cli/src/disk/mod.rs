//! Opens what a path on disk holds.

mod file;
pub mod git_variables;
mod volume;
pub mod writing;

use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Read, stdin};
use std::path::Path;

use assessor_core::Error;
use assessor_core::ingest::{Change, Input, Target, spell};

use self::file::OpenFile;
use self::volume::Disk;

/// An error whose message starts with the path.
pub fn blame(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("{}: {cause}", path.display()))
}

/// A file that the user named or, for `-`, standard input.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(most_bytes + 1).read_to_end(&mut bytes);
    let outcome =
        if path == Path::new("-") { read(&mut stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    if outcome.map_err(|error| blame(path, unreadable(error)))? as u64 > most_bytes {
        return Err(blame(path, format!("it is over {} MiB, which is the limit", most_bytes >> 20)));
    }
    Ok(bytes)
}

/// Takes a change from the git repository at a path.
pub fn change(path: &Path, target: &Target) -> Result<Change, Error> {
    input(path).and_then(|input| input.change(target)).map_err(|error| blame(path, error))
}

/// A folder, a git repository or an archive. The caller names it in an error.
pub fn input(path: &Path) -> Result<Input, Error> {
    let real = path.canonicalize().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::new("no such file or folder"),
        _ => unreadable(error),
    })?;
    if real.is_dir() {
        let top = top_of(&real);
        let parts: Vec<_> = real.iter().skip(top.iter().count()).map(|part| spell(part.as_encoded_bytes())).collect();
        Ok(Input::volume(&name_of(&real), Disk::new(top, &real), &parts.join("/")))
    } else {
        let file = OpenFile::at(&real).map_err(unreadable)?;
        let file = file.ok_or_else(|| Error::new("it is a pipe or a device; give a folder or an archive file"))?;
        Input::archive(&name_of(&real), file)
    }
}

/// The root of the work tree that holds `folder`, or else `folder` itself.
fn top_of(folder: &Path) -> &Path {
    let is_git_folder = |folder: &Path| folder.join("HEAD").is_file() && folder.join("objects").is_dir();
    let is_work_tree = |folder: &&Path| folder.join(".git").is_file() || is_git_folder(&folder.join(".git"));
    if is_git_folder(folder) || folder.join(".git").exists() {
        return folder;
    }
    folder.ancestors().find(is_work_tree).unwrap_or(folder)
}

/// `till`, for each of `till`, `till.git` and `till/.git`.
fn name_of(path: &Path) -> String {
    let names = path.ancestors().filter_map(Path::file_name).map(|name| spell(name.as_encoded_bytes()));
    let mut names = names.map(|name| name.strip_suffix(".git").unwrap_or(&name).to_owned());
    names.find(|name| !name.is_empty()).unwrap_or_else(|| path.display().to_string())
}

fn unreadable(error: std::io::Error) -> Error {
    Error::new(format!("it cannot be read: {error}"))
}
