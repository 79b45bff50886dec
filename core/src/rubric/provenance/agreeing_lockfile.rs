//! PRV-06: one lockfile, which says what the manifest says.

use crate::collections::Order;
use crate::ecosystem::{Disagreement, Lockfile, Package};
use crate::evidence::Evidence;
use crate::evidence::packages::Project;
use crate::rubric::{Criterion, Fault, Outcome, Tell};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "PRV-06",
    tell: Tell::Unspent,
    title: "Each project has one package manager's lockfile, and it agrees with the manifest.",
    why: "Of two lockfiles, one is stale. A lock that departs from its manifest was not made by installing it.",
    how: "The lockfiles of a project or workspace must all be one package manager's; a list exported from one does \
        not count as a second. Each must hold every dependency that its manifest declares, in a version that the \
        manifest allows, and record no request that the manifest has dropped or changed. Optional, conditional and \
        overridden dependencies are left out. N/A without a lockfile.",
    example: "A dependency was added to the manifest by hand, and the lockfile does not have it.",
    fix: "Install with the project's package manager, and commit the lockfile that it writes.",
    terms: &[],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let (mut lockfiles, mut faults) = (0, Vec::new());
    for project in evidence.packages.projects() {
        let own = project.lockfiles();
        lockfiles += own.len();
        let locked = project.packages.iter().copied().filter(|package| !package.lockfiles.is_empty());
        faults.extend(
            Fault::in_manifests(locked.clone()).chain(Fault::in_lockfiles(own)).chain(rival_lockfiles(&project)),
        );
        faults.extend(locked.filter(|package| package.malformed.is_none()).flat_map(disagreements));
    }
    if lockfiles == 0 {
        return Outcome::not_applicable("There is no lockfile.");
    }
    let summary = format!("{} in {}", count(faults.len(), "disagreement"), count(lockfiles, "lockfile"));
    Outcome::unless(faults, summary)
}

fn rival_lockfiles(project: &Project<'_>) -> Vec<Fault> {
    let mut lockfiles = project.lockfiles();
    lockfiles.order_by_key(|lockfile| lockfile.path.matches('/').count());
    let managed = lockfiles.into_iter().filter_map(|lockfile| Some((lockfile, lockfile.lock()?.manager)));
    let mut managed = managed.filter(|(_, manager)| !manager.is_empty());
    let Some((first, first_manager)) = managed.next() else { return Vec::new() };
    let fault = |(rival, _): (&Lockfile, _)| {
        let message =
            format!("{} and {} belong to different package managers.", quote(&rival.path), quote(&first.path));
        Fault::in_file(&rival.path, message)
            .fixed_by("Keep the lockfile of the package manager in use, and delete the other.")
    };
    managed.filter(|(_, manager)| *manager != first_manager).map(fault).collect()
}

fn disagreements(package: &Package) -> Vec<Fault> {
    // A member that keeps a lock of its own is not installed from its workspace's.
    let home = package.lockfiles.first().map(|lockfile| crate::path::parent(&lockfile.path));
    let nearest = package.lockfiles.iter().filter(|lockfile| Some(crate::path::parent(&lockfile.path)) == home);
    let faults = nearest.flat_map(|lockfile| {
        let lock = quote(&lockfile.path);
        lockfile.disagreements(package).into_iter().map(move |disagreement| match disagreement {
            Disagreement::Absent(dependency) => Fault::at(
                &package.path,
                dependency.line,
                format!("{} is declared, but {lock} lacks it.", quote(&dependency.name)),
            ),
            Disagreement::Differs(dependency, other) => {
                let (name, asked, other) = (quote(&dependency.name), quote(&dependency.requirement), quote(other));
                Fault::at(
                    &package.path,
                    dependency.line,
                    format!("{name} is declared as {asked}, but {lock} has {other}."),
                )
            }
            Disagreement::Dropped(name) => Fault::in_file(
                &lockfile.path,
                format!("{} is locked for {}, which does not declare it.", quote(name), quote(&package.path)),
            ),
        })
    });
    faults.collect()
}
