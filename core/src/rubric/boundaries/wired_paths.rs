//! BND-03: what a manifest wires up is there.

use crate::ecosystem::{self, Package, Presence, Wire};
use crate::evidence::Evidence;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "BND-03",
    tell: Tell::Inert,
    title: "Each path that a manifest wires up exists, or is built.",
    why: "A package whose entry point is missing cannot be imported or run. Nobody who had tried it would have left \
        it so.",
    how: "Entry points, exports, binaries, the files that scripts run, targets, members and path dependencies are \
          looked up as their tools would look, with the usual extensions and patterns. A path that is not committed \
          counts as built where the repository's own ignore rules, compiler settings or build scripts declare it, or \
          where the build runs a program whose outputs cannot be read and the path lies in a usual output folder. \
          Manifests under examples, benchmarks, docs, fixtures and data are left out. So is the entry point that a \
          package manager writes unasked, in a workspace's root, in tests and tools, beside a web page, in a private \
          package that nothing loads, or among code that is mostly in another language. N/A where nothing is wired.",
    example: "A manifest gives `lib/index.js` as its entry point. There is no `lib`, and nothing builds one.",
    fix: "Point the manifest at a file that exists, add the build step that writes it, or remove the entry.",
    terms: &[Term::Group(ecosystem::WIRING_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let wires: Vec<(&Package, &Wire)> = evidence
        .packages
        .own()
        .flat_map(|package| package.manifest.wires.iter().map(move |wire| (package, wire)))
        .collect();
    let missing = wires.iter().filter(|(_, wire)| wire.presence == Presence::Missing).map(|(package, wire)| {
        let message = format!("The {} {} does not exist, and nothing builds it.", wire.noun, quote(&wire.written));
        Fault::at(&package.path, wire.line, message)
    });
    let mut faults: Vec<Fault> = missing.collect();
    let summary = format!("{} of {} missing", faults.len(), count(wires.len(), "wired path"));
    faults.extend(Fault::in_manifests(evidence.packages.own().filter(|package| package.has_metadata())));
    if wires.is_empty() && faults.is_empty() {
        return Outcome::not_applicable("No manifest wires up a path.");
    }
    Outcome::unless(faults, summary)
}
