//! The files that git tracks, as they are now, and those that it does not.

use std::borrow::Cow;

use super::git::{Repository, Tracked, TrackedKind};
use super::ignores::Ignores;
use super::source::{Chosen, Location};
use super::walk::{Found, Standing, Walk};
use super::{Kind, Volume};
use crate::collections::{Map, Set};
use crate::{Error, path};

/// A notice needs no exact count of a stray `node_modules`.
pub const ENOUGH_UNTRACKED: usize = 1000;

pub struct WorkTree {
    pub tracked: Vec<Chosen>,
    /// All of them where they were asked for, and else no more than [`ENOUGH_UNTRACKED`].
    pub untracked: Vec<Chosen>,
    /// The untracked folders that are repositories of their own.
    pub repositories: Vec<String>,
}

/// Compares `index`, whose files lie below `root`, with what the volume holds there.
pub fn read(
    volume: &dyn Volume,
    repository: &Repository,
    index: &[Tracked],
    root: &str,
    wants_untracked: bool,
) -> Result<WorkTree, Error> {
    repository.check_work_tree()?;
    let spelling = Spelling { ignores_case: repository.config.ignores_case };
    let paths = IndexPaths::new(index, spelling);
    let walk = Walk {
        volume,
        standing: &|path, is_folder| paths.standing(path, is_folder, volume.keeps_links()),
        skips_repositories: true,
        enough_untracked: (!wants_untracked).then_some(ENOUGH_UNTRACKED),
    };
    let found = walk.run(root, Ignores::default().with(repository.exclude_file(), ""))?;
    let present = Present::new(&found, spelling, volume.keeps_links());
    let mut tracked = Vec::with_capacity(index.len());
    for file in index {
        tracked.extend(present.locate(file, repository)?.map(|location| Chosen { path: file.path.clone(), location }));
    }
    let untracked = found.untracked.into_iter().map(Chosen::found).collect();
    Ok(WorkTree { tracked, untracked, repositories: found.repositories })
}

/// How the file system that git last saw compares names.
#[derive(Clone, Copy)]
struct Spelling {
    ignores_case: bool,
}

impl Spelling {
    fn key(self, path: &str) -> Cow<'_, str> {
        if self.ignores_case { path.to_lowercase().into() } else { path.into() }
    }
}

struct IndexPaths<'a> {
    spelling: Spelling,
    files: Map<Cow<'a, str>, TrackedKind>,
    folders: Set<Cow<'a, str>>,
}

impl<'a> IndexPaths<'a> {
    fn new(index: &'a [Tracked], spelling: Spelling) -> Self {
        let mut folders = Set::default();
        for file in index {
            _ = path::ancestors(&file.path).all(|folder| folders.insert(spelling.key(folder)));
        }
        Self { spelling, files: index.iter().map(|file| (spelling.key(&file.path), file.kind)).collect(), folders }
    }

    fn standing(&self, path: &str, is_folder: bool, keeps_links: bool) -> Standing {
        let key = self.spelling.key(path);
        match self.files.get(key.as_ref()) {
            Some(TrackedKind::Submodule) => Standing::Foreign,
            Some(TrackedKind::Link) if is_folder && !keeps_links => Standing::Foreign,
            Some(_) if !is_folder => Standing::Tracked,
            _ if is_folder && self.folders.contains(key.as_ref()) => Standing::Tracked,
            _ => Standing::Untracked,
        }
    }
}

/// The tracked files that the walk found.
struct Present<'a> {
    spelling: Spelling,
    files: Map<Cow<'a, str>, &'a (String, Kind)>,
    unreadable_folders: Set<&'a str>,
    keeps_links: bool,
}

impl<'a> Present<'a> {
    fn new(found: &'a Found, spelling: Spelling, keeps_links: bool) -> Self {
        let folded = found.tracked.iter().filter(|_| spelling.ignores_case).map(|file| (spelling.key(&file.0), file));
        let exact = found.tracked.iter().map(|file| (file.0.as_str().into(), file));
        let unreadable_folders = found.unreadable_folders.iter().map(String::as_str).collect();
        Self { spelling, files: folded.chain(exact).collect(), unreadable_folders, keeps_links }
    }

    /// `None` for a submodule, and for a file that was deleted.
    fn locate(&self, file: &Tracked, repository: &Repository) -> Result<Option<Location>, Error> {
        let found = self.files.get(file.path.as_str()).or_else(|| self.files.get(&self.spelling.key(&file.path)));
        let is_link = file.kind == TrackedKind::Link;
        let is_lost_link = is_link && !self.keeps_links;
        Ok(match found {
            Some((_, Kind::Link(target))) => Some(Location::Link(target.clone())),
            Some((_, Kind::File)) if is_lost_link || (is_link && !repository.config.has_links) => {
                repository.locate(file)?
            }
            Some((path, Kind::File)) if *path == file.path => Some(Location::Volume),
            Some((path, Kind::File)) => Some(Location::VolumeAt(path.clone())),
            Some((_, Kind::Folder | Kind::Special)) => Some(Location::Unreadable),
            None if is_lost_link || file.is_outside_checkout => repository.locate(file)?,
            None => {
                let is_hidden = path::ancestors(&file.path).any(|folder| self.unreadable_folders.contains(folder));
                is_hidden.then_some(Location::Unreadable)
            }
        })
    }
}
