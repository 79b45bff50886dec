//! BND-06: what is imported is there.

use std::cell::LazyCell;

use crate::collections::Set;
use crate::ecosystem::Purpose;
use crate::evidence::named_files::NamedFiles;
use crate::evidence::{Evidence, File, Role, TEMPLATE_FOLDERS, roles, written};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::resolve::{self, Target};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const TEMPLATE_BLANKS: &[&str] = &["name", "path", "root", "directory", "tmpl"];
const INPUT_FOLDERS: &[&str] = &["inputs", "snippets"];

pub static CRITERION: Criterion = Criterion {
    id: "BND-06",
    tell: Tell::Inert,
    title: "Each unguarded import resolves.",
    why: "Code that imports what was never written, or never declared, has not run on a clean machine.",
    how: "Each import in source and tests must lead to a file, a declared dependency or the standard library, by its \
          language's rules and the project's aliases. One under a condition or a handler is left out, as are the \
          packages of a module that is only loaded so, those that a listed library loads inside a function, build \
          outputs, what a template stands for or a script writes, modules that a host supplies, examples, docs, \
          tests' inputs, generators' templates, tools' dot folders, and any name that a dependency of unknown import \
          names could hold. N/A without imports.",
    example: "A module imports `shop.pricing`, and there is no such file.",
    fix: "Correct the import, commit the missing file, or declare the dependency.",
    terms: &[
        Term::Group(resolve::TERMS),
        Term::Group(written::TERMS),
        Term::List("endings of a blank between `__` in a template's path", TEMPLATE_BLANKS),
        Term::List(
            "folders whose code is only read unless other code imports it, besides those of templates",
            INPUT_FOLDERS,
        ),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let (mut judged, mut faults) = (0, Vec::new());
    let inputs = LazyCell::new(|| tests_inputs(evidence));
    let copied = LazyCell::new(|| copied_files(evidence));
    let optional = LazyCell::new(|| optional_modules(evidence));
    let made = LazyCell::new(|| written::modules(&evidence.files));
    let clients = LazyCell::new(|| written::clients(&evidence.files));
    let is_made = |import: &Import| {
        import.module.split(['/', '.']).any(|part| made.contains(part))
            || clients.iter().any(|client| format!("/{}/", import.module).contains(client))
    };
    // What a tool keeps in its dot folder runs in that tool's environment, unless it is all that there is.
    let has_plain_source = evidence.files.source().any(|(file, _)| !is_in_dot_folder(file));
    let is_judged = |file: &File| is_own_code(file, evidence) && !(has_plain_source && is_in_dot_folder(file));
    for (index, file) in evidence.files.iter().enumerate().filter(|(_, file)| is_judged(file)) {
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
                        .filter(|_| !inputs.contains(&index) && !copied.contains(&index) && !is_made(import)),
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

fn is_in_dot_folder(file: &File) -> bool {
    file.path.starts_with('.')
}

/// `__name__.service.ts`, or a folder such as `__name@dasherize__`, is filled in by a generator.
fn is_template(file: &File) -> bool {
    let mut blanks = file.path.split("__").skip(1).step_by(2);
    blanks
        .any(|blank| blank.contains('@') || TEMPLATE_BLANKS.iter().any(|end| blank.to_ascii_lowercase().ends_with(end)))
}

fn is_own_code(file: &File, evidence: &Evidence) -> bool {
    matches!(file.role, Role::Source | Role::Test)
        && !file.is_aside
        && !is_template(file)
        && evidence.packages.around(file).next().is_none_or(|package| package.is_own)
}

/// The files that the source loads only under a guard, or from such a file. The guard covers their own imports too.
fn optional_modules(evidence: &Evidence) -> Set<usize> {
    let loaded_by = |index: usize| {
        evidence.imports_of(index).filter_map(move |(import, target)| match target {
            Target::Files(group) if evidence.files[index].role == Role::Source => {
                Some((*group.last()?, import.is_guarded))
            }
            _ => None,
        })
    };
    let (mut optional, mut plain_uses) = (Set::default(), vec![0; evidence.files.len()]);
    for (index, file) in evidence.files.iter().enumerate() {
        let is_started = file.code.as_ref().is_some_and(|code| code.is_program)
            || evidence.imports.of(index).is_some_and(|links| links.is_entry);
        plain_uses[index] += usize::from(is_started);
        for (loaded, is_guarded) in loaded_by(index) {
            optional.extend(is_guarded.then_some(loaded));
            plain_uses[loaded] += usize::from(!is_guarded);
        }
    }
    optional.retain(|&index| plain_uses[index] == 0);
    let mut next = 0;
    while let Some(&index) = optional.get_index(next) {
        for (loaded, _) in loaded_by(index).filter(|(_, is_guarded)| !is_guarded) {
            plain_uses[loaded] -= 1;
            optional.extend((plain_uses[loaded] == 0).then_some(loaded));
        }
        next += 1;
    }
    optional
}

/// A library may load a package only for the users who call for it, and who then bring it.
fn is_on_demand(import: &Import, file: &File, evidence: &Evidence) -> bool {
    let functions = file.code.as_ref().map_or(&[][..], |code| &code.functions);
    let started = &functions[..functions.partition_point(|function| function.line <= import.line)];
    file.role == Role::Source
        && started.last().is_some_and(|function| import.line <= function.last_line)
        && evidence
            .packages
            .around(file)
            .any(|package| package.manifest.is_listed && package.manifest.purpose == Purpose::Library)
}

/// The files that tests are fed: no test or program, imported by nothing, and deep inside a suite or named by a test.
fn tests_inputs(evidence: &Evidence) -> Set<usize> {
    let files = &evidence.files;
    let is_helper = |&index: &usize| {
        let file = &files[index];
        file.role == Role::Test
            && file.code.as_ref().is_some_and(|code| code.cases.is_empty() && !code.is_program)
            && !roles::is_named_as_test(&file.path)
    };
    let is_deep = |&index: &usize| {
        // Inside a suite, a folder of mocks is not the start of another.
        let folders = || path::folders(&files[index].path);
        let is_suite = |folder: &str| roles::is_test_folder(folder) && folder != "__mocks__";
        let mut nearest = folders().rev().take(2);
        if folders().any(is_suite) { !nearest.any(is_suite) } else { !nearest.any(roles::is_test_folder) }
    };
    let helpers = || (0..files.len()).filter(is_helper);
    let named = NamedFiles::among(helpers(), files);
    let tests = files.code().filter(|(_, code)| !code.cases.is_empty());
    let inputs: Set<usize> = helpers().filter(is_deep).chain(tests.flat_map(|(test, _)| named.in_file(test))).collect();
    // A tool that imports whatever path it is given does not show that any of them is loaded.
    let is_telling = |index: usize| {
        files[index].role == Role::Test || evidence.imports_of(index).all(|(import, _)| import.kind != ImportKind::Glob)
    };
    unreached_by_the_rest(evidence, inputs, is_telling)
}

/// Templates and inputs, which resolve only in the project that they are copied to, if anywhere.
fn copied_files(evidence: &Evidence) -> Set<usize> {
    let files = &evidence.files;
    let is_copied = |file: &File| {
        path::folders(&file.path).any(|folder| TEMPLATE_FOLDERS.contains(&folder) || INPUT_FOLDERS.contains(&folder))
    };
    let has_other_source = files.source().any(|(file, _)| !is_copied(file));
    let copied: Set<usize> = (0..files.len()).filter(|&index| has_other_source && is_copied(&files[index])).collect();
    unreached_by_the_rest(evidence, copied, |_| true)
}

fn unreached_by_the_rest(
    evidence: &Evidence,
    mut some: Set<usize>,
    goes_through: impl Fn(usize) -> bool,
) -> Set<usize> {
    let rest = (0..evidence.files.len()).filter(|index| !some.contains(index));
    let in_use = evidence.imports.reached_from(rest, goes_through);
    some.retain(|index| !in_use.contains(index));
    some
}

/// A test may write a module to a temporary folder and then import it. It then names a file of its own kind.
fn written_modules(file: &File) -> Set<&str> {
    let strings = || file.strings();
    let writes =
        file.role == Role::Test && strings().any(|string| path::extension(string) == path::extension(&file.path));
    strings().filter(|_| writes).map(path::stem).collect()
}

fn fault(file: &File, import: &Import, target: &Target) -> Option<Fault> {
    let problem = match target {
        Target::Missing => "there is no such file",
        Target::Undeclared => "it is neither a file here, a declared dependency nor standard",
        _ => return None,
    };
    Some(Fault::at(&file.path, import.line, format!("{} is imported, but {problem}.", quote(&import.module))))
}
