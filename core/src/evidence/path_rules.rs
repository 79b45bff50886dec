//! The files that say how to treat other paths: ignore lists, attributes and submodules.

use super::{File, Role};
use crate::collections::Map;
use crate::path;
use crate::patterns::IgnoreList;

pub const IGNORE_LIST: &str = ".assessorignore";

pub fn holds_rules(path: &str) -> bool {
    matches!(path::name(path), ".gitignore" | ".gitattributes") || matches!(path, IGNORE_LIST | ".gitmodules")
}

/// The folder and text of each file of this name.
fn rules_named<'a>(files: &'a [File], name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let rules = files.iter().filter_map(|file| Some((file.path.as_str(), file.rules.as_deref()?)));
    rules.filter(move |(path, _)| path::name(path) == name).map(|(path, text)| (path::parent(path), text))
}

pub fn git_ignores(files: &[File]) -> Map<String, IgnoreList> {
    rules_named(files, ".gitignore").map(|(folder, text)| (folder.to_owned(), IgnoreList::new(text.lines()))).collect()
}

/// A path that does not exist may be meant as a file or as a folder, so both are tried.
pub fn is_git_ignored(ignores: &Map<String, IgnoreList>, path: &str) -> bool {
    innermost_match(ignores, path, true)
}

/// The innermost list that speaks of `path` decides.
fn innermost_match(lists: &Map<String, IgnoreList>, path: &str, may_be_folder: bool) -> bool {
    let answer = |folder| lists.get(folder)?.answer(path::below(path, folder)?, may_be_folder);
    !lists.is_empty() && path::ancestors(path).find_map(answer).unwrap_or(false)
}

pub fn submodules(files: &[File]) -> Vec<String> {
    let settings =
        rules_named(files, ".gitmodules").flat_map(|(_, text)| text.lines()).filter_map(|line| line.split_once('='));
    let paths = settings.filter(|(key, _)| key.trim().eq_ignore_ascii_case("path"));
    paths
        .filter_map(|(_, value)| path::join("", value.trim().trim_matches('"')))
        .filter(|path| !path.is_empty())
        .collect()
}

/// Gives the files that the ignore list or an attribute sets aside their role.
pub fn apply(files: &mut [File], obeys_ignore_list: bool) {
    let ignored: Map<_, _> = rules_named(files, IGNORE_LIST)
        .map(|(folder, text)| (folder.to_owned(), IgnoreList::new(text.lines().map(str::trim))))
        .collect();
    let generated = attribute(files, "linguist-generated");
    let vendored = attribute(files, "linguist-vendored");
    for file in files {
        let is_code = matches!(file.role, Role::Source | Role::Test);
        let is_inner_document = file.role == Role::Documentation && file.path.contains('/');
        if obeys_ignore_list && file.rules.is_none() && innermost_match(&ignored, &file.path, false) {
            file.role = Role::Ignored;
        } else if (is_code || is_inner_document) && innermost_match(&generated, &file.path, false) {
            file.role = Role::Generated;
        } else if may_be_vendored(file) && innermost_match(&vendored, &file.path, false) {
            file.role = Role::Vendored;
        }
    }
}

/// Tests and docs often carry the mark only to keep them out of a forge's language bar. Samples beside tests do not.
fn may_be_vendored(file: &File) -> bool {
    let holds_tests = || {
        file.code
            .as_ref()
            .is_some_and(|code| !code.cases.is_empty() || !code.macro_cases.is_empty() || code.assertions > 0)
    };
    matches!(file.role, Role::Source | Role::Other) || file.role == Role::Test && !holds_tests()
}

/// The paths that have a boolean attribute, as one list for each folder that sets it.
fn attribute(files: &[File], name: &str) -> Map<String, IgnoreList> {
    let pattern_of = |line: &str| {
        let mut words = line.split_whitespace();
        let pattern = words.next().filter(|pattern| !pattern.starts_with(['#', '!']))?;
        let setting = words.rfind(|word| word.trim_start_matches(['-', '!']).split('=').next() == Some(name))?;
        let is_unset = setting.starts_with(['-', '!']) || setting.ends_with("=false");
        Some(if is_unset { format!("!{pattern}") } else { pattern.to_owned() })
    };
    let lists = rules_named(files, ".gitattributes")
        .map(|(folder, text)| (folder, text.lines().filter_map(pattern_of).collect::<Vec<_>>()));
    let lists = lists.filter(|(_, patterns)| !patterns.is_empty());
    lists.map(|(folder, patterns)| (folder.to_owned(), IgnoreList::new(patterns.iter().map(String::as_str)))).collect()
}
