//! Code quality: complexity, duplication and lint.

use super::{BOT_COMMENTS, Banding, Limit, Measure, Sheet, has_source};
use crate::evidence::duplicates::{self, Text};
use crate::review::readiness::context::Context;
use crate::review::readiness::facts::complexity;
use crate::review::readiness::{Observation, Tenths, ToolCheck};
use crate::rubric::repetition;
use crate::wording::count;

static COMPLEX: Measure = Measure {
    key: "complex_functions_percent",
    name: "Percent of functions over the complexity limit",
    limit: Limit::AtMost(&[5, 10, 20]),
};
static TANGLED: Measure = Measure {
    key: "tangled_functions_percent",
    name: "Percent of functions over twice that limit",
    limit: Limit::AtMost(&[2, 5]),
};
static COPIED: Measure = Measure {
    key: "duplicated_lines_percent",
    name: "Percent of lines in a later copy of a block",
    limit: Limit::AtMost(&[5, 10, 20, 40]),
};
static LINT: Measure = Measure {
    key: "lint_findings_per_thousand_lines",
    name: "Lint findings in a thousand lines",
    limit: Limit::AtMost(&[2, 10, 30]),
};

pub static BANDING: Banding = Banding {
    key: "code_quality",
    title: "Code quality",
    how: "Measured on the shipped source. It is 0 without source, and null where most is in a language that is not read.",
    question: None,
    measures: &[&COMPLEX, &TANGLED, &COPIED, &LINT, &BOT_COMMENTS],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    if !has_source(context, sheet) {
        return;
    }
    let (functions, lines) = (context.functions().count(), context.source_lines());
    let complex = complexity::over_limit(context.functions(), 1);
    sheet.open_with(format!("It has {} in {}.", count(functions, "function"), count(lines, "line")));
    sheet.note("functions", functions);
    sheet.note("functions_over_limit", complex.len());
    sheet.located(&COMPLEX, Tenths::ratio(complex.len(), functions, 100), "complexity", &complex);
    sheet.number(&TANGLED, Tenths::ratio(complexity::over_limit(context.functions(), 2).len(), functions, 100), &[]);
    measure_copies(context, sheet);
    measure_lint(context, sheet);
    if let Some(comments) = context.supplied.bot_counts.code_quality {
        sheet.amount(&BOT_COMMENTS, comments as usize);
    }
}

fn measure_copies(context: &Context<'_>, sheet: &mut Sheet) {
    let texts: Vec<_> = context.source().map(|(file, code)| Text { file, lines: &code.lines }).collect();
    let mut copies = duplicates::blocks(&texts, &repetition::BLOCKS);
    copies.retain(|block| block.copied_lines > 0);
    copies.sort_by_key(|block| std::cmp::Reverse(block.copied_lines));
    let copied = copies.iter().map(|block| block.copied_lines).sum();
    let places = copies.iter().map(|block| Observation::of(repetition::fault(block)));
    sheet.located(
        &COPIED,
        Tenths::ratio(copied, context.source_lines(), 100),
        "duplication",
        &places.collect::<Vec<_>>(),
    );
}

fn measure_lint(context: &Context<'_>, sheet: &mut Sheet) {
    let tools = context.tools(ToolCheck::Lint);
    if let Some(shortfall) = tools.shortfall("lints") {
        sheet.skip(shortfall);
    }
    if !tools.ran.is_empty() {
        let findings = tools.observations();
        sheet.located(&LINT, Tenths::ratio(findings.len(), context.source_lines(), 1000), "lint", &findings);
    }
}
