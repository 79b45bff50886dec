//! Testing: how much is checked, whether CI checks it, and what happens when others misbehave.

use serde_json::json;

use super::{BOT_COMMENTS, Banding, Limit, Measure, Sheet, UNREAD};
use crate::automation::checks::Kind;
use crate::review::readiness::Tenths;
use crate::review::readiness::context::Context;
use crate::review::readiness::facts::signs::{OUTBOUND_CALL, RETRY, TIMEOUT};
use crate::wording::count;

static CASES: Measure = Measure { key: "test_cases", name: "Test cases", limit: Limit::AtLeast(&[5]) };
static INVENTORY: Measure = Measure {
    key: "assertions_per_thousand_lines",
    name: "Assertions for a thousand lines of source",
    limit: Limit::AtLeast(&[30, 10, 3]),
};
static DENSITY: Measure =
    Measure { key: "assertions_per_case", name: "Assertions for each case", limit: Limit::AtLeast(&[1]) };
static TRIVIAL: Measure = Measure {
    key: "trivial_cases_percent",
    name: "Percent of cases that cannot fail",
    limit: Limit::AtMost(&[10, 33, 60]),
};
static CI: Measure = Measure { key: "ci_runs_tests", name: "A pipeline that runs the tests", limit: Limit::Needed(2) };
static TIMEOUTS: Measure =
    Measure { key: "timeouts", name: "Timeouts, where it calls other services", limit: Limit::Needed(1) };
static RETRIES: Measure =
    Measure { key: "retries", name: "Retries, where it calls other services", limit: Limit::Needed(1) };
static OPEN_ROUTES: Measure =
    Measure { key: "unguarded_routes", name: "Mutating routes without a guard", limit: Limit::AtMost(&[0]) };

pub static BANDING: Banding = Banding {
    key: "testing",
    title: "Testing",
    how: "It is 0 without a test file, and null where the tests may be in a language that is not read. Timeouts and \
        retries are not asked of a library, whose callers decide them.",
    question: None,
    measures: &[&CASES, &INVENTORY, &DENSITY, &TRIVIAL, &CI, &TIMEOUTS, &RETRIES, &OPEN_ROUTES, &BOT_COMMENTS],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    if context.evidence.tests.files.is_empty() {
        if context.is_mostly_unread() {
            return sheet.unscored(UNREAD);
        }
        if context.has_unread_tests() {
            return sheet.unscored("Its tests are in a language that is not read.");
        }
        sheet.absent("No file holds a test.");
    }
    measure_suite(context, sheet);
    measure_pipeline(context, sheet);
    let survey = &context.facts.survey;
    if context.facts.nature.is_deployed() && survey.has(&OUTBOUND_CALL) {
        sheet.presence(&TIMEOUTS, survey.has(&TIMEOUT));
        sheet.presence(&RETRIES, survey.has(&RETRY));
    }
    if !context.facts.routes.list.is_empty() {
        sheet.tally(&OPEN_ROUTES, "routes", &context.open_routes());
    }
    if let Some(comments) = context.supplied.bot_counts.testing {
        sheet.amount(&BOT_COMMENTS, comments as usize);
    }
}

fn measure_suite(context: &Context<'_>, sheet: &mut Sheet) {
    let tests = &context.evidence.tests;
    let (cases, trivial) = (tests.written_cases().count(), context.trivial_tests());
    let files: Vec<_> = tests.files.iter().map(|&index| &context.evidence.files[index].path).collect();
    sheet.open_with(format!("It has {} in {}.", count(cases, "test case"), count(files.len(), "file")));
    sheet.note("test_files", files.len());
    sheet.note("assertions", tests.assertions);
    sheet.keep("inventory", &json!({ "cases": cases, "assertions": tests.assertions, "files": files }));
    sheet.amount(&CASES, cases);
    sheet.number(&INVENTORY, Tenths::ratio(tests.assertions, context.source_lines(), 1000), &[]);
    sheet.number(&DENSITY, Tenths::ratio(tests.assertions, cases, 1), &[]);
    sheet.located(&TRIVIAL, Tenths::ratio(trivial.len(), cases, 100), "trivial-bodies", &trivial);
}

fn measure_pipeline(context: &Context<'_>, sheet: &mut Sheet) {
    let ci = &context.evidence.ci;
    let runs_tests = ci.checks(Kind::Tests).any(|run| run.swallowed.is_none());
    if runs_tests || ci.foreign.is_empty() {
        sheet.presence(&CI, runs_tests);
    } else {
        sheet.skip("CI hands over to a workflow in another repository, which may run the tests.");
    }
}
