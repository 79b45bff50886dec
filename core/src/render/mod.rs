//! A report in each output format.

mod badge;
mod explanation;
mod format;
mod github;
mod gitlab;
mod html;
mod intoto;
mod listing;
pub(crate) mod markdown;
mod overview;
mod review;
mod sarif;
pub(crate) mod terminal;
mod text;

pub use explanation::{catalogue, explanation};
pub use format::Format;
pub use overview::{Row, overview};
pub use terminal::printable;

use schemars::JsonSchema;
use serde::Serialize;

use self::listing::Listing;
use crate::{Comparison, CriterionResult, Finding, Report, Snapshot};

/// Where a permalink opens unless another site is named: the page as `scripts/serve` serves it.
const DEFAULT_SITE: &str = "http://127.0.0.1:8080/";

/// How to show a result.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Style<'a> {
    /// Wrap text at this many columns. Text always carries ANSI styles, for the caller to keep or strip.
    pub width: Option<usize>,
    /// List every finding, where text and Markdown would list the first few of each criterion.
    pub every_finding: bool,
    /// The address of the page, for a permalink.
    pub site: Option<&'a str>,
}

impl Style<'_> {
    /// The items to list, which are a `few` unless all are wanted, and how many are left out.
    pub(crate) fn shown<'i, T>(&self, items: &'i [T], few: usize) -> (&'i [T], usize) {
        let (shown, rest) = items.split_at(if self.every_finding { items.len() } else { few.min(items.len()) });
        (shown, rest.len())
    }
}

/// A report, and what may be shown with it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct View<'a> {
    pub report: &'a Report,
    pub comparison: Option<&'a Comparison>,
    /// For source lines, and for a file to anchor findings about the whole repository to.
    pub snapshot: Option<&'a Snapshot>,
}

/// An assessor verdict, as `assessor --json` prints it.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "assessor verdict")]
struct Printed<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// Only with `--since` or `--baseline`.
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<&'a Comparison>,
}

/// The JSON Schema of [`Format::Json`].
pub fn json_schema() -> String {
    pretty(&schemars::schema_for!(Printed<'_>))
}

impl<'a> View<'a> {
    pub fn of(report: &'a Report) -> Self {
        Self { report, comparison: None, snapshot: None }
    }

    /// Whether the run succeeds: on its comparison where it has one, else on its badge.
    pub fn succeeds(&self) -> bool {
        self.comparison.map_or(self.report.verdict.badge, |comparison| comparison.clean)
    }

    pub fn render(&self, format: Format, style: &Style<'_>) -> String {
        let printed = Printed { report: self.report, comparison: self.comparison };
        match format {
            Format::Text => text::render(self, style),
            Format::Json => pretty(&printed),
            Format::JsonLines => one_line(&printed),
            Format::Markdown => markdown::render(self, style),
            Format::Sarif => sarif::render(&Listing::of_verdict(self)),
            Format::Github => github::render(&Listing::of_verdict(self)),
            Format::Gitlab => gitlab::render(&Listing::of_verdict(self)),
            Format::Html => html::render(self),
            Format::Badge => badge::svg(&self.report.verdict),
            Format::Shields => badge::shields(&self.report.verdict),
            Format::Intoto => intoto::render(self.report),
            Format::Permalink => self.report.permalink(style.site.unwrap_or(DEFAULT_SITE)) + "\n",
        }
    }

    /// The failures to dwell on, core first: all of them, or in a comparison those with something new.
    fn failures(&self) -> Vec<Failure<'a>> {
        let verdict = &self.report.verdict;
        let findings = self.comparison.map_or(&self.report.findings, |comparison| &comparison.new);
        let failures = verdict.failures().into_iter().map(|result| {
            let findings: Vec<_> = findings.iter().filter(|finding| finding.id == result.id).collect();
            let total =
                if self.comparison.is_some() { findings.len() } else { result.findings.unwrap_or_default() as usize };
            Failure { result, title: title(&result.id), is_core: verdict.is_core(&result.id), findings, total }
        });
        failures
            .filter(|failure| {
                self.comparison
                    .is_none_or(|comparison| failure.total > 0 || comparison.worse.contains(&failure.result.id))
            })
            .collect()
    }

    /// The source lines around these findings. Without them a report is poorer, but still true.
    fn excerpts(&self, findings: &[&Finding], context: u32) -> Vec<Option<crate::Excerpt>> {
        let findings: Vec<Finding> = findings.iter().copied().cloned().collect();
        let excerpts = self.snapshot.and_then(|snapshot| snapshot.excerpts(&findings, context).ok());
        excerpts.unwrap_or_else(|| vec![None; findings.len()])
    }
}

struct Failure<'a> {
    result: &'a CriterionResult,
    title: &'static str,
    is_core: bool,
    findings: Vec<&'a Finding>,
    /// With those that the report does not list.
    total: usize,
}

fn title(id: &str) -> &'static str {
    crate::Criterion::named(id).map_or("", |criterion| criterion.title)
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have only string keys") + "\n"
}

fn one_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("reports have only string keys") + "\n"
}

/// The parts of a sentence, each with whether it stood in backticks. Where they do not pair up, none did.
fn quoted_parts(sentence: &str) -> impl Iterator<Item = (bool, &str)> {
    let pairs_up = sentence.matches('`').count().is_multiple_of(2) && !sentence.contains("``");
    sentence
        .split(move |character| pairs_up && character == '`')
        .enumerate()
        .map(|(index, part)| (index % 2 == 1, part))
}
