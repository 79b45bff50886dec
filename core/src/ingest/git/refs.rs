//! References: loose files first, then `packed-refs`.

use gix_hash::ObjectId;

use super::{Repository, damaged, first_line};
use crate::Error;

/// Git's own limit.
const MOST_SYMBOLIC_STEPS: usize = 5;

enum Target {
    Object(ObjectId),
    Reference(String),
}

impl Target {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let line = first_line(bytes)?;
        match line.strip_prefix("ref:") {
            Some(name) => Some(name.trim()).filter(|name| is_full_name(name)).map(|name| Self::Reference(name.into())),
            None => ObjectId::from_hex(line.split_whitespace().next()?.as_bytes()).ok().map(Self::Object),
        }
    }
}

impl Repository {
    /// `None` before the first commit.
    pub fn head(&self) -> Result<Option<ObjectId>, Error> {
        self.reference("HEAD")
    }

    /// What a short name means, by git's order of precedence.
    pub(super) fn named(&self, name: &str) -> Result<Option<ObjectId>, Error> {
        let places = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"].map(|place| format!("{place}{name}"));
        let candidates = places.into_iter().chain([format!("refs/remotes/{name}/HEAD")]);
        candidates.filter(|name| is_full_name(name)).find_map(|name| self.reference(&name).transpose()).transpose()
    }

    fn reference(&self, name: &str) -> Result<Option<ObjectId>, Error> {
        if self.config.has_reftable {
            return Err(Error::new("the repository keeps its references in the reftable format, which is not read"));
        }
        let mut name = name.to_owned();
        for _ in 0..=MOST_SYMBOLIC_STEPS {
            let loose = if name.starts_with("refs/") { self.load_common(&name)? } else { self.load_own(&name)? };
            let Some(bytes) = loose else { return self.packed_reference(&name) };
            match Target::parse(&bytes).ok_or_else(|| damaged(&name, "it is not a reference"))? {
                Target::Object(id) => return Ok(Some(id)),
                Target::Reference(next) => name = next,
            }
        }
        Err(damaged(&name, "the references form a loop"))
    }

    fn packed_reference(&self, name: &str) -> Result<Option<ObjectId>, Error> {
        let Some(bytes) = self.load_common("packed-refs")? else { return Ok(None) };
        let fault = |_| damaged("packed-refs", "it does not parse");
        // Every line is read, lest a damaged one pass for a branch that has no commit yet.
        for reference in gix_ref::packed::Iter::new(&bytes, self.config.hash).map_err(fault)? {
            let reference = reference.map_err(fault)?;
            if reference.name.as_bstr() == name {
                return Ok(Some(reference.target()));
            }
        }
        Ok(None)
    }
}

/// Such a name stays inside the repository's folder, and is none of its other files.
fn is_full_name(name: &str) -> bool {
    (name.starts_with("refs/") || name.ends_with("HEAD") && !name.contains('/'))
        && <&gix_ref::FullNameRef>::try_from(name).is_ok()
}
