//! The two sides of a change in a git repository.

use gix_hash::ObjectId;

use super::Input;
use super::choose::blobs;
use super::git::{Discovery, Repository, Staging, Tracked};
use super::names::show;
use super::source::{Chosen, Past};
use super::work_tree::{self, WorkTree};
use crate::{Error, Snapshot};

/// Which change to take.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Target {
    /// The work tree, with its untracked files, against `HEAD`.
    #[default]
    WorkTree,
    /// The index against `HEAD`.
    Staged,
    /// `REV` against its first parent, `B` against `A` for `A..B`, or against their merge base for `A...B`.
    Revisions(String),
}

/// A repository before and after a change. Either side may be [`Snapshot::empty`].
pub struct Change {
    pub before: Snapshot,
    pub after: Snapshot,
    /// What is compared, for a report's title: "the staged changes", "commit 1a2b3c4".
    pub target: String,
    /// The subfolder of the repository that both sides are limited to, if they are.
    pub(crate) folder: Option<String>,
    /// The untracked repositories in a work tree, whose files are on neither side.
    pub(crate) inner_repositories: usize,
}

impl Change {
    /// The change from one whole snapshot to another, as of two archives.
    pub fn between(before: Snapshot, after: Snapshot) -> Self {
        Self { before, after, target: "two versions".to_owned(), folder: None, inner_repositories: 0 }
    }
}

impl Input {
    /// Takes a change from the git repository that this input holds.
    pub fn change(&self, target: &Target) -> Result<Change, Error> {
        let repository = self.repository(target)?;
        let uncommitted = |files| self.side(self.repository(target)?, files, None, Past::Unavailable);
        let mut inner_repositories = 0;
        let (base, after, target) = match target {
            Target::Revisions(revisions) => {
                let (base, tip) = ends(&repository, revisions)?;
                let is_range = revisions.contains("..");
                let title = if is_range { revisions.clone() } else { format!("commit {}", tip.to_hex_with_len(7)) };
                (base, self.side_of(self.repository(target)?, Some(tip), Past::Unavailable)?, title)
            }
            Target::Staged => {
                let files = blobs(&repository, staged(self.below_root(index(&repository)?)?)?)?;
                (repository.head()?, uncommitted(files)?, "the staged changes".into())
            }
            Target::WorkTree => {
                let index = self.below_root(index(&repository)?)?;
                let WorkTree { tracked, untracked, repositories } =
                    work_tree::read(self.volume.as_ref(), &repository, &index, &self.root, true)?;
                inner_repositories = repositories.len();
                let files = tracked.into_iter().chain(untracked).collect();
                (repository.head()?, uncommitted(files)?, "the work tree".into())
            }
        };
        let folder = Some(self.root.clone()).filter(|root| !root.is_empty());
        let before = self.side_of(repository, base, Past::Unavailable)?;
        Ok(Change { before, after, target, folder, inner_repositories })
    }

    fn repository(&self, target: &Target) -> Result<Repository, Error> {
        match (Repository::discover(&self.volume)?, target) {
            (Discovery::WorkTree(repository), _) | (Discovery::Bare(repository), Target::Revisions(_)) => {
                Ok(repository)
            }
            (Discovery::Bare(_), _) => Err(Error::new("a bare repository has no work tree; name a commit or a range")),
            (Discovery::Elsewhere | Discovery::None, _) => {
                Err(Error::new("this is not a git repository, so there is no change to review"))
            }
        }
    }

    pub(super) fn side_of(
        &self,
        repository: Repository,
        commit: Option<ObjectId>,
        past: Past,
    ) -> Result<Snapshot, Error> {
        let tracked = commit.map(|commit| repository.files_of(commit)).transpose()?;
        let files = blobs(&repository, self.below_root(tracked.unwrap_or_default())?)?;
        self.side(repository, files, commit, past)
    }

    fn side(
        &self,
        repository: Repository,
        files: Vec<Chosen>,
        commit: Option<ObjectId>,
        past: Past,
    ) -> Result<Snapshot, Error> {
        if files.is_empty() {
            let mut snapshot = Snapshot::empty();
            snapshot.subject.name.clone_from(&self.name);
            return Ok(snapshot);
        }
        Ok(self.finish(Some(repository), files, past, commit.map(|id| id.to_string()))?.snapshot)
    }
}

fn index(repository: &Repository) -> Result<Vec<Tracked>, Error> {
    match repository.index()? {
        None if repository.head()?.is_some() => Err(Error::new("git's index is missing; name a commit or a range")),
        index => Ok(index.unwrap_or_default()),
    }
}

/// What a commit would hold now.
fn staged(mut index: Vec<Tracked>) -> Result<Vec<Tracked>, Error> {
    if let Some(file) = index.iter().find(|file| file.staging == Staging::Unmerged) {
        let path = show(&file.path);
        return Err(Error::new(format!("{path} is unmerged; resolve it and `git add` it, or leave out --staged")));
    }
    index.retain(|file| file.staging == Staging::Done);
    Ok(index)
}

/// The commit before the change, if there is one, and the commit after it. An end left out is `HEAD`, as in git.
fn ends(repository: &Repository, revisions: &str) -> Result<(Option<ObjectId>, ObjectId), Error> {
    let resolve = |name: &str| repository.resolve(if name.is_empty() { "HEAD" } else { name });
    if let Some((base, tip)) = revisions.split_once("...") {
        let (base, tip) = (resolve(base)?, resolve(tip)?);
        let way_out = if repository.is_shallow()? { "`git fetch --unshallow` may find it" } else { "A..B needs none" };
        let apart = || Error::new(format!("the ends of {} have no merge base; {way_out}", show(revisions)));
        Ok((Some(repository.merge_base(base, tip)?.ok_or_else(apart)?), tip))
    } else if let Some((base, tip)) = revisions.split_once("..") {
        Ok((Some(resolve(base)?), resolve(tip)?))
    } else {
        let tip = repository.resolve(revisions)?;
        Ok((repository.first_parent(tip)?, tip))
    }
}
