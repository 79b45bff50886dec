//! Whether each runtime dependency is used by the package that declares it.

use std::cell::{LazyCell, OnceCell};
use std::rc::Rc;

use super::{Evidence, File, Files, Role, packages, roles};
use crate::collections::Set;
use crate::ecosystem::{Dependency, Package, Pin, Usage, Use, is_asset};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::patterns::fits_any;
use crate::resolve::Target;
use crate::rubric::Term;
use crate::snapshot::text;

const INSTALLED: &str = "node_modules/";
const COMMAND_NAMES: &[&str] = &["*cli", "*lint*", "prettier*", "*-tools", "*spell*"];

pub const TERMS: &[Term] = &[Term::List("names of packages that are only run, where there is no code", COMMAND_NAMES)];

/// Every runtime dependency of the project's own packages.
pub fn uses(evidence: &Evidence) -> Vec<(&Package, &Dependency, Use)> {
    let serves_all = |file: &&File| {
        let name = path::name(&file.path);
        let is_command_file =
            roles::is_container_file(name) || text::find(name, "compose").is_some() || path::extension(name) == "sh";
        // The pages of a site may lie outside its package.
        matches!(file.role, Role::Ci | Role::Documentation)
            || is_command_file
            || file.role == Role::Configuration && !file.path.contains('/')
    };
    let shared_words = evidence.files.iter().filter(serves_all).flat_map(File::words).flat_map(parts).collect();
    let mut uses = Vec::new();
    for package in evidence.packages.own().filter(|package| package.manifest.runtime_dependencies().next().is_some()) {
        let usage = usage(package, evidence, &shared_words);
        // Without code of its own, a package gathers members, or sets up an environment for code elsewhere.
        let has_code = package.ecosystem.extensions.iter().any(|extension| usage.extensions.contains(extension));
        let serves_other_code = !has_code && package.source(&evidence.files).next().is_some();
        let is_root = package.manifest.members.is_some();
        let repeated = declared_around(package, evidence);
        for dependency in package.manifest.runtime_dependencies() {
            let is_gathered = dependency.pin == Pin::Local && (is_root || !has_code)
                || package.is_tooling && !has_code
                || package.folder == package.workspace && packages::is_for_chores(package);
            let only_pins = package.manifest.pinning_lines.binary_search(&dependency.line).is_ok();
            let found =
                if dependency.is_implicit || only_pins || is_gathered || repeated.contains(dependency.key.as_str()) {
                    Use::Used
                } else if serves_other_code || !has_code && fits_any(&dependency.name, COMMAND_NAMES) {
                    // Nothing here could import it, so it is a program that people run by hand.
                    Use::Unknown
                } else {
                    (package.ecosystem.use_of)(dependency, &usage)
                };
            uses.push((package, dependency, found));
        }
    }
    uses
}

/// A deployment's bare list repeats what the package around it needs, and that package answers for those.
fn declared_around<'a>(list: &Package, evidence: &'a Evidence) -> Set<&'a str> {
    let mut declared = Set::default();
    if list.ecosystem.is_inherited && !list.has_metadata() && !list.folder.is_empty() {
        let around = path::ancestors(&list.folder).flat_map(|folder| evidence.packages.in_folder(folder));
        let outer = around.take(packages::MOST_NEIGHBOURS).filter(|outer| outer.ecosystem.is(list.ecosystem));
        for outer in outer.filter(|outer| outer.has_metadata()) {
            declared.extend(outer.manifest.runtime_dependencies().map(|dependency| dependency.key.as_str()));
        }
    }
    declared
}

/// The names that a word may stand for: its starts, less any way to the installed packages, and what follows a prefix.
fn parts<'a>(word: &'a str) -> impl Iterator<Item = &'a str> {
    let past_installed = |word: &&'a str| text::find(word, INSTALLED).map(|at| &word[at + INSTALLED.len()..]);
    let word = std::iter::successors(Some(word), past_installed).last().unwrap_or(word);
    let word = word.strip_prefix(".bin/").unwrap_or(word).trim_start_matches(['~', ':']);
    let word = if word.starts_with("/@") { &word[1..] } else { word };
    Usage::leading_parts(word).chain(word.split_once(':').into_iter().flat_map(|(_, rest)| Usage::leading_parts(rest)))
}

fn usage<'a>(package: &'a Package, evidence: &'a Evidence, shared_words: &'a Set<&'a str>) -> Usage<'a> {
    let neighbours = evidence.packages.in_folder(&package.folder).filter(|other| other.ecosystem.is(package.ecosystem));
    let files: Rc<[usize]> = files_of(package, evidence).into_iter().collect();
    let lazily = |gather: fn(&'a Package, &[usize], &'a Files) -> Set<&'a str>| {
        let indexes = Rc::clone(&files);
        LazyCell::new(Box::new(move || gather(package, &indexes, &evidence.files)) as Box<dyn FnOnce() -> _>)
    };
    let mut usage = Usage {
        package,
        declared: neighbours
            .flat_map(|other| &other.manifest.dependencies)
            .map(|dependency| dependency.key.as_str())
            .collect(),
        modules: Set::default(),
        strays: Set::default(),
        specifiers: Set::default(),
        strings: lazily(|package, indexes, files| quoted(package, indexes, files).collect()),
        string_starts: lazily(|package, indexes, files| {
            let starts = |string: &'a str| parts(string).filter(move |part| part.len() < string.len());
            quoted(package, indexes, files).flat_map(starts).collect()
        }),
        words: lazily(configured),
        shared_words,
        assets: Set::default(),
        extensions: Set::default(),
        has_unread_code: false,
        spellings: OnceCell::new(),
        likely_peers: OnceCell::new(),
    };
    for &index in files.iter() {
        let file = &evidence.files[index];
        usage.extensions.insert(path::extension(&file.path));
        if file.role != Role::Documentation && path::extension(&file.path) != "json" {
            file.words().filter(|word| is_asset(word)).for_each(|address| take_asset(&mut usage, address));
        }
        if !package.ecosystem.serves(file) {
            continue;
        }
        let is_input = path::folders(&file.path).any(|folder| folder == "testdata") || file.role == Role::Vendored;
        usage.has_unread_code |= file.code.is_none() && !is_input;
        let Some(code) = &file.code else { continue };
        let targets = evidence.imports.of(index).map_or(&[][..], |links| &links.targets);
        code.imports.iter().enumerate().for_each(|(at, import)| take_import(&mut usage, import, targets.get(at)));
    }
    usage
}

/// The strings in a package's own code.
fn quoted<'a>(package: &Package, indexes: &[usize], files: &'a Files) -> impl Iterator<Item = &'a str> {
    let is_code =
        |file: &&File| package.ecosystem.serves(file) && !matches!(file.role, Role::Manifest | Role::Configuration);
    indexes.iter().map(|&index| &files[index]).filter(is_code).flat_map(File::strings)
}

/// What its settings, styles, markup and scripts may name.
fn configured<'a>(package: &Package, indexes: &[usize], files: &'a Files) -> Set<&'a str> {
    let mut words = Set::default();
    let mut take = |word: &'a str| words.extend(parts(word));
    // A script that the manifest runs may be in any language.
    let scripts = package.manifest.wires.iter().filter(|wire| wire.is_script()).flat_map(|wire| &wire.files);
    for script in scripts.map(|&index| &files[index]).filter(|script| !package.ecosystem.serves(script)) {
        script.strings().for_each(&mut take);
    }
    for file in indexes.iter().map(|&index| &files[index]) {
        file.words().for_each(&mut take);
        if !package.ecosystem.serves(file) {
            file.strings().filter(|string| string.starts_with(INSTALLED)).for_each(&mut take);
        } else if file.role == Role::Configuration {
            file.strings().for_each(&mut take);
        }
    }
    words
}

/// Packages are installed or copied to any folder, under their names.
fn take_asset(usage: &mut Usage<'_>, address: &str) {
    let mut outer = "";
    for folder in path::folders(address) {
        let name = if outer.starts_with('@') { format!("{outer}/{folder}") } else { folder.to_owned() };
        usage.assets.insert(name.to_ascii_lowercase());
        outer = folder;
    }
}

fn take_import<'a>(usage: &mut Usage<'a>, import: &'a Import, target: Option<&Target>) {
    usage.has_unread_code |= target == Some(&Target::Built) && import.kind != ImportKind::File;
    if matches!(target, Some(Target::Stray | Target::Undeclared)) {
        usage.strays.insert(import.module.split(['.', '/', ':']).next().unwrap_or_default());
    }
    if !matches!(import.kind, ImportKind::File | ImportKind::Submodule) && !import.module.starts_with('.') {
        usage.specifiers.extend(import.module.split(['!', '?']));
        // A name may be a module itself, as in `from google.cloud import storage`.
        let named = import.names.iter().filter(|_| target != Some(&Target::Standard));
        usage.modules.extend(named.map(|name| format!("{}.{name}", import.module)));
        for part in import.module.split('!').flat_map(parts) {
            if !usage.modules.contains(part) {
                usage.modules.insert(part.to_owned());
            }
        }
    }
}

/// The files below a package, less those of packages inside it that have to declare their own, and with any that its
/// targets take in from outside, by their place or because no package claims them.
fn files_of(package: &Package, evidence: &Evidence) -> Set<usize> {
    let Evidence { files, packages, .. } = evidence;
    let is_its_own = |file: &File| {
        let nearest = path::ancestors(&file.path)
            .find(|folder| packages.in_folder(folder).any(|other| other.ecosystem.is(package.ecosystem)));
        package.ecosystem.is_inherited || nearest == Some(&package.folder)
    };
    let below = files
        .below(&package.folder)
        .iter()
        .filter(|file| is_its_own(file))
        .filter_map(|file| files.index_of(&file.path));
    let mut found: Set<usize> =
        below.chain(package.manifest.wires.iter().flat_map(|wire| wire.files.iter().copied())).collect();
    let mut next = 0;
    while let Some(&index) = found.get_index(next) {
        for (import, target) in evidence.imports_of(index) {
            let is_by_place =
                matches!(import.kind, ImportKind::File | ImportKind::Submodule) || import.module.starts_with('.');
            if let Target::Files(group) = target
                && (is_by_place || group.first().is_some_and(|&first| packages.around(&files[first]).next().is_none()))
            {
                found.extend(group.iter().copied());
            }
        }
        next += 1;
    }
    found
}
