//! BND-04: no function is only a placeholder.

use crate::evidence::{Evidence, stubs};
use crate::language::PLACEHOLDER_TERMS;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "BND-04",
    tell: Tell::Echoed,
    title: "No concrete function is only a not-implemented placeholder.",
    why: "A stub looks like a feature to everyone who reads its name, and fails the first caller.",
    how: "A placeholder's whole body fails with a not-implemented error or message, only returns or prints that it \
          is not yet implemented, or does nothing beside a comment that promises to implement it. Exempt are \
          abstract methods, interfaces, methods that a subclass overrides, those of a class that several extend, \
          refusals that give a reason, helpers that are there to fail, code for another platform, examples, and tests \
          with their doubles. So is a method with no sign of unfinished work in a class that otherwise works, if \
          the class extends a standard collection or stream, if a test expects the refusal, or if it is a subclass's \
          bare `NotImplementedError`.",
    example: "`def refund(order): raise NotImplementedError(\"TODO\")`.",
    fix: "Implement the function, delete it, or declare it abstract.",
    terms: &[Term::Group(PLACEHOLDER_TERMS), Term::Group(stubs::TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let functions: usize = evidence.files.source().map(|(_, code)| code.functions.len()).sum();
    if functions == 0 {
        return Outcome::not_applicable("The source has no functions.");
    }
    let faults: Vec<_> = stubs::find(&evidence.files)
        .map(|(file, stub)| Fault::at(&file.path, stub.line, format!("{} is only a placeholder.", quote(&stub.name))))
        .collect();
    let summary = format!("{} among {}", count(faults.len(), "placeholder"), count(functions, "function"));
    Outcome::unless(faults, summary)
}
