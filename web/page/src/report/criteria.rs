//! Every criterion, failures first, with a filter and a search.

use std::sync::Arc;

use assessor_core::{Status, Tell};
use assessor_engine::{Assessment, Row, ShownFinding};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{findings, part, status_label, tone};
use crate::session::Session;
use crate::widgets::prose;

const STATUSES: [Status; 3] = [Status::NotMet, Status::Met, Status::NotApplicable];

#[derive(Clone, Copy)]
pub struct Filter {
    status: RwSignal<Option<Status>>,
    is_core_only: RwSignal<bool>,
    search: RwSignal<String>,
}

impl Filter {
    pub fn new() -> Self {
        Self { status: RwSignal::new(None), is_core_only: RwSignal::new(false), search: RwSignal::default() }
    }

    /// Opens a criterion and goes to it. The address cannot do that, because its fragment holds the verdict.
    pub fn reveal(self, id: &str) {
        let id = format!("criterion-{id}");
        self.clear();
        request_animation_frame(move || {
            let Some(row) = document().get_element_by_id(&id) else { return };
            _ = row.set_attribute("open", "");
            row.scroll_into_view();
            row.first_element_child().inspect(|summary| _ = summary.unchecked_ref::<HtmlElement>().focus());
        });
    }

    fn clear(self) {
        self.status.set(None);
        self.is_core_only.set(false);
        self.search.set(String::new());
    }

    /// The row's findings to show, or `None` where the row itself is filtered out.
    fn apply(self, row: &Row) -> Option<Arc<[ShownFinding]>> {
        let result = &row.result;
        if self.status.get().is_some_and(|status| status != result.verdict) || self.is_core_only.get() && !row.is_core {
            return None;
        }
        let search = self.search.read().trim().to_lowercase();
        let holds = |texts: &[&str]| texts.iter().any(|text| text.to_lowercase().contains(&search));
        let (tell, note) = (row.tell.map_or("", |tell| tell.name()), result.note.as_deref().unwrap_or_default());
        if holds(&[&result.id, &row.title, &result.evidence, note, tell]) {
            return Some(row.findings.as_slice().into());
        }
        let is_found =
            |shown: &&ShownFinding| holds(&[&shown.finding.message, &shown.finding.place().unwrap_or_default()]);
        let found: Arc<[ShownFinding]> = row.findings.iter().filter(is_found).cloned().collect();
        (!found.is_empty()).then_some(found)
    }
}

#[component]
pub fn Criteria(session: Session, filter: Filter) -> impl IntoView {
    let choice = move |status: Option<Status>| {
        let is_counted = move |row: &&Row| status.is_none_or(|status| row.result.verdict == status);
        view! {
            <button
                aria-pressed=move || (filter.status.get() == status).to_string()
                on:click=move |_| filter.status.set(status)
            >
                {status.map_or("All", |status| if status == Status::NotApplicable { "N/A" } else { status_label(status) })}
                " "
                <span class="tally">{move || session.assessment.get().map(|shown| shown.rows.iter().filter(is_counted).count())}</span>
            </button>
        }
    };
    view! {
        <section class="criteria" aria-labelledby="criteria">
            <div class="toolbar">
                <h2 id="criteria">"Criteria"</h2>
                <div class="segments" role="group" aria-label="Show">{choice(None)}{STATUSES.map(Some).map(choice)}</div>
                <label class="check"><input type="checkbox" bind:checked=filter.is_core_only />"Core only"</label>
                <input type="search" aria-label="Search" placeholder="Search criteria and findings" bind:value=filter.search />
            </div>
            {part(session, move |shown| groups(shown, filter))}
        </section>
    }
}

fn groups(shown: &Assessment, filter: Filter) -> AnyView {
    let mut kept: Vec<_> = shown.rows.iter().filter_map(|row| Some((row, filter.apply(row)?))).collect();
    kept.sort_by_key(|(row, _)| !(row.is_core && row.result.verdict == Status::NotMet));
    if kept.is_empty() {
        return view! {
            <div class="card nothing" role="status">
                <p>"No criterion or finding matches."</p>
                <button on:click=move |_| filter.clear()>"Show all"</button>
            </div>
        }
        .into_any();
    }
    let group = |status| {
        let rows = kept.iter().filter(|(row, _)| row.result.verdict == status);
        let rows: Vec<_> = rows.map(|(row, findings)| criterion(row, findings.clone())).collect();
        (!rows.is_empty())
            .then(|| view! { <h3 class="eyebrow">{status_label(status)}</h3><div class="card rows">{rows}</div> })
    };
    STATUSES.map(group).into_any()
}

fn criterion(row: &Row, findings: Arc<[ShownFinding]>) -> AnyView {
    let result = &row.result;
    let is_failed = result.verdict == Status::NotMet;
    view! {
        <details id=format!("criterion-{}", result.id) class="criterion" data-tone=tone(result.verdict) prop:open=is_failed>
            <summary class="heading">
                <span class="mark" class:core=row.is_core role="img" aria-label=status_label(result.verdict) />
                <span class="id">{result.id.clone()}</span>
                <span class="title">{prose(row.title.trim_end_matches('.'))}{row.is_core.then(|| view! { " "<span class="chip">"core"</span> })}</span>
                <span class="evidence">{prose(result.note.as_ref().unwrap_or(&result.evidence))}</span>
            </summary>
            <div class="criterion-body">
                <p class="hint">{prose(&row.why)}</p>
                {is_failed.then(|| findings::list(row, findings))}
                {(is_failed && !row.fix.is_empty()).then(|| view! { <p class="fix"><b>"Fix"</b>" "{prose(&row.fix)}</p> })}
                {row.tell.map(|tell| method(&row.how, tell, !is_failed))}
            </div>
        </details>
    }
    .into_any()
}

fn method(how: &str, tell: Tell, is_open: bool) -> AnyView {
    view! {
        <details class="method hint" prop:open=is_open>
            <summary>"How it is decided"</summary>
            <p>{prose(how)}</p>
            <p>{format!("Its tell is {}: {}.", tell.name(), tell.meaning())}</p>
        </details>
    }
    .into_any()
}
