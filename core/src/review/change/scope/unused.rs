//! New files and new dependencies that nothing uses.

use crate::Error;
use crate::collections::Set;
use crate::ecosystem::Use;
use crate::evidence::named_files::NamedFiles;
use crate::evidence::{Evidence, Role, dependency_use};
use crate::language::ImportKind;
use crate::language::detail::{Declared, Declares};
use crate::path;
use crate::resolve::Target;
use crate::review::change::checks::{UNUSED_DEPENDENCY, UNUSED_FILE};
use crate::review::change::context::{Changed, Context};
use crate::review::change::contract::is_telling;
use crate::review::change::finding::Finding;
use crate::review::change::search::Search;
use crate::wording::quote;

/// Files and functions that a language runs or reads with no word from anyone.
const SELF_STARTING: &[&str] = &["__init__", "__main__", "init", "package-info", "module-info", "build", "setup"];

pub fn files(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let evidence = &context.after.evidence;
    let mut fresh: Vec<_> =
        context.new_files().filter(|new| new.edit.before.is_none() && needs_a_user(*new, evidence)).collect();
    if !fresh.is_empty() {
        let linked = linked(evidence, &NamedFiles::among(fresh.iter().map(|new| new.index), &evidence.files));
        fresh.retain(|new| !linked.contains(&new.index));
    }
    let names = fresh.iter().flat_map(|new| names(*new)).map(|declared| &*declared.name);
    let search = Search::run(&context.after, names, |file| !matches!(file.role, Role::Other | Role::Lockfile))?;
    let unused = fresh.into_iter().filter(|new| !is_named_elsewhere(*new, &search)).map(|new| {
        let message = format!("Nothing imports, runs or names the new file {}.", quote(new.path()));
        UNUSED_FILE.at(new.path(), None, &message, "Use it where it is needed, or leave it out.")
    });
    Ok(unused.collect())
}

fn needs_a_user(new: Changed<'_>, evidence: &Evidence) -> bool {
    let starts_itself = SELF_STARTING.contains(&path::stem(new.path()))
        || new.path().ends_with(".d.ts")
        || new.path().ends_with(".pyi")
        || names(new).any(|declared| declared.owner.is_none() && &*declared.name == "init" && !declared.is_public);
    new.is_shipped()
        && !starts_itself
        && names(new).next().is_some()
        && new.code().is_some_and(|code| !code.is_program)
        && evidence.imports.of(new.index).is_some_and(|links| !links.is_entry)
}

fn names(new: Changed<'_>) -> impl Iterator<Item = &Declared> + Clone {
    let has_outer_names = new.declared().any(|declared| declared.owner.is_none());
    new.declared().filter(move |declared| declared.kind.is_name() && (declared.owner.is_none() || !has_outer_names))
}

/// The files that another imports, wires up or names by path. Naming a package does not use each of its files.
fn linked(evidence: &Evidence, names: &NamedFiles) -> Set<usize> {
    let wires = evidence.packages.iter().flat_map(|package| &package.manifest.wires);
    let mut linked: Set<usize> = wires.flat_map(|wire| wire.files.iter().copied()).collect();
    for (index, file) in evidence.files.iter().enumerate() {
        let is_in_package =
            |member: usize| evidence.files[member].code.as_ref().is_some_and(|code| code.package.is_some());
        let imported = evidence.imports_of(index).flat_map(|(import, target)| match (target, import.kind) {
            (Target::Files(group), _) if group.len() < 2 => &group[..],
            (Target::Files(group), kind) if kind != ImportKind::Mention && !is_in_package(group[0]) => &group[..],
            _ => &[],
        });
        linked.extend(imported.copied().chain(names.in_file(file)).filter(|target| *target != index));
    }
    linked
}

/// Where only an import can bring a name into code, the same word in other code means something else.
fn is_named_elsewhere(new: Changed<'_>, search: &Search<'_>) -> bool {
    let needs_import = new.detail.is_some_and(|detail| detail.needs_import);
    // A namespace is declared by every file in it.
    let is_shared = |declared: &Declared| {
        let others = search.holders(&declared.name).filter(|holder| holder.index != new.index);
        let mut namesakes = others.flat_map(|holder| holder.declarations(&declared.name));
        declared.kind == Declares::Type && namesakes.any(|other| other.kind == declared.kind)
    };
    let has_own = !names(new).all(is_shared);
    let offered =
        names(new).filter(|declared| (declared.is_public || !needs_import) && !(has_own && is_shared(declared)));
    let offered: Set<&str> = offered.map(|declared| &*declared.name).collect();
    offered.into_iter().any(|name| {
        let is_telling = is_telling(name);
        search.holders(name).filter(|holder| holder.index != new.index).any(|holder| match &holder.detail {
            Some(_) => (is_telling || !needs_import) && holder.uses(name).any(|found| !found.binds),
            None => is_telling || holder.text.contains(&format!("{name}(")) || name.starts_with(char::is_uppercase),
        })
    })
}

pub fn dependencies(context: &Context<'_>) -> Vec<Finding> {
    if !context.new_files().any(|new| new.file.role == Role::Manifest) {
        return Vec::new();
    }
    let packages = context.before.evidence.packages.iter();
    let known: Set<(&str, &str)> = packages
        .flat_map(|package| package.manifest.runtime_dependencies().map(|it| (package.path.as_str(), it.key.as_str())))
        .collect();
    let unused = dependency_use::uses(&context.after.evidence).into_iter().filter(|(package, dependency, found)| {
        let former =
            context.former_index(&package.path).map(|index| context.before.evidence.files[index].path.as_str());
        *found == Use::Unused && former.is_none_or(|path| !known.contains(&(path, dependency.key.as_str())))
    });
    let findings = unused.map(|(package, dependency, _)| {
        let message = format!("{} is added, but nothing in its package uses it.", quote(&dependency.name));
        UNUSED_DEPENDENCY.at(&package.path, dependency.line, &message, "Add it with the code that needs it.")
    });
    findings.collect()
}
