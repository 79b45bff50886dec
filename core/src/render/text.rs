//! The verdict for a terminal: the badge, then the failures, then the rest in brief.

use super::terminal::{BAD, BOLD, DIM, GOOD, Screen, WARY, paint, printable, stamp};
use super::{Failure, Style, View};
use crate::collections::Map;
use crate::wording::count;
use crate::{Comparison, Domain, Excerpt, Report, Status, Verdict};

const FEW_FINDINGS: usize = 5;

pub fn render(view: &View<'_>, style: &Style<'_>) -> String {
    let mut screen = Screen::new(style.width);
    heading(&mut screen, view);
    let mut failures = view.failures();
    failures.iter_mut().for_each(|failure| failure.findings = style.shown(&failure.findings, FEW_FINDINGS).0.to_vec());
    let shown: Vec<_> = failures.iter().flat_map(|failure| failure.findings.iter().copied()).collect();
    let mut excerpts = view.excerpts(&shown, 0).into_iter();
    for failed in &failures {
        failure(&mut screen, failed, &mut excerpts);
    }
    if let Some(comparison) = view.comparison {
        fixed(&mut screen, comparison, style);
    }
    domains(&mut screen, &view.report.verdict);
    footing(&mut screen, view.report);
    screen.finish()
}

fn heading(screen: &mut Screen, view: &View<'_>) {
    const INDENT: &str = "        ";
    let verdict = &view.report.verdict;
    let badge = stamp(if verdict.badge { GOOD } else { BAD }, verdict.badge_name());
    screen.line(&format!("{badge}  "), &paint(BOLD, printable(&view.report.subject.name)));
    screen.line(INDENT, &verdict.reason());
    for caveat in verdict.caveats() {
        screen.line(&format!("{INDENT}{} ", paint(WARY, "!")), &printable(&caveat));
    }
    if let Some(comparison) = view.comparison {
        let (style, word) = if comparison.clean { (GOOD, "KEPT") } else { (BAD, "NEW!") };
        screen.gap();
        screen.line(&format!("{}  ", stamp(style, word)), &paint(BOLD, printable(&comparison.sentence())));
    }
}

fn failure(screen: &mut Screen, failure: &Failure<'_>, excerpts: &mut impl Iterator<Item = Option<Excerpt>>) {
    let core = if failure.is_core { paint(BAD, " (core)") } else { String::new() };
    let lead = paint(if failure.is_core { BAD } else { WARY }.bold(), format!("✗ {}", failure.result.id));
    screen.gap();
    screen.line(&format!("{lead}{core}  "), &paint(BOLD, failure.title));
    screen.line("  ", &paint(DIM, format!("Found: {}.", printable(&failure.result.evidence))));
    for same_fix in failure.findings.chunk_by(|left, right| left.fix == right.fix) {
        for found in same_fix {
            screen.finding("  • ", found.place(), &found.message);
            if let Some(excerpt) = excerpts.next().flatten() {
                excerpt.lines.iter().for_each(|line| screen.source(excerpt.first_line, line));
            }
        }
        screen.fix("    ", &same_fix[0].fix);
    }
    if failure.total > failure.findings.len() {
        let way = if failure.findings.len() > FEW_FINDINGS { "" } else { "; --all lists them" };
        screen.line("  ", &paint(DIM, format!("… and {} more{way}", failure.total - failure.findings.len())));
    }
}

fn fixed(screen: &mut Screen, comparison: &Comparison, style: &Style<'_>) {
    if comparison.fixed.is_empty() {
        return;
    }
    screen.gap();
    screen.line("", &paint(GOOD.bold(), "✓ Fixed"));
    let (shown, left_out) = style.shown(&comparison.fixed, FEW_FINDINGS);
    for gone in shown {
        screen.finding(&format!("  • {} ", printable(&gone.id)), gone.place(), &gone.message);
    }
    screen.more(left_out);
}

fn domains(screen: &mut Screen, verdict: &Verdict) {
    screen.gap();
    for domain in Domain::ALL {
        let own = verdict.results.iter().filter_map(|result| {
            Some((result.id.strip_prefix(domain.prefix())?.trim_start_matches('-'), result.verdict))
        });
        let marks = own.map(|(number, status)| match status {
            Status::Met => paint(GOOD, format!("✓{number}")),
            Status::NotMet => paint(BAD, format!("✗{number}")),
            Status::NotApplicable => paint(DIM, format!("–{number}")),
        });
        screen.line(&format!("{:<24} {:<5}", domain.name(), domain.prefix()), &marks.collect::<Vec<_>>().join(" "));
    }
    let mut by_note = Map::<&str, Vec<&str>>::default();
    for (note, id) in verdict.results.iter().filter_map(|result| Some((result.note.as_deref()?, result.id.as_str()))) {
        by_note.entry(note).or_default().push(id);
    }
    if !by_note.is_empty() {
        screen.gap();
    }
    for (note, ids) in by_note {
        screen.line(&paint(DIM, "N/A  "), &paint(DIM, format!("{}: {}", ids.join(", "), printable(note))));
    }
}

fn footing(screen: &mut Screen, report: &Report) {
    let (verdict, scanned) = (&report.verdict, &report.verdict.scanned);
    screen.gap();
    if let Some(tell) = verdict.dominant_tell {
        screen.line("Tell ", &format!("{}: {}", tell.name(), tell.meaning()));
    }
    let (files, lines) = (count(scanned.files as usize, "file"), count(scanned.lines as usize, "line"));
    screen.line(
        "Read ",
        &format!("{files}: {} of source and {} of tests, with {lines} of code", scanned.code, scanned.tests),
    );
    screen.line(
        "Hash ",
        &format!("{} under {}, threshold {}", paint(BOLD, &report.hash), verdict.spec, verdict.threshold),
    );
}
