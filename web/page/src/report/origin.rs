//! Says that a shared verdict has not been re-run, and then whether the re-run matched.

use assessor_engine::{Assessment, Origin};
use leptos::prelude::*;

use crate::intake::{PickButtons, TokenField, assess_github};
use crate::session::Session;
use crate::widgets::{focus_when_shown, list};

const FIRST_SHOWN: usize = 5;

pub fn banner(session: Session, shown: &Assessment) -> AnyView {
    match &shown.origin {
        Origin::Fresh => ().into_any(),
        Origin::Shared { github } => not_rerun(session, github.clone()),
        Origin::Rerun { differences, .. } if differences.is_empty() => {
            let detail = view! { <p>"This browser assessed the repository again, and got the shared hash."</p> };
            outcome("good", "Match", detail.into_any())
        }
        Origin::Rerun { shared_hash, differences } => {
            let (first, rest) = differences.split_at(differences.len().min(FIRST_SHOWN));
            let rest = (!rest.is_empty()).then(|| {
                let label = format!("{} more", rest.len());
                view! { <details class="method hint"><summary>{label}</summary>{list("differences", rest.iter())}</details> }
            });
            let detail = view! {
                <p>"The shared hash was "<code>{shared_hash.clone()}</code>". The report below is the new one."</p>
                {list("differences", first.iter())}
                {rest}
            };
            outcome("bad", "No match", detail.into_any())
        }
    }
}

fn not_rerun(session: Session, github: Option<String>) -> AnyView {
    let token = github.is_some().then(|| view! { <TokenField session /> });
    let rerun = github.map(|address| {
        let label = format!("Re-run {} at its commit", address.split('@').next().unwrap_or_default());
        view! { <button class="primary" on:click=move |_| assess_github(session, &address)>{label}</button> }
    });
    view! {
        <div class="notice" data-tone="wary" data-rerun="pending">
            <div>
                <p class="notice-title">"Shared verdict, not re-run"</p>
                <p>
                    "The link is intact, but anyone can write one: a hash shows integrity, not authorship. "
                    "Drop the repository here to check it, and to see its findings."
                </p>
                <div class="actions">{rerun}<PickButtons /></div>
                {token}
            </div>
        </div>
    }
    .into_any()
}

fn outcome(tone: &'static str, title: &'static str, detail: AnyView) -> AnyView {
    focus_when_shown("rerun");
    view! {
        <div id="rerun" class="notice" data-tone=tone data-rerun="done" tabindex="-1">
            <div><p class="notice-title">{title}</p>{detail}</div>
        </div>
    }
    .into_any()
}
