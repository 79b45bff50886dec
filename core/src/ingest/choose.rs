//! Decides which files and which history an input gives.

use std::sync::Arc;

use super::git::{Discovery, Repository, Tracked, TrackedKind};
use super::ignores::Ignores;
use super::source::{Choice, Chosen, Past};
use super::walk::{Standing, Walk};
use super::work_tree::{self, WorkTree};
use super::{Opened, Selection, Volume, left_out};
use crate::{Error, Subject, path};

pub const NO_REPOSITORY: &str = "a revision needs a git repository, and there is none here";

/// An archive or a folder, from which snapshots and changes are taken.
pub struct Input {
    pub(super) name: String,
    pub(super) volume: Arc<dyn Volume>,
    /// The folder to assess. Where the volume's root is a work tree's, it may lie below that.
    pub(super) root: String,
    pub(super) form: Form,
}

/// What counts where an input holds no repository.
pub enum Form {
    Folder,
    Archive,
    /// With the commit that git made it from.
    GitArchive(String),
}

impl Input {
    /// Takes one snapshot.
    pub fn open(&self, selection: &Selection) -> Result<Opened, Error> {
        match (Repository::discover(&self.volume)?, selection.rev.as_deref()) {
            (Discovery::WorkTree(repository), None) => self.work_tree(repository, selection),
            (Discovery::WorkTree(repository) | Discovery::Bare(repository), revision) => {
                self.commit(repository, revision, selection)
            }
            (Discovery::Elsewhere | Discovery::None, Some(_)) => Err(Error::new(NO_REPOSITORY)),
            (Discovery::Elsewhere, None) => {
                let mut opened = self.without_git(Past::Unavailable)?;
                opened.notices.push("`.git` points to a repository that is not here, so there is no history".into());
                Ok(opened)
            }
            (Discovery::None, None) if matches!(self.form, Form::Folder) => self.without_git(Past::None),
            (Discovery::None, None) => self.without_git(Past::Unavailable),
        }
    }

    fn without_git(&self, past: Past) -> Result<Opened, Error> {
        let commit = if let Form::GitArchive(commit) = &self.form { Some(commit.clone()) } else { None };
        let standing = if commit.is_some() { Standing::Tracked } else { Standing::Untracked };
        let volume = self.volume.as_ref();
        let walk = Walk { volume, standing: &|_, _| standing, skips_repositories: false, enough_untracked: None };
        let found = walk.run(&self.root, Ignores::default())?;
        let files = found.tracked.into_iter().chain(found.untracked).map(Chosen::found).collect();
        self.finish(None, files, past, commit)
    }

    fn commit(&self, repository: Repository, revision: Option<&str>, selection: &Selection) -> Result<Opened, Error> {
        if selection.untracked {
            return Err(Error::new("--untracked needs a work tree: a commit has no untracked files"));
        }
        let commit = match revision {
            Some(revision) => repository.resolve(revision)?,
            None => repository.head()?.ok_or_else(|| {
                Error::new("there are no files to assess: HEAD has no commit; name a branch with --rev")
            })?,
        };
        let tracked = self.below_root(repository.files_of(commit)?)?;
        let notices = Vec::from_iter(left_out::submodules(&tracked, &self.root));
        let files = blobs(&repository, tracked)?;
        let past = self.past(&repository, Ok(Some(commit)))?;
        with_notices(self.finish(Some(repository), files, past, Some(commit.to_string())), notices)
    }

    fn work_tree(&self, repository: Repository, selection: &Selection) -> Result<Opened, Error> {
        let head = repository.head();
        let way_out = |error| Error::new(format!("{error}; --rev HEAD assesses the last commit"));
        let index = repository.index().map_err(way_out)?;
        if index.is_none() && head.clone()?.is_some() {
            return Err(Error::new(
                "git's index is missing, so nothing is tracked; --rev HEAD assesses the last commit",
            ));
        }
        let index = self.below_root(index.unwrap_or_default())?;
        // Straight after `git init` there is nothing but untracked files to mean.
        let is_new = index.is_empty() && self.root.is_empty() && head == Ok(None);
        let takes_untracked = selection.untracked || is_new;
        let WorkTree { tracked: mut files, mut untracked, repositories } =
            work_tree::read(self.volume.as_ref(), &repository, &index, &self.root, takes_untracked)?;
        if files.is_empty() && !untracked.is_empty() && !takes_untracked {
            return Err(Error::new("git tracks no file in this folder; --untracked assesses its untracked files"));
        }
        let includes_untracked = takes_untracked && !untracked.is_empty();
        let notice = if takes_untracked {
            files.append(&mut untracked);
            (!selection.untracked).then(|| "git tracks nothing yet, so the untracked files are assessed".into())
        } else {
            left_out::untracked_files(&untracked, &self.root)
        };
        let commit = head.clone().ok().flatten().map(|commit| commit.to_string());
        let past = self.past(&repository, head)?;
        let notices =
            [notice, left_out::submodules(&index, &self.root), left_out::repositories(&repositories, &self.root)];
        let opened = self.finish(Some(repository), files, past, commit);
        let mut opened = with_notices(opened, notices.into_iter().flatten().collect())?;
        opened.snapshot.includes_untracked = includes_untracked;
        Ok(opened)
    }

    pub(super) fn below_root(&self, mut files: Vec<Tracked>) -> Result<Vec<Tracked>, Error> {
        let is_submodule = files.iter().any(|file| file.kind == TrackedKind::Submodule && file.path == self.root);
        if is_submodule && self.volume.list(&self.root)?.is_empty() {
            return Err(Error::new("this submodule is not checked out; `git submodule update --init` fetches it"));
        }
        files.retain(|file| path::below(&file.path, &self.root).is_some());
        Ok(files)
    }

    pub(super) fn past(
        &self,
        repository: &Repository,
        head: Result<Option<gix_hash::ObjectId>, Error>,
    ) -> Result<Past, Error> {
        if !self.root.is_empty() || repository.is_shallow()? {
            return Ok(Past::Unavailable);
        }
        Ok(head.transpose().map_or(Past::None, Past::From))
    }

    pub(super) fn finish(
        &self,
        repository: Option<Repository>,
        files: Vec<Chosen>,
        past: Past,
        commit: Option<String>,
    ) -> Result<Opened, Error> {
        if files.is_empty() {
            return Err(Error::new("there are no files to assess: it is empty, or all in it is ignored or deleted"));
        }
        let origin = repository.as_ref().and_then(|repository| repository.config.origin.clone());
        let choice = Choice { volume: self.volume.clone(), repository, root: self.root.clone(), files, past };
        let mut snapshot = choice.into_snapshot()?;
        snapshot.subject = Subject { name: self.name.clone(), origin, commit };
        Ok(Opened { snapshot, notices: Vec::from_iter(left_out::other_folders(&self.root)) })
    }
}

/// What was left out may be why nothing is left.
fn with_notices(opened: Result<Opened, Error>, notices: Vec<String>) -> Result<Opened, Error> {
    match opened {
        Ok(opened) => Ok(Opened { notices: [opened.notices, notices].concat(), ..opened }),
        Err(error) => Err(Error::new([vec![error.to_string()], notices].concat().join("; "))),
    }
}

/// These files, as git stores them.
pub fn blobs(repository: &Repository, tracked: Vec<Tracked>) -> Result<Vec<Chosen>, Error> {
    let mut files = Vec::new();
    for file in tracked {
        files.extend(repository.locate(&file)?.map(|location| Chosen { path: file.path, location }));
    }
    Ok(files)
}
