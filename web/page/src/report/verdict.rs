//! The badge, its reason, and what was assessed.

use assessor_core::HistoryMode;
use assessor_engine::{Assessment, Origin};
use leptos::prelude::*;

use crate::widgets::{copy_button, grouped, list};
use crate::{address_bar, browser};

const SHORT_COMMIT_DIGITS: usize = 10;

pub fn card(shown: &Assessment) -> AnyView {
    let (report, verdict) = (&shown.report, &shown.report.verdict);
    let is_shared = matches!(shown.origin, Origin::Shared { .. });
    let name = if report.subject.name.is_empty() { "Unnamed repository" } else { &report.subject.name };
    let (fragment, json) = (shown.fragment.clone(), shown.json.clone());
    let file_name = format!("assessor-{}.json", report.hash);
    view! {
        <section
            class="card verdict"
            data-tone=if verdict.badge { "good" } else { "bad" }
            data-verdict-hash=report.hash.clone()
            aria-labelledby="subject"
        >
            <p id="badge" class="badge" class:unchecked=is_shared>
                <strong>{verdict.badge_name()}</strong>
                <span>{if is_shared { "not re-run".to_owned() } else { verdict.spec.clone() }}</span>
            </p>
            <div>
                <h1 id="subject" tabindex="-1" aria-describedby="badge reason">{name.to_owned()}</h1>
                <p id="reason" class="reason">{shown.reason.split(' ').map(word).collect_view()}</p>
                {list("caveats", shown.caveats.iter().chain(&shown.notices))}
            </div>
            <div class="actions">
                {copy_button("Copy link", "primary", move || address_bar::resolve(&fragment))}
                <button on:click=move |_| browser::download(&file_name, &json)>"Download JSON"</button>
            </div>
            {facts(shown)}
        </section>
    }
    .into_any()
}

/// Keeps a line from breaking inside a criterion's id.
fn word(word: &str) -> AnyView {
    view! { <span class:unbroken=word.contains('-')>{word.to_owned()}</span>" " }.into_any()
}

fn facts(shown: &Assessment) -> AnyView {
    let (report, verdict) = (&shown.report, &shown.report.verdict);
    let history = match verdict.history {
        HistoryMode::Complete => "Complete",
        HistoryMode::Unavailable => "Unavailable",
        HistoryMode::None => "None",
    };
    let commit = report.subject.commit.as_ref().map(|commit| commit.chars().take(SHORT_COMMIT_DIGITS).collect());
    let facts = [
        ("Core met", "", Some(format!("{} of {}", verdict.summary.core_met, verdict.summary.core_applicable))),
        ("Files", "", Some(grouped(verdict.scanned.files.into()))),
        ("Lines of code", "", Some(grouped(verdict.scanned.lines))),
        ("History", "", Some(history.to_owned())),
        ("Commit", "digits", commit),
        ("Hash", "digits", Some(report.hash.clone())),
    ];
    let fact = |(name, class, value): (&'static str, &'static str, Option<String>)| {
        value.map(|value| view! { <div><dt>{name}</dt><dd class=class>{value}</dd></div> })
    };
    view! { <dl class="facts">{facts.map(fact)}</dl> }.into_any()
}
