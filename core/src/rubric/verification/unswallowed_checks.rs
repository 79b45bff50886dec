//! VER-10: a check that CI lets fail says why.

use crate::automation::checks::{self, Kind};
use crate::automation::words::{has_part, program_name};
use crate::automation::{reasons, runner};
use crate::collections::{Map, Set};
use crate::evidence::Evidence;
use crate::evidence::ci::{self, Ci, Place, Run};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const RETRY_LINES: u32 = 6;
const REPORT_FORMATS: &[&str] = &["json", "sarif", "checkstyle"];
const COVERAGE_WORDS: &[&str] = &["cov", "cover", "coverage", "coverprofile", "coveralls", "tarpaulin", "c8", "nyc"];
const CHECKING_TASKS: &[&str] = &["lint", "typecheck", "type-check", "check-types", "audit"];

pub static CRITERION: Criterion = Criterion {
    id: "VER-10",
    tell: Tell::Passed,
    title: "No check in CI has its failure swallowed without a written reason.",
    why: "A check that cannot fail shows green whatever it finds, and nobody reads its log.",
    how: "Each test runner, linter, type checker and audit that a step reaches is followed as for VER-06. Its \
        failure is swallowed where the shell, the task, the step or the job always carries on, a pipe loses it, or \
        the tool is told to succeed. A retry, a result that is judged later, a report by a tool that also runs as a \
        check, a measure of coverage whose runner can fail elsewhere, and a job that may fail for only part of its \
        matrix are not swallowed. A swallowed task that is named for a check is one, whatever it runs. A reason is a \
        comment on or directly above the command, its step or the setting that does more than label it, or a name or \
        message that gives a cause. Not applicable where CI reaches no check.",
    example: "A step runs the audit and appends `|| true`, with no comment.",
    fix: "Let the check fail the pipeline, or write beside it why it may not.",
    terms: &[
        Term::Group(ci::TERMS),
        Term::Group(checks::OTHER_TERMS),
        Term::Group(reasons::TERMS),
        Term::Number("most lines down to a retry", RETRY_LINES as u64),
        Term::List("formats of a report that a tool writes besides its run as a check", REPORT_FORMATS),
        Term::List("words of a command that measures coverage", COVERAGE_WORDS),
        Term::List("names of tasks that check", CHECKING_TASKS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let ci = &evidence.ci;
    let is_known = |run: &Run| run.check.is_some_and(|kind| kind != Kind::Mutation);
    let known = swallowing_places(ci, &is_known);
    let is_opaque = |run: &Run| run.swallowed.as_ref().is_some_and(|it| !known.contains(&it.place)) && names_check(run);
    let checks = || ci.runs.iter().filter(|run| is_known(run) || is_opaque(run));
    let places: Set<&Place> = checks().map(|run| &run.place).collect();
    if places.is_empty() && ci.malformed.is_empty() {
        return Outcome::not_applicable(if ci.pipelines.is_empty() {
            "There is no CI configuration."
        } else {
            "CI reaches no check."
        });
    }
    let blocking: Set<_> = ci
        .runs
        .iter()
        .filter(|run| run.swallowed.is_none())
        .map(|run| (&run.place.file, run.place.line, &run.words))
        .collect();
    let is_retried = |run: &Run| {
        (1..=RETRY_LINES).any(|below| blocking.contains(&(&run.place.file, run.place.line + below, &run.words)))
    };
    let enforced: Set<_> = checks().filter(|run| run.swallowed.is_none()).map(tool_of).collect();
    let is_format = |word: &String| REPORT_FORMATS.contains(&word.rsplit(['=', '-']).next().unwrap_or(word));
    let only_reports = |run: &Run| run.words.iter().any(is_format) && enforced.contains(&tool_of(run));
    let measuring = swallowing_places(ci, &|run| run.words.iter().any(|word| has_part(word, COVERAGE_WORDS)));
    let gates: Set<&str> = ci.checks(Kind::Tests).filter(|run| run.swallowed.is_none()).map(family_of).collect();
    let only_measures = |run: &Run| {
        run.swallowed.as_ref().is_some_and(|it| measuring.contains(&it.place)) && gates.contains(family_of(run))
    };
    let unexplained = checks().filter(|run| !is_retried(run) && !only_reports(run) && !only_measures(run));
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

/// The places that swallow the failures of these runs.
fn swallowing_places<'a>(ci: &'a Ci, is_wanted: &dyn Fn(&Run) -> bool) -> Set<&'a Place> {
    ci.runs.iter().filter_map(|run| Some(&run.swallowed.as_ref().filter(|_| is_wanted(run))?.place)).collect()
}

/// `npm run lint` and `make typecheck`, but not `npm run lint -- --fix`.
fn names_check(run: &Run) -> bool {
    let [program, rest @ ..] = &run.words[..] else { return false };
    runner::started_by(program_name(program)).any(|runner| runner.is_documented)
        && rest.iter().take(2).any(|word| CHECKING_TASKS.contains(&word.split(':').next().unwrap_or(word)))
        && !rest.iter().any(|word| has_part(word, &["fix"]))
}

/// A tool's plug-ins go by its name: `cargo-llvm-cov` is `cargo`.
fn family_of(run: &Run) -> &str {
    run.words.first().and_then(|program| program_name(program).split('-').next()).unwrap_or_default()
}

/// A tool is the same wherever it is called. Suites differ, so a runner goes by its file and its first argument too.
fn tool_of(run: &Run) -> (Option<Kind>, &str, &[String]) {
    let (file, words) = if matches!(run.check, None | Some(Kind::Tests)) { (&*run.place.file, 2) } else { ("", 1) };
    (run.check, file, &run.words[..run.words.len().min(words)])
}

fn fault((place, run): (&Place, &Run)) -> Fault {
    let message = format!("The failure of {} is {}, and no reason is given.", quote(&run.command()), run.fate());
    Fault::at(&place.file, place.line, message)
}
