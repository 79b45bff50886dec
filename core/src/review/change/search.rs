//! Finds the lines on which names stand, in files that the change may not have touched.

use std::ops::Range;
use std::sync::OnceLock;

use super::context::Side;
use crate::Error;
use crate::collections::{Map, Set};
use crate::evidence::File;
use crate::language::detail::{self, Declared, Detail, Use};

/// The files that hold any of some names.
pub struct Search<'a> {
    pub files: Vec<Holder<'a>>,
    by_word: Map<usize, Vec<usize>>,
    words: Set<String>,
}

pub struct Holder<'a> {
    pub index: usize,
    pub file: &'a File,
    pub text: String,
    /// With the uses of the names that were searched for. Those, and what it declares, are sorted by name.
    pub detail: Option<Detail>,
    /// For each word, the number and the bytes of each line that holds it.
    lines: Map<String, Vec<(u32, Range<usize>)>>,
    /// For a document, each heading's line and whether its section is about another time.
    pub sections: OnceLock<Vec<(u32, bool)>>,
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|letter: char| !is_in_word(letter)).filter(|word| !word.is_empty())
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The word by which a name such as `--dry-run` or `valid?` is looked up.
fn key(name: &str) -> &str {
    words(name).max_by_key(|word| word.len()).unwrap_or_default()
}

/// Where a name stands whole in a line. A hyphen carries a word on, as in `--dry-run`.
pub fn places<'a>(line: &'a str, name: &'a str) -> impl Iterator<Item = usize> {
    let joins = |letter: char| is_in_word(letter) || letter == '-';
    let starts = line.match_indices(name).map(|(start, _)| start);
    starts.filter(move |&start| !line[..start].ends_with(joins) && !line[start + name.len()..].starts_with(joins))
}

impl<'a> Search<'a> {
    pub fn run<'n>(
        side: &'a Side<'a>,
        names: impl Iterator<Item = &'n str>,
        is_searched: impl Fn(&File) -> bool,
    ) -> Result<Self, Error> {
        let words: Set<String> = names.map(|name| key(name).to_owned()).collect();
        let is_read = |(_, file): &(usize, &File)| !words.is_empty() && file.link.is_none() && is_searched(file);
        let searched: Vec<(usize, &File)> = side.evidence.files.iter().enumerate().filter(is_read).collect();
        let read = |file, text: &str| Holder::read(file, text, &words);
        let holders = side.snapshot.read_texts(&searched, |(_, file)| &file.path, read)?;
        let files: Vec<Holder<'_>> = holders.into_iter().flatten().collect();
        let mut by_word = Map::<usize, Vec<usize>>::default();
        for (position, holder) in files.iter().enumerate() {
            let held = holder.lines.keys().filter_map(|word| words.get_index_of(word));
            held.for_each(|word| by_word.entry(word).or_default().push(position));
        }
        Ok(Self { files, by_word, words })
    }

    /// The files that hold a name's longest word, and so may hold the name.
    pub fn holders(&self, name: &str) -> impl Iterator<Item = &Holder<'a>> + Clone + use<'_, 'a> {
        let positions = self.words.get_index_of(key(name)).and_then(|word| self.by_word.get(&word));
        positions.into_iter().flatten().map(|&position| &self.files[position])
    }
}

impl<'a> Holder<'a> {
    fn read((index, file): (usize, &'a File), text: &str, wanted: &Set<String>) -> Option<Self> {
        let (mut lines, mut start) = (Map::<String, Vec<_>>::default(), 0);
        for (number, line) in (1..).zip(text.split('\n')) {
            for word in words(line).filter(|word| wanted.contains(*word)) {
                let found = lines.entry(word.to_owned()).or_default();
                if found.last().is_none_or(|(last, _)| *last != number) {
                    found.push((number, start..start + line.len()));
                }
            }
            start += line.len() + 1;
        }
        (!lines.is_empty()).then(|| {
            let is_wanted = |name: &str| lines.contains_key(name.trim_end_matches(['?', '!']));
            let language = file.language.filter(|_| file.code.is_some());
            let mut detail = language.and_then(|language| detail::of_names(language, &file.path, text, &is_wanted));
            if let Some(Detail { declared, uses, .. }) = &mut detail {
                declared.sort_by(|left, right| left.name.cmp(&right.name));
                uses.sort_by(|left, right| left.name.cmp(&right.name));
            }
            Self { index, file, text: text.to_owned(), detail, lines, sections: OnceLock::new() }
        })
    }

    /// Each line on which a name's longest word stands, with its number.
    pub fn lines_near<'h>(&'h self, name: &str) -> impl Iterator<Item = (u32, &'h str)> + use<'h> {
        self.lines.get(key(name)).into_iter().flatten().map(|(number, bytes)| (*number, &self.text[bytes.clone()]))
    }

    /// Each line on which the name stands whole.
    pub fn lines_with<'h>(&'h self, name: &'h str) -> impl Iterator<Item = (u32, &'h str)> {
        self.lines_near(name).filter(move |(_, line)| places(line, name).next().is_some())
    }

    pub fn declarations(&self, name: &str) -> std::slice::Iter<'_, Declared> {
        named(self.detail.as_ref().map_or(&[], |detail| &detail.declared), name, |declared| &declared.name)
    }

    pub fn uses(&self, name: &str) -> std::slice::Iter<'_, Use> {
        named(self.detail.as_ref().map_or(&[], |detail| &detail.uses), name, |found| &found.name)
    }
}

fn named<'a, T>(sorted: &'a [T], name: &str, name_of: fn(&T) -> &str) -> std::slice::Iter<'a, T> {
    let rest = &sorted[sorted.partition_point(|item| name_of(item) < name)..];
    rest[..rest.partition_point(|item| name_of(item) == name)].iter()
}
