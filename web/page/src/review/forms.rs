//! Where a review is asked for, on its own or beside the repository on show.

use assessor_engine::{Base, Document, Grading, Input, Problem};
use leptos::ev::SubmitEvent;
use leptos::html;
use leptos::prelude::*;
use web_sys::File;

use crate::session::Session;

/// `documents` are the Markdown files of the repository on show, if there is one.
#[component]
pub fn ReviewForms(session: Session, documents: Option<Vec<String>>) -> impl IntoView {
    let stored = documents.clone().unwrap_or_default();
    let scorecards = documents.is_some().then(|| {
        [
            scorecard(session, Grading::Properties, "Seven properties", "Grade its specification, out of 14."),
            scorecard(session, Grading::Readiness, "Production readiness", "Grade eight items, behind eight gates."),
        ]
    });
    view! {
        <section class="review-forms" aria-label="Reviews">
            {scorecards}
            {card("Review a plan", "Before work starts: scope, criteria, order and claims.", plan_form(session, &stored))}
            {card("Review a change", "Before it merges: scope, contract, cohesion and hygiene.", change_form(session, documents))}
        </section>
    }
}

fn scorecard(session: Session, grading: Grading, title: &'static str, hint: &'static str) -> AnyView {
    view! {
        <button class="grading" on:click=move |_| session.grade(title, grading)>
            <strong>{title}</strong>
            <span class="hint">{hint}</span>
        </button>
    }
    .into_any()
}

fn card(title: &'static str, hint: &'static str, form: AnyView) -> AnyView {
    view! { <details class="card"><summary><strong>{title}</strong><span class="hint">{hint}</span></summary>{form}</details> }
        .into_any()
}

fn plan_form(session: Session, stored: &[String]) -> AnyView {
    let plan = DocumentField::default();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        match plan.document() {
            Some(plan) => session.review_plan(plan),
            None => session.fail(Problem::new("There is no plan", "Paste one, or choose its file.")),
        }
    };
    view! { <form on:submit=submit>{plan.view("plan", stored)}<button class="primary">"Review the plan"</button></form> }.into_any()
}

fn change_form(session: Session, documents: Option<Vec<String>>) -> AnyView {
    let (earlier, later, task) = (NodeRef::new(), NodeRef::new(), DocumentField::default());
    let (revisions, has_repository) = (RwSignal::new("HEAD".to_owned()), documents.is_some());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let base =
            chosen(earlier).map_or_else(|| Base::Revisions(revisions.get_untracked().trim().to_owned()), Base::Archive);
        session.review_change(chosen(later).map(Input::Archive), base, task.document());
    };
    let sides = if has_repository {
        view! {
            <div>
                <label for="revisions">"Commit or range"</label>
                <input id="revisions" type="text" spellcheck="false" aria-describedby="revisions-use" bind:value=revisions />
                <p id="revisions-use" class="hint">"Such as "<code>"main...HEAD"</code>". Empty means what is not yet committed."</p>
            </div>
            {file_field("earlier", "Or an earlier archive", earlier, false)}
        }
        .into_any()
    } else {
        view! {
            {file_field("earlier", "Archive before the change", earlier, true)}
            {file_field("later", "Archive after the change", later, true)}
            <p class="hint">"To review a commit, drop the repository with its "<code>".git"</code>" first."</p>
        }
        .into_any()
    };
    view! {
        <form on:submit=submit>
            {sides}
            <details class="task"><summary>"Add the task that it serves"</summary>{task.view("task", &documents.unwrap_or_default())}</details>
            <button class="primary">"Review the change"</button>
        </form>
    }
    .into_any()
}

fn file_field(id: &str, label: &str, field: NodeRef<html::Input>, is_required: bool) -> AnyView {
    let id = format!("{id}-file");
    view! { <div><label for=id.clone()>{label.to_owned()}</label><input id=id type="file" required=is_required node_ref=field /></div> }
        .into_any()
}

fn chosen(field: NodeRef<html::Input>) -> Option<File> {
    field.get_untracked()?.files()?.get(0)
}

/// Three ways to give one document. Using one empties the others.
#[derive(Clone, Copy, Default)]
struct DocumentField {
    pasted: RwSignal<String>,
    picked: NodeRef<html::Input>,
    stored: RwSignal<String>,
}

impl DocumentField {
    fn document(self) -> Option<Document> {
        let given = |field: RwSignal<String>| Some(field.get_untracked()).filter(|text| !text.trim().is_empty());
        let typed = || given(self.pasted).map(Document::Pasted).or_else(|| given(self.stored).map(Document::Stored));
        chosen(self.picked).map(Document::Picked).or_else(typed)
    }

    fn set(self, pasted: String, stored: String) {
        self.pasted.set(pasted);
        self.stored.set(stored);
    }

    fn replace(self, pasted: String, stored: String) {
        self.picked.get_untracked().inspect(|picked| picked.set_value(""));
        self.set(pasted, stored);
    }

    fn view(self, noun: &'static str, stored: &[String]) -> AnyView {
        let (text_id, list_id, is_unlisted) = (format!("{noun}-text"), format!("{noun}-path"), stored.is_empty());
        let options: Vec<_> =
            stored.iter().map(|path| view! { <option value=path.clone()>{path.clone()}</option> }).collect();
        view! {
            <div>
                <label for=text_id.clone()>"Paste the "{noun}</label>
                <textarea
                    id=text_id
                    rows="7"
                    spellcheck="false"
                    prop:value=self.pasted
                    on:input=move |event| self.replace(event_target_value(&event), String::new())
                />
            </div>
            <div on:change=move |_| self.set(String::new(), String::new())>
                {file_field(noun, &format!("Or choose the {noun}'s file"), self.picked, false)}
            </div>
            <div hidden=is_unlisted>
                <label for=list_id.clone()>"Or take the "{noun}" from the repository"</label>
                <select id=list_id prop:value=self.stored on:change=move |event| self.replace(String::new(), event_target_value(&event))>
                    <option value="">"None"</option>
                    {options}
                </select>
            </div>
        }
        .into_any()
    }
}
