//! The release and the threshold, which assess the repository again when they change.

use assessor_core::Threshold;
use assessor_engine::{Origin, Settings};
use leptos::html::{Input, Select};
use leptos::prelude::*;

use crate::session::Session;

#[component]
pub fn SettingsForm(session: Session) -> impl IntoView {
    let (release, threshold) = (NodeRef::<Select>::new(), NodeRef::<Input>::new());
    let refusal = RwSignal::new(None);
    let is_shared = move || session.assessment.get().is_some_and(|shown| matches!(shown.origin, Origin::Shared { .. }));
    let mut releases = session.assessment.get_untracked().map(|shown| shown.releases.clone()).unwrap_or_default();
    releases.reverse();
    // Whenever work ends, cancelled or not, the fields show what the report on show was made with.
    Effect::new(move |_| {
        let shown = session.assessment.get().filter(|_| session.progress.read().is_none())?;
        release.get()?.set_value(&shown.report.verdict.spec);
        threshold.get()?.set_value(&shown.report.verdict.threshold.to_string());
        Some(())
    });
    let apply = move || {
        let chosen = threshold.get()?.value().parse::<Threshold>().ok();
        refusal.set(chosen.is_none().then_some("The threshold is a number from 0 to 1."));
        session.reassess(Settings { release: Some(release.get()?.value()), threshold: Some(chosen?) });
        Some(())
    };
    view! {
        <fieldset class="settings" aria-label="Settings" disabled=is_shared on:change=move |_| _ = apply()>
            <div>
                <label for="release">"Release"</label>
                <select id="release" node_ref=release>
                    {releases.into_iter().map(|name| view! { <option>{name}</option> }).collect_view()}
                </select>
            </div>
            <div>
                <label for="threshold">"Threshold"</label>
                <input id="threshold" type="number" min="0" max="1" step="0.05" node_ref=threshold />
            </div>
            <p class="refusal" aria-live="polite">{refusal}</p>
        </fieldset>
    }
}
