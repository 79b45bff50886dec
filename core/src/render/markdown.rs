//! The verdict as a comment or a step summary.

use super::terminal::printable;
use super::{Failure, Style, View, title};
use crate::{Finding, Status};

/// Few enough that every criterion can fail and a forge still takes the comment.
const FEW_FINDINGS: usize = 5;

pub fn render(view: &View<'_>, style: &Style<'_>) -> String {
    let (report, verdict) = (view.report, &view.report.verdict);
    let mark = if view.succeeds() { "✅" } else { "❌" };
    let outcome = match view.comparison {
        None => verdict.badge_name().to_owned(),
        Some(comparison) => format!(
            "{} (overall {})",
            if comparison.clean { "Nothing new" } else { "Worse than before" },
            verdict.badge_name()
        ),
    };
    let mut parts = vec![format!("## {mark} {outcome}: {}", code(&report.subject.name)), verdict.reason()];
    parts.extend(verdict.caveats().iter().map(|caveat| format!("> ⚠️ {}", escape(caveat))));
    parts.extend(view.comparison.map(|comparison| format!("**{}**", escape(&comparison.sentence()))));
    parts.extend(view.failures().iter().map(|failed| failure(failed, style)));
    if let Some(fixed) = view.comparison.map(|comparison| &comparison.fixed).filter(|fixed| !fixed.is_empty()) {
        let (shown, left_out) = style.shown(fixed, FEW_FINDINGS);
        let items = shown.iter().map(|gone| format!("- {} {}\n", escape(&gone.id), finding(gone)));
        parts.push(format!("### Fixed\n\n{}{}", items.collect::<String>(), more(left_out)));
    }
    parts.push(table(view));
    parts.push(format!("<sub>Hash `{}` under {}, threshold {}.</sub>\n", report.hash, verdict.spec, verdict.threshold));
    document(&parts)
}

/// The blocks, with a blank line between each two.
pub fn document(blocks: &[String]) -> String {
    blocks.iter().map(|block| block.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn failure(failure: &Failure<'_>, style: &Style<'_>) -> String {
    let (shown, _) = style.shown(&failure.findings, FEW_FINDINGS);
    let groups = shown.chunk_by(|left, right| left.fix == right.fix).map(|same_fix| {
        let items: String = same_fix.iter().map(|found| format!("- {}\n", finding(found))).collect();
        format!("{items}  - **Fix:** {}\n", sentence(&same_fix[0].fix))
    });
    let core = if failure.is_core { " (core)" } else { "" };
    let (id, evidence) = (&failure.result.id, escape(&failure.result.evidence));
    format!(
        "### {id}{core}: {}\n\nFound: {evidence}.\n\n{}{}",
        sentence(failure.title),
        groups.collect::<String>(),
        more(failure.total - shown.len())
    )
}

pub fn more(number: usize) -> String {
    if number == 0 { String::new() } else { format!("- … and {number} more\n") }
}

fn finding(finding: &Finding) -> String {
    located(finding.place(), &finding.message)
}

/// One of our sentences, after its place if it has one.
pub fn located(place: Option<String>, message: &str) -> String {
    place.map(|place| code(&place) + " ").unwrap_or_default() + &sentence(message)
}

fn table(view: &View<'_>) -> String {
    let verdict = &view.report.verdict;
    let rows = verdict.results.iter().map(|result| {
        let status = match result.verdict {
            Status::Met => "✅ met",
            Status::NotMet => "❌ not met",
            Status::NotApplicable => "➖ N/A",
        };
        let core = if verdict.is_core(&result.id) { " ●" } else { "" };
        format!(
            "| {}{core} | {status} | {} | {} |\n",
            result.id,
            sentence(title(&result.id)),
            escape(result.note.as_ref().unwrap_or(&result.evidence))
        )
    });
    let head = "| Criterion | Result | Met when | Evidence |\n|---|---|---|---|";
    format!(
        "<details><summary>All {} criteria (● core)</summary>\n\n{head}\n{}\n</details>",
        verdict.results.len(),
        rows.collect::<String>()
    )
}

/// Text that no renderer takes for markup, a link or a mention.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // Forges find mentions after escapes are undone, so only an invisible break stops them.
            '@' => escaped.push_str("@&#8203;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '!' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A code span, fenced by more backticks than the text holds in a row.
pub fn code(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", printable(text))
}

/// One of our sentences, whose backticks quote repository text.
pub fn sentence(text: &str) -> String {
    super::quoted_parts(text).map(|(is_quoted, part)| if is_quoted { code(part) } else { escape(part) }).collect()
}
