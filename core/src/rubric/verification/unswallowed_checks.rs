//! VER-10: a check that CI lets fail says why.

use crate::automation::checks::{self, Kind};
use crate::automation::reasons;
use crate::collections::{Map, Set};
use crate::evidence::Evidence;
use crate::evidence::ci::{self, Place, Run};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const RETRY_LINES: u32 = 6;
const REPORT_FORMATS: &[&str] = &["json", "sarif"];

pub static CRITERION: Criterion = Criterion {
    id: "VER-10",
    tell: Tell::Passed,
    title: "No check in CI has its failure swallowed without a written reason.",
    why: "A check that cannot fail shows green whatever it finds, and nobody reads its log.",
    how: "Each test runner, linter, type checker and audit that a step reaches is followed as for VER-06. Its failure \
          is swallowed where the shell, the task, the step or the job always carries on, a pipe loses it, or the tool is \
        told to succeed. A retry, a result that is judged later, a report by a tool that also runs as a check, \
          and a job that may fail for only part of its matrix \
          are not swallowed. A reason is a comment on or directly above the \
          command, its step or the setting that does more than label it, or a name or message that gives a cause. Not \
          applicable where CI reaches no check.",
    example: "A step runs the audit and appends `|| true`, with no comment.",
    fix: "Let the check fail the pipeline, or write beside it why it may not.",
    terms: &[
        Term::Group(ci::TERMS),
        Term::Group(checks::OTHER_TERMS),
        Term::Group(reasons::TERMS),
        Term::Number("most lines down to a retry", RETRY_LINES as u64),
        Term::List("formats of a report that a tool writes besides its run as a check", REPORT_FORMATS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let ci = &evidence.ci;
    let checks = || ci.runs.iter().filter(|run| run.check.is_some_and(|kind| kind != Kind::Mutation));
    let places: Set<&Place> = checks().map(|run| &run.place).collect();
    if places.is_empty() && ci.malformed.is_empty() {
        return Outcome::not_applicable(if ci.pipelines.is_empty() {
            "There is no CI configuration."
        } else {
            "CI reaches no check."
        });
    }
    let blocking: Set<_> = checks()
        .filter(|run| run.swallowed.is_none())
        .map(|run| (&run.place.file, run.place.line, &run.words))
        .collect();
    let is_retried = |run: &Run| {
        (1..=RETRY_LINES).any(|below| blocking.contains(&(&run.place.file, run.place.line + below, &run.words)))
    };
    let enforced: Set<_> = checks().filter(|run| run.swallowed.is_none()).map(tool_of).collect();
    let is_format = |word: &String| REPORT_FORMATS.contains(&word.rsplit(['=', '-']).next().unwrap_or(word));
    let only_reports = |run: &Run| run.words.iter().any(is_format) && enforced.contains(&tool_of(run));
    let unexplained = checks().filter(|run| !is_retried(run) && !only_reports(run));
    let unexplained: Map<&Place, &Run> = unexplained
        .filter_map(|run| Some((&run.swallowed.as_ref().filter(|swallowed| !swallowed.has_reason)?.place, run)))
        .collect();
    let summary = format!(
        "{} swallowed without a reason, of {}",
        unexplained.len(),
        count(places.len().max(unexplained.len()), "check")
    );
    let malformed = ci.malformed.iter().map(|(file, malformed)| Fault::malformed(file, malformed));
    Outcome::unless(unexplained.into_iter().map(fault).chain(malformed).collect(), summary)
}

/// The file that a command stands in, with its program and subcommand.
fn tool_of(run: &Run) -> (&String, &[String]) {
    (&run.place.file, &run.words[..run.words.len().min(2)])
}

fn fault((place, run): (&Place, &Run)) -> Fault {
    let message = format!("The failure of {} is {}, and no reason is given.", quote(&run.command()), run.fate());
    Fault::at(&place.file, place.line, message)
}
