//! What the source text says and its facts do not: interfaces, hollow functions, and names that nothing uses.

use aho_corasick::AhoCorasick;

use super::contracts::{self, Contract};
use super::reader::Reader;
use super::settings::is_tooling;
use crate::Error;
use crate::collections::Set;
use crate::evidence::named_files::NamedFiles;
use crate::evidence::tests::is_test_support;
use crate::evidence::{Evidence, File, Role, stubs};
use crate::language::{Code, Function, ImportKind};
use crate::path;
use crate::resolve::Target;
use crate::review::plan::reading::words::{Phrases, Words};

const MODIFIERS: &[&str] = &["export", "pub", "pub(crate)", "public", "declare", "sealed", "internal", "default"];
const INTERFACE_OPENERS: &[&str] = &["interface ", "trait ", "protocol ", "abstract class ", "__all__"];
const INTERFACE_MARKS: &[&str] = &["(Protocol)", "(Protocol[", ".Protocol)", "(ABC)", ".ABC)", "ABCMeta", "@typedef"];
const MOST_HOLLOW_LINES: u32 = 6;
const EXCUSES: Phrases = "todo|fixme|stub|stubbed|placeholder|not implemented|not yet implemented|unimplemented|\
    notimplemented*|hard coded|hardcoded|for now|coming soon";
/// Tools load what lies here without an import.
const LOADED_FOLDERS: &[&str] = &["migrations", "migrate", "plugins", "config", "seeds", "tasks", "public", "static"];
const FOLDER_FILES: &[&str] = &["__init__", "__main__", "mod", "lib", "main", "index", "doc", "build", "setup"];

pub struct Source<'a> {
    /// The files that declare an interface, each with the line of its first.
    pub interfaces: Vec<(&'a File, u32)>,
    /// The functions that stand in for work not done.
    pub stubs: Vec<(&'a File, &'a Function)>,
    /// The modules that nothing starts, imports or names.
    pub uncalled: Vec<&'a File>,
    /// The tests that name a formal contract.
    pub contract_tests: Vec<&'a File>,
}

/// What one file's text shows.
struct Seen<'a> {
    file: &'a File,
    interface: Option<u32>,
    hollow: Vec<&'a Function>,
    /// The places, among the unimported modules, of those whose names it uses.
    uses: Set<usize>,
    names_contract: bool,
}

impl<'a> Source<'a> {
    pub(super) fn read(
        reader: &mut Reader<'a>,
        evidence: &'a Evidence,
        contracts: &[Contract<'_>],
    ) -> Result<Self, Error> {
        let unimported = Unimported::find(evidence)?;
        let is_text = |file: &&File| file.role.is_judged() && (file.code.is_some() || file.automation.is_some());
        let seen = reader.scan(evidence.files.iter().filter(is_text), |file, text| {
            let code = file.code.as_deref().filter(|_| is_shipped(file));
            Some(Seen {
                file,
                interface: code.and_then(|_| interface_line(text)),
                hollow: code.map(|code| hollow_functions(code, text)).unwrap_or_default(),
                uses: unimported.used_in(file, text),
                names_contract: file.role == Role::Test && contracts::is_named_in(contracts, text),
            })
        })?;
        let used: Set<usize> = seen.iter().flat_map(|seen| &seen.uses).copied().collect();
        let uncalled = unimported.files.iter().enumerate().filter(|(index, _)| !used.contains(index));
        let hollow = seen.iter().flat_map(|seen| seen.hollow.iter().map(|function| (seen.file, *function)));
        Ok(Self {
            interfaces: seen.iter().filter_map(|seen| Some((seen.file, seen.interface?))).collect(),
            stubs: stubs::find(&evidence.files).filter(|(file, _)| is_shipped(file)).chain(hollow).collect(),
            uncalled: uncalled.map(|(_, file)| *file).collect(),
            contract_tests: seen.iter().filter(|seen| seen.names_contract).map(|seen| seen.file).collect(),
        })
    }
}

/// Source of the product itself, and not of its examples or its tools.
pub fn is_shipped(file: &File) -> bool {
    file.role == Role::Source && !file.is_aside && !is_tooling(&file.path) && !is_test_support(&file.path)
}

fn interface_line(text: &str) -> Option<u32> {
    let declares = |line: &str| {
        let mut rest = line.trim_start();
        while let Some((_, after)) = rest.split_once(' ').filter(|(first, _)| MODIFIERS.contains(first)) {
            rest = after;
        }
        let opens = |opener: &&str| {
            rest.strip_prefix(opener).is_some_and(|name| !name.starts_with(|first: char| first.is_lowercase()))
        };
        INTERFACE_OPENERS.iter().any(opens)
            || rest.starts_with("type ") && (rest.contains(" interface {") || line.starts_with("export "))
            || (rest.starts_with("class ") || rest.contains('@'))
                && INTERFACE_MARKS.iter().any(|mark| rest.contains(mark))
    };
    (1..).zip(text.lines()).find(|(_, line)| declares(line)).map(|(number, _)| number)
}

/// Short functions without a branch that say that they are not done, or that do nothing at all.
fn hollow_functions<'a>(code: &'a Code, text: &str) -> Vec<&'a Function> {
    let lines: Vec<&str> = text.lines().collect();
    let is_hollow = |function: &&Function| {
        let Some(body) = lines.get(function.line as usize - 1..function.last_line as usize) else { return false };
        let is_excused = body.iter().any(|line| Words::of_all(remark(line)).has(EXCUSES));
        let is_empty = function.owner.is_none() && matches!(body, [_, .., last] if last.trim() == "pass");
        is_excused || is_empty && body.len() <= 3
    };
    let is_slight = |function: &&Function| {
        let is_exempt =
            function.is_abstract || function.is_in_test || function.is_test_double || function.is_placeholder;
        let length = function.last_line.saturating_sub(function.line);
        !is_exempt && !function.name.is_empty() && function.complexity <= 1 && length < MOST_HOLLOW_LINES
    };
    code.functions.iter().filter(is_slight).filter(is_hollow).collect()
}

/// The start of a line's comment, docstring or error message.
fn remark(line: &str) -> &str {
    const MOST_BYTES: usize = 200;
    let line = &line[..line.floor_char_boundary(MOST_BYTES)];
    let marks = ["#", "//", "/*", "\"\"\"", "rror", "todo!"];
    marks.iter().filter_map(|mark| line.find(mark)).min().map_or("", |start| &line[start..])
}

/// The modules that no import, manifest or convention leads to, and the names by which they may still be used.
struct Unimported<'a> {
    files: Vec<&'a File>,
    names: AhoCorasick,
    /// For each name, its module's place in `files`.
    owners: Vec<usize>,
}

impl<'a> Unimported<'a> {
    fn find(evidence: &'a Evidence) -> Result<Self, Error> {
        let indexes = unimported(evidence);
        let files: Vec<&File> = indexes.iter().map(|&index| &evidence.files[index]).collect();
        let named = indexes
            .iter()
            .enumerate()
            .flat_map(|(place, &index)| names_of(evidence, index).into_iter().map(move |name| (name, place)));
        let (names, owners): (Vec<String>, Vec<usize>) = named.unzip();
        let names = AhoCorasick::new(names).map_err(|error| Error::new(error.to_string()))?;
        Ok(Self { files, names, owners })
    }

    fn used_in(&self, file: &File, text: &str) -> Set<usize> {
        let is_gap = |byte: Option<&u8>| byte.is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
        let (bytes, hits) = (text.as_bytes(), self.names.find_overlapping_iter(text));
        let words = hits.filter(|hit| {
            is_gap(bytes[..hit.start()].last()) && (is_gap(bytes.get(hit.end())) || bytes[hit.end() - 1] == b':')
        });
        words
            .map(|hit| self.owners[hit.pattern().as_usize()])
            .filter(|&owner| self.files[owner].path != file.path)
            .collect()
    }
}

fn unimported(evidence: &Evidence) -> Vec<usize> {
    let Evidence { files, imports, packages, .. } = evidence;
    let wires = packages.iter().flat_map(|package| &package.manifest.wires);
    let mut reached: Set<usize> = wires.flat_map(|wire| wire.files.iter().copied()).collect();
    let mut groups = Set::default();
    for (index, file) in files.iter().enumerate() {
        let (Some(code), Some(links)) = (&file.code, imports.of(index)) else { continue };
        for (import, target) in code.imports.iter().zip(&links.targets) {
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
        && !path::folders(&file.path).any(|folder| path::is_one_of(folder, LOADED_FOLDERS))
}

/// A module's own name, and where no import is needed to use them, the names that it defines.
fn names_of(evidence: &Evidence, index: usize) -> Set<String> {
    let file = &evidence.files[index];
    let (stem, needs_import) = (path::stem(&file.path), file.is_written_in(&["js", "ts", "jsx", "tsx", "py"]));
    let functions = file.code.iter().flat_map(|code| &code.functions);
    let classes = file.code.iter().flat_map(|code| &code.classes).map(|class| &*class.name);
    let defined = functions.map(|function| function.owner.as_deref().unwrap_or(&function.name)).chain(classes);
    let defined = defined.filter(|name| !name.is_empty() && !needs_import).map(str::to_owned);
    let own = [format!("{stem}::"), format!("\"{stem}\""), format!("'{stem}'"), path::name(&file.path).to_owned()];
    own.into_iter().chain(defined).collect()
}
