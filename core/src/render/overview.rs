//! Several subjects in one table.

use serde_json::json;

use super::markdown::escape;
use super::terminal::{BAD, DIM, GOOD, Screen, WARY, paint, printable};
use super::{Format, Style, View};
use crate::{Error, Report};

/// A subject as the user named it, and what came of it.
pub type Row = (String, Result<Report, Error>);

/// Fails for a format that holds one verdict only, even with no rows.
pub fn overview(rows: &[Row], format: Format, style: &Style<'_>) -> Result<String, Error> {
    let each = |failed: fn(&str, &Error) -> String, format| {
        let lines = rows.iter().map(|(name, row)| {
            row.as_ref().map_or_else(|error| failed(name, error), |report| View::of(report).render(format, style))
        });
        lines.collect()
    };
    match format {
        Format::Text => Ok(text(rows)),
        Format::Markdown => Ok(markdown(rows)),
        Format::Json | Format::JsonLines => Ok(each(
            |name, error| super::one_line(&json!({ "subject": { "name": name }, "error": error.to_string() })),
            Format::JsonLines,
        )),
        Format::Permalink => Ok(each(|_, _| "\n".to_owned(), format)),
        _ => Err(Error::new(format!(
            "the {} format holds one subject; for several, use text, markdown, json or permalink",
            format.name()
        ))),
    }
}

/// Core met, others met, hash.
fn figures(report: &Report) -> [String; 3] {
    let summary = &report.verdict.summary;
    [
        format!("{}/{}", summary.core_met, summary.core_applicable),
        format!("{}/{}", summary.non_core_met, summary.non_core_applicable),
        report.hash.clone(),
    ]
}

fn totals(rows: &[Row]) -> String {
    let with =
        |badge| rows.iter().filter(|(_, row)| row.as_ref().ok().map(|report| report.verdict.badge) == badge).count();
    format!("{} PASS, {} FAIL, {} could not be assessed.", with(Some(true)), with(Some(false)), with(None))
}

fn text(rows: &[Row]) -> String {
    let mut screen = Screen::new(None);
    screen.line("", &paint(DIM, format!("{:<6}{:<7}{:<7}{:<33}Subject", "", "Core", "Others", "Hash")));
    for (name, row) in rows {
        match row {
            Ok(report) => {
                let [core, others, hash] = figures(report);
                let badge = paint(if report.verdict.badge { GOOD } else { BAD }.bold(), report.verdict.badge_name());
                screen.line(&format!("{badge}  {core:<7}{others:<7}{} ", paint(DIM, hash)), &printable(name));
                report
                    .verdict
                    .caveats()
                    .iter()
                    .for_each(|caveat| screen.line("      ! ", &paint(DIM, printable(caveat))));
            }
            Err(error) => screen.line(&paint(WARY.bold(), "ERROR "), &printable(&error.to_string())),
        }
    }
    screen.gap();
    screen.line("", &totals(rows));
    screen.finish()
}

fn markdown(rows: &[Row]) -> String {
    let lines = rows.iter().map(|(name, row)| match row {
        Ok(report) => {
            let [core, others, hash] = figures(report);
            let caveats = escape(&report.verdict.caveats().join(" "));
            format!(
                "| {} | **{}** | {core} | {others} | `{hash}` | {caveats} |\n",
                escape(name),
                report.verdict.badge_name()
            )
        }
        Err(error) => format!("| {} | error | | | | {} |\n", escape(name), escape(&error.to_string())),
    });
    format!(
        "| Subject | Badge | Core | Others | Hash | Notes |\n|---|---|---|---|---|---|\n{}\n{}\n",
        lines.collect::<String>(),
        totals(rows)
    )
}
