//! Repository paths: `/` between parts, no leading or trailing one, and `""` for the root.

use std::borrow::Cow;

pub const MOST_BYTES: usize = 4096;

pub fn name(path: &str) -> &str {
    split_at_last(path, b'/').map_or(path, |(_, name)| name)
}

pub fn parent(path: &str) -> &str {
    split_at_last(path, b'/').map_or("", |(parent, _)| parent)
}

/// What follows the name's last dot. A leading dot starts no extension.
pub fn extension(path: &str) -> &str {
    last_dot(path).map_or("", |dot| &path[dot + 1..])
}

/// The name without its extension.
pub fn stem(path: &str) -> &str {
    name(&path[..last_dot(path).unwrap_or(path.len())])
}

fn last_dot(path: &str) -> Option<usize> {
    let bytes = path.as_bytes();
    let at = bytes.iter().rposition(|byte| matches!(byte, b'.' | b'/'))?;
    matches!(bytes[..=at], [.., before, b'.'] if before != b'/').then_some(at)
}

/// `rsplit_once`, without a searcher that costs more to set up than a path does to scan.
fn split_at_last(text: &str, mark: u8) -> Option<(&str, &str)> {
    crate::snapshot::short_search::last(text.as_bytes(), mark).map(|at| (&text[..at], &text[at + 1..]))
}

/// In NFC, which is how every path is kept.
pub fn composed(path: &str) -> Cow<'_, str> {
    icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(path)
}

pub fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    crate::snapshot::text::pieces(path, |byte| byte == b'/')
}

/// The names of the folders that hold `path`, outermost first.
pub fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    parts(parent(path)).filter(|part| !part.is_empty())
}

/// The paths of the folders that hold `path`, innermost first, ending with the root. None is longer than a real one.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    let start = if path.len() > MOST_BYTES { &path[..path.floor_char_boundary(MOST_BYTES)] } else { path };
    std::iter::successors(Some(parent(start)), |folder| (!folder.is_empty()).then(|| parent(folder)))
}

/// `path` as seen from `folder`, if it lies below it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// The items of a list sorted by path that lie under `folder`.
pub fn range_below<'a, T>(sorted: &'a [T], folder: &str, path_of: impl Fn(&T) -> &str) -> &'a [T] {
    if folder.is_empty() {
        return sorted;
    }
    let prefix = format!("{folder}/");
    let rest = &sorted[sorted.partition_point(|item| path_of(item) < prefix.as_str())..];
    &rest[..rest.partition_point(|item| path_of(item).starts_with(&prefix))]
}

/// `relative` resolved against `folder`, or `None` where it climbs out of the repository.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut joined = String::with_capacity(folder.len() + relative.len() + 1);
    joined.push_str(folder);
    for part in parts(relative) {
        match part {
            "" | "." => {}
            ".." if joined.is_empty() => return None,
            ".." => joined.truncate(parent(&joined).len()),
            _ => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(part);
            }
        }
    }
    Some(joined)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_path_has_only_the_ancestors_that_could_exist() {
        assert_eq!(ancestors(&"a/".repeat(100_000)).count(), MOST_BYTES / 2 + 1);
    }

    #[test]
    fn a_dot_file_has_no_extension() {
        assert_eq!((stem("a/.env"), extension("a/.env")), (".env", ""));
        assert_eq!((stem(".env"), extension(".env")), (".env", ""));
        assert_eq!((stem("a.d/b"), extension("a.d/b")), ("b", ""));
        assert_eq!((stem("a/b.test.ts"), extension("a/b.test.ts")), ("b.test", "ts"));
    }

    #[test]
    fn joining_stops_at_the_root() {
        assert_eq!(join("a/b", "../c/./d/").as_deref(), Some("a/c/d"));
        assert_eq!(join("a", "..").as_deref(), Some(""));
        assert_eq!(join("a", "../../b"), None);
    }

    #[test]
    fn ancestors_end_with_the_root() {
        assert_eq!(ancestors("a/b/c").collect::<Vec<_>>(), ["a/b", "a", ""]);
        assert_eq!(below("ab/c", "a"), None);
    }
}
