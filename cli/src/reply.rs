//! Results for a coding agent: plain text of a bounded size, with totals, a page at a time.

use std::num::NonZeroUsize;

use assessor_core::render::printable;
use assessor_core::{Criterion, CriterionResult, Error, Finding};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::subject::Assessed;

const FINDINGS_PER_PAGE: usize = 20;
const MOST_NOTES: usize = 5;
const LONGEST_LINE: usize = 400;

/// Which findings to list.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Part {
    /// List only this criterion's findings, such as VER-06.
    criterion: Option<String>,
    /// The page of findings, from 1.
    page: Option<NonZeroUsize>,
}

/// The verdict or, where there is a comparison, only what is new.
pub fn assessment(assessed: &Assessed, part: &Part) -> Result<String, Error> {
    let mut lines = headline(assessed);
    let mut results = failures(assessed);
    if let Some(id) = &part.criterion {
        results = vec![result_named(assessed, id)?];
    }
    if part.number() == 1 {
        lines.extend(notes(assessed));
        lines.extend(results.iter().map(|result| standing(assessed, result)));
    }
    let findings: Vec<_> = results.iter().flat_map(|result| findings_of(assessed, &result.id)).collect();
    lines.extend(part.list(&findings)?);
    Ok(text(&lines))
}

/// Lines that may quote the repository, each kept to one line of a bounded length.
pub fn text(lines: &[String]) -> String {
    lines.iter().map(|line| clipped(line) + "\n").collect()
}

pub fn clipped(line: &str) -> String {
    let line = printable(line);
    line.char_indices().nth(LONGEST_LINE).map_or_else(|| line.to_string(), |(end, _)| format!("{}…", &line[..end]))
}

impl Part {
    /// One page of `findings`, with their total and the way to the next page.
    fn list(&self, findings: &[&Finding]) -> Result<Vec<String>, Error> {
        let (number, pages) = (self.number(), findings.len().div_ceil(FINDINGS_PER_PAGE).max(1));
        if number > pages {
            return Err(Error::new(format!("there is no page {number}; the last is {pages}")));
        }
        let Some(page) = findings.chunks(FINDINGS_PER_PAGE).nth(number - 1) else { return Ok(Vec::new()) };
        let before = (number - 1) * FINDINGS_PER_PAGE;
        let mut lines = vec![format!("Findings {} to {} of {}:", before + 1, before + page.len(), findings.len())];
        for same_fix in page.chunk_by(|left, right| left.fix == right.fix) {
            lines.extend(same_fix.iter().map(|finding| {
                let place = finding.place().map(|place| format!(" {place}")).unwrap_or_default();
                format!("- {}{place}: {}", finding.id, finding.message)
            }));
            lines.push(format!("  Fix: {}", same_fix[0].fix));
        }
        lines.extend((number < pages).then(|| format!("More are on page {} of {pages}.", number + 1)));
        Ok(lines)
    }

    fn number(&self) -> usize {
        self.page.map_or(1, NonZeroUsize::get)
    }
}

fn headline(assessed: &Assessed) -> Vec<String> {
    let (report, verdict) = (&assessed.report, &assessed.report.verdict);
    let whole = format!("{}: {} Hash {} under {}.", verdict.badge_name(), verdict.reason(), report.hash, verdict.spec);
    match &assessed.comparison {
        Some(comparison) => vec![comparison.sentence(), format!("The whole repository is a {whole}")],
        None => vec![whole],
    }
}

fn notes(assessed: &Assessed) -> Vec<String> {
    let caveats = assessed.report.verdict.caveats();
    let all: Vec<_> = caveats.iter().chain(&assessed.notes).collect();
    let rest = (all.len() > MOST_NOTES).then(|| format!("Notes left out: {}.", all.len() - MOST_NOTES));
    all.iter().take(MOST_NOTES).map(|note| format!("Note: {note}")).chain(rest).collect()
}

/// Core first. In a comparison, only those that have something new.
fn failures(assessed: &Assessed) -> Vec<&CriterionResult> {
    let mut failures = assessed.report.verdict.failures();
    if let Some(comparison) = &assessed.comparison {
        failures
            .retain(|result| comparison.worse.contains(&result.id) || !findings_of(assessed, &result.id).is_empty());
    }
    failures
}

fn result_named<'a>(assessed: &'a Assessed, id: &str) -> Result<&'a CriterionResult, Error> {
    let (id, verdict) = (Criterion::named(id)?.id, &assessed.report.verdict);
    let absent = || Error::new(format!("{id} is no criterion of {}", verdict.spec));
    verdict.results.iter().find(|result| result.id == id).ok_or_else(absent)
}

fn findings_of<'a>(assessed: &'a Assessed, id: &str) -> Vec<&'a Finding> {
    let findings = assessed.comparison.as_ref().map_or(&assessed.report.findings, |comparison| &comparison.new);
    findings.iter().filter(|finding| finding.id == id).collect()
}

/// One line for a criterion: its result, what was measured, and how many findings it has.
fn standing(assessed: &Assessed, result: &CriterionResult) -> String {
    let core = if assessed.report.verdict.is_core(&result.id) { " (core)" } else { "" };
    let title = Criterion::named(&result.id).map_or("", |criterion| criterion.title.trim_end_matches('.'));
    let found = result.note.as_deref().unwrap_or(&result.evidence).trim_end_matches('.');
    let total = match assessed.comparison {
        Some(_) => format!("New findings: {}", findings_of(assessed, &result.id).len()),
        None => format!("Findings: {}", result.findings.unwrap_or_default()),
    };
    format!("{}{core} {}: {title}. Found: {found}. {total}.", result.id, result.verdict.name())
}
