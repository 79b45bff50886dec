//! The rubric's report: the verdict, the overview, each criterion, and how to get the hash again.

mod criteria;
pub mod findings;
mod origin;
mod overview;
mod settings;
mod verdict;

use assessor_core::Status;
use assessor_engine::{Assessment, Origin};
use leptos::prelude::*;

use crate::review::ReviewForms;
use crate::session::Session;
use crate::widgets::{copy_button, focus_when_shown};
use criteria::{Criteria, Filter};
use settings::SettingsForm;

/// It stays up while the release or threshold changes, so that the controls keep their state and focus.
#[component]
pub fn Report(session: Session) -> impl IntoView {
    let filter = Filter::new();
    focus_when_shown("subject");
    view! {
        {part(session, move |shown| origin::banner(session, shown))}
        {part(session, verdict::card)}
        <div class="overview">
            <section class="card" aria-labelledby="domains">
                <h2 id="domains" class="eyebrow">"Domains"</h2>
                {part(session, move |shown| overview::domains(shown, filter))}
            </section>
            <section class="card" aria-labelledby="share">
                <h2 id="share" class="eyebrow">"Outside the core"</h2>
                {part(session, overview::share)}
                <SettingsForm session />
            </section>
            <section class="card" aria-labelledby="tells">
                <h2 id="tells" class="eyebrow">"Tells"</h2>
                {part(session, overview::tells)}
            </section>
        </div>
        <Criteria session filter />
        {part(session, move |shown| reviews(session, shown))}
        {part(session, |shown| reproduce(&shown.command, &shown.report.hash))}
    }
}

/// A view that is drawn again for each assessment.
fn part(session: Session, draw: impl Fn(&Assessment) -> AnyView + Send + 'static) -> AnyView {
    let draw: Box<dyn Fn(&Assessment) -> AnyView + Send> = Box::new(draw);
    (move || session.assessment.get().map(|shown| draw(&shown))).into_any()
}

/// A shared verdict comes without its repository, so there is nothing to review beside it.
fn reviews(session: Session, shown: &Assessment) -> AnyView {
    let documents = Some(shown.documents.clone());
    let offer = || view! { <h2 class="further">"Further reviews"</h2><ReviewForms session documents /> };
    (!matches!(shown.origin, Origin::Shared { .. })).then(offer).into_any()
}

pub fn reproduce(command: &str, hash: &str) -> AnyView {
    let command = command.to_owned();
    view! {
        <section class="reproduce" aria-label="Reproduce this hash">
            <h2>"Reproduce this hash"</h2>
            <p class="hint">"The command line runs the same code, and prints "<code>{hash.to_owned()}</code>" too."</p>
            <div class="command">
                <code>{command.clone()}</code>
                {copy_button("Copy command", "", move || command.clone())}
            </div>
        </section>
    }
    .into_any()
}

/// The stylesheet's name for the colour and the mark.
fn tone(status: Status) -> &'static str {
    match status {
        Status::Met => "good",
        Status::NotMet => "bad",
        Status::NotApplicable => "idle",
    }
}

fn status_label(status: Status) -> &'static str {
    match status {
        Status::Met => "Met",
        Status::NotMet => "Not met",
        Status::NotApplicable => "Not applicable",
    }
}
