//! VER-09: the runner gets to every test.

use crate::evidence::{Evidence, suites};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::count;

const FOCUS_WORDS: &[&str] = &["only", "focus", "focused", "exclusive"];

pub static CRITERION: Criterion = Criterion {
    id: "VER-09",
    tell: Tell::Unopened,
    title: "Every test is reached by its runner.",
    why: "A test that never runs looks like cover and gives none. The suite is green without it.",
    how: "Where a language builds only the files that are declared, each file with test cases must be a target or \
        one of a target's modules, or lie among its build's sources under a name that is run. Where a runner's \
        settings list its suites, one of them must hold the file. No test may carry a focus mark, which shuts out \
        the others, unless its folder is named for testing such marks. N/A without tests.",
    example: "`it.only(…)` is left in after debugging.",
    fix: "Declare the file as a target or a module, or move it to where the runner looks.",
    terms: &[Term::Group(suites::TERMS), Term::List("names of folders that test focus marks", FOCUS_WORDS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let tests = &evidence.tests.files;
    let misnamed = evidence.files.code().filter(|(_, code)| code.is_misnamed).map(|(file, _)| file);
    let mut undeclared: Vec<Fault> = misnamed
        .chain(suites::passed_over(evidence))
        .map(|file| {
            Fault::in_file(&file.path, "The runner passes over a file of this name, so its tests never run.")
                .fixed_by("Name the file as the runner expects.")
        })
        .collect();
    if tests.is_empty() && undeclared.is_empty() {
        return Outcome::not_applicable("There are no tests.");
    }
    undeclared.extend(suites::left_out(&evidence.files, tests).into_iter().map(|file| {
        Fault::in_file(&file.path, "No suite in the runner's settings holds this file, so its tests never run.")
            .fixed_by("Add its folder to a suite.")
    }));
    let mut focused = Vec::new();
    for (index, file) in tests.iter().map(|&index| (index, &evidence.files[index])) {
        if evidence.imports.of(index).is_some_and(|links| links.is_undeclared) {
            undeclared
                .push(Fault::in_file(&file.path, "No target or module declares this file, so its tests never run."));
        }
        let tests_marks = path::folders(&file.path).any(|folder| FOCUS_WORDS.contains(&folder));
        let marks = file.code.iter().filter(|_| !tests_marks).flat_map(|code| &code.focus_marks);
        focused.extend(marks.map(|&line| {
            Fault::at(&file.path, line, "A focus mark shuts out the other tests.").fixed_by("Remove the mark.")
        }));
    }
    let summary = format!("{}, {}", count(undeclared.len(), "undeclared file"), count(focused.len(), "focus mark"));
    Outcome::unless([undeclared, focused].concat(), summary)
}
