//! A folder that is known by a list of its files, as a volume.

use std::io;

use super::access::{Stream, read_exactly};
use super::listing::{Listing, Member};
use super::names::{self, show};
use super::{Bytes, Child, Kind, RandomAccess, Visit, Volume};
use crate::{Content, Error, Request, parallel};

/// A folder that is known by a list of its files, as a browser gives it.
pub trait Folder: Send + Sync {
    /// Every file, those under `.git` too, from the folder (without its own name) and with `/` between the parts.
    fn paths(&self) -> Vec<String>;

    /// Opens one of [`Folder::paths`].
    fn open(&self, path: &str) -> io::Result<Box<dyn RandomAccess>>;
}

pub struct Listed {
    folder: Box<dyn Folder>,
    /// Each member's place is its path as the folder spells it.
    listing: Listing<String>,
}

impl Listed {
    pub fn new(folder: Box<dyn Folder>) -> Result<Self, Error> {
        let member = |place: String| Ok(Member { path: names::clean(&place)?, kind: Kind::File, place });
        let members = folder.paths().into_iter().map(member).collect::<Result<_, Error>>()?;
        Ok(Self { folder, listing: Listing::new(members)? })
    }

    /// `None` for a file of more than `most_bytes`.
    fn bytes(&self, member: &Member<String>, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let file = self.folder.open(&member.place)?;
        (file.size() <= most_bytes).then(|| read_exactly(&mut Stream::new(file.as_ref()), file.size())).transpose()
    }
}

impl Volume for Listed {
    fn list(&self, folder: &str) -> Result<Vec<Child>, Error> {
        Ok(self.listing.children(folder))
    }

    fn load(&self, path: &str) -> Result<Option<Bytes>, Error> {
        let Some(member) = self.listing.file(path) else { return Ok(None) };
        let bytes = self.bytes(member, u64::MAX);
        Ok(bytes.map_err(|error| Error::new(format!("{} cannot be read: {error}", show(path))))?.map(Bytes::new))
    }

    fn read(&self, requests: &[Request<'_>], visit: &Visit<'_>) -> Result<(), Error> {
        parallel::map(requests, |index, request| {
            match self.listing.file(request.path).map(|member| self.bytes(member, request.most_bytes)) {
                Some(Ok(Some(bytes))) => visit(index, Content::Bytes(&bytes)),
                Some(Ok(None)) => visit(index, Content::TooLarge),
                Some(Err(_)) | None => visit(index, Content::Unreadable),
            }
        });
        Ok(())
    }

    fn keeps_links(&self) -> bool {
        false
    }
}
