//! Path patterns, matched without a regular-expression engine, which would be a fifth of the page's size.

use gix_ignore::glob::Pattern;
use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::wildmatch::Mode;

use crate::collections::{Map, Set};
use crate::path;

/// Lines in gitignore style, of which the last that matches decides.
#[derive(Default)]
pub struct IgnoreList {
    /// Each pattern with its place. Those without a wildcard are looked up, so that a long list stays fast.
    literals: Map<Vec<u8>, Map<Pattern, usize>>,
    wildcards: Map<Pattern, usize>,
}

impl IgnoreList {
    pub fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        for (place, (pattern, _, _)) in lines.flat_map(|line| gix_ignore::parse(line.as_bytes(), false)).enumerate() {
            match pattern.first_wildcard_pos {
                None => list.literals.entry(pattern.text.to_vec()).or_default().insert(pattern, place),
                Some(_) => list.wildcards.insert(pattern, place),
            };
        }
        list
    }

    /// Whether `path`, or else the nearest folder above it that a line speaks of, is ignored. `None` if no line does.
    pub fn answer(&self, path: &str, is_folder: bool) -> Option<bool> {
        let mut folders = path::ancestors(path).filter(|folder| !folder.is_empty());
        self.answer_for(path, is_folder).or_else(|| folders.find_map(|folder| self.answer_for(folder, true)))
    }

    /// The same for `path` itself.
    pub fn answer_for(&self, path: &str, is_folder: bool) -> Option<bool> {
        let literals = [path, path::name(path)].into_iter().filter_map(|text| self.literals.get(text.as_bytes()));
        let matching =
            literals.flatten().chain(&self.wildcards).filter(|(pattern, _)| matches(pattern, path, is_folder));
        matching.max_by_key(|(_, place)| **place).map(|(pattern, _)| !pattern.is_negative())
    }
}

/// Whether a gitignore pattern matches `path` itself.
fn matches(pattern: &Pattern, path: &str, is_folder: bool) -> bool {
    let name_start = path.rfind('/').map(|slash| slash + 1);
    let mode = Mode::NO_MATCH_SLASH_LITERAL;
    pattern.matches_repo_relative_path(path.into(), name_start, Some(is_folder), Case::Sensitive, mode)
}

/// Globs of whole paths, with `**` and `{a,b}`, as workspaces name their members.
pub struct Globs {
    literals: Set<String>,
    wildcards: Set<String>,
}

impl Globs {
    pub fn new(globs: impl Iterator<Item = String>) -> Self {
        let (wildcards, literals) = globs.partition(|glob| glob.contains(['*', '?', '[', '{', '\\']));
        Self { literals, wildcards }
    }

    pub fn is_match(&self, path: &str) -> bool {
        self.literals.contains(path) || self.wildcards.iter().any(|glob| fast_glob::glob_match(glob, path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_and_the_nearest_folder_decide() {
        let list = IgnoreList::new("# notes\nbuild/\n*.log\n!keep.log\n/top.txt\n!build/kept\n".lines());
        let answers = ["a/build/b/c.js", "build", "a/b.log", "a/keep.log", "top.txt", "a/top.txt", "build/kept/a.js"]
            .map(|path| list.answer(path, false));
        assert_eq!(answers, [Some(true), None, Some(true), Some(false), Some(true), None, Some(false)]);
    }

    #[test]
    fn a_star_stays_within_one_folder() {
        let globs = Globs::new(["{apps,libs}/*", "tools/**", "site"].map(str::to_owned).into_iter());
        let answers = ["libs/a", "libs/a/b", "tools/a/b", "site", "site/a"].map(|path| globs.is_match(path));
        assert_eq!(answers, [true, false, true, true, false]);
    }
}
