//! What there was before the work that a snapshot holds.

use super::choose::NO_REPOSITORY;
use super::git::{Discovery, Repository};
use super::{Input, Selection};
use crate::{Error, Snapshot};

impl Input {
    /// The files of the commit at which the selected line of work left the revision `since`. What `since` has mended
    /// after that was not brought in by this work. It is [`Snapshot::empty`] where there was no file yet.
    pub fn earlier(&self, since: &str, selection: &Selection) -> Result<Snapshot, Error> {
        let (Discovery::WorkTree(repository) | Discovery::Bare(repository)) = Repository::discover(&self.volume)?
        else {
            return Err(Error::new(NO_REPOSITORY));
        };
        let tip = match &selection.rev {
            Some(revision) => Some(repository.resolve(revision)?),
            // The files already hold what is being merged in.
            None if repository.is_merging()? => None,
            None => match repository.head()? {
                None if since == "HEAD" => return Ok(Snapshot::empty()),
                head => head,
            },
        };
        let named = repository.resolve(since)?;
        // A shallow or partly damaged history may still hold the named commit whole.
        let fork = tip.filter(|tip| *tip != named).and_then(|tip| repository.merge_base(named, tip).ok()?);
        let commit = Some(fork.unwrap_or(named));
        let past = self.past(&repository, Ok(commit))?;
        self.side_of(repository, commit, past)
    }
}
