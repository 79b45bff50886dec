//! VER-02: each skipped test says why.

use crate::evidence::{Evidence, File, tests};
use crate::language::Skip;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "VER-02",
    tell: Tell::Passed,
    title: "Each skipped, pending or disabled test says why.",
    why: "A test that is off for no stated reason stays off: nobody knows what must change before it can run \
        again.",
    how: "A reason is an argument that says something, a comment on the skip or directly above it, or a condition. A \
        comment that opens the test counts where it speaks of the skip or links to a ticket, and so does an earlier \
        one that speaks of all the skips after it, or a header that names their mark. A skipped group's reason holds \
        inside it, and a comment above one skipped test holds for those that follow with no line between. Benchmarks \
        are left out where there are other tests. A test that CI turns on is not skipped. The test's title is no \
        reason, nor is a bare marker such as TODO, a comment for a linter, or a condition that is always true.",
    example: "`it.skip(\"pays\", …)` with nothing beside it.",
    fix: "Turn the test on, delete it, or say beside the skip what keeps it off.",
    terms: &[Term::Group(tests::SKIP_TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let skips = tests::skips(evidence);
    let (explained, bare): (Vec<_>, Vec<_>) = skips.partition(|(_, skip)| skip.has_reason);
    if evidence.tests.files.is_empty() && bare.is_empty() {
        return Outcome::not_applicable("There are no tests.");
    }
    let summary = format!("{} of {} without a reason", bare.len(), count(explained.len() + bare.len(), "skip"));
    Outcome::unless(bare.into_iter().map(|(file, skip)| bare_skip(file, skip)).collect(), summary)
}

pub(super) fn bare_skip(file: &File, skip: &Skip) -> Fault {
    let message = match &*skip.name {
        "" => "Tests are skipped here, and no argument or comment says why.".to_owned(),
        name => format!("{} is skipped, and no argument or comment says why.", quote(name)),
    };
    Fault::at(&file.path, skip.line, message)
}
