//! Mechanical ambition: how much was attempted, and how much of it was finished.

use super::{Banding, Limit, Measure, Sheet, has_source};
use crate::History;
use crate::evidence::stubs;
use crate::review::readiness::context::Context;

use crate::review::readiness::{Observation, Tenths};
use crate::wording::{count, quote};

const LINES_A_DAY: usize = 100;

static SIZE: Measure =
    Measure { key: "source_lines", name: "Lines of source", limit: Limit::AtLeast(&[2000, 1000, 300, 100]) };
static STUBS: Measure = Measure {
    key: "stubs_percent",
    name: "Percent of functions that are stubs",
    limit: Limit::AtMost(&[1, 5, 15, 30]),
};
static COMMITS: Measure = Measure { key: "commits", name: "Commits", limit: Limit::AtLeast(&[20, 2]) };
static SHIPPED: Measure = Measure {
    key: "shipped_of_promised_percent",
    name: "Percent of the README's promises that are shipped",
    limit: Limit::AtLeast(&[75, 50]),
};

pub static BANDING: Banding = Banding {
    key: "mechanical_ambition",
    title: "Mechanical ambition",
    how: "It is 0 without source, and null where most is in a language that is not read. The estimated effort is a \
        day for each 100 lines. Commits are not counted where the history is unavailable.",
    question: Some(
        "How hard is what was really built, leaving out scaffolding and stubs? 0 is nothing, 3 a working system of \
        usual difficulty, and 5 a hard one, finished.",
    ),
    measures: &[&SIZE, &STUBS, &COMMITS, &SHIPPED],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    if !has_source(context, sheet) {
        return;
    }
    let (lines, files) = (context.source_lines(), &context.evidence.files);
    let days = lines.div_ceil(LINES_A_DAY);
    sheet.open_with(format!(
        "It ships {} of source, an estimated {} of work.",
        count(lines, "line"),
        count(days, "day")
    ));
    sheet.note("estimated_effort_days", days);
    sheet.amount(&SIZE, lines);
    let stubs: Vec<_> = stubs::find(files)
        .filter(|(file, _)| context.facts.scope.runs(files, &file.path))
        .map(|(file, stub)| Observation::at(&file.path, stub.line, format!("{} is a stub.", quote(&stub.name))))
        .collect();
    sheet.located(&STUBS, Tenths::ratio(stubs.len(), context.functions().count(), 100), "stubs", &stubs);
    match &context.evidence.history {
        History::Complete(commits) => sheet.amount(&COMMITS, commits.len()),
        History::None => sheet.amount(&COMMITS, 0),
        History::Unavailable => sheet.skip("The history is unavailable, so commits were not counted."),
    }
    sheet.number(&SHIPPED, context.facts.promises.kept_percent(), &[]);
}
