//! A verdict with all that the page shows of it, so that the page need not hold the rubric.

use assessor_core::{
    Criterion, CriterionResult, Excerpt, Finding, HistoryMode, Options, Release, Report, Tell, Threshold, Verdict,
    assess,
};
use serde::{Deserialize, Serialize};

use crate::opening::Opened;
use crate::{Problem, command, github, progress, review};

const CONTEXT_LINES: u32 = 2;

/// Whatever is unset takes the default that the command line would.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings {
    pub release: Option<String>,
    pub threshold: Option<Threshold>,
}

#[derive(Serialize, Deserialize)]
pub struct Assessment {
    /// Its findings are in `rows`.
    pub report: Report,
    pub origin: Origin,
    pub reason: String,
    pub caveats: Vec<String>,
    /// What happened on the way in, which is outside the hash.
    pub notices: Vec<String>,
    /// How many criteria outside the core a PASS needs.
    pub needed: u32,
    pub rows: Vec<Row>,
    pub releases: Vec<String>,
    /// The Markdown files that could be reviewed as a plan.
    pub documents: Vec<String>,
    /// The permalink, from its `#`.
    pub fragment: String,
    pub json: String,
    pub command: String,
}

/// How far the reader can trust a verdict.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// Made here.
    Fresh,
    /// Read from a link. `github` is the address of its commit, where it has one there.
    Shared { github: Option<String> },
    /// Made here, to check a shared one. They match if nothing differs.
    Rerun { shared_hash: String, differences: Vec<String> },
}

/// One criterion and its result.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub result: CriterionResult,
    pub is_core: bool,
    /// The rest is empty or absent where the verdict's release is newer than this page.
    pub tell: Option<Tell>,
    pub title: String,
    pub why: String,
    pub how: String,
    pub fix: String,
    pub findings: Vec<ShownFinding>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ShownFinding {
    pub finding: Finding,
    pub excerpt: Option<Excerpt>,
}

pub fn run(opened: &Opened, settings: &Settings, permalink: Option<&str>) -> Result<Assessment, Problem> {
    let shared = permalink.map(Report::from_permalink).transpose()?;
    let options = shared.as_ref().map_or_else(|| chosen(settings), |shared| same_as(&shared.verdict))?;
    progress::begin("Reading files");
    let report = assess(&opened.snapshot, &options)?;
    let excerpts = opened.snapshot.excerpts(&report.findings, CONTEXT_LINES)?;
    let origin = shared.map_or(Origin::Fresh, |shared| Origin::Rerun {
        differences: shared.verdict.differences(&report.verdict),
        shared_hash: shared.hash,
    });
    let command = command::reproducing(&report, opened.path.as_deref());
    Ok(Assessment {
        notices: opened.notices.clone(),
        documents: review::documents(&opened.snapshot),
        ..present(report, excerpts, origin, command)
    })
}

pub fn read(permalink: &str) -> Result<Assessment, Problem> {
    let report =
        Report::from_permalink(permalink).map_err(|error| Problem::caused_by("This link cannot be opened", &error))?;
    let origin = Origin::Shared { github: github::pinned_address(&report.subject) };
    let command = command::reproducing(&report, None);
    Ok(present(report, Vec::new(), origin, command))
}

fn chosen(settings: &Settings) -> Result<Options, Problem> {
    let mut options = Options::default();
    options.release = settings.release.as_deref().map(Release::named).transpose()?;
    options.threshold = settings.threshold;
    Ok(options)
}

fn same_as(verdict: &Verdict) -> Result<Options, Problem> {
    let mut options = chosen(&Settings { release: Some(verdict.spec.clone()), threshold: Some(verdict.threshold) })?;
    options.no_history = verdict.history == HistoryMode::Unavailable;
    options.no_config = verdict.options.no_config;
    Ok(options)
}

fn present(mut report: Report, excerpts: Vec<Option<Excerpt>>, origin: Origin, command: String) -> Assessment {
    let json = serde_json::to_string_pretty(&report).expect("a report has string keys") + "\n";
    let findings = std::mem::take(&mut report.findings);
    let verdict = &report.verdict;
    let mut rows: Vec<Row> = verdict.results.iter().map(|result| row(verdict, result)).collect();
    for (finding, excerpt) in findings.into_iter().zip(excerpts) {
        if let Some(row) = rows.iter_mut().find(|row| row.result.id == finding.id) {
            row.findings.push(ShownFinding { finding, excerpt });
        }
    }
    Assessment {
        origin,
        reason: reason(verdict),
        caveats: verdict.caveats(),
        notices: Vec::new(),
        needed: verdict.threshold.needed_of(verdict.summary.non_core_applicable),
        rows,
        releases: Release::all().iter().map(|release| release.name().to_owned()).collect(),
        documents: Vec::new(),
        fragment: report.permalink(""),
        json,
        command,
        report,
    }
}

/// Without its release, it is not known which of a verdict's criteria are core.
fn reason(verdict: &Verdict) -> String {
    match verdict.release() {
        Some(_) => verdict.reason(),
        None => format!("It was made under {}, a release that this page does not know.", verdict.spec),
    }
}

fn row(verdict: &Verdict, result: &CriterionResult) -> Row {
    let criterion = verdict.release().and_then(|release| release.criterion(&result.id));
    let text = |part: fn(&Criterion) -> &'static str| criterion.map(part).unwrap_or_default().to_owned();
    Row {
        result: result.clone(),
        is_core: verdict.is_core(&result.id),
        tell: criterion.map(|criterion| criterion.tell),
        title: text(|criterion| criterion.title),
        why: text(|criterion| criterion.why),
        how: text(|criterion| criterion.how),
        fix: text(|criterion| criterion.fix),
        findings: Vec::new(),
    }
}
