//! Writes a scorecard's workspace, and never touches a file that an earlier run did not write.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use assessor_core::Error;
use assessor_core::readiness::{self, Scored};

use crate::disk::writing::{unwritable, write_file};

const README: &str = "README.md";
const SCORECARD: &str = "scorecard.yaml";
const RAW: &str = "raw";

/// A folder that is new, empty, or an earlier run's.
pub struct Workspace {
    folder: PathBuf,
    /// The raw files that the earlier run wrote.
    own_raw_files: Vec<String>,
}

impl Workspace {
    /// Writes nothing, so that a refusal can come before any costly work.
    pub fn claim(out: &Path, project: &str) -> Result<Self, Error> {
        let folder = out.join(readiness::safe_name(project));
        if names_in(&folder)?.is_empty() {
            return Ok(Self { folder, own_raw_files: Vec::new() });
        }
        let listed = plain_file(&folder.join(SCORECARD)).and_then(|bytes| readiness::listed_raw_files(&bytes));
        let own_raw_files = listed.ok_or_else(|| foreign(&folder))?;
        let readme = folder.join(README);
        let is_signed = |bytes: Vec<u8>| bytes.trim_ascii_end().ends_with(Scored::SIGNATURE.as_bytes());
        if readme.symlink_metadata().is_ok() && !plain_file(&readme).is_some_and(is_signed) {
            return Err(foreign(&readme));
        }
        Ok(Self { folder, own_raw_files })
    }

    /// Gives the folder's path.
    pub fn write(self, scored: &Scored) -> Result<PathBuf, Error> {
        let raw = self.folder.join(RAW);
        let is_own = |name: &String| self.own_raw_files.contains(name) && plain_file(&raw.join(name)).is_some();
        let (own, others): (Vec<_>, Vec<_>) = names_in(&raw)?.into_iter().partition(is_own);
        let is_wanted = |name: &&String| scored.raw.iter().any(|artifact| artifact.name.eq_ignore_ascii_case(name));
        if let Some(name) = others.iter().find(is_wanted) {
            return Err(foreign(&raw.join(name)));
        }
        let yaml = serde_saphyr::to_string(&scored.scorecard).map_err(|error| unwritable(&self.folder, error))?;
        fs::create_dir_all(&raw).map_err(|error| unwritable(&raw, error))?;
        for stale in own.iter().filter(|name| !is_wanted(name)).map(|name| raw.join(name)) {
            fs::remove_file(&stale).map_err(|error| unwritable(&stale, error))?;
        }
        // The scorecard lists the rest, so a run that is cut short still leaves a folder that the next can claim.
        write_file(&self.folder.join(SCORECARD), &yaml)?;
        write_file(&self.folder.join(README), &scored.readme())?;
        scored.raw.iter().try_for_each(|artifact| write_file(&raw.join(&artifact.name), &artifact.text))?;
        Ok(self.folder)
    }
}

/// Empty for a folder that does not exist. A link or a file in its place is refused.
fn names_in(folder: &Path) -> Result<Vec<String>, Error> {
    match folder.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Ok(metadata) if !metadata.is_dir() => Err(foreign(folder)),
        _ => {
            let name = |entry: std::io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
            fs::read_dir(folder)
                .and_then(|entries| entries.map(name).collect())
                .map_err(|error| unwritable(folder, error))
        }
    }
}

/// The bytes of a file that is no link.
fn plain_file(path: &Path) -> Option<Vec<u8>> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file).and_then(|_| fs::read(path).ok())
}

fn foreign(path: &Path) -> Error {
    Error::new(format!(
        "{} is in the way, and is not as this command wrote it; move it, or give another --out",
        path.display()
    ))
}
