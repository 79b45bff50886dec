//! Every file of the repository with its facts, and the questions asked of paths.

use super::Role;
use crate::collections::{Map, Set};
use crate::document::Document;
use crate::language::{Code, Import, Language};
use crate::patterns::IgnoreList;
use crate::{automation, ecosystem, path};

const MOST_LINKS_FOLLOWED: usize = 16;

#[derive(Default)]
pub struct File {
    pub path: String,
    pub role: Role,
    /// Under examples, benchmarks or docs: part of the repository, but not of what it ships.
    pub is_aside: bool,
    /// What a symbolic link points to. A link has no facts of its own.
    pub link: Option<String>,
    pub reading: Reading,
    pub language: Option<&'static Language>,
    /// Lines that are not blank.
    pub text_lines: u32,
    /// The line of the first merge conflict's opening marker.
    pub conflict_line: Option<u32>,
    pub is_api_contract: bool,
    pub code: Option<Box<Code>>,
    pub document: Option<Box<Document>>,
    pub ecosystem: Option<Box<ecosystem::Facts>>,
    pub automation: Option<Box<automation::Facts>>,
    /// The whole text of the few small files that say how to treat others, such as `.gitignore`.
    pub rules: Option<String>,
}

impl File {
    /// Whether it has one of these extensions, or is read as a language that does.
    pub fn is_written_in(&self, extensions: &[&str]) -> bool {
        let usual = self.language.and_then(|language| language.extensions.first());
        usual.is_some_and(|usual| extensions.contains(usual)) || extensions.contains(&path::extension(&self.path))
    }

    /// Where it is one, and parses.
    pub fn manifest(&self) -> Option<&ecosystem::Manifest> {
        self.ecosystem.as_ref()?.manifest.as_ref()?.as_ref().ok()
    }

    pub fn imports(&self) -> impl Iterator<Item = &Import> {
        self.code.as_ref().map_or(&[][..], |code| &code.imports).iter()
    }

    /// The short strings of its code.
    pub fn strings(&self) -> impl Iterator<Item = &str> + Clone {
        self.code.as_ref().map_or(&[][..], |code| &code.strings).iter().map(|string| &**string)
    }

    /// Its strings, and then its words.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        self.strings().chain(self.words())
    }

    /// What it mentions, if it holds settings, styles, markup or scripts.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.ecosystem
            .iter()
            .map(|facts| &facts.words)
            .chain(self.manifest().map(|manifest| &manifest.words))
            .flat_map(ecosystem::Words::iter)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Reading {
    /// Only its path matters.
    #[default]
    NotNeeded,
    /// With the SHA-256 of its text.
    Read([u8; 32]),
    TooLarge,
    Unreadable,
}

/// Sorted by path.
pub struct Files {
    list: Vec<File>,
    paths: Set<Box<str>>,
    folders: Set<Box<str>>,
    submodules: Vec<String>,
    git_ignores: Map<String, IgnoreList>,
}

impl Files {
    pub(super) fn new(list: Vec<File>, submodules: Vec<String>, git_ignores: Map<String, IgnoreList>) -> Self {
        let mut folders = Set::<Box<str>>::default();
        folders.extend(submodules.iter().map(|folder| folder.as_str().into()));
        for inner in list.iter().map(|file| &file.path).chain(&submodules) {
            for folder in path::ancestors(inner) {
                if folders.contains(folder) {
                    break;
                }
                folders.insert(folder.into());
            }
        }
        let paths = list.iter().map(|file| file.path.as_str().into()).collect();
        Self { list, paths, folders, submodules, git_ignores }
    }

    pub(super) fn set_role(&mut self, index: usize, role: Role) {
        self.list[index].role = role;
    }

    pub fn index_of(&self, path: &str) -> Option<usize> {
        self.paths.get_index_of(path)
    }

    /// The entry at exactly this path.
    pub fn at(&self, path: &str) -> Option<&File> {
        self.index_of(path).map(|index| &self.list[index])
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.folders.contains(path)
    }

    /// Every file under `folder`, at any depth.
    pub fn below(&self, folder: &str) -> &[File] {
        path::range_below(&self.list, folder, |file| &file.path)
    }

    /// The files directly in `folder`.
    pub fn children<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a File> {
        self.below(folder).iter().filter(move |file| path::parent(&file.path).len() == folder.len())
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &File> {
        self.list.iter().filter(move |file| file.role == role)
    }

    /// Source and test files in a language that is read.
    pub fn code(&self) -> impl Iterator<Item = (&File, &Code)> {
        let judged = self.list.iter().filter(|file| matches!(file.role, Role::Source | Role::Test));
        judged.filter_map(|file| Some((file, file.code.as_deref()?)))
    }

    /// Source files in a language that is read.
    pub fn source(&self) -> impl Iterator<Item = (&File, &Code)> {
        self.code().filter(|(file, _)| file.role == Role::Source)
    }

    /// The documents that are judged. A symbolic link to one is not among them.
    pub fn documents(&self) -> impl Iterator<Item = (&File, &Document)> {
        self.with_role(Role::Documentation).filter_map(|file| Some((file, file.document.as_deref()?)))
    }

    /// The file that `path` leads to, through any symbolic links.
    pub fn open(&self, path: &str) -> Option<&File> {
        self.at(&self.real_path(path)?)
    }

    /// Whether `path` leads to a file or a folder. A submodule's files are not here, and are taken on trust.
    pub fn exists(&self, path: &str) -> bool {
        self.real_path(path).is_some_and(|real| {
            self.paths.contains(real.as_str()) || self.is_folder(&real) || self.is_in_submodule(&real)
        })
    }

    pub fn has_submodules(&self) -> bool {
        !self.submodules.is_empty()
    }

    pub fn is_in_submodule(&self, path: &str) -> bool {
        self.submodules.iter().any(|submodule| path == submodule || path::below(path, submodule).is_some())
    }

    /// `path` with the symbolic links on its way replaced, unless they loop or leave the repository.
    pub fn real_path(&self, path: &str) -> Option<String> {
        let mut current = path.to_owned();
        for _ in 0..MOST_LINKS_FOLLOWED {
            let link_at = |prefix: &str| self.at(prefix).and_then(|file| Some((file, file.link.as_ref()?)));
            let Some((file, target)) = link_at(&current).or_else(|| path::ancestors(&current).find_map(link_at)) else {
                return Some(current);
            };
            if target.starts_with('/') {
                return None;
            }
            current = path::join(path::parent(&file.path), &format!("{target}{}", &current[file.path.len()..]))?;
        }
        None
    }

    /// Whether the repository's `.gitignore` files cover `path`, which need not exist.
    pub fn is_git_ignored(&self, path: &str) -> bool {
        super::path_rules::is_git_ignored(&self.git_ignores, path)
    }
}

impl std::ops::Deref for Files {
    type Target = [File];

    fn deref(&self) -> &[File] {
        &self.list
    }
}
