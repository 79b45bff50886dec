//! New imports of what another package keeps to itself.

use crate::collections::Set;
use crate::evidence::{Evidence, File};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::resolve::Target;
use crate::review::change::checks::INTERNALS;
use crate::review::change::context::{Changed, Context};
use crate::review::change::finding::Finding;
use crate::wording::quote;

const INTERNAL_FOLDERS: &[&str] = &["internal", "internals", "_internal", "private", "_private"];

pub fn check(context: &Context<'_>) -> Vec<Finding> {
    let evidence = &context.after.evidence;
    let mut findings = Vec::new();
    for new in context.new_files().filter(Changed::is_shipped) {
        let old = context.old_side(new.edit).and_then(Changed::code);
        let known: Set<&str> = old.iter().flat_map(|code| &code.imports).map(|import| &*import.module).collect();
        let written = evidence.imports_of(new.index).filter(|(import, _)| {
            new.edit.adds(import.line)
                && !import.is_in_test
                && !matches!(import.kind, ImportKind::Mention | ImportKind::Glob)
        });
        let reaching = written.filter(|(import, target)| match target {
            _ if known.contains(&*import.module) => false,
            Target::Files(group) => {
                group.iter().any(|&to| is_kept_from(evidence, new.file, import, &evidence.files[to]))
            }
            Target::Dependency => is_deep(import),
            _ => false,
        });
        findings.extend(reaching.map(|(import, _)| {
            let message = format!("{} reaches past the public face of another package.", quote(&import.module));
            INTERNALS.at(new.path(), import.line, &message, "Import what the package exports, or have it export this.")
        }));
    }
    findings
}

/// One underscore hides a name. Two mark one of the language's own.
fn is_hidden(name: &str) -> bool {
    name.starts_with('_') && !name.starts_with("__") && name.len() > 1
}

/// A path into a dependency that goes through its internals or its source.
fn is_deep(import: &Import) -> bool {
    let mut parts = import.module.split(['/', '.', ':']).skip(1);
    parts.any(|part| INTERNAL_FOLDERS.contains(&part) || is_hidden(part) || part == "src")
}

fn is_kept_from(evidence: &Evidence, from: &File, import: &Import, to: &File) -> bool {
    let is_outside = |folder: &str| path::below(&from.path, folder).is_none();
    let is_python = path::extension(&to.path) == "py";
    let in_internal_folder = path::ancestors(&to.path)
        .any(|folder| INTERNAL_FOLDERS.contains(&path::name(folder)) && is_outside(path::parent(folder)));
    let hides = is_hidden(path::stem(&to.path)) || import.names.iter().any(|name| is_hidden(name));
    let top_package =
        path::ancestors(&to.path).filter(|folder| evidence.files.exists(&format!("{folder}/__init__.py"))).last();
    let package = evidence.packages.around(to).next().filter(|package| package.is_own && is_outside(&package.folder));
    let goes_by_path =
        import.module.starts_with('.') || import.kind == ImportKind::File || import.module.contains("/src/");
    let is_entry = |index| package.is_some_and(|it| it.manifest.wires.iter().any(|wire| wire.files.contains(&index)));
    in_internal_folder
        || is_python && hides && is_outside(top_package.unwrap_or(path::parent(&to.path)))
        || package.is_some()
            && goes_by_path
            && to.code.is_some()
            && !evidence.files.index_of(&to.path).is_some_and(is_entry)
}
