//! A criterion's findings, each with its source lines.

use std::sync::Arc;

use assessor_core::Excerpt;
use assessor_engine::{Row, ShownFinding};
use leptos::prelude::*;

use crate::widgets::{grouped, prose};

const FIRST_SHOWN: usize = 3;
/// Few enough to draw at once without a pause.
const MORE_SHOWN: usize = 50;

pub fn list(row: &Row, findings: Arc<[ShownFinding]>) -> AnyView {
    let (listed, counted) = (row.findings.len(), row.result.findings.unwrap_or(0));
    let remark = match listed {
        0 => Some(format!("A link carries no findings. Re-run to see the {} here.", grouped(counted.into()))),
        _ if listed < counted as usize => {
            Some(format!("The first {} of {} findings are listed.", grouped(listed as u64), grouped(counted.into())))
        }
        _ => None,
    };
    let remark = remark.map(|remark| view! { <p class="hint">{remark}</p> });
    (paged(findings, row.fix.clone()), remark).into_any()
}

/// The first few, and a button for more. A finding shows its fix unless that is the usual one.
pub fn paged(findings: Arc<[ShownFinding]>, usual_fix: String) -> AnyView {
    let (limit, total) = (RwSignal::new(FIRST_SHOWN), findings.len());
    let left = move || total.saturating_sub(limit.get());
    let items = move || findings.iter().take(limit.get()).map(|shown| item(shown, &usual_fix)).collect_view();
    view! {
        <ol class="findings">{items}</ol>
        <button class="more" hidden=move || left() == 0 on:click=move |_| *limit.write() += MORE_SHOWN>
            {move || match left() {
                left @ ..=MORE_SHOWN => format!("Show {left} more"),
                left => format!("Show {MORE_SHOWN} more of {left}"),
            }}
        </button>
    }
    .into_any()
}

fn item(shown: &ShownFinding, usual_fix: &str) -> AnyView {
    let finding = &shown.finding;
    view! {
        <li>
            <div class="finding">
                {finding.place().map(|place| view! { <p class="place">{place}</p> })}
                <p>{prose(&finding.message)}</p>
                {(finding.fix != usual_fix).then(|| view! { <p class="hint">{prose(&finding.fix)}</p> })}
            </div>
            {shown.excerpt.as_ref().map(|excerpt| source(excerpt, finding.line))}
        </li>
    }
    .into_any()
}

fn source(excerpt: &Excerpt, marked: Option<u32>) -> AnyView {
    let line = |(number, text): (u32, &String)| {
        view! { <code data-line=number class:marked=Some(number) == marked><span>{text.clone()}</span></code> }
    };
    view! { <pre class="source">{(excerpt.first_line..).zip(&excerpt.lines).map(line).collect_view()}</pre> }.into_any()
}
