//! Finds the commit that a revision such as `v1.2`, `origin/main` or `HEAD~2^2` names.

use gix_hash::{ObjectId, Prefix};
use gix_object::{Kind, TagRefIter};

use super::history::RawCommit;
use super::objects::Reader;
use super::{Repository, damaged};
use crate::Error;
use crate::ingest::names::show;

const MOST_NESTED_TAGS: usize = 16;
const MOST_GENERATIONS: usize = 1_000_000;

impl Repository {
    pub fn resolve(&self, revision: &str) -> Result<ObjectId, Error> {
        let unknown = |cause: &str| Error::new(format!("unknown revision {}: {cause}", show(revision)));
        let (name, suffix) = revision.split_at(revision.find(['~', '^']).unwrap_or(revision.len()));
        let steps = steps(suffix).ok_or_else(|| unknown("only `~N` and `^N` may follow a name"))?;
        let mut reader = self.reader()?;
        let mut commits = Vec::new();
        let candidates = self.candidates(name)?;
        for &candidate in &candidates {
            commits.extend(peel(&mut reader, candidate)?);
        }
        let mut commit = match commits[..] {
            [commit] => commit,
            [] if name.contains("@{") || name.starts_with(':') => {
                return Err(unknown("reflog and search forms are not read"));
            }
            [] if candidates.is_empty() => return Err(unknown("no branch, tag or commit has that name")),
            [] => return Err(unknown("it is not a commit")),
            _ => return Err(unknown("it is ambiguous, as several commit ids start so")),
        };
        let cause = if self.is_shallow()? { "this shallow clone ends before it" } else { "there is no such parent" };
        for parent in steps {
            let next = RawCommit::read(&mut reader, commit)?.parents.get(parent).copied();
            commit = next.filter(|next| self.has_object(next)).ok_or_else(|| unknown(cause))?;
        }
        Ok(commit)
    }

    fn candidates(&self, name: &str) -> Result<Vec<ObjectId>, Error> {
        let name = if name == "@" { "HEAD" } else { name };
        if let Some(id) = self.named(name)? {
            return Ok(vec![id]);
        }
        match Prefix::from_hex(name) {
            Ok(prefix) if name.len() <= self.config.hash.len_in_hex() => self.objects_starting(prefix),
            _ => Ok(Vec::new()),
        }
    }
}

/// The commit behind any annotated tags. `None` for a tree or a blob.
fn peel(reader: &mut Reader<'_>, mut id: ObjectId) -> Result<Option<ObjectId>, Error> {
    for _ in 0..MOST_NESTED_TAGS {
        match reader.read(id)? {
            (Kind::Commit, _) => return Ok(Some(id)),
            (Kind::Tree | Kind::Blob, _) => return Ok(None),
            (Kind::Tag, bytes) => {
                let target = TagRefIter::from_bytes(bytes, id.kind()).target_id();
                id = target.map_err(|error| damaged(&id.to_string(), error))?;
            }
        }
    }
    Err(damaged(&id.to_string(), "the tags form a loop"))
}

/// Which parent to take at each step, counted from 0.
fn steps(suffix: &str) -> Option<Vec<usize>> {
    let suffix = suffix.replace("^{commit}", "").replace("^{}", "");
    let (mut rest, mut steps) = (suffix.as_str(), Vec::new());
    while let Some((operator, after)) = rest.split_at_checked(1) {
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let number: usize = if digits == 0 { 1 } else { after[..digits].parse().ok()? };
        match operator {
            "~" if number <= MOST_GENERATIONS.saturating_sub(steps.len()) => steps.resize(steps.len() + number, 0),
            "^" => steps.extend(number.checked_sub(1)),
            _ => return None,
        }
        rest = &after[digits..];
    }
    rest.is_empty().then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_is_a_list_of_parents() {
        assert_eq!(steps("~2^2^^0^{commit}"), Some(vec![0, 0, 1, 0]));
        assert_eq!(steps(""), Some(vec![]));
        for suffix in ["~x", "^{tree}", "~é", "~99999999999"] {
            assert_eq!(steps(suffix), None);
        }
    }
}
