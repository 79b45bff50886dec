//! The one spelling of a path that every form of a repository shares.

use std::borrow::Cow;
use std::fmt::Write;

use super::limits::Tally;
use crate::collections::Order;
use crate::wording::quote;
use crate::{Entry, Error, path};

/// Cleans a manifest that was listed elsewhere, so that it gives the hash of the same files on disk.
///
/// Paths become NFC, `.git` and the litter of macOS are dropped, and the result is sorted by path. Each entry keeps
/// its companion, such as its bytes or the path to fetch it by. A path that is absolute or climbs out is refused.
pub fn manifest<T>(entries: impl IntoIterator<Item = (Entry, T)>) -> Result<Vec<(Entry, T)>, Error> {
    let (mut cleaned, mut tally) = (Vec::new(), Tally::default());
    for (entry, companion) in entries {
        let path = clean(&entry.path)?;
        if !path.is_empty() && path.split('/').all(is_content) {
            tally.add_file(&path)?;
            cleaned.push((Entry { path, link: entry.link.map(|target| spell(target.as_bytes()).into()) }, companion));
        }
    }
    cleaned.order_by(|left, right| left.0.path.cmp(&right.0.path));
    Ok(cleaned)
}

/// A stored name as NFC text. A byte that is not UTF-8 becomes `%XX`, so that two such names stay apart.
pub fn spell(name: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(name)
        && text.is_ascii()
    {
        return text.into();
    }
    let mut text = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        text += &path::composed(chunk.valid());
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "%{byte:02X}"));
    }
    text.into()
}

/// `path` in NFC, without empty and `.` parts.
pub(super) fn clean(path: &str) -> Result<String, Error> {
    let refusal = |fault: &str| Err(Error::new(format!("the path {} {fault}", show(path))));
    if is_absolute(path) {
        return refusal("is absolute");
    }
    let parts: Vec<&str> = crate::path::parts(path).filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.contains(&"..") {
        return refusal("climbs out of its folder");
    }
    Ok(spell(parts.join("/").as_bytes()).into())
}

/// A backslash is a letter like any other, as it is to git.
pub(super) fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..])
}

/// What macOS leaves in folders and archives.
pub(super) fn is_litter(name: &str) -> bool {
    matches!(name, "__MACOSX" | ".DS_Store") || name.starts_with("._")
}

/// Whether a file or folder of this name belongs to the project.
pub(super) fn is_content(name: &str) -> bool {
    name != ".git" && !is_litter(name)
}

pub(super) fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, name].join("/") }
}

/// A name for a message. It may be a stranger's, so control characters are kept from the terminal.
pub(super) fn show(name: &str) -> String {
    quote(&name.replace(char::is_control, "\u{fffd}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(listed: &[&str]) -> Result<Vec<String>, Error> {
        let entries = listed.iter().map(|path| (Entry { path: (*path).to_owned(), link: None }, ()));
        Ok(manifest(entries)?.into_iter().map(|(entry, ())| entry.path).collect())
    }

    #[test]
    fn a_manifest_is_composed_sorted_and_free_of_litter() {
        let listed = ["z//cafe\u{301}.md", "./a.py", "z/.DS_Store", "__MACOSX/a.py", "._a.py", "z/.git/HEAD"];
        assert_eq!(paths(&listed).unwrap(), ["a.py", "z/caf\u{e9}.md"]);
    }

    #[test]
    fn a_path_that_leaves_the_root_is_refused() {
        for path in ["/etc/hosts", "C:/a", "a/../../b", "a/../b"] {
            assert!(paths(&[path]).unwrap_err().to_string().contains(path));
        }
    }

    #[test]
    fn a_name_that_only_looks_like_a_windows_path_is_kept() {
        assert_eq!(paths(&["C:\\till\\a.db"]).unwrap(), ["C:\\till\\a.db"]);
    }

    #[test]
    fn names_that_are_not_utf_8_stay_apart() {
        assert_eq!([spell(b"caf\xe9"), spell(b"caf\xe8")], ["caf%E9", "caf%E8"]);
    }
}
