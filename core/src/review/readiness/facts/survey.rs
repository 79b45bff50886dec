//! One pass over the shipped text, for signs, fixed addresses and the README's words.

use aho_corasick::AhoCorasick;

use super::promises::{Stem, stem};
use super::signs::{self, Medium, Sign};
use super::{localhost, read_each, scope};
use crate::collections::{Map, Set};
use crate::document::kinds::name_words;
use crate::evidence::{File, Files, Role};
use crate::language::ImportKind;
use crate::review::readiness::Observation;
use crate::snapshot::text::Lines;
use crate::{Error, Snapshot, path};

const MARKUP_EXTENSIONS: &[&str] = &[
    "jsx", "tsx", "vue", "svelte", "astro", "html", "htm", "erb", "haml", "slim", "ejs", "hbs", "pug", "njk", "jinja",
    "jinja2", "j2", "twig", "liquid", "cshtml", "razor",
];
const SETTINGS_EXTENSIONS: &[&str] =
    &["yml", "yaml", "toml", "ini", "cfg", "conf", "properties", "xml", "jsonc", "proto", "sh", ""];

pub struct Survey {
    /// For each of [`signs::ALL`], the index of each file that shows it, with the first line that does.
    sightings: Vec<Map<usize, u32>>,
    /// The indexes of the templates, pages and components.
    pub pages: Vec<usize>,
    pub local_addresses: Vec<Observation>,
    /// Those of the wanted stems that a shipped file or its path holds.
    pub stems: Set<Stem>,
}

#[derive(Default)]
struct Sighted {
    /// By the index of the sign.
    lines: Map<usize, u32>,
    local_addresses: Vec<Observation>,
    stems: Set<Stem>,
}

struct Searcher<'a> {
    phrases: AhoCorasick,
    /// The index of each phrase's sign.
    owners: Vec<usize>,
    wanted: &'a Set<Stem>,
}

impl Survey {
    pub fn take(snapshot: &Snapshot, files: &Files, source: &[usize], wanted: &Set<Stem>) -> Result<Self, Error> {
        let others = (0..files.len()).filter(|&index| is_shipped_text(&files[index]));
        let indexes: Vec<usize> = source.iter().copied().chain(others).collect();
        let (searcher, chosen) =
            (Searcher::new(wanted), indexes.iter().map(|&index| &files[index]).collect::<Vec<_>>());
        let results = read_each(snapshot, &chosen, |file, text| searcher.search(file, text))?;
        let mut survey = Self {
            sightings: vec![Map::default(); signs::ALL.len()],
            pages: indexes.iter().copied().filter(|&index| is_markup(&files[index].path)).collect(),
            local_addresses: Vec::new(),
            stems: Set::default(),
        };
        for (index, sighted) in indexes.into_iter().zip(results.into_iter().map(Option::unwrap_or_default)) {
            for (sign, line) in sighted.lines {
                survey.sightings[sign].insert(index, line);
            }
            survey.local_addresses.extend(sighted.local_addresses);
            survey.stems.extend(sighted.stems);
        }
        Ok(survey)
    }

    pub fn has(&self, sign: &Sign) -> bool {
        self.places(sign).next().is_some()
    }

    pub fn is_in(&self, sign: &Sign, file: usize) -> bool {
        self.of(sign).contains_key(&file)
    }

    /// Each file's index, with a line.
    pub fn places(&self, sign: &Sign) -> impl Iterator<Item = (usize, u32)> + use<'_> {
        self.of(sign).iter().map(|(file, line)| (*file, *line))
    }

    fn of(&self, sign: &Sign) -> &Map<usize, u32> {
        &self.sightings[signs::ALL.iter().position(|own| std::ptr::eq(*own, sign)).expect("every sign is listed")]
    }
}

fn is_markup(path: &str) -> bool {
    MARKUP_EXTENSIONS.contains(&path::extension(path)) || path.ends_with(".blade.php")
}

/// Markup and settings. A manifest names what may never be used, so it is left out.
fn is_shipped_text(file: &File) -> bool {
    let is_settings =
        SETTINGS_EXTENSIONS.contains(&path::extension(&file.path)) && !path::name(&file.path).starts_with('.');
    file.role == Role::Configuration
        && (is_settings || is_markup(&file.path))
        && scope::is_shipped(&file.path, file.role)
        && !scope::is_tooling(&file.path)
}

impl<'a> Searcher<'a> {
    fn new(wanted: &'a Set<Stem>) -> Self {
        let signs = signs::ALL.iter().enumerate();
        let (owners, phrases): (Vec<_>, Vec<_>) =
            signs.flat_map(|(index, sign)| sign.phrases().map(move |phrase| (index, phrase))).unzip();
        let phrases = AhoCorasick::builder().ascii_case_insensitive(true).build(phrases);
        Self { phrases: phrases.expect("the phrases are few and fixed"), owners, wanted }
    }

    fn search(&self, file: &File, text: &str) -> Sighted {
        let (ends, lines) = (Lines::new(text), text.split('\n').collect::<Vec<_>>());
        let code = file.code.as_deref().filter(|_| file.role == Role::Source);
        let has_markup = is_markup(&file.path);
        let is_in = |medium: &Medium, line: u32| match medium {
            Medium::Code => code.is_some_and(|code| scope::is_code_line(code, line)),
            Medium::Markup => has_markup,
            Medium::Settings => {
                file.role != Role::Source && !has_markup && !lines[line as usize - 1].trim_start().starts_with('#')
            }
        };
        let mut sighted = Sighted { lines: imported_signs(file), ..Sighted::default() };
        for found in self.phrases.find_overlapping_iter(text) {
            let (sign, line) = (self.owners[found.pattern()], ends.at(found.start()));
            if !sighted.lines.contains_key(&sign) && signs::ALL[sign].media.iter().any(|medium| is_in(medium, line)) {
                sighted.lines.insert(sign, line);
            }
        }
        sighted.local_addresses = code.map(|code| localhost::fixed(file, code, &lines)).unwrap_or_default();
        if !self.wanted.is_empty() {
            let words = lines.iter().filter(|line| !line.contains("TODO")).flat_map(|line| name_words(line));
            let stems = words.chain(name_words(&file.path)).filter_map(stem);
            sighted.stems = stems.filter(|stem| self.wanted.contains(stem)).collect();
        }
        sighted
    }
}

/// The line of the first import that shows each sign.
fn imported_signs(file: &File) -> Map<usize, u32> {
    let imports = file.code.iter().filter(|_| file.role == Role::Source).flat_map(|code| &code.imports);
    let mut lines = Map::default();
    for import in
        imports.filter(|import| !import.is_in_test && matches!(import.kind, ImportKind::Module | ImportKind::Mention))
    {
        for (index, _) in signs::ALL.iter().enumerate().filter(|(_, sign)| sign.is_shown_by(&import.module)) {
            lines.entry(index).or_insert(import.line);
        }
    }
    lines
}
