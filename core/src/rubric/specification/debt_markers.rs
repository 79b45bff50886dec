//! SPEC-02: notes of unfinished work are rare.

use crate::evidence::Evidence;
use crate::language::DEBT_MARKERS;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const LINES_PER_MARKER: u64 = 200;
const LEAST_LINES: usize = 30;

pub static CRITERION: Criterion = Criterion {
    id: "SPEC-02",
    tell: Tell::Collapsed,
    title: "There is less than one marker of unfinished work per 200 lines of code.",
    why: "Each marker is a decision that was put off. Where they are dense, the code is a draft.",
    how: "Markers are whole upper-case words in the comments of source and tests. A docstring is a comment, \
        and any other string is not.",
    example: "`# TODO: handle refunds` in a project of sixty lines.",
    fix: "Do the work, or move the note to the issue tracker.",
    terms: &[
        Term::List("markers", DEBT_MARKERS),
        Term::Number("lines of code for each marker", LINES_PER_MARKER),
        Term::Number("least lines of code", LEAST_LINES as u64),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let lines: usize = evidence.files.code().map(|(_, code)| code.lines_of_code as usize).sum();
    if lines < LEAST_LINES {
        return Outcome::not_applicable(format!("There are under {LEAST_LINES} lines of code."));
    }
    let mut faults = Vec::new();
    for (file, code) in evidence.files.code() {
        for marker in code.markers.iter().filter(|marker| DEBT_MARKERS.contains(&marker.word)) {
            let message = format!("A comment marks unfinished work: {}.", quote(&marker.note));
            faults.push(Fault::at(&file.path, marker.line, message));
        }
    }
    let summary = format!("{} in {} of code", count(faults.len(), "marker"), count(lines, "line"));
    Outcome::under_one_in(LINES_PER_MARKER, lines, faults, summary)
}
