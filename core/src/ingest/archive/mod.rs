//! An archive as a volume. Nothing is written out, and an archive inside it is just a file.

mod allowance;
mod format;
mod gzip;
mod tar;
mod zip;

use std::fmt::Display;
use std::sync::Arc;

use self::format::Format;
use super::listing::{Listing, Member};
use super::names::show;
use super::{Bytes, Child, RandomAccess, Visit, Volume};
use crate::{Content, Error, Request};

pub struct Unpacked {
    pub volume: Arc<dyn Volume>,
    pub top_folder: Option<String>,
    /// The commit that git made the archive from.
    pub commit: Option<String>,
}

pub fn open(bytes: Box<dyn RandomAccess>) -> Result<Unpacked, Error> {
    let size = bytes.size();
    match Format::of(bytes.as_ref())? {
        Format::Zip => zip::scan(bytes)?.into_volume(size),
        Format::Tar { is_gzipped } => tar::scan(bytes, is_gzipped)?.into_volume(size),
    }
}

/// One archive format's way to the bytes of its members.
trait Store: Send + Sync + 'static {
    type Place: Send + Sync;

    const KEEPS_LINKS: bool;

    fn size(place: &Self::Place) -> u64;

    /// `None` for a member that the [`allowance::Allowance`] had no room to hold.
    fn load(&self, member: &Member<Self::Place>) -> Result<Option<Bytes>, Error>;

    /// Visits each member with the index beside it.
    fn read(&self, wanted: Vec<(usize, &Member<Self::Place>)>, visit: &Visit<'_>) -> Result<(), Error>;
}

struct Scan<S: Store> {
    store: S,
    members: Vec<Member<S::Place>>,
    commit: Option<String>,
}

impl<S: Store> Scan<S> {
    fn into_volume(self, size: u64) -> Result<Unpacked, Error> {
        let mut listing = Listing::new(self.members)?;
        let top_folder = listing.strip_top_folder();
        Ok(Unpacked { volume: Arc::new(Archive { store: self.store, listing, size }), top_folder, commit: self.commit })
    }
}

struct Archive<S: Store> {
    store: S,
    listing: Listing<S::Place>,
    size: u64,
}

impl<S: Store> Volume for Archive<S> {
    fn list(&self, folder: &str) -> Result<Vec<Child>, Error> {
        Ok(self.listing.children(folder))
    }

    fn load(&self, path: &str) -> Result<Option<Bytes>, Error> {
        let Some(member) = self.listing.file(path) else { return Ok(None) };
        let too_large = || Error::new(format!("{} is too large to read from an archive; unpack it first", show(path)));
        self.store.load(member)?.ok_or_else(too_large).map(Some)
    }

    fn read(&self, requests: &[Request<'_>], visit: &Visit<'_>) -> Result<(), Error> {
        let mut wanted = Vec::with_capacity(requests.len());
        for (index, request) in requests.iter().enumerate() {
            match self.listing.file(request.path) {
                Some(member) if S::size(&member.place) <= request.most_bytes => wanted.push((index, member)),
                Some(_) => visit(index, Content::TooLarge),
                None => visit(index, Content::Unreadable),
            }
        }
        self.check_text(wanted.iter().map(|(_, member)| S::size(&member.place)).sum())?;
        self.store.read(wanted, visit)
    }

    fn keeps_links(&self) -> bool {
        S::KEEPS_LINKS
    }

    fn check_text(&self, bytes: u64) -> Result<(), Error> {
        allowance::check_text(bytes, self.size)
    }
}

/// `comment` if it is a commit id, as git writes one into the archives that it makes.
fn commit_id(comment: &[u8]) -> Option<String> {
    gix_hash::ObjectId::from_hex(comment.trim_ascii()).ok().map(|id| id.to_string())
}

fn damaged(cause: impl Display) -> Error {
    let cause = cause.to_string().replace(char::is_control, " ");
    Error::new(format!("the archive is damaged or cut off ({cause})"))
}
