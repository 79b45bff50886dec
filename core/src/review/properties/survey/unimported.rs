//! The modules that no import, manifest or convention leads to, and the names by which they may still be used.

use aho_corasick::AhoCorasick;

use super::source::is_shipped;
use crate::collections::{Map, Set};
use crate::evidence::named_files::NamedFiles;
use crate::evidence::{Evidence, File};
use crate::language::{Code, ImportKind};
use crate::resolve::Target;
use crate::spelling::{has_word, is_one_of};
use crate::{Error, path};

/// Tools load what lies here without an import.
const LOADED_FOLDERS: &[&str] = &["migrations", "migrate", "plugins", "config", "seeds", "tasks", "public", "static"];
const FOLDER_FILES: &[&str] = &["__init__", "__main__", "mod", "lib", "main", "index", "doc", "build", "setup"];

pub struct Unimported<'a> {
    /// Each with the places of its names among those that `search` finds.
    modules: Vec<(&'a File, Vec<usize>)>,
    search: AhoCorasick,
}

impl<'a> Unimported<'a> {
    pub fn find(evidence: &'a Evidence) -> Result<Self, Error> {
        let mut names = Set::default();
        let modules = unimported(evidence).into_iter().map(|index| {
            let file = &evidence.files[index];
            (file, names_of(file).into_iter().map(|name| names.insert_full(name).0).collect())
        });
        let modules = modules.collect();
        Ok(Self { modules, search: AhoCorasick::new(names).map_err(|error| Error::new(error.to_string()))? })
    }

    /// The places of the names that stand in `text` as whole words.
    pub fn names_in(&self, text: &str) -> Set<usize> {
        let is_gap = |byte: Option<&u8>| byte.is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
        let bytes = text.as_bytes();
        let words = self.search.find_overlapping_iter(text).filter(|hit| {
            is_gap(bytes[..hit.start()].last()) && (is_gap(bytes.get(hit.end())) || bytes[hit.end() - 1] == b':')
        });
        words.map(|hit| hit.pattern().as_usize()).collect()
    }

    /// Those whose names no other file uses, given each use of a name.
    pub fn unused(self, uses: impl Iterator<Item = (usize, &'a File)>) -> Vec<&'a File> {
        let mut users = Map::<usize, Vec<&str>>::default();
        uses.for_each(|(name, file)| users.entry(name).or_default().push(&file.path));
        let is_used = |file: &File, name: &usize| users.get(name).into_iter().flatten().any(|user| *user != file.path);
        let unused = self.modules.into_iter().filter(|(file, names)| !names.iter().any(|name| is_used(file, name)));
        unused.map(|(file, _)| file).collect()
    }
}

fn unimported(evidence: &Evidence) -> Vec<usize> {
    let Evidence { files, imports, packages, .. } = evidence;
    let wires = packages.iter().flat_map(|package| &package.manifest.wires);
    let mut reached: Set<usize> = wires.flat_map(|wire| wire.files.iter().copied()).collect();
    let mut groups = Set::default();
    for index in 0..files.len() {
        for (import, target) in evidence.imports_of(index) {
            if let Target::Files(group) = target
                && import.kind != ImportKind::Submodule
                && !group.contains(&index)
                && groups.insert(group.as_ptr())
            {
                reached.extend(group.iter());
            }
        }
    }
    let is_left = |index: &usize| {
        let is_started = imports.of(*index).is_none_or(|links| links.is_entry);
        !is_started && !reached.contains(index) && is_module(&files[*index])
    };
    let left: Vec<usize> = (0..files.len()).filter(is_left).collect();
    let named = NamedFiles::among(left.iter().copied(), files);
    let named: Set<usize> = files.iter().flat_map(|file| named.in_file(file)).collect();
    left.into_iter().filter(|index| !named.contains(index)).collect()
}

fn is_module(file: &File) -> bool {
    let offers_code = |code: &Code| {
        let named = code.functions.iter().filter(|function| !function.name.is_empty());
        let runs_by_itself = code.is_program || named.clone().any(|function| &*function.name == "init");
        named.count() + code.classes.len() > 0 && !runs_by_itself && code.cases.is_empty()
    };
    is_shipped(file)
        && file.code.as_deref().is_some_and(offers_code)
        && !FOLDER_FILES.contains(&path::stem(&file.path))
        && !file.path.ends_with(".d.ts")
        && !has_word(path::parent(&file.path), &["test", "tests"])
        && !path::folders(&file.path).any(|folder| is_one_of(folder, LOADED_FOLDERS))
}

/// A module's own name, and where no import is needed to use them, the names that it defines.
fn names_of(file: &File) -> Set<String> {
    let (stem, needs_import) = (path::stem(&file.path), file.is_written_in(&["js", "ts", "jsx", "tsx", "py"]));
    let functions = file.code.iter().flat_map(|code| &code.functions);
    let classes = file.code.iter().flat_map(|code| &code.classes).map(|class| &*class.name);
    let defined = functions.map(|function| function.owner.as_deref().unwrap_or(&function.name)).chain(classes);
    let defined = defined.filter(|name| !name.is_empty() && !needs_import).map(str::to_owned);
    let own = [format!("{stem}::"), format!("\"{stem}\""), format!("'{stem}'"), path::name(&file.path).to_owned()];
    own.into_iter().chain(defined).collect()
}
