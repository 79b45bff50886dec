//! The few settings that say how a repository is stored, and where it came from.

use super::damaged;
use super::settings::{Setting, settings};
use crate::Error;
use crate::ingest::Volume;
use crate::ingest::limits::MOST_RULE_BYTES;
use crate::ingest::names::show;
use crate::snapshot::text;

pub struct Config {
    pub hash: gix_hash::Kind,
    pub is_bare: bool,
    /// As it is written, from the git folder.
    pub work_tree: Option<String>,
    pub has_reftable: bool,
    /// Objects that are missing were left on a server.
    pub is_partial_clone: bool,
    /// False where git checks a symbolic link out as a text file.
    pub has_links: bool,
    pub ignores_case: bool,
    pub origin: Option<String>,
}

impl Config {
    pub fn read(volume: &dyn Volume, path: &str) -> Result<Self, Error> {
        let bytes = volume.load(path)?;
        let bytes = bytes.as_deref().unwrap_or_default();
        if bytes.len() > MOST_RULE_BYTES {
            return Err(damaged(path, "it is too long"));
        }
        let text = text::decode(bytes);
        let last = |section, key| settings(&text).filter(|setting| setting.is(section, key)).last();
        let hash = match last("extensions", "objectFormat").map(|format| format.text()).as_deref() {
            None | Some("sha1") => gix_hash::Kind::Sha1,
            Some("sha256") => gix_hash::Kind::Sha256,
            Some(other) => return Err(Error::new(format!("git's object format {} is not read", show(other)))),
        };
        let is_origin = |setting: &Setting<'_>| setting.is("remote", "url") && setting.subsection == "origin";
        Ok(Self {
            hash,
            is_bare: last("core", "bare").is_some_and(|setting| setting.is_on()),
            work_tree: last("core", "worktree").map(|setting| setting.text()),
            has_reftable: last("extensions", "refStorage").is_some_and(|storage| storage.text() != "files"),
            is_partial_clone: last("extensions", "partialClone").or(last("remote", "promisor")).is_some(),
            has_links: last("core", "symlinks").is_none_or(|setting| setting.is_on()),
            ignores_case: last("core", "ignoreCase").is_some_and(|setting| setting.is_on()),
            origin: settings(&text).find(is_origin).and_then(|url| public_address(&url.text())),
        })
    }
}

/// `url` without what may be a secret. A local path is nobody else's business, and gives nothing.
fn public_address(url: &str) -> Option<String> {
    let (scheme, rest) = url.split_once("://").map_or((None, url), |(scheme, rest)| (Some(scheme), rest));
    let (user, place) = rest.rsplit_once('@').unwrap_or(("", rest));
    let place = place.split(['?', '#']).next().filter(|place| !place.contains(char::is_control))?;
    // Every host's SSH address has this user, and is of no use without it.
    let user = if user == "git" { "git@" } else { "" };
    match scheme {
        Some(scheme @ ("http" | "https" | "git" | "ssh")) => Some(format!("{scheme}://{user}{place}")),
        Some(_) => None,
        None => {
            let (host, path) = place.split_once(':')?;
            (host.len() > 1 && !host.contains('/') && !path.starts_with(':')).then(|| format!("{user}{place}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_loses_its_credentials() {
        for (url, public) in [
            ("https://dev:p@ss/word@forge.test/acme/till.git", "https://forge.test/acme/till.git"),
            ("https://token@forge.test/acme/till?access=token", "https://forge.test/acme/till"),
            ("git@forge.test:acme/till.git", "git@forge.test:acme/till.git"),
            ("ssh://dev@forge.test:22/acme/till", "ssh://forge.test:22/acme/till"),
        ] {
            assert_eq!(public_address(url).as_deref(), Some(public));
        }
    }

    #[test]
    fn a_local_origin_is_left_out() {
        for url in ["/home/dev/till", "../till", "file:///home/dev/till", "C:\\till", "ext::run secret"] {
            assert_eq!(public_address(url), None);
        }
    }
}
