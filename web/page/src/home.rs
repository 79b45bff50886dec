//! The start: what this is, and where to give it a repository.

use assessor_core::Domain;
use leptos::prelude::*;

use crate::intake::{PickButtons, TokenField, assess_demo, assess_github};
use crate::review::ReviewForms;
use crate::session::Session;

#[component]
pub fn Home(session: Session) -> impl IntoView {
    view! {
        <div class="hero">
            <div class="pitch">
                <h1 id="start" tabindex="-1">"Does this repository "<em>"hold up?"</em></h1>
                <p class="lede">
                    "PASS or FAIL against a published rubric, with the lines that decided it and a hash that anyone can recompute."
                </p>
                <div class="demos">
                    {demo(session, "clean-demo", "good", "Try the clean demo", "A small project, built with care")}
                    {demo(session, "slop-demo", "bad", "Try the slop demo", "Generated, and never looked at")}
                </div>
            </div>
            <div class="card intake">{drop_zone()}{github_form(session)}</div>
        </div>
        <ReviewForms session documents=None />
        <section class="domains-asked" aria-labelledby="asked">
            <h2 id="asked" class="eyebrow">"What the rubric asks"</h2>
            <ul>{Domain::ALL.map(domain)}</ul>
        </section>
    }
}

fn demo(session: Session, name: &'static str, tone: &'static str, label: &'static str, hint: &'static str) -> AnyView {
    view! {
        <button class="demo" data-tone=tone on:click=move |_| assess_demo(session, name)>
            <strong>{label}</strong>
            <span class="hint">{hint}</span>
        </button>
    }
    .into_any()
}

fn drop_zone() -> AnyView {
    view! {
        <section class="drop-zone" aria-labelledby="drop">
            <h2 id="drop">"Drop a repository"</h2>
            <p class="hint">"A zip, a tarball or a folder. With "<code>".git"</code>" inside, its history is judged too."</p>
            <div class="actions"><PickButtons /></div>
            <p class="promise">"Your files never leave this browser."</p>
        </section>
    }
    .into_any()
}

fn github_form(session: Session) -> AnyView {
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        assess_github(session, session.github_address.get_untracked().trim());
    };
    view! {
        <form class="github" on:submit=submit>
            <label for="github-address">"Or name one on GitHub"</label>
            <div class="joined">
                <input
                    id="github-address"
                    type="text"
                    required
                    placeholder="owner/name or link"
                    autocapitalize="none"
                    spellcheck="false"
                    bind:value=session.github_address
                />
                <button class="primary" type="submit">"Assess"</button>
            </div>
            <TokenField session />
        </form>
    }
    .into_any()
}

fn domain(domain: Domain) -> AnyView {
    let question = match domain {
        Domain::Specification => "Is the intent written down, and do the docs tell the truth?",
        Domain::Verification => "Are there tests that can fail, and does CI run them?",
        Domain::Boundaries => "Does all that is declared exist, and is it used?",
        Domain::Accountability => "Did someone replace the scaffold and stand behind the work?",
        Domain::Evolvability => "Is code shared and finished, or pasted and left broken?",
        Domain::Provenance => "Are the versions locked, and does the history say what happened?",
    };
    view! { <li><span class="id">{domain.prefix()}</span><h3>{domain.name()}</h3><p>{question}</p></li> }.into_any()
}
