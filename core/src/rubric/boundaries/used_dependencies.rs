//! BND-02: what is declared for run time is used.

use crate::ecosystem::{self, Use};
use crate::evidence::{Evidence, dependency_use};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "BND-02",
    tell: Tell::Unspent,
    title: "Each runtime dependency is used.",
    why: "An unused dependency is installed, audited and upgraded for nothing. It is what an abandoned attempt leaves.",
    how: "Each package answers for its own. A dependency is used where the package's code imports it under its real \
        import name, or a script, a page, a stylesheet, a setting or a plug-in's name calls for it. Comments do not \
        count. Drivers, peers, polyfills and the companions of macros are exempt, and so is a dependency whose \
        import name cannot be known, or that only brings a command to code in another language. A list of \
        requirements beside a manifest that declares the dependencies is for development. N/A without runtime \
        dependencies.",
    example: "A manifest lists a charting library that no file imports.",
    fix: "Remove the dependency, or move it to those for development if only tools need it.",
    terms: &[Term::Group(ecosystem::USE_TERMS), Term::Group(dependency_use::TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let uses = dependency_use::uses(evidence);
    let unused = uses.iter().filter(|(.., found)| *found == Use::Unused).map(|(package, dependency, _)| {
        Fault::at(
            &package.path,
            dependency.line,
            format!("{} is declared, but nothing in its package uses it.", quote(&dependency.name)),
        )
    });
    let mut faults: Vec<Fault> = unused.collect();
    let summary = format!("{} of {} unused", faults.len(), count(uses.len(), "dependency"));
    faults.extend(Fault::in_manifests(evidence.packages.own()));
    if uses.is_empty() && faults.is_empty() {
        return Outcome::not_applicable("There are no runtime dependencies.");
    }
    Outcome::unless(faults, summary)
}
