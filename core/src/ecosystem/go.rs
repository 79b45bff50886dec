//! Go modules: `go.mod`, `go.work` and their sums.

use super::{Dependency, Ecosystem, Lock, Manifest, Package, Pin, Purpose, Scope, Usage, Use, Wire, Words};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::evidence::{Files, Role};
use crate::path;
use crate::rubric::Edition;

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "Go modules",
    since: Edition::V1_0,
    manifests: &["go.mod", "go.work"],
    lockfiles: &["go.sum", "go.work.sum"],
    extensions: &["go"],
    is_inherited: false,
    read_manifest,
    read_lock,
    complete,
    use_of,
};

const VERBS: &[&str] =
    &["module", "go", "toolchain", "godebug", "require", "replace", "exclude", "retract", "tool", "ignore", "use"];

struct Directive<'a> {
    line: u32,
    verb: &'a str,
    words: Vec<&'a str>,
    comment: &'a str,
}

/// One for each line, with the verb of the block that it stands in.
fn directives(text: &str) -> Result<Vec<Directive<'_>>, Malformed> {
    let mut block = None;
    let mut directives = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let (code, comment) = text.split_once("//").unwrap_or((text, ""));
        let words = code.split([' ', '\t', '(', ')']).filter(|word| !word.is_empty());
        let mut words = words.map(|word| word.trim_matches(['"', '`']));
        if let Some(verb) = block.map(|(verb, _)| verb).or_else(|| words.next()) {
            if !VERBS.contains(&verb) {
                return Err(Malformed { line, cause: "it has an unknown directive".into() });
            }
            directives.push(Directive { line, verb, words: words.collect(), comment });
            match code.trim().chars().last() {
                Some('(') => block = Some((verb, line)),
                Some(')') => block = None,
                _ => {}
            }
        }
    }
    block.map_or(Ok(directives), |(_, line)| Err(Malformed { line, cause: "a block is never closed".into() }))
}

fn read_manifest(_path: &str, text: &str) -> Result<Manifest, Malformed> {
    let mut manifest = Manifest::default();
    let (mut replacements, mut tools) = (Map::default(), Vec::new());
    for Directive { line, verb, words, comment } in directives(text)? {
        match (verb, words.as_slice()) {
            ("module", [name]) => manifest.name = Some((*name).to_owned()),
            ("use", [folder]) => {
                manifest.members.get_or_insert_default().push((*folder).to_owned());
                manifest
                    .wires
                    .extend((!folder.starts_with('/')).then(|| Wire::unsettled("workspace member", line, folder)));
            }
            ("tool", [tool]) => tools.push(*tool),
            ("replace", [old, "=>", new, ..] | [old, _, "=>", new, ..]) => {
                replacements.insert(*old, (*new, line));
            }
            ("require", [name, version]) => {
                let scope = if comment.trim_start().starts_with("indirect") { Scope::Indirect } else { Scope::Runtime };
                // A requirement is the least version, and the module does not build until its sum is recorded.
                manifest.dependencies.push(Dependency::new(name, line, scope, version, Pin::Range));
            }
            ("require", [_, ..]) => {
                return Err(Malformed { line, cause: "a requirement is not a path and a version".into() });
            }
            _ => {}
        }
    }
    for dependency in &mut manifest.dependencies {
        match replacements.get(dependency.name.as_str()) {
            Some(&(folder, line)) if folder.starts_with(['.', '/']) => {
                dependency.pin = Pin::Local;
                manifest
                    .wires
                    .extend(folder.starts_with('.').then(|| Wire::unsettled("path dependency", line, folder)));
            }
            Some((other, _)) => (dependency.key, dependency.is_conditional) = ((*other).to_owned(), true),
            None => {}
        }
    }
    manifest.words = Words::of_texts(tools.into_iter());
    Ok(manifest)
}

fn read_lock(path: &str, text: &str) -> Result<Lock, Malformed> {
    // A workspace's sums only add to those of its modules.
    let mut lock = Lock::new("Go", if path::name(path) == "go.sum" { "go.mod" } else { "go.work" });
    for (line, text) in (1..).zip(text.lines()) {
        match text.split_whitespace().collect::<Vec<_>>().as_slice() {
            [] => {}
            [name, version, _sum] => lock.hold(name, version.trim_end_matches("/go.mod")),
            _ => return Err(Malformed { line, cause: "a line is not a module, a version and a sum".into() }),
        }
    }
    Ok(lock)
}

fn complete(packages: &mut [Package], files: &Files) {
    for package in packages.iter_mut() {
        package.settle_wires(files, |wire| vec![format!("{}/go.mod", wire.written)]);
    }
    let modules: Set<(String, String)> = packages
        .iter()
        .filter_map(|package| Some((package.workspace.clone(), package.manifest.name.clone()?)))
        .collect();
    for package in packages.iter_mut().filter(|package| package.manifest.name.is_some()) {
        for dependency in &mut package.manifest.dependencies {
            if modules.contains(&(package.workspace.clone(), dependency.name.clone())) {
                dependency.pin = Pin::Local;
            }
        }
        let source = files.below(&package.folder).iter().filter(|file| file.role == Role::Source && !file.is_aside);
        let source = source.filter(|file| ECOSYSTEM.serves(file));
        let (mains, others): (Vec<_>, Vec<_>) =
            source.partition(|file| file.code.as_ref().is_some_and(|code| code.package.as_deref() == Some("main")));
        let is_library = others.iter().any(|file| path::parent(&file.path) == package.folder)
            || mains.is_empty() && !others.is_empty();
        package.manifest.purpose = if is_library { Purpose::Library } else { Purpose::Application };
        let folders = mains.iter().map(|file| path::parent(&file.path));
        let names =
            folders.filter_map(
                |folder| if folder == package.folder { package.manifest.name.as_deref() } else { Some(folder) },
            );
        package.manifest.programs = names.map(|name| path::name(name).to_owned()).collect();
        package.manifest.programs.dedup();
    }
}

fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    match Use::used_if(usage.imports(&dependency.name) || usage.configures(&dependency.name)) {
        Use::Unused if usage.has_unread_code => Use::Unknown,
        found => found,
    }
}
