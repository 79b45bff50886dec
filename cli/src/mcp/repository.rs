//! The arguments that say what to read, shared by the tools.

use std::path::{Path, PathBuf};

use assessor_core::{Error, Release};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::arguments::{Earlier, Input, Rules};
use crate::subject::{Assessed, Subject};
use crate::{disk, remote};

#[derive(Deserialize, JsonSchema)]
pub struct Repository {
    /// A folder or an archive on this machine. Default: the server's working folder.
    path: Option<PathBuf>,
    /// Read this commit, branch or tag instead of the work tree.
    rev: Option<String>,
    /// Whether files that git does not track yet count. Default: true, without `rev`.
    untracked: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Assessment {
    #[serde(flatten)]
    pub repository: Repository,
    /// A rubric release, such as assessor-v1.0. Default: that of assessor.toml, else the latest.
    release: Option<String>,
}

impl Repository {
    pub fn path(&self) -> &Path {
        folder(self.path.as_deref())
    }

    pub fn subject(&self) -> Result<Subject, Error> {
        match remote::url_of(self.path()) {
            Some(url) => Err(Error::new(format!("{}: only local paths are read; clone it first", remote::shown(url)))),
            None => Subject::locate(self.path()),
        }
    }

    pub fn input(&self) -> Input {
        Input { rev: self.rev.clone(), untracked: self.untracked.unwrap_or(self.rev.is_none()), ..Input::default() }
    }
}

impl Assessment {
    pub fn run(&self, earlier: &Earlier) -> Result<Assessed, Error> {
        let rules = Rules { spec: self.release.as_deref().map(Release::named).transpose()?, ..Rules::default() };
        self.repository.subject()?.assess(&rules, &self.repository.input(), earlier)
    }
}

/// Agents often give an empty path for none.
pub fn given(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| !path.as_os_str().is_empty())
}

pub fn folder(path: Option<&Path>) -> &Path {
    given(path).unwrap_or(Path::new("."))
}

/// Only a regular file will do: standard input is the protocol's, and a pipe may never end.
pub fn file_in(folder: &Path, named: &Path) -> Result<PathBuf, Error> {
    let file = folder.join(named);
    if file.is_file() { Ok(file) } else { Err(disk::blame(&file, "no such file")) }
}
