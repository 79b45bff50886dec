//! Commits, and the walk over all that one reaches.

use std::sync::LazyLock;

use gix_hash::ObjectId;
use gix_object::Kind;
use memchr::memmem::Finder;
use smallvec::SmallVec;

use super::objects::Reader;
use super::{Repository, damaged};
use crate::collections::Set;
use crate::snapshot::text;
use crate::{Commit, Error, Identity};

const UNPACKED: Limit = Limit { free_bytes: 64 << 20, bytes_a_commit: 16 << 10, most_bytes: 2 << 30 };
/// Of subjects, authors and co-authors.
const KEPT: Limit = Limit { free_bytes: 16 << 20, bytes_a_commit: 1 << 10, most_bytes: 256 << 20 };
/// What a name and an address cost beside their text.
const IDENTITY_BYTES: usize = 32;

/// It grows with the number of commits, so that a few cannot stand for a long history's cost.
struct Limit {
    free_bytes: u64,
    bytes_a_commit: u64,
    most_bytes: u64,
}

impl Limit {
    fn allows(&self, bytes: u64, commits: usize) -> bool {
        bytes <= self.most_bytes.min(self.free_bytes + self.bytes_a_commit * commits as u64)
    }
}

impl Repository {
    /// Every commit that `head` reaches, once.
    pub fn commits(&self, head: ObjectId) -> Result<Vec<Commit>, Error> {
        let mut reader = self.reader()?;
        let (mut seen, mut pending) = (Set::from_iter([head]), vec![head]);
        let (mut commits, mut unpacked_bytes, mut kept_bytes) = (Vec::new(), 0, 0);
        while let Some(id) = pending.pop() {
            let commit = RawCommit::read(&mut reader, id)?;
            let kept = Commit::new(identity(commit.author), &text::utf8(commit.message));
            unpacked_bytes += commit.size as u64;
            kept_bytes += weight(&kept) as u64;
            if !UNPACKED.allows(unpacked_bytes, commits.len()) || !KEPT.allows(kept_bytes, commits.len()) {
                return Err(Error::new("the history is larger than the limit"));
            }
            commits.push(kept);
            pending.extend(commit.parents.into_iter().filter(|parent| seen.insert(*parent)));
        }
        Ok(commits)
    }
}

fn weight(commit: &Commit) -> usize {
    let people = commit.co_authors.iter().chain([&commit.author]);
    commit.subject.len() + people.map(|it| IDENTITY_BYTES + it.name.len() + it.email.len()).sum::<usize>()
}

/// Read as leniently as git reads it: old histories hold authors and dates that no strict parser takes.
pub struct RawCommit<'a> {
    pub tree: ObjectId,
    pub parents: SmallVec<[ObjectId; 2]>,
    author: &'a [u8],
    message: &'a [u8],
    size: usize,
}

impl<'a> RawCommit<'a> {
    pub fn read(reader: &'a mut Reader<'_>, id: ObjectId) -> Result<Self, Error> {
        Self::parse(reader.read_as(Kind::Commit, id)?).ok_or_else(|| damaged(&id.to_string(), "it does not parse"))
    }

    fn parse(bytes: &'a [u8]) -> Option<Self> {
        static BLANK_LINE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("\n\n"));
        let (header, message) = bytes.split_at(BLANK_LINE.find(bytes).unwrap_or(bytes.len()));
        let mut start = 0;
        let ends = memchr::memchr_iter(b'\n', header).chain([header.len()]);
        let mut lines = ends.map(|end| &header[std::mem::replace(&mut start, end + 1)..end]).peekable();
        let tree = ObjectId::from_hex(lines.next()?.strip_prefix(b"tree ")?).ok()?;
        let mut parents = SmallVec::new();
        while let Some(line) = lines.next_if(|line| line.starts_with(b"parent ")) {
            parents.push(ObjectId::from_hex(line.strip_prefix(b"parent ")?).ok()?);
        }
        let author = lines.find_map(|line| line.strip_prefix(b"author ")).unwrap_or_default();
        Some(Self { tree, parents, author, message, size: bytes.len() })
    }
}

/// From `Name <address> date`.
fn identity(author: &[u8]) -> Identity {
    let (name, rest) = author.split_at(memchr::memchr(b'<', author).unwrap_or(author.len()));
    let email = rest.get(1..memchr::memchr(b'>', rest).unwrap_or(rest.len())).unwrap_or_default();
    Identity::new(&text::utf8(name), &text::utf8(email))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_and_a_malformed_author_are_read_past() {
        let id = "1".repeat(40);
        let text =
            format!("tree {id}\nparent {id}\nauthor Dev<dev@till.test>oops\ngpgsig a\n \n parent b\n\nAdd tax\n");
        let commit = RawCommit::parse(text.as_bytes()).unwrap();
        assert_eq!((commit.parents.len(), commit.message.trim_ascii()), (1, &b"Add tax"[..]));
        assert_eq!(identity(commit.author), Identity::new("Dev", "dev@till.test"));
    }
}
