//! Which source files of an application an entry point or a test leads to.

use super::hints::Hints;
use super::{Evidence, File, Role, packages};
use crate::collections::{Map, Set};
use crate::ecosystem::{Package, Purpose};
use crate::path;

/// How often files that are only named, and not imported, may lead to more.
const MOST_ROUNDS: usize = 8;

/// The source files of one application in all its languages, by index.
#[derive(Default)]
pub struct Application {
    pub source: Vec<usize>,
    pub unreached: Vec<usize>,
}

/// Those in which an entry point was found. Of the others nothing can be said.
pub fn applications(evidence: &Evidence) -> Vec<Application> {
    let applications = source_by_application(evidence);
    if applications.is_empty() {
        return Vec::new();
    }
    let judged: Set<usize> = applications.values().flatten().copied().collect();
    let mut entries = entries(evidence);
    let reached = reach(evidence, &judged, &mut entries);
    let mut started = Map::<&str, Application>::default();
    for ((_, workspace), source) in applications {
        if source.iter().any(|index| entries.contains(index)) {
            let application = started.entry(workspace).or_default();
            application.unreached.extend(source.iter().filter(|index| !reached.contains(*index)));
            application.source.extend(source);
        }
    }
    started.into_values().collect()
}

/// By ecosystem and workspace.
fn source_by_application(evidence: &Evidence) -> Map<(&str, &str), Vec<usize>> {
    let Evidence { files, packages, imports, .. } = evidence;
    let mut applications = Set::default();
    for project in packages.projects() {
        let is_library = project.is_library();
        let runs = |package: &&&Package| {
            package.manifest.is_only_a_command || !is_library && package.manifest.purpose != Purpose::Library
        };
        applications.extend(
            project.packages.iter().filter(runs).filter(|package| !package.is_tooling).map(|package| &package.path),
        );
    }
    // A folder is a library's if any of its manifests says so.
    let is_in_application = |file: &File, package: &Package| {
        packages
            .around(file)
            .take_while(|other| other.folder == package.folder)
            .all(|other| applications.contains(&other.path))
    };
    let mut source = Map::<_, Vec<usize>>::default();
    for (index, file) in
        files.iter().enumerate().filter(|(index, file)| is_counted(file) && imports.of(*index).is_some())
    {
        if let Some(package) = packages.around(file).next().filter(|package| is_in_application(file, package)) {
            source.entry((package.ecosystem.name, package.workspace.as_str())).or_default().push(index);
        }
    }
    source
}

fn is_counted(file: &File) -> bool {
    let has_code = file.code.as_ref().is_some_and(|code| code.lines_of_code > 0);
    file.role == Role::Source && !file.is_aside && has_code && path::stem(&file.path) != "__init__"
}

/// What is wired up, can be run, or is started by convention.
fn entries(evidence: &Evidence) -> Set<usize> {
    let Evidence { files, packages, imports, .. } = evidence;
    let wired = packages.iter().flat_map(|package| &package.manifest.wires).flat_map(|wire| wire.files.iter().copied());
    let starts = |&index: &usize| {
        imports.of(index).is_some_and(|links| links.is_entry)
            || files[index].code.as_ref().is_some_and(|code| code.is_program)
    };
    wired.chain((0..files.len()).filter(starts)).collect()
}

/// All that the entries and the files that are not judged lead to. Files that are only named become entries too.
fn reach(evidence: &Evidence, judged: &Set<usize>, entries: &mut Set<usize>) -> Set<usize> {
    let Evidence { files, imports, .. } = evidence;
    // A package's marker file runs only if something imports the package.
    let is_marker = |index: usize| path::stem(&files[index].path) == "__init__";
    let holds_tests = |index: usize| {
        files[index].code.as_ref().is_some_and(|code| !code.cases.is_empty())
            && imports.of(index).is_some_and(|links| !links.is_undeclared)
    };
    // A script needs nothing to lead to it, but is too weak a sign to show where an application starts.
    // Nor does what lies in a top folder of trials, whose harness is not known.
    let is_script = |index: usize| {
        files[index].code.as_ref().is_some_and(|code| code.is_script)
            || path::folders(&files[index].path).next().is_some_and(packages::is_named_for_trials)
    };
    let is_start =
        |&index: &usize| (!judged.contains(&index) || is_script(index)) && !is_marker(index) || holds_tests(index);
    let mut reached = imports.reached_from((0..files.len()).filter(is_start).chain(entries.iter().copied()), |_| true);
    let mut read = 0;
    let hints = Hints::new(evidence, judged, &reached);
    for _ in 0..MOST_ROUNDS {
        let found: Vec<usize> = reached.iter().skip(read).flat_map(|&index| hints.in_file(index)).collect();
        read = reached.len();
        entries.extend(found.iter().copied());
        let further = imports.reached_from(found, |index| !reached.contains(&index));
        reached.extend(further);
    }
    reached
}
