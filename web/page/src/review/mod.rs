//! A review: its verdict or its score, its findings, and what it leaves open.

mod forms;
mod scorecard;

use assessor_core::Severity;
use assessor_engine::{ShownCheck, ShownCheckpoint, ShownReview};
pub use forms::ReviewForms;
use leptos::prelude::*;

use crate::browser;
use crate::report::{findings, reproduce};
use crate::widgets::{copy_button, focus_when_shown, list, prose};

pub fn review(shown: &ShownReview) -> AnyView {
    focus_when_shown("reviewed");
    let note = |(heading, lines): &(String, Vec<String>)| {
        view! { <section class="card"><h2 class="eyebrow">{heading.clone()}</h2>{list("remarks", lines.iter())}</section> }
    };
    view! {
        {verdict(shown)}
        {shown.scorecard.as_ref().map(scorecard::body)}
        {rows("Findings", shown.groups.iter().map(check).collect())}
        {rows("Checkpoints", shown.checkpoints.iter().map(checkpoint).collect())}
        <div class="review-notes">{shown.notes.iter().map(note).collect_view()}</div>
        {shown.command.as_deref().map(|command| reproduce(command, &shown.hash))}
    }
    .into_any()
}

fn tone(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical => "bad",
        Severity::Warning => "wary",
        Severity::Info => "idle",
    }
}

fn verdict(shown: &ShownReview) -> AnyView {
    let (markdown, json) = (shown.markdown.clone(), shown.json.clone());
    let file_name = format!("assessor-{}.json", shown.hash);
    let (caption, is_graded) =
        (shown.scorecard.as_ref().map_or(&shown.review, |card| &card.scale), shown.scorecard.is_some());
    view! {
        <section
            class="card verdict review-verdict"
            class:graded=is_graded
            data-tone=shown.standing.map_or("good", tone)
            data-review-hash=shown.hash.clone()
            aria-labelledby="reviewed"
        >
            <p id="review-badge" class="badge"><strong>{shown.verdict.clone()}</strong><span>{caption.clone()}</span></p>
            <div>
                <h1 id="reviewed" tabindex="-1" aria-describedby="review-badge review-summary">{shown.subject.clone()}</h1>
                <p id="review-summary" class="reason">{shown.summary.clone()}</p>
                <p class="hint" hidden=!is_graded>"This is a grade. It has no part in PASS or FAIL."</p>
            </div>
            <div class="actions">
                {copy_button("Copy as Markdown", "primary", move || markdown.clone())}
                <button on:click=move |_| browser::download(&file_name, &json)>"Download JSON"</button>
            </div>
            <dl class="facts"><div><dt>"Hash"</dt><dd class="digits">{shown.hash.clone()}</dd></div></dl>
        </section>
    }
    .into_any()
}

fn rows(heading: &'static str, rows: Vec<AnyView>) -> AnyView {
    let is_empty = rows.is_empty();
    view! { <section class="review-rows" hidden=is_empty><h2>{heading}</h2><div class="card rows">{rows}</div></section> }.into_any()
}

fn check(check: &ShownCheck) -> AnyView {
    view! {
        <details class="criterion" data-tone=tone(check.severity) open>
            <summary class="heading">
                <span class="mark" class:core=check.severity == Severity::Critical aria-hidden="true" />
                <span class="title">{check.title.clone()}</span>
                <span class="evidence">{check.label.clone()}</span>
            </summary>
            <div class="criterion-body">
                <p class="hint">{prose(&check.why)}</p>
                {findings::paged(check.findings.as_slice().into(), String::new())}
            </div>
        </details>
    }
    .into_any()
}

fn checkpoint(checkpoint: &ShownCheckpoint) -> AnyView {
    let criterion = |(is_testable, label, text): &(bool, String, String)| {
        let tone = if *is_testable { "good" } else { "wary" };
        view! { <li data-tone=tone><span class="chip">{label.clone()}</span><span>{prose(text)}</span></li> }
    };
    let criteria: Vec<_> = checkpoint.criteria.iter().map(criterion).collect();
    let is_empty = criteria.is_empty();
    view! {
        <div class="checkpoint">
            <h3><span class="id">{checkpoint.id.clone()}</span>" "{prose(&checkpoint.title)}</h3>
            <ul hidden=is_empty>{criteria}</ul>
        </div>
    }
    .into_any()
}
