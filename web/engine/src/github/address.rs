//! The ways in which people name a repository on GitHub.

use percent_encoding::percent_decode_str;

const SITE: &str = "github.com";
const ARCHIVE_ENDINGS: [&str; 2] = [".zip", ".tar.gz"];

#[derive(Debug, PartialEq, Eq)]
pub struct Address {
    /// `owner/name`.
    pub name: String,
    /// What the branch, tag or commit may be, to be tried in order. Empty for the default branch.
    pub revisions: Vec<String>,
}

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('<').trim_end_matches('>');
        let path = without_host(text)?;
        let (owner, rest) = path.trim_start_matches('/').split_once('/')?;
        let (name, rest) = rest.split_at(rest.find(['/', '@', '#', '?']).unwrap_or(rest.len()));
        let name = name.strip_suffix(".git").unwrap_or(name);
        let revisions = match rest.split_at_checked(1) {
            Some(("@", revision)) => whole(revision),
            // In a URL, `#` starts an anchor such as `#readme`.
            Some(("#", revision)) if path == text || text.contains(".git#") => whole(revision),
            Some(("/", page)) => revisions_of(page.split(['?', '#']).next().unwrap_or(page)),
            _ => Vec::new(),
        };
        (is_name(owner) && is_name(name)).then(|| Self { name: format!("{owner}/{name}"), revisions })
    }
}

/// `None` where the host is another.
fn without_host(text: &str) -> Option<&str> {
    let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
    let (authority, path) = rest.split_once('/')?;
    let host_and_owner = authority.rsplit('@').next()?;
    let (host, after_colon) = host_and_owner.split_once(':').unwrap_or((host_and_owner, ""));
    let is_github = host.to_ascii_lowercase().trim_start_matches("www.") == SITE;
    match (is_github, rest == text) {
        (true, true) if !after_colon.is_empty() => Some(&rest[authority.len() - after_colon.len()..]),
        (true, _) => Some(path),
        (false, true) => (!authority.contains(['.', ':'])).then_some(text),
        (false, false) => None,
    }
}

fn is_name(text: &str) -> bool {
    text.bytes().any(|byte| byte != b'.')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

fn revisions_of(page: &str) -> Vec<String> {
    let page = percent_decode_str(page).decode_utf8_lossy();
    match page.trim_end_matches('/').split_once('/') {
        // A branch's name may hold slashes, so it is not known where it ends and a path begins.
        Some(("tree" | "blob" | "blame" | "commits" | "commit", rest)) => {
            let rest = short_name(rest);
            rest.match_indices('/').map(|(end, _)| &rest[..end]).chain([rest]).map(str::to_owned).collect()
        }
        Some(("releases", rest)) => whole(rest.strip_prefix("tag/").unwrap_or_default()),
        Some(("archive", rest)) => {
            whole(short_name(ARCHIVE_ENDINGS.iter().find_map(|ending| rest.strip_suffix(ending)).unwrap_or(rest)))
        }
        Some(("pull", rest)) => match rest.split_once("/commits/") {
            Some((_, commit)) => whole(commit),
            None => whole(&format!("refs/pull/{}/head", rest.split('/').next().unwrap_or(rest))),
        },
        _ => Vec::new(),
    }
}

fn short_name(reference: &str) -> &str {
    ["refs/heads/", "refs/tags/"].iter().find_map(|prefix| reference.strip_prefix(prefix)).unwrap_or(reference)
}

fn whole(revision: &str) -> Vec<String> {
    (!revision.is_empty()).then(|| revision.to_owned()).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn each_usual_form_is_read() {
        let forms: &[(&str, &[&str])] = &[
            (" acme/ledger.js\n", &[]),
            ("acme/ledger.js@release/2", &["release/2"]),
            ("acme/ledger.js#v1.0", &["v1.0"]),
            ("github.com/acme/ledger.js/", &[]),
            ("HTTPS://WWW.GitHub.com/acme/ledger.js#readme", &[]),
            ("https://github.com/acme/ledger.js?tab=readme-ov-file", &[]),
            ("git+https://github.com/acme/ledger.js.git#next", &["next"]),
            ("git@github.com:acme/ledger.js.git", &[]),
            ("ssh://git@github.com:22/acme/ledger.js.git", &[]),
            ("https://github.com/acme/ledger.js/issues/4", &[]),
            ("https://github.com/acme/ledger.js/tree/fix/a%23b/src/", &["fix", "fix/a#b", "fix/a#b/src"]),
            ("https://github.com/acme/ledger.js/blob/main/a.js#L4", &["main", "main/a.js"]),
            ("https://github.com/acme/ledger.js/commit/0a1b2c3?diff=split", &["0a1b2c3"]),
            ("https://github.com/acme/ledger.js/releases/tag/core%402.0", &["core@2.0"]),
            ("https://github.com/acme/ledger.js/archive/refs/tags/v2.tar.gz", &["v2"]),
            ("https://github.com/acme/ledger.js/pull/12/files", &["refs/pull/12/head"]),
        ];
        for (text, revisions) in forms {
            let address = Address::parse(text).expect(text);
            assert_eq!(address.name, "acme/ledger.js", "{text}");
            assert_eq!(address.revisions, *revisions, "{text}");
        }
    }

    #[wasm_bindgen_test]
    fn anything_else_is_refused() {
        let others = ["https://forge.test/acme/ledger", "forge.test/acme/ledger", "https://github.com.forge.test/a/b"];
        for text in ["", "ledger", "acme/", "acme/..", "acme/led ger", "github.com/acme", "é/è"].iter().chain(&others)
        {
            assert_eq!(Address::parse(text), None, "{text}");
        }
    }
}
