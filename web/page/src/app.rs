//! The frame around every screen, and the choice between them.

use assessor_engine::Problem;
use leptos::ev;
use leptos::prelude::*;

use crate::home::Home;
use crate::intake::Intake;
use crate::report::Report;
use crate::review::review;
use crate::session::Session;
use crate::widgets::{focus_when_shown, grouped};

#[component]
pub fn App() -> impl IntoView {
    let session = Session::new();
    session.follow_address();
    window_event_listener(ev::hashchange, move |_| session.follow_address());
    Effect::new(move || document().set_title(&title(session)));
    let has_report = Memo::new(move |_| session.assessment.read().is_some());
    let is_working = Memo::new(move |_| session.progress.read().is_some());
    let start_over = move |_| {
        session.start_over();
        focus_when_shown("start");
    };
    let has_review = Memo::new(move |_| session.review.read().is_some());
    let go_back = move |_| {
        session.review.set(None);
        focus_when_shown(if has_report.get_untracked() { "subject" } else { "start" });
    };
    view! {
        <header class="masthead">
            <span class="wordmark"><img src="icon.svg" alt="" width="26" height="26" />"assessor"</span>
            <button hidden=move || !has_report.get() || has_review.get() on:click=start_over>"New assessment"</button>
            <button hidden=move || !has_review.get() on:click=go_back>"Back"</button>
        </header>
        <main>
            <Intake session />
            {move || session.problem.get().map(alert)}
            {move || session.review.get().map(|shown| review(&shown))}
            // Hidden, not taken away, so that the forms keep what was typed.
            <div hidden=move || has_review.get()>
                {move || if has_report.get() { view! { <Report session /> }.into_any() } else { view! { <Home session /> }.into_any() }}
            </div>
            <div role="status">{move || is_working.get().then(|| working(session))}</div>
        </main>
        <footer class="colophon">
            <p>"The rubric judges how code was built. It is no security audit."</p>
            <p>"Its first 27 criteria come from the AI Craftspeople Guild's assessor rubric (MIT)."</p>
        </footer>
    }
}

fn title(session: Session) -> String {
    if let Some(shown) = session.review.get() {
        let lead = shown.scorecard.as_ref().map_or(&shown.verdict, |scorecard| &scorecard.title);
        return format!("{lead}: {} · assessor", shown.subject);
    }
    match session.assessment.get() {
        Some(shown) => format!("{}: {} · assessor", shown.report.verdict.badge_name(), shown.report.subject.name),
        None => "assessor".to_owned(),
    }
}

fn alert(problem: Problem) -> AnyView {
    let archive = problem.archive.map(|address| {
        view! { <p><a href=address rel="noreferrer">"Download the archive"</a>", and drop it on this page."</p> }
    });
    focus_when_shown("problem");
    view! {
        <div id="problem" class="notice" data-tone="bad" role="alert" tabindex="-1">
            <div>
                <p class="notice-title">{problem.title}</p>
                <p>{problem.detail}</p>
                {archive}
            </div>
        </div>
    }
    .into_any()
}

fn working(session: Session) -> AnyView {
    let stage = Memo::new(move |_| session.progress.get().map(|progress| progress.stage));
    let steps = move || session.progress.get().and_then(|progress| progress.steps);
    let counted = move || steps().map(|(done, total)| format!("{} of {}", grouped(done as u64), grouped(total as u64)));
    let escape = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" {
            session.cancel();
        }
    });
    on_cleanup(move || escape.remove());
    view! {
        <div class="working">
            <p class="working-subject">{session.subject}</p>
            // Counts change too often to be read aloud.
            <p class="working-stage">{stage}<span aria-hidden="true">{counted}</span></p>
            <progress
                aria-label="Progress"
                value=move || steps().map(|(done, _)| done)
                max=move || steps().map(|(_, total)| total)
            />
            <button on:click=move |_| session.cancel()>"Cancel"</button>
        </div>
    }
    .into_any()
}
