//! EVO-02: no comment announces a known defect.

use crate::evidence::Evidence;
use crate::language::{DEFECT_MARKERS, HARMLESS_OPENINGS};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "EVO-02",
    tell: Tell::Collapsed,
    title: "No source comment opens with a marker of a known defect.",
    why: "Such a comment says that its author knew the code was wrong and shipped it anyway.",
    how: "The marker is the first word of a comment, whole and in upper case. BUG, BROKEN and WIP open \
        nothing where they carry on the sentence of the line above. A ticket such as `BUG-12` is no marker, nor \
        is a word that the file's code uses as a name, unless a colon follows. Only source is read: not tests, nor \
        test code inside a source file.",
    example: "`/* HACK: one less than the server says */`.",
    fix: "Fix the defect, or track it as an issue and say in the comment why the code is as it is.",
    terms: &[Term::List("markers", DEFECT_MARKERS), Term::List("openings that mark no defect", HARMLESS_OPENINGS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    if evidence.files.source().next().is_none() {
        return Outcome::not_applicable("There are no source files.");
    }
    let mut faults = Vec::new();
    for (file, code) in evidence.files.source() {
        let opening = code.markers.iter().filter(|marker| marker.opens_comment && !marker.is_in_test);
        for marker in opening.filter(|marker| DEFECT_MARKERS.contains(&marker.word)) {
            faults.push(Fault::at(
                &file.path,
                marker.line,
                format!("A comment admits a defect: {}.", quote(&marker.note)),
            ));
        }
    }
    let summary = format!("{} of a known defect", count(faults.len(), "marker"));
    Outcome::unless(faults, summary)
}
