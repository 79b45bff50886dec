//! A flat list of paths, seen as folders.

use super::names::{self, show};
use super::{Child, Kind};
use crate::collections::Order;
use crate::{Error, path};

/// One listed file or link. `place` says where its bytes are.
pub struct Member<Place> {
    pub path: String,
    pub kind: Kind,
    pub place: Place,
}

/// Sorted by path.
pub struct Listing<Place> {
    members: Vec<Member<Place>>,
}

impl<Place> Listing<Place> {
    /// Takes members with clean paths, and drops the litter. Refuses a path that is there twice.
    pub fn new(mut members: Vec<Member<Place>>) -> Result<Self, Error> {
        members.retain(|member| !member.path.is_empty() && !member.path.split('/').any(names::is_litter));
        members.order_by(|left, right| left.path.cmp(&right.path));
        let listing = Self { members };
        if let Some(pair) = listing.members.windows(2).find(|pair| pair[0].path == pair[1].path) {
            return Err(Error::new(format!("the path {} is repeated", show(&pair[0].path))));
        }
        if let Some(member) = listing.members.iter().find(|member| !listing.below(&member.path).is_empty()) {
            return Err(Error::new(format!("the path {} is repeated, as a file and a folder", show(&member.path))));
        }
        Ok(listing)
    }

    /// Makes a single top folder the root, and gives its name.
    pub fn strip_top_folder(&mut self) -> Option<String> {
        let top = self.members.first()?.path.split_once('/')?.0.to_owned();
        (self.below(&top).len() == self.members.len()).then(|| {
            self.members.iter_mut().for_each(|member| member.path.replace_range(..=top.len(), ""));
            top
        })
    }

    pub fn file(&self, path: &str) -> Option<&Member<Place>> {
        let path = inside(path)?;
        let index = self.members.binary_search_by(|member| member.path.cmp(&path)).ok()?;
        Some(&self.members[index]).filter(|member| member.kind == Kind::File)
    }

    pub fn children(&self, folder: &str) -> Vec<Child> {
        let Some(folder) = inside(folder) else { return Vec::new() };
        let mut children = Vec::new();
        let mut rest = self.below(&folder);
        while let Some((member, relative)) = rest.first().and_then(|it| Some((it, path::below(&it.path, &folder)?))) {
            let (name, kind, members) = match relative.split_once('/') {
                Some((name, _)) => (name, Kind::Folder, self.below(&names::child(&folder, name)).len()),
                None => (relative, member.kind.clone(), 1),
            };
            children.push(Child { name: name.to_owned(), kind });
            rest = &rest[members..];
        }
        children
    }

    fn below(&self, folder: &str) -> &[Member<Place>] {
        path::range_below(&self.members, folder, |member| &member.path)
    }
}

fn inside(path: &str) -> Option<String> {
    if names::is_absolute(path) { None } else { path::join("", &names::spell(path.as_bytes())) }
}
