//! VER-06: a step of CI reaches a test runner, and fails with it.

use crate::automation::checks::Kind;
use crate::automation::ci::Trigger;
use crate::automation::words::has_part;
use crate::collections::Map;
use crate::evidence::Evidence;
use crate::evidence::ci::{self, Ci};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

const TESTING_WORDS: &[&str] = &["test", "tests", "testing", "ci", "build"];
const OTHER_WORK: &[&str] = &[
    "release",
    "publish",
    "deploy",
    "stale",
    "label",
    "labeler",
    "lint",
    "format",
    "codeql",
    "scorecard",
    "scorecards",
    "slsa3",
    "docs",
    "pages",
    "notify",
    "dependabot",
    "automerge",
    "sast",
    "secret",
    "scanning",
    "scanner",
    "triage",
    "changelog",
];

pub static CRITERION: Criterion = Criterion {
    id: "VER-06",
    tell: Tell::Passed,
    title: "CI runs the tests.",
    why: "A green pipeline that runs no test, or cannot fail on one, gives trust that nothing has earned.",
    how: "Some step that can run reaches a test runner or a test file, through scripts, tasks, variables, matrices, \
        shell files, containers, and local actions and templates. What starts the step does not matter here, so \
        tests on a schedule or by hand count; VER-04 judges triggers. Naming, installing or only listing tests is \
        not running them, and a step that is switched off or whose failure is swallowed does not count. Nor does a \
        .NET project that is read, and has no case and no test framework. A program on \
        no list is taken to run tests where it, its first or last argument, its task or its step is named for them. \
        So is a call of a task file that is not followed and mentions a test runner, unless its tasks are named for \
        other work. Where there are tests and no command is seen to run them, so is one that cannot be followed, \
        if its name, an argument, or a step, script or task on its way speaks of tests or of a runner. \
        In a script that is not for a Unix shell, any command that is spelt out, and not only printed or \
        installed, is taken to be reached. Not applicable without CI configuration, or where the only candidate is a \
        workflow in another repository, or of a system whose jobs are not read, that is not named for other work.",
    example: "The pipeline's test step calls a script that only prints \"tests pass\".",
    fix: "Add a step that runs the test suite, and let its failure fail the pipeline.",
    terms: &[
        Term::Group(ci::TERMS),
        Term::List("words that name another repository's workflow for other work", OTHER_WORK),
        Term::List("words that keep such a workflow a candidate", TESTING_WORDS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let ci = &evidence.ci;
    if ci.pipelines.is_empty() {
        return Outcome::not_applicable("There is no CI configuration.");
    }
    let blocking: Map<_, _> =
        ci.checks(Kind::Tests).filter(|run| run.swallowed.is_none()).map(|run| (&run.place, run)).collect();
    if !blocking.is_empty() {
        return Outcome::met(format!("CI reaches {}", count(blocking.len(), "test command")));
    }
    let mut faults = swallowed(ci);
    let summary =
        if faults.is_empty() { "CI reaches no test runner" } else { "CI runs tests, but cannot fail on them" };
    faults.extend(ci.malformed.iter().chain(&ci.dead_ends).map(|(file, malformed)| Fault::malformed(file, malformed)));
    if faults.is_empty() && ci.foreign.iter().any(|name| may_run_tests(name)) {
        return Outcome::not_applicable("CI hands over to a workflow that is kept elsewhere, and cannot be read.");
    }
    if faults.is_empty() {
        let likeliest = ci.pipelines.iter().min_by_key(|pipeline| {
            (pipeline.trigger != Trigger::Change, !has_part(path::name(&pipeline.file), TESTING_WORDS))
        });
        faults.extend(
            likeliest.map(|pipeline| {
                Fault::in_file(&pipeline.file, "No step of this or any other pipeline runs the tests.")
            }),
        );
    }
    Outcome::unless(faults, summary)
}

fn swallowed(ci: &Ci) -> Vec<Fault> {
    let runs: Map<_, _> =
        ci.checks(Kind::Tests).filter_map(|run| Some((&run.swallowed.as_ref()?.place, run))).collect();
    let fault = |(place, run): (&ci::Place, &ci::Run)| {
        let message = format!("The tests run with {}, but their failure is {}.", quote(&run.command()), run.fate());
        Fault::at(&place.file, place.line, message).fixed_by("Let a failing test fail the pipeline.")
    };
    runs.into_iter().map(fault).collect()
}

fn may_run_tests(workflow: &str) -> bool {
    let name = path::name(workflow.split('@').next().unwrap_or(workflow)).trim_end_matches(".gitlab-ci.yml");
    has_part(name, TESTING_WORDS) || !has_part(name, OTHER_WORK)
}
