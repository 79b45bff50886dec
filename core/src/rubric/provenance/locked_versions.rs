//! PRV-01: the versions of dependencies are fixed.

use crate::ecosystem::{Dependency, Package, Pin};
use crate::evidence::Evidence;
use crate::evidence::packages::{self, Project};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "PRV-01",
    tell: Tell::Unspent,
    title: "Dependency versions are locked.",
    why: "Without a lock, each install may bring other code than was tested, and nobody can say what was shipped.",
    how: "Each runtime dependency must stand in a lockfile of its project or its workspace, or be pinned to one \
        version. A workspace is judged as one. It is a library where something in it can be published and, its tests \
        and tools aside, nothing is an application or is deployed; or where listed libraries outnumber its programs. \
        A gem, or a listed package with a command, is not deployed by an image that it also offers, unless that \
        starts a script or a module which is no part of what is published. What only serves tests, a pipeline or a \
        script needs no lock, nor does tooling that holds no code. Unless it is deployed, nor does a bare list whose \
        packages the lock around it holds, or a package with only development dependencies that a locked workspace \
        leaves out. N/A with no runtime dependencies, and for a library, or a library's tooling, without a lock.",
    example: "A service asks for a version range, and its lockfile is empty or was never committed.",
    fix: "Install with the project's package manager, and commit the lockfile that it writes.",
    terms: &[Term::Group(packages::TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let projects = evidence.packages.projects();
    let has_application =
        projects.iter().any(|project| !is_library(project) && !project.is_tooling() && has_dependencies(project));
    let (mut judged, mut unlocked, mut excused, mut faults) = (0, 0, 0, Vec::new());
    for project in &projects {
        let unreadable: Vec<Fault> = Fault::in_manifests(project.packages.iter().copied()).collect();
        if unreadable.is_empty() && !has_dependencies(project) {
            continue;
        }
        let loose: Vec<Fault> = project.packages.iter().flat_map(|package| loose_dependencies(package)).collect();
        let is_for_chores = project.packages.iter().all(|package| packages::is_for_chores(package));
        let needs_no_lock = is_library(project)
            || is_for_chores
            || project.is_tooling() && !has_application
            || project.only_brings_tools(&evidence.files)
            || project.packages.iter().all(|package| is_secondary(package, evidence));
        if needs_no_lock && unreadable.is_empty() && !loose.is_empty() && project.lockfiles().is_empty() {
            excused += 1;
            continue;
        }
        let before = faults.len();
        faults.extend(unreadable.into_iter().chain(loose).chain(Fault::in_lockfiles(project.lockfiles())));
        judged += 1;
        unlocked += usize::from(faults.len() > before);
    }
    match (judged, excused) {
        (0, 0) if projects.iter().flat_map(|project| &project.packages).any(|it| it.manifest.has_unread_list) => {
            Outcome::not_applicable("The dependencies are computed, or stand in an included list that is not read.")
        }
        (0, 0) => Outcome::not_applicable("There are no runtime dependencies."),
        (0, _) => Outcome::not_applicable("A library may leave the lock to those who use it."),
        _ => Outcome::unless(faults, format!("{} of {} locked", judged - unlocked, count(judged, "project"))),
    }
}

fn is_library(project: &Project<'_>) -> bool {
    project.is_library() || project.is_mostly_libraries()
}

/// It is not deployed, and either runs in the locked environment around it, or shows no sign of being shipped.
fn is_secondary(package: &Package, evidence: &Evidence) -> bool {
    let shares_environment = |outer: &Package| {
        let mut locks = outer.lockfiles.iter().filter_map(|lockfile| lockfile.lock());
        package.ecosystem.is_inherited
            && !package.has_metadata()
            && locks
                .any(|lock| package.manifest.runtime_dependencies().all(|it| it.pin != Pin::Range || lock.holds(it)))
    };
    let is_left_out = |outer: &Package| {
        package.manifest.has_inferred_runtime && outer.manifest.members.as_ref().is_some_and(|list| !list.is_empty())
    };
    !package.is_deployed
        && evidence.packages.locked_around(package).any(|outer| shares_environment(outer) || is_left_out(outer))
}

fn has_dependencies(project: &Project<'_>) -> bool {
    project
        .packages
        .iter()
        .any(|package| package.manifest.runtime_dependencies().any(|dependency| dependency.pin != Pin::Local))
}

fn loose_dependencies(package: &Package) -> Vec<Fault> {
    // A lockfile that does not parse is a finding of its own.
    let is_held = |dependency: &Dependency| {
        let mut locks = package.lockfiles.iter().map(|lockfile| lockfile.lock());
        locks.any(|lock| {
            lock.is_none_or(|lock| lock.holds(dependency) || dependency.is_conditional && !lock.versions.is_empty())
        })
    };
    let ranges = package.manifest.runtime_dependencies().filter(|dependency| dependency.pin == Pin::Range);
    let loose: Vec<&Dependency> = ranges.filter(|dependency| !is_held(dependency)).collect();
    let fault = |dependency: &Dependency, message| Fault::at(&package.path, dependency.line, message);
    match (package.lockfiles.first(), loose.as_slice()) {
        (_, []) => Vec::new(),
        (Some(lockfile), _) => {
            let message =
                |name| format!("{} is not in {}, so its version is not locked.", quote(name), quote(&lockfile.path));
            loose.iter().map(|dependency| fault(dependency, message(&dependency.name))).collect()
        }
        (None, [first, rest @ ..]) => {
            let others = if rest.is_empty() {
                String::new()
            } else {
                format!(" or of {}", count(rest.len(), "other dependency"))
            };
            vec![fault(first, format!("No lockfile fixes the version of {}{others}.", quote(&first.name)))]
        }
    }
}
