//! The report at a glance: the six domains, the share outside the core, and the tells.

use assessor_core::{Domain, Status, Tell};
use assessor_engine::{Assessment, Row};
use leptos::prelude::*;

use super::criteria::Filter;
use super::{status_label, tone};

pub fn domains(shown: &Assessment, filter: Filter) -> AnyView {
    let domain = |domain: Domain| {
        let rows = || shown.rows.iter().filter(|row| row.result.id.starts_with(domain.prefix()));
        let number = |status| rows().filter(|row| row.result.verdict == status).count();
        let (met, applicable) = (number(Status::Met), number(Status::Met) + number(Status::NotMet));
        view! {
            <li>
                <span>{domain.name()}</span>
                <span class="cells">{rows().map(|row| cell(row, filter)).collect_view()}</span>
                <span class="tally">{if applicable == 0 { "N/A".to_owned() } else { format!("{met}/{applicable}") }}</span>
            </li>
        }
    };
    view! {
        <ul class="domains">{Domain::ALL.map(domain)}</ul>
        <p class="hint legend">"A filled mark is a core criterion. A PASS needs every one that applies."</p>
    }
    .into_any()
}

fn cell(row: &Row, filter: Filter) -> AnyView {
    let (id, status) = (row.result.id.clone(), row.result.verdict);
    let label = format!("{id}{}: {}. {}", if row.is_core { ", core" } else { "" }, status_label(status), row.title);
    view! {
        <button
            class="mark"
            class:core=row.is_core
            data-tone=tone(status)
            title=label.clone()
            aria-label=label
            on:click=move |_| filter.reveal(&id)
        />
    }
    .into_any()
}

pub fn share(shown: &Assessment) -> AnyView {
    let summary = &shown.report.verdict.summary;
    let (met, applicable, needed) = (summary.non_core_met, summary.non_core_applicable, shown.needed);
    let step = |number| view! { <span class:filled={number <= met} class:needed={number == needed} /> };
    let figure = (met * 100).checked_div(applicable).map_or("N/A".to_owned(), |percent| format!("{percent}%"));
    view! {
        <div data-tone=tone(if met < needed { Status::NotMet } else { Status::Met })>
            <p class="figure">{figure}</p>
            <p class="hint">{format!("{met} of {applicable} met. A PASS needs {needed}.")}</p>
            <div class="steps" aria-hidden="true">{(1..=applicable).map(step).collect_view()}</div>
        </div>
    }
    .into_any()
}

pub fn tells(shown: &Assessment) -> AnyView {
    let verdict = &shown.report.verdict;
    let most = verdict.tell_tally.values().copied().max().unwrap_or(1);
    let number = |tell| verdict.tell_tally.get(&tell).copied().unwrap_or(0);
    let mut tells = Tell::ALL;
    tells.sort_by_key(|&tell| std::cmp::Reverse(number(tell)));
    let bar = |tell: Tell| {
        view! {
            <li title=tell.meaning() class:dominant=verdict.dominant_tell == Some(tell) class:absent=number(tell) == 0>
                <span class="id">{tell.name()}</span>
                <span class="bar"><span style:width=format!("{}%", u64::from(number(tell)) * 100 / u64::from(most.max(1))) /></span>
                <span class="tally">{number(tell)}</span>
            </li>
        }
    };
    let reading = match verdict.dominant_tell {
        Some(tell) => format!("Most failures point to {}: {}.", tell.name(), tell.meaning()),
        None => "A tell is the kind of neglect behind a failure. Here there is none.".to_owned(),
    };
    view! { <ul class="tells">{tells.map(bar)}</ul><p class="hint legend">{reading}</p> }.into_any()
}
