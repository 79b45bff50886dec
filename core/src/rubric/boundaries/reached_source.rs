//! BND-05: an application's source is reached.

use crate::evidence::reach::{self, Application};
use crate::evidence::{Evidence, hints, packages};
use crate::resolve;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const ONE_UNREACHED_IN: usize = 10;

pub static CRITERION: Criterion = Criterion {
    id: "BND-05",
    tell: Tell::Inert,
    title: "At most a tenth of an application's source files are reached from no entry point or test.",
    why: "Files that nothing runs are still read, searched and kept compiling. Many of them mean that nobody knows \
        which matter.",
    how: "Imports are followed from tests, programs, what manifests wire up, what markup, settings, scripts and \
          strings name, the folders that code loads whole, and the files that frameworks load by convention. An \
          alias that cannot be followed reaches the files whose paths end alike, and a report reaches nothing. A \
          script, which exports nothing and ends in a call or a loop or prints as it loads, counts as reached. Each \
          application is judged by itself, a workspace or the languages of one folder as one. N/A for libraries, \
          whose users may import anything, and where no entry point is found.",
    example: "A starter kit's forty components are committed, and the application uses six.",
    fix: "Delete the file, or import it where it is needed.",
    terms: &[
        Term::Number("source files for each that may be unreached", ONE_UNREACHED_IN as u64),
        Term::Group(resolve::ENTRY_TERMS),
        Term::Group(hints::TERMS),
        Term::Group(packages::TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let mut applications = reach::applications(evidence);
    let unreadable: Vec<Fault> = Fault::in_manifests(evidence.packages.own()).collect();
    if !unreadable.is_empty() {
        return Outcome::unless(unreadable, "entry points that cannot be read");
    }
    if applications.is_empty() {
        return Outcome::not_applicable("There is no entry point, or others may import the code as a library.");
    }
    let allowed = |application: &Application| application.source.len() / ONE_UNREACHED_IN;
    let fails = |application: &Application| application.unreached.len() > allowed(application);
    // The totals are those of the applications that fail, where any does.
    if applications.iter().any(fails) {
        applications.retain(fails);
    }
    let source: usize = applications.iter().map(|application| application.source.len()).sum();
    let unreached: usize = applications.iter().map(|application| application.unreached.len()).sum();
    let (mut allowance, mut faults) = (0, Vec::new());
    for application in applications.iter().filter(|application| fails(application)) {
        allowance += allowed(application);
        let paths = application.unreached.iter().map(|&index| &evidence.files[index].path);
        faults.extend(
            paths.map(|path| Fault::in_file(path, format!("No entry point or test leads to {}.", quote(path)))),
        );
    }
    Outcome::allowing(allowance, faults, format!("{unreached} of {} unreached", count(source, "source file")))
}
