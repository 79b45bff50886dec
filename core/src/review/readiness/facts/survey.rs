//! One pass over the shipped text, for signs, fixed addresses and the README's words.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::localhost;
use super::promises::{Stem, stem};
use super::scope::{self, Scope};
use super::signs::{self, Medium, Sign};
use crate::collections::{Map, Set};
use crate::evidence::{Evidence, File, Role};
use crate::language::ImportKind;
use crate::resolve::Target;
use crate::review::readiness::Observation;
use crate::snapshot::text::Lines;
use crate::spelling::name_words;
use crate::{Error, Snapshot, path};

const MARKUP_EXTENSIONS: &str =
    "jsx tsx vue svelte astro html htm erb haml slim ejs hbs pug njk jinja jinja2 j2 twig liquid cshtml razor";
const SETTINGS_EXTENSIONS: &[&str] =
    &["yml", "yaml", "toml", "ini", "cfg", "conf", "properties", "xml", "jsonc", "proto", "sh", ""];

pub struct Survey {
    /// For each of [`signs::ALL`], the index of each file that shows it, with the lines that do.
    sightings: Vec<Map<usize, Vec<u32>>>,
    /// The indexes of the templates, pages and components.
    pub pages: Vec<usize>,
    pub local_addresses: Vec<Observation>,
    /// Those of the wanted stems that a shipped file or its path holds.
    pub stems: Set<Stem>,
}

#[derive(Default)]
struct Sighted {
    /// The index of a sign, and a line. In the order of the lines.
    signs: Set<(usize, u32)>,
    local_addresses: Vec<Observation>,
    stems: Set<Stem>,
}

/// Finds one list of every sign at once.
struct Finder {
    automaton: AhoCorasick,
    /// Each listed text, with the index of its sign.
    listed: Vec<(usize, &'static str)>,
}

impl Survey {
    pub fn take(snapshot: &Snapshot, evidence: &Evidence, scope: &Scope, wanted: &Set<Stem>) -> Result<Self, Error> {
        let files = &evidence.files;
        let others = (0..files.len()).filter(|&index| is_shipped_text(&files[index], scope));
        let indexes: Vec<usize> = scope.source.iter().copied().chain(others).collect();
        let (phrases, chosen) =
            (Finder::new(Sign::phrases), indexes.iter().map(|&index| &files[index]).collect::<Vec<_>>());
        let results =
            snapshot.read_texts(&chosen, |file| &file.path, |file, text| Some(search(file, text, &phrases, wanted)))?;
        let mut survey = Self {
            sightings: vec![Map::default(); signs::ALL.len()],
            pages: indexes.iter().copied().filter(|&index| is_markup(&files[index].path)).collect(),
            local_addresses: Vec::new(),
            stems: Set::default(),
        };
        let modules = Finder::new(Sign::modules);
        for (index, sighted) in indexes.into_iter().zip(results.into_iter().map(Option::unwrap_or_default)) {
            for (sign, line) in imported_signs(evidence, index, &modules).into_iter().chain(sighted.signs) {
                survey.sightings[sign].entry(index).or_default().push(line);
            }
            survey.local_addresses.extend(sighted.local_addresses);
            survey.stems.extend(sighted.stems);
        }
        Ok(survey)
    }

    pub fn has(&self, sign: &Sign) -> bool {
        !self.of(sign).is_empty()
    }

    pub fn is_in(&self, sign: &Sign, file: usize) -> bool {
        self.of(sign).contains_key(&file)
    }

    /// Each file's index, with its first line that shows the sign.
    pub fn places(&self, sign: &Sign) -> impl Iterator<Item = (usize, u32)> + use<'_> {
        self.of(sign).iter().map(|(file, lines)| (*file, lines[0]))
    }

    /// The first place of one sign that has a phrase of the other within so many lines.
    pub fn place_near(&self, sign: &Sign, other: &Sign, most_lines: u32) -> Option<(usize, u32)> {
        self.of(sign).iter().find_map(|(file, lines)| {
            let others = self.of(other).get(file)?;
            let nearest = |line: u32| others.get(others.partition_point(|other| other + most_lines < line));
            let line = lines.iter().find(|&&line| nearest(line).is_some_and(|other| *other <= line + most_lines))?;
            Some((*file, *line))
        })
    }

    fn of(&self, sign: &Sign) -> &Map<usize, Vec<u32>> {
        &self.sightings[signs::ALL.iter().position(|own| std::ptr::eq(*own, sign)).expect("every sign is listed")]
    }
}

impl Finder {
    fn new<List: Iterator<Item = &'static str>>(list_of: fn(&Sign) -> List) -> Self {
        let signs = signs::ALL.iter().enumerate();
        let listed: Vec<_> = signs.flat_map(|(index, sign)| list_of(sign).map(move |text| (index, text))).collect();
        let texts = listed.iter().map(|(_, text)| text.trim_end_matches('*'));
        let mut builder = AhoCorasick::builder();
        let automaton = builder.ascii_case_insensitive(true).kind(Some(AhoCorasickKind::ContiguousNFA)).build(texts);
        Self { automaton: automaton.expect("the lists are short and fixed"), listed }
    }
}

fn is_markup(path: &str) -> bool {
    super::is_listed(path::extension(path), MARKUP_EXTENSIONS) || path.ends_with(".blade.php")
}

/// Markup and settings. A manifest names what may never be used, so it is left out.
fn is_shipped_text(file: &File, scope: &Scope) -> bool {
    let is_settings =
        SETTINGS_EXTENSIONS.contains(&path::extension(&file.path)) && !path::name(&file.path).starts_with('.');
    file.role == Role::Configuration
        && (is_settings || is_markup(&file.path))
        && scope.holds(&file.path, file.role)
        && !scope::is_tooling(&file.path)
}

fn search(file: &File, text: &str, phrases: &Finder, wanted: &Set<Stem>) -> Sighted {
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
    let found = phrases.automaton.find_overlapping_iter(text);
    let mut signs: Set<_> = found.map(|it| (phrases.listed[it.pattern().as_usize()].0, ends.at(it.start()))).collect();
    signs.retain(|&(sign, line)| signs::ALL[sign].media.iter().any(|medium| is_in(medium, line)));
    let built = lines.iter().filter(|line| !wanted.is_empty() && !line.contains("TODO"));
    let stems = built.flat_map(|line| name_words(line)).chain(name_words(&file.path)).filter_map(stem);
    Sighted {
        signs,
        local_addresses: code.map(|code| localhost::fixed(file, code, &lines)).unwrap_or_default(),
        stems: stems.filter(|stem| wanted.contains(stem)).collect(),
    }
}

/// The index of each sign that an import shows, with its line. A module of the project's own shows none.
fn imported_signs(evidence: &Evidence, index: usize, modules: &Finder) -> Vec<(usize, u32)> {
    let file = &evidence.files[index];
    let Some(code) = file.code.as_ref().filter(|_| file.role == Role::Source) else { return Vec::new() };
    let targets = evidence.imports.of(index).map_or(&[][..], |links| &links.targets);
    let foreign = code.imports.iter().enumerate().filter(|(position, import)| {
        !import.is_in_test
            && matches!(import.kind, ImportKind::Module | ImportKind::Mention)
            && !matches!(targets.get(*position), Some(Target::Files(_)))
    });
    let shown = foreign.flat_map(|(_, import)| {
        let starts = modules.automaton.find_overlapping_iter(&*import.module).filter(|found| found.start() == 0);
        starts.filter_map(move |found| {
            let ((sign, name), rest) = (modules.listed[found.pattern().as_usize()], &import.module[found.end()..]);
            (name.ends_with('*') || rest.is_empty() || rest.starts_with(['/', '.', ':', '\\']))
                .then_some((sign, import.line))
        })
    });
    shown.collect()
}
