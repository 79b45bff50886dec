//! How much input is taken. The limits are the same on every target.

use super::names::show;
use crate::Error;
use crate::snapshot::MOST_ENTRIES;

pub const MOST_PATH_BYTES: usize = crate::path::MOST_BYTES;
pub const MOST_BYTES_OF_ALL_PATHS: usize = 128 << 20;
/// Of a `.gitignore` file, or of git's configuration.
pub const MOST_RULE_BYTES: usize = 4 << 20;

/// Stops a listing that would not end in reasonable time or memory.
#[derive(Default)]
pub struct Tally {
    files: usize,
    folders: usize,
    path_bytes: usize,
}

impl Tally {
    pub fn add_file(&mut self, path: &str) -> Result<(), Error> {
        self.files += 1;
        self.add_text(path)
    }

    pub fn add_folder(&mut self, path: &str) -> Result<(), Error> {
        self.folders += 1;
        self.add_text(path)
    }

    /// Counts a path, or a link's target.
    pub fn add_text(&mut self, path: &str) -> Result<(), Error> {
        self.path_bytes += path.len();
        let excess = if self.files > MOST_ENTRIES {
            format!("there are more than {MOST_ENTRIES} files")
        } else if self.folders > MOST_ENTRIES {
            format!("there are more than {MOST_ENTRIES} folders")
        } else if path.len() > MOST_PATH_BYTES {
            format!("the path {} is longer than {MOST_PATH_BYTES} bytes", show(path))
        } else if self.path_bytes > MOST_BYTES_OF_ALL_PATHS {
            format!("the paths together are longer than {} MiB", MOST_BYTES_OF_ALL_PATHS >> 20)
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{excess}, which is the limit")))
    }
}
