//! The arguments that say what to assess, shared by the tools.

use std::path::{Path, PathBuf};

use assessor_core::{Error, Release};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::arguments::{Earlier, Input, Rules};
use crate::remote;
use crate::subject::{Assessed, Subject};

#[derive(Deserialize, JsonSchema)]
pub struct Repository {
    /// A folder or an archive on this machine. Default: the server's working folder.
    path: Option<PathBuf>,
    /// Read this commit, branch or tag instead of the work tree.
    rev: Option<String>,
    /// Whether files that git does not track yet count. Default: true, without `rev`.
    untracked: Option<bool>,
    /// A rubric release, such as assessor-v1.0. Default: that of assessor.toml, else the latest.
    release: Option<String>,
}

impl Repository {
    pub fn assess(&self, earlier: &Earlier) -> Result<Assessed, Error> {
        self.subject()?.assess(&self.rules()?, &self.input(), earlier)
    }

    pub fn subject(&self) -> Result<Subject, Error> {
        match remote::url_of(self.path()) {
            Some(url) => Err(Error::new(format!("{}: only local paths are read; clone it first", remote::shown(url)))),
            None => Subject::locate(self.path()),
        }
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(Rules { spec: self.release.as_deref().map(Release::named).transpose()?, ..Rules::default() })
    }

    pub fn input(&self) -> Input {
        Input { rev: self.rev.clone(), untracked: self.untracked.unwrap_or(self.rev.is_none()), ..Input::default() }
    }

    /// A regular file, named from the repository's folder. Standard input is the protocol's, and a pipe may never end.
    pub fn file(&self, named: &Path) -> Result<PathBuf, Error> {
        let file = self.path().join(named);
        if file.is_file() { Ok(file) } else { Err(Error::new(format!("{}: no such file", file.display()))) }
    }

    fn path(&self) -> &Path {
        self.path.as_deref().filter(|path| *path != Path::new("")).unwrap_or(Path::new("."))
    }
}
