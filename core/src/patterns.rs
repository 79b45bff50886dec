//! Path patterns, matched without a regular-expression engine, which would be a fifth of the page's size.

use gix_ignore::glob::Pattern;
use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::wildmatch::Mode;

use crate::collections::{Map, Set};
use crate::path;
use crate::sieve::Sieve;
use crate::snapshot::{short_search, text};

/// Lines in gitignore style, of which the last that matches decides.
#[derive(Default)]
pub struct IgnoreList {
    /// Each pattern with its place. Those without a wildcard are looked up, so that a long list stays fast.
    literals: Map<Vec<u8>, Map<Pattern, usize>>,
    wildcards: Map<Pattern, usize>,
    sieve: Sieve,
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
        list.sieve = Sieve::new(&mut list.wildcards.keys().map(|pattern| pattern.text.as_slice()));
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
        let wildcards = self.sieve.candidates(path).into_iter().filter_map(|index| self.wildcards.get_index(index));
        let matching = literals.flatten().chain(wildcards).filter(|(pattern, _)| matches(pattern, path, is_folder));
        matching.max_by_key(|(_, place)| **place).map(|(pattern, _)| !pattern.is_negative())
    }
}

/// Whether a gitignore pattern matches `path` itself.
fn matches(pattern: &Pattern, path: &str, is_folder: bool) -> bool {
    let name_start = short_search::last(path.as_bytes(), b'/').map(|slash| slash + 1);
    let mode = Mode::NO_MATCH_SLASH_LITERAL;
    pattern.matches_repo_relative_path(path.into(), name_start, Some(is_folder), Case::Sensitive, mode)
}

/// Globs of whole paths, with `**` and `{a,b}`, as workspaces name their members.
pub struct Globs {
    literals: Set<String>,
    wildcards: Set<String>,
    sieve: Sieve,
}

impl Globs {
    pub fn new(globs: impl Iterator<Item = String>) -> Self {
        let (wildcards, literals): (Set<String>, _) = globs.partition(|glob| glob.contains(['*', '?', '[', '{', '\\']));
        let sieve = Sieve::new(&mut wildcards.iter().map(String::as_bytes));
        Self { literals, wildcards, sieve }
    }

    pub fn is_match(&self, path: &str) -> bool {
        let is_fit = |index: usize| fast_glob::glob_match(&self.wildcards[index], path);
        self.literals.contains(path) || self.sieve.candidates(path).into_iter().any(is_fit)
    }
}

/// Whether `text` is `pattern`, in which each `*` stands for anything.
#[inline]
pub fn fits(text: &str, pattern: &str) -> bool {
    let may_fit = |own: Option<&u8>, wanted: Option<&u8>| own == wanted || wanted == Some(&b'*');
    let (own, wanted) = (text.as_bytes(), pattern.as_bytes());
    // Nearly every text is turned away by one of its ends.
    may_fit(own.first(), wanted.first()) && may_fit(own.last(), wanted.last()) && fits_whole(text, pattern)
}

fn fits_whole(text: &str, pattern: &str) -> bool {
    let is_star = |byte| byte == b'*';
    let (Some(first), Some(last)) = (pattern.bytes().position(is_star), pattern.bytes().rposition(is_star)) else {
        return text == pattern;
    };
    let between = text.strip_prefix(&pattern[..first]).and_then(|text| text.strip_suffix(&pattern[last + 1..]));
    between.is_some_and(|between| {
        let mut parts = text::pieces(&pattern[first..last], is_star).filter(|part| !part.is_empty());
        parts.try_fold(between, |rest, part| Some(&rest[text::find(rest, part)? + part.len()..])).is_some()
    })
}

/// How the patterns of a fixed list end, which turns most names away before any pattern is tried.
#[derive(Default)]
pub struct Endings {
    fixed: Set<[u8; 3]>,
    /// The patterns with a wildcard among their last bytes.
    open: Vec<&'static str>,
}

impl Endings {
    pub fn of(patterns: impl Iterator<Item = &'static &'static str>) -> Self {
        let mut endings = Self::default();
        for name in patterns.map(|pattern| path::name(pattern)) {
            match name.as_bytes().last_chunk().filter(|ending| !ending.contains(&b'*')) {
                Some(ending) => _ = endings.fixed.insert(*ending),
                None => endings.open.push(name),
            }
        }
        endings
    }

    pub fn may_fit(&self, name: &str) -> bool {
        name.as_bytes().last_chunk().is_some_and(|ending| self.fixed.contains(ending)) || fits_any(name, &self.open)
    }
}

pub fn fits_any(text: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| fits(text, pattern))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_part() {
        assert!(fits("dev-requirements-3.txt", "*requirements*.txt"));
        assert!(fits("ab", "a*b") && fits("", "*") && fits("xaxbx", "*a*b*") && !fits("ab", "*b*a*"));
        assert!(!fits("a", "a*a"));
        assert!(!fits("requirements.txt.bak", "*requirements*.txt"));
    }

    #[test]
    fn the_last_line_and_the_nearest_folder_decide() {
        let list = IgnoreList::new("# notes\nbuild/\n*.log\n!keep.log\n/top.txt\n!build/kept\n".lines());
        let answers = ["a/build/b/c.js", "build", "a/b.log", "a/keep.log", "top.txt", "a/top.txt", "build/kept/a.js"]
            .map(|path| list.answer(path, false));
        assert_eq!(answers, [Some(true), None, Some(true), Some(false), Some(true), None, Some(false)]);
    }

    #[test]
    fn the_last_of_thousands_of_wildcards_decides() {
        let lines: Vec<_> = (0..3000).map(|number| format!("{}*-{number}*", ["", "!"][number % 2])).collect();
        let list = IgnoreList::new(lines.iter().map(String::as_str));
        let answers = ["a/b-2998.js", "a-2999/b.js", "a/b.js"].map(|path| list.answer(path, false));
        assert_eq!(answers, [Some(true), Some(false), None]);
    }

    #[test]
    fn a_star_stays_within_one_folder() {
        let globs = Globs::new(["{apps,libs}/*", "tools/**", "site"].map(str::to_owned).into_iter());
        let answers = ["libs/a", "libs/a/b", "tools/a/b", "site", "site/a"].map(|path| globs.is_match(path));
        assert_eq!(answers, [true, false, true, true, false]);
    }
}
