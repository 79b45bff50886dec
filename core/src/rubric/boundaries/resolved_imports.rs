//! BND-06: what is imported is there.

use std::cell::LazyCell;

use crate::collections::Set;
use crate::ecosystem::Purpose;
use crate::evidence::{Evidence, File, Role, roles};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::resolve::{self, Target};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "BND-06",
    tell: Tell::Inert,
    title: "Each unguarded import resolves.",
    why: "Code that imports what was never written, or never declared, has not run on a clean machine.",
    how: "Each import in source and tests must lead to a file, a declared dependency or the standard library, by its \
          language's rules and the project's aliases. One under a condition or a handler is left out, as are the \
          packages of a module that is only loaded so, those that a listed library loads inside a function, build \
          outputs, modules that a host supplies, examples, docs, tests' inputs, and any name that a dependency of \
          unknown import names could hold. N/A without imports.",
    example: "A module imports `shop.pricing`, and there is no such file.",
    fix: "Correct the import, commit the missing file, or declare the dependency.",
    terms: &[Term::Group(resolve::TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let (mut judged, mut faults) = (0, Vec::new());
    let in_use = LazyCell::new(|| {
        let starts = (0..evidence.files.len()).filter(|&index| !may_be_input(&evidence.files[index]));
        evidence.imports.reached_from(starts, |_| true)
    });
    let is_input = |index: usize| may_be_input(&evidence.files[index]) && !in_use.contains(&index);
    let optional = LazyCell::new(|| optional_modules(evidence));
    for (index, file) in evidence.files.iter().enumerate().filter(|(_, file)| is_judged(file, evidence)) {
        let Some((code, links)) = file.code.as_ref().zip(evidence.imports.of(index)) else { continue };
        let is_readable = evidence.packages.around(file).all(|package| package.malformed.is_none());
        let written = LazyCell::new(|| written_modules(file));
        let is_written = |import: &Import| import.module.split('.').next().is_some_and(|top| written.contains(top));
        let is_needed = |import: &Import| {
            is_readable && !is_written(import) && !optional.contains(&index) && !is_on_demand(import, file, evidence)
        };
        for (import, target) in code.imports.iter().zip(&links.targets) {
            if !import.is_guarded && !matches!(import.kind, ImportKind::Mention | ImportKind::Glob) {
                judged += 1;
                faults.extend(
                    fault(file, import, target)
                        .filter(|_| *target == Target::Missing || is_needed(import))
                        .filter(|_| !is_input(index)),
                );
            }
        }
    }
    if judged == 0 {
        return Outcome::not_applicable("There are no imports.");
    }
    let summary = format!("{} of {} unresolved", faults.len(), count(judged, "import"));
    faults.extend(Fault::in_manifests(evidence.packages.own()));
    Outcome::unless(faults, summary)
}

fn is_judged(file: &File, evidence: &Evidence) -> bool {
    matches!(file.role, Role::Source | Role::Test)
        && !file.is_aside
        && evidence.packages.around(file).next().is_none_or(|package| package.is_own)
}

/// The files that the source loads only under a guard, which then covers their own imports too.
fn optional_modules(evidence: &Evidence) -> Set<usize> {
    let (mut guarded, mut plain) = (Set::<usize>::default(), Set::<usize>::default());
    for (index, file) in evidence.files.iter().enumerate().filter(|(_, file)| file.role == Role::Source) {
        let Some((code, links)) = file.code.as_ref().zip(evidence.imports.of(index)) else { continue };
        plain.extend((code.is_program || links.is_entry).then_some(index));
        for (import, target) in code.imports.iter().zip(&links.targets) {
            if let Target::Files(group) = target {
                if import.is_guarded { &mut guarded } else { &mut plain }.extend(group.last().copied());
            }
        }
    }
    guarded.into_iter().filter(|index| !plain.contains(index)).collect()
}

/// A library may load a package only for the users who call for it, and who then bring it.
fn is_on_demand(import: &Import, file: &File, evidence: &Evidence) -> bool {
    let functions = file.code.as_ref().map_or(&[][..], |code| &code.functions);
    let started = &functions[..functions.partition_point(|function| function.line < import.line)];
    file.role == Role::Source
        && started.last().is_some_and(|function| import.line <= function.last_line)
        && evidence
            .packages
            .around(file)
            .any(|package| package.manifest.is_listed && package.manifest.purpose == Purpose::Library)
}

/// A file deep inside a suite that is no test or program is what the tests are fed, unless something imports it.
fn may_be_input(file: &File) -> bool {
    file.role == Role::Test
        && file.code.as_ref().is_some_and(|code| code.cases.is_empty() && !code.is_program)
        && !roles::is_named_as_test(&file.path)
        && !path::folders(&file.path).rev().take(2).any(roles::is_test_folder)
}

/// A test may write a module to a temporary folder and then import it. It then names a file of its own kind.
fn written_modules(file: &File) -> Set<&str> {
    let strings = || file.code.iter().flat_map(|code| &code.strings);
    let writes =
        file.role == Role::Test && strings().any(|string| path::extension(string) == path::extension(&file.path));
    strings().filter(|_| writes).map(|string| path::stem(string)).collect()
}

fn fault(file: &File, import: &Import, target: &Target) -> Option<Fault> {
    let problem = match target {
        Target::Missing => "there is no such file",
        Target::Undeclared => "it is neither a file here, a declared dependency nor standard",
        _ => return None,
    };
    Some(Fault::at(&file.path, import.line, format!("{} is imported, but {problem}.", quote(&import.module))))
}
