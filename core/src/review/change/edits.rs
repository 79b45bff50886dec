//! Which files differ between two snapshots, and in which lines.

use std::borrow::Cow;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::hunks::{self, Hunk};
use super::renames;
use crate::collections::{Map, Set};
use crate::language::detail::Extent;
use crate::review::secrets::redact;
use crate::snapshot::{MOST_TEXT_BYTES, text};
use crate::{Content, Entry, Error, Snapshot, parallel};

const MOST_COMPARED_BYTES: u64 = 256 << 20;

/// One side of a changed file.
pub struct Version {
    pub path: String,
    /// `None` for a binary file, a link, and a file that is too large or cannot be read.
    pub text: Option<String>,
    /// `None` for a file that could not be read.
    pub digest: Option<[u8; 32]>,
}

/// A file that was added, deleted, changed or renamed. It has at least one side.
pub struct Edit {
    pub before: Option<Version>,
    pub after: Option<Version>,
    pub hunks: Vec<Hunk>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChangedFile {
    pub path: String,
    pub status: Status,
    /// The path that a renamed file had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// It is not text, or is too large to be read as text.
    pub binary: bool,
    pub added: u32,
    pub removed: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Deleted,
    Modified,
    Renamed,
}

/// Sorted by path.
pub fn between(before: &Snapshot, after: &Snapshot) -> Result<Vec<Edit>, Error> {
    let same = same_paths(before, after)?;
    let mut old: Map<String, Version> = versions(before, &same)?.into_iter().map(|it| (it.path.clone(), it)).collect();
    let (mut pairs, mut added) = (Vec::new(), Vec::new());
    for new in versions(after, &same)? {
        match old.swap_remove(&new.path) {
            Some(previous) => pairs.push((Some(previous), Some(new))),
            None => added.push(new),
        }
    }
    old.sort_unstable_keys();
    pairs.extend(renames::pair(old.into_values().collect(), added));
    let hunks =
        parallel::map(&pairs, |_, (before, after)| hunks::between(text_of(before.as_ref()), text_of(after.as_ref())));
    let mut edits: Vec<Edit> =
        pairs.into_iter().zip(hunks).map(|((before, after), hunks)| Edit { before, after, hunks }).collect();
    edits.sort_by(|left, right| left.path().cmp(right.path()));
    Ok(edits)
}

/// Git's own ids settle most files. The others are read, so that line ends and byte-order marks do not count.
fn same_paths<'a>(before: &'a Snapshot, after: &'a Snapshot) -> Result<Set<&'a str>, Error> {
    let links: Map<&str, _> = before.entries().iter().map(|entry| (entry.path.as_str(), &entry.link)).collect();
    let kept = after.entries().iter().filter(|entry| links.get(entry.path.as_str()) == Some(&&entry.link));
    let is_settled = |entry: &&Entry| {
        let id = before.source().content_id(&entry.path);
        entry.link.is_some() || id.is_some() && id == after.source().content_id(&entry.path)
    };
    let (settled, unsettled): (Vec<&Entry>, Vec<&Entry>) = kept.partition(is_settled);
    let paths: Vec<&str> = unsettled.iter().map(|entry| entry.path.as_str()).collect();
    let digests = |snapshot: &Snapshot| snapshot.read_each(&paths, MOST_COMPARED_BYTES, |_, content| digest(content));
    let pairs = digests(before)?.into_iter().zip(digests(after)?);
    let equal = paths.iter().zip(pairs).filter(|(_, (old, new))| old.is_some() && old == new).map(|(path, _)| *path);
    Ok(settled.iter().map(|entry| entry.path.as_str()).chain(equal).collect())
}

fn versions(snapshot: &Snapshot, same: &Set<&str>) -> Result<Vec<Version>, Error> {
    let entries: Vec<&Entry> = snapshot.entries().iter().filter(|entry| !same.contains(entry.path.as_str())).collect();
    let paths: Vec<&str> = entries.iter().map(|entry| entry.path.as_str()).collect();
    let versions = snapshot.read_each(&paths, MOST_COMPARED_BYTES, |index, content| {
        let Entry { path, link } = entries[index];
        let (text, digest) = match link {
            Some(target) => (None, digest(Content::Bytes(target.as_bytes()))),
            None => (as_text(content).map(Cow::into_owned), digest(content)),
        };
        Some(Version { path: path.clone(), text, digest })
    })?;
    Ok(versions.into_iter().flatten().collect())
}

/// `None` for a file that is binary, too large or unreadable.
fn as_text(content: Content<'_>) -> Option<Cow<'_, str>> {
    let Content::Bytes(bytes) = content else { return None };
    (bytes.len() as u64 <= MOST_TEXT_BYTES).then(|| text::decode(bytes)).filter(|text| !text.contains('\0'))
}

/// Of a text as it reads, or of other bytes as they are. A Git LFS pointer has that of the file that it stands for.
fn digest(content: Content<'_>) -> Option<[u8; 32]> {
    let Content::Bytes(bytes) = content else { return None };
    let text = as_text(content);
    let pointer = text.as_deref().filter(|text| text.starts_with("version https://git-lfs."));
    let stored = pointer.and_then(|text| text.lines().find_map(|line| line.strip_prefix("oid sha256:")));
    let stored = stored.and_then(|hex| const_hex::decode_to_array(hex).ok());
    Some(stored.unwrap_or_else(|| Sha256::digest(text.as_deref().map_or(bytes, str::as_bytes)).into()))
}

pub fn text_of(version: Option<&Version>) -> &str {
    version.and_then(|version| version.text.as_deref()).unwrap_or_default()
}

impl Edit {
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = &Version> {
        self.before.iter().chain(&self.after)
    }

    /// Its path after the change, or before it if it was deleted.
    pub fn path(&self) -> &str {
        self.versions().next_back().map_or("", |version| &version.path)
    }

    pub fn adds(&self, line: u32) -> bool {
        let next = self.hunks.partition_point(|hunk| hunk.after.end <= line);
        self.hunks.get(next).is_some_and(|hunk| hunk.after.contains(&line))
    }

    /// Whether lines were replaced in this extent of one side, or put in or taken out inside it.
    pub fn touches(&self, side: fn(&Hunk) -> &Range<u32>, extent: &Extent) -> bool {
        let next = self.hunks.partition_point(|hunk| side(hunk).end <= *extent.start());
        self.hunks.get(next).is_some_and(|hunk| side(hunk).start <= *extent.end())
    }
}

impl ChangedFile {
    pub(super) fn of(edit: &Edit) -> Self {
        let (status, from) = match (&edit.before, &edit.after) {
            (None, _) => (Status::Added, None),
            (_, None) => (Status::Deleted, None),
            (Some(old), Some(new)) if old.path == new.path => (Status::Modified, None),
            (Some(old), _) => (Status::Renamed, Some(redact(&old.path).into())),
        };
        Self {
            path: redact(edit.path()).into(),
            status,
            from,
            binary: edit.versions().any(|version| version.text.is_none()),
            added: edit.hunks.iter().map(|hunk| hunk.after.len() as u32).sum(),
            removed: edit.hunks.iter().map(|hunk| hunk.before.len() as u32).sum(),
        }
    }
}
