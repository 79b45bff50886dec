//! Maintainability: what the next person inherits.

use super::{Banding, Limit, Measure, Sheet, has_source};
use crate::ecosystem::Use;
use crate::evidence::dependency_use;
use crate::language::DEBT_MARKERS;
use crate::review::readiness::context::Context;
use crate::review::readiness::facts::complexity;
use crate::review::readiness::{Observation, Tenths, ToolCheck, ToolSeverity};
use crate::wording::{count, quote};

const MOST_LINES_OF_A_FILE: usize = 500;

static SECRETS: Measure = Measure { key: "secrets", name: "Committed secrets", limit: Limit::AtMost(&[0, 3]) };
static ADVISORIES: Measure =
    Measure { key: "serious_advisories", name: "Critical and high advisories", limit: Limit::AtMost(&[0, 2]) };
static COMPLEX: Measure = Measure {
    key: "complex_functions_percent",
    name: "Percent of functions over the complexity limit",
    limit: Limit::AtMost(&[10, 25]),
};
static UNUSED: Measure =
    Measure { key: "unused_dependencies", name: "Unused dependencies", limit: Limit::AtMost(&[0, 5]) };
static LARGE: Measure = Measure {
    key: "large_files_percent",
    name: "Percent of files with over 500 lines of code",
    limit: Limit::AtMost(&[10, 30]),
};
static DEBT: Measure = Measure {
    key: "debt_markers_per_thousand_lines",
    name: "Debt markers in a thousand lines",
    limit: Limit::AtMost(&[5, 15]),
};

pub static BANDING: Banding = Banding {
    key: "maintainability",
    title: "Maintainability",
    how: "Measured on the shipped source, its manifests and its history. It is 0 without source, and null where most \
        is in a language that is not read.",
    question: None,
    measures: &[&SECRETS, &ADVISORIES, &COMPLEX, &UNUSED, &LARGE, &DEBT],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    let secrets = context.secrets();
    if !secrets.is_empty() || context.facts.leaks.coverage.is_ok() {
        sheet.tally(&SECRETS, "secrets", &secrets);
    }
    if context.facts.leaks.unread > 0 {
        let unread = count(context.facts.leaks.unread, "version");
        sheet.skip(format!("The search for secrets left out {unread} of files that are over 4 MiB or unreadable."));
    }
    context.tools(ToolCheck::Secrets).failures.into_iter().for_each(|why| sheet.skip(why));
    let tools = context.tools(ToolCheck::Advisories);
    if !tools.ran.is_empty() {
        let serious = [ToolSeverity::Critical, ToolSeverity::High].map(|severity| tools.advisories(severity));
        sheet.tally(&ADVISORIES, "advisories", &serious.concat());
    }
    if !has_source(context, sheet) {
        return;
    }
    let (files, large, markers) = (context.source().count(), large_files(context), debt_markers(context));
    let complex = complexity::over_limit(context.functions(), 1).len();
    sheet.open_with(format!("It ships {}.", count(files, "source file")));
    sheet.number(&COMPLEX, Tenths::ratio(complex, context.functions().count(), 100), &[]);
    sheet.tally(&UNUSED, "unused-dependencies", &unused_dependencies(context));
    sheet.located(&LARGE, Tenths::ratio(large.len(), files, 100), "file-sizes", &large);
    sheet.located(&DEBT, Tenths::ratio(markers.len(), context.source_lines(), 1000), "debt-markers", &markers);
}

fn unused_dependencies(context: &Context<'_>) -> Vec<Observation> {
    let uses = dependency_use::uses(context.evidence).into_iter();
    let unused = uses.filter(|(package, _, found)| *found == Use::Unused && !package.is_tooling);
    unused
        .map(|(package, dependency, _)| {
            Observation::at(&package.path, dependency.line, format!("Nothing uses {}.", quote(&dependency.name)))
        })
        .collect()
}

/// The largest first.
fn large_files(context: &Context<'_>) -> Vec<Observation> {
    let mut large: Vec<_> = context.source().filter(|(_, code)| code.lines.len() > MOST_LINES_OF_A_FILE).collect();
    large.sort_by_key(|(_, code)| std::cmp::Reverse(code.lines.len()));
    let sized = |lines: usize| format!("This file has {lines} lines of code.");
    large.iter().map(|(file, code)| Observation::in_file(&file.path, sized(code.lines.len()))).collect()
}

fn debt_markers(context: &Context<'_>) -> Vec<Observation> {
    let markers = context.source().flat_map(|(file, code)| code.markers.iter().map(move |marker| (file, marker)));
    let debts = markers.filter(|(_, marker)| !marker.is_in_test && DEBT_MARKERS.contains(&marker.word));
    debts
        .map(|(file, marker)| Observation::at(&file.path, marker.line, format!("A comment says {}.", marker.word)))
        .collect()
}
