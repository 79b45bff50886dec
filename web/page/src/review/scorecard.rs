//! A scorecard: its chart, its gates, and the evidence for each grade.

use assessor_engine::{ShownEvidence, ShownGrade, ShownScorecard};
use leptos::prelude::*;

use super::rows;
use crate::widgets::prose;

pub fn body(scorecard: &ShownScorecard) -> AnyView {
    let ShownScorecard { title, grades, gates, .. } = scorecard;
    view! {
        <div class="charts">{chart(title, "chart", grades)}{(!gates.is_empty()).then(|| chart("Gates", "chart gates", gates))}</div>
        {rows("Grades", grades.iter().map(detail).collect())}
        {rows("Gates", gates.iter().map(detail).collect())}
    }
    .into_any()
}

fn tone(grade: &ShownGrade) -> &'static str {
    match grade.score.map(|score| score * 10 / grade.best) {
        None => "idle",
        Some(..3) => "bad",
        Some(..8) => "wary",
        Some(_) => "good",
    }
}

fn chart(heading: &str, class: &'static str, grades: &[ShownGrade]) -> AnyView {
    let bar = |grade: &ShownGrade| {
        let steps = (1..=grade.best).map(|step| view! { <span class:filled={Some(step) <= grade.score} /> });
        view! {
            <li data-tone=tone(grade)>
                <span>{grade.name.clone()}</span>
                <span class="grade" aria-hidden="true">{steps.collect_view()}</span>
                <span class="tally">{grade.label.clone()}</span>
            </li>
        }
    };
    view! {
        <section class="card">
            <h2 class="eyebrow">{heading.to_owned()}</h2>
            <ul class=class>{grades.iter().map(bar).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn detail(grade: &ShownGrade) -> AnyView {
    let remark = |(label, text): &(String, String)| view! { <div><dt>{label.clone()}</dt><dd>{prose(text)}</dd></div> };
    view! {
        <details class="criterion" data-tone=tone(grade) open=grade.score == Some(0)>
            <summary class="heading">
                <span class="mark" aria-hidden="true" />
                <span class="title">{grade.name.clone()}</span>
                <span class="evidence">{grade.label.clone()}</span>
            </summary>
            <div class="criterion-body">
                <p>{prose(&grade.reason)}</p>
                <ul class="findings">{grade.evidence.iter().map(evidence).collect_view()}</ul>
                <dl class="meanings">{grade.remarks.iter().map(remark).collect_view()}</dl>
            </div>
        </details>
    }
    .into_any()
}

fn evidence(seen: &ShownEvidence) -> AnyView {
    let (tone, side) = if seen.supports { ("good", "For") } else { ("wary", "Against") };
    view! {
        <li class="finding weighed" data-tone=tone>
            <span class="chip">{side}</span>
            <div><p class="place">{seen.place.clone()}</p><p>{prose(&seen.message)}</p></div>
        </li>
    }
    .into_any()
}
