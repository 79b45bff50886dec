//! A commit's parent, and the place where two lines of commits part.

use gix_hash::ObjectId;

use super::Repository;
use super::history::RawCommit;
use crate::Error;
use crate::collections::Set;

impl Repository {
    /// `None` for a first commit.
    pub fn first_parent(&self, commit: ObjectId) -> Result<Option<ObjectId>, Error> {
        let parent = RawCommit::read(&mut self.reader()?, commit)?.parents.first().copied();
        if parent.is_some_and(|parent| !self.has_object(&parent)) {
            return Err(Error::new(
                "this shallow clone ends before the commit's parent; `git fetch --deepen=1` gets it",
            ));
        }
        Ok(parent)
    }

    /// A commit that both reach, and that no other such commit does. Dates play no part, as they may lie.
    pub fn merge_base(&self, left: ObjectId, right: ObjectId) -> Result<Option<ObjectId>, Error> {
        let of_left = self.ancestry(vec![left], &Set::default())?;
        let mut shared = self.ancestry(vec![right], &of_left)?;
        shared.retain(|commit| of_left.contains(commit));
        if shared.len() > 1 {
            let (mut reader, mut parents) = (self.reader()?, Vec::new());
            for &commit in &shared {
                parents.extend(RawCommit::read(&mut reader, commit)?.parents);
            }
            let older = self.ancestry(parents, &Set::default())?;
            shared.retain(|commit| !older.contains(commit));
        }
        Ok(shared.first().copied())
    }

    /// The commits that `starts` reach, nearest first, going no further than `ends` or a shallow clone's edge.
    fn ancestry(&self, starts: Vec<ObjectId>, ends: &Set<ObjectId>) -> Result<Set<ObjectId>, Error> {
        let (mut reader, is_shallow) = (self.reader()?, self.is_shallow()?);
        let is_here = |commit: &ObjectId| !is_shallow || self.has_object(commit);
        let mut reached: Set<ObjectId> = starts.into_iter().filter(is_here).collect();
        let mut next = 0;
        while let Some(&commit) = reached.get_index(next) {
            if !ends.contains(&commit) {
                reached.extend(RawCommit::read(&mut reader, commit)?.parents.into_iter().filter(is_here));
            }
            next += 1;
        }
        Ok(reached)
    }
}
