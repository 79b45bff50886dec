//! The verdict as one page that needs no script and no other file.

use super::terminal::printable;
use super::{Failure, View, title};
use crate::{Criterion, Domain, Excerpt, Finding, Status, Verdict};

const STYLE: &str = include_str!("report.css");
const OPEN_FINDINGS: usize = 10;
const CONTEXT_LINES: u32 = 1;

pub fn render(view: &View<'_>) -> String {
    let (report, verdict) = (view.report, &view.report.verdict);
    let (name, badge) = (escape(&report.subject.name), verdict.badge_name());
    let caveats: String =
        verdict.caveats().iter().map(|caveat| format!("<p class=caveat>{}</p>\n", escape(caveat))).collect();
    let comparison =
        view.comparison.map(|comparison| format!("<p><strong>{}</strong></p>\n", escape(&comparison.sentence())));
    let failures = view.failures();
    let findings: Vec<_> = failures.iter().flat_map(|failure| failure.findings.iter().copied()).collect();
    let mut excerpts = view.excerpts(&findings, CONTEXT_LINES).into_iter();
    let sections: String = failures.iter().map(|failed| failure(failed, &mut excerpts)).collect();
    let fixed = view.comparison.filter(|comparison| !comparison.fixed.is_empty()).map(|comparison| {
        let items: String = comparison
            .fixed
            .iter()
            .map(|gone| format!("<li>{} {}</li>\n", escape(&gone.id), statement(gone)))
            .collect();
        format!("<section><h2>Fixed</h2>\n<ul>{items}</ul></section>\n")
    });
    let body = format!(
        "<header><h1><span class=\"badge {badge}\">{badge}</span> {name}</h1>\n<p>{}</p>\n{caveats}{}</header>\n{sections}{}{}\
         <footer>Hash <code data-verdict-hash=\"{hash}\">{hash}</code> under {}, threshold {}.</footer>",
        escape(&verdict.reason()),
        comparison.unwrap_or_default(),
        fixed.unwrap_or_default(),
        table(verdict),
        escape(&verdict.spec),
        verdict.threshold,
        hash = escape(&report.hash),
    );
    page(&format!("{badge}: {name}"), &body)
}

/// Both arguments are markup.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n{body}\n</main>\n</html>\n"
    )
}

fn failure(failure: &Failure<'_>, excerpts: &mut impl Iterator<Item = Option<Excerpt>>) -> String {
    let items: Vec<_> = failure.findings.iter().map(|found| finding(found, excerpts.next().flatten())).collect();
    let (first, rest) = items.split_at(items.len().min(OPEN_FINDINGS));
    let folded = (!rest.is_empty())
        .then(|| format!("<details><summary>{} more</summary><ul>{}</ul></details>\n", rest.len(), rest.concat()));
    let unlisted = (failure.total > items.len())
        .then(|| format!("<p class=quiet>{} more are counted, but not listed.</p>\n", failure.total - items.len()));
    format!(
        "<section><h2><code>{}</code>{} {}</h2>\n<p class=quiet>{} Found: {}.</p>\n<ul>{}</ul>\n{}{}</section>\n",
        escape(&failure.result.id),
        if failure.is_core { " <span class=core>core</span>" } else { "" },
        sentence(failure.title),
        sentence(Criterion::named(&failure.result.id).map_or("", |criterion| criterion.why)),
        escape(&failure.result.evidence),
        first.concat(),
        folded.unwrap_or_default(),
        unlisted.unwrap_or_default(),
    )
}

fn statement(finding: &Finding) -> String {
    let place = finding.place().map(|place| format!("<code class=place>{}</code> ", escape(&place)));
    place.unwrap_or_default() + &sentence(&finding.message)
}

fn finding(finding: &Finding, excerpt: Option<Excerpt>) -> String {
    let source = excerpt.map(|excerpt| {
        let lines = (excerpt.first_line..).zip(&excerpt.lines).map(|(number, line)| {
            let tag = if Some(number) == finding.line { "mark" } else { "span" };
            format!("<{tag}>{number:>5}  {}</{tag}>", escape(line))
        });
        format!("<pre>{}</pre>", lines.collect::<String>())
    });
    format!(
        "<li>{}{}<p class=quiet>Fix: {}</p></li>\n",
        statement(finding),
        source.unwrap_or_default(),
        sentence(&finding.fix)
    )
}

fn table(verdict: &Verdict) -> String {
    let groups = Domain::ALL.into_iter().map(|domain| {
        let rows = verdict.results.iter().filter(|result| result.id.starts_with(domain.prefix())).map(|result| {
            let (class, word) = match result.verdict {
                Status::Met => ("met", "met"),
                Status::NotMet => ("unmet", "not met"),
                Status::NotApplicable => ("quiet", "N/A"),
            };
            let core = if verdict.is_core(&result.id) { " <span class=core>core</span>" } else { "" };
            let (id, evidence) = (escape(&result.id), escape(result.note.as_ref().unwrap_or(&result.evidence)));
            format!("<tr><td><code>{id}</code><td class={class}>{word}<td>{}{core}<br><span class=quiet>{evidence}</span>\n", sentence(title(&result.id)))
        });
        format!("<tr><th colspan=3>{}\n{}", domain.name(), rows.collect::<String>())
    });
    format!("<section><h2>All criteria</h2>\n<table>\n{}</table></section>\n", groups.collect::<String>())
}

pub fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

fn sentence(text: &str) -> String {
    super::quoted_parts(text)
        .map(|(is_quoted, part)| if is_quoted { format!("<code>{}</code>", escape(part)) } else { escape(part) })
        .collect()
}
