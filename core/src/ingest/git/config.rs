//! The few settings that say how a repository is stored, and where it came from.

use gix_config::file::Metadata;

use super::damaged;
use crate::Error;
use crate::ingest::Volume;
use crate::ingest::limits::MOST_RULE_BYTES;
use crate::ingest::names::show;

pub struct Config {
    pub hash: gix_hash::Kind,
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
        let file = gix_config::File::from_bytes_no_includes(bytes, Metadata::api(), Default::default())
            .map_err(|_| damaged(path, "it does not parse"))?;
        let text = |key: &str| file.string(key).map(|value| value.to_string());
        let switch = |key: &str| file.boolean(key).ok().flatten();
        let hash = match text("extensions.objectFormat").as_deref() {
            None | Some("sha1") => gix_hash::Kind::Sha1,
            Some("sha256") => gix_hash::Kind::Sha256,
            Some(other) => return Err(Error::new(format!("git's object format {} is not read", show(other)))),
        };
        let mut remotes = file.sections_by_name("remote").into_iter().flatten();
        Ok(Self {
            hash,
            has_reftable: text("extensions.refStorage").is_some_and(|storage| storage != "files"),
            is_partial_clone: text("extensions.partialClone").is_some()
                || remotes.any(|remote| remote.value("promisor").is_some()),
            has_links: switch("core.symlinks").unwrap_or(true),
            ignores_case: switch("core.ignoreCase").unwrap_or(false),
            origin: text("remote.origin.url").and_then(|url| public_address(&url)),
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
