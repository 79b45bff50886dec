//! The signs short of an import that a file is loaded. One is enough not to call it unreached.

use std::cell::OnceCell;

use super::named_files::NamedFiles;
use super::{Evidence, File, Role};
use crate::collections::{Map, Set};
use crate::language::ImportKind;
use crate::path;
use crate::resolve::Target;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const LOADED_BY_CLASS: &[&str] = &["java", "kt", "cs", "php", "rb", "swift"];
const RECORD_WORDS: &[&str] = &[
    "report",
    "reports",
    "result",
    "results",
    "audit",
    "analysis",
    "coverage",
    "baseline",
    "inventory",
    "metrics",
    "logs",
    "history",
    "suppressions",
];
const LEAST_IMPORTED_IN_A_RECORD: usize = 8;

pub const TERMS: &[Term] = &[
    Term::List("languages in which a setting or a string may load a class by its name", LOADED_BY_CLASS),
    Term::List("words in the path of JSON that only records files", RECORD_WORDS),
    Term::Number("least files in use that JSON names if it only lists them", LEAST_IMPORTED_IN_A_RECORD as u64),
];

pub struct Hints<'a> {
    evidence: &'a Evidence,
    unreached: NamedFiles,
    imported: Vec<usize>,
    /// Few repositories have JSON that names an unreached file, and only they need it.
    imported_by_name: OnceCell<NamedFiles>,
    by_class: Map<&'a str, Vec<usize>>,
}

impl<'a> Hints<'a> {
    pub fn new(evidence: &'a Evidence, judged: &Set<usize>, reached: &Set<usize>) -> Self {
        let files = &evidence.files;
        let unreached: Vec<usize> = (0..files.len()).filter(|index| !reached.contains(index)).collect();
        let is_imported =
            |index: &usize| reached.contains(index) && evidence.imports.of(*index).is_some_and(|links| !links.is_entry);
        let imported: Vec<usize> = judged.iter().copied().filter(is_imported).collect();
        let mut by_class = Map::<&str, Vec<usize>>::default();
        for &index in unreached.iter().filter(|&&index| files[index].is_written_in(LOADED_BY_CLASS)) {
            for class in files[index].code.iter().flat_map(|code| &code.classes) {
                by_class.entry(&class.name).or_default().push(index);
            }
        }
        let unreached = NamedFiles::among(unreached.into_iter(), files);
        Self { evidence, unreached, imported, imported_by_name: OnceCell::new(), by_class }
    }

    /// The files that one names by their paths or their classes, or may mean by an import that was not followed.
    pub fn in_file(&self, index: usize) -> Vec<usize> {
        let file = &self.evidence.files[index];
        let mut found = self.unreached.in_file(file);
        let names = file.mentions().filter(|_| !self.by_class.is_empty()).filter_map(class_name);
        found.extend(names.filter_map(|name| self.by_class.get(name)).flatten());
        for (import, target) in self.evidence.imports_of(index) {
            let is_by_name = import.kind != ImportKind::Mention && !import.module.starts_with('.');
            if is_by_name && matches!(target, Target::Unknown | Target::Undeclared | Target::Built) {
                found.extend(self.unreached.by_end_of(&import.module));
            }
        }
        if found.is_empty() || self.is_record(file) { Vec::new() } else { found }
    }

    /// A report or an index names files without loading any.
    fn is_record(&self, file: &File) -> bool {
        let lists_source = || {
            let by_name = || NamedFiles::among(self.imported.clone().into_iter(), &self.evidence.files);
            let named = self.imported_by_name.get_or_init(by_name).in_file(file);
            named.into_iter().collect::<Set<_>>().len() >= LEAST_IMPORTED_IN_A_RECORD
        };
        path::extension(&file.path) == "json"
            && file.role != Role::Manifest
            && !path::name(&file.path).starts_with("manifest")
            && (file.path.split(['/', '.', '-', '_']).any(|word| is_one_of(word, RECORD_WORDS))
                || file.words().all(|word| !word.contains('*')) && lists_source())
    }
}

/// `.Settings`, `Shop::Sweep` or `SweepJob`. One plain word is likelier to be text.
fn class_name(word: &str) -> Option<&str> {
    let name = word.rsplit(['.', ':', '\\']).next()?;
    (name.len() < word.len() || name.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())).then_some(name)
}
