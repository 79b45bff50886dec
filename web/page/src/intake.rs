//! The ways in which a repository comes in: dropped, picked, bundled or named on GitHub.

use assessor_engine::{Hosts, Input, Problem};
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, Event, File, HtmlElement, HtmlInputElement};

use crate::session::Session;
use crate::{address_bar, browser};

const ARCHIVE_INPUT: &str = "archive-input";
const FOLDER_INPUT: &str = "folder-input";

pub fn assess_demo(session: Session, name: &str) {
    let address = address_bar::resolve(&format!("demos/{name}.tgz"));
    session.assess(name, Input::Demo { name: name.to_owned(), address });
}

pub fn assess_github(session: Session, address: &str) {
    let hosts = Hosts {
        api: address_bar::setting("github-api"),
        raw: address_bar::setting("github-raw"),
        relay: address_bar::resolve("relay"),
    };
    let token = Some(session.token.get_untracked().trim().to_owned()).filter(|token| !token.is_empty());
    session.assess(address, Input::GitHub { address: address.to_owned(), token, hosts });
}

fn assess_archive(session: Session, file: File) {
    session.assess(&file.name(), Input::Archive(file));
}

fn assess_drop(session: Session, transfer: &DataTransfer) {
    let Some(files) = transfer.files().filter(|files| files.length() > 0) else { return };
    let items = transfer.items();
    let entry = (0..items.length()).find_map(|index| items.get(index)?.webkit_get_as_entry().ok()?);
    match (entry.filter(|entry| entry.is_directory()), files.get(0)) {
        (Some(folder), _) if files.length() == 1 => session.assess_dropped_folder(folder),
        (None, Some(file)) if files.length() == 1 => assess_archive(session, file),
        _ => session.fail(Problem::new("One at a time", "Drop one archive, or the one folder that holds it all.")),
    }
}

/// Makes the whole window a place to drop, and holds the file inputs that [`PickButtons`] open.
#[component]
pub fn Intake(session: Session) -> impl IntoView {
    // Each element that a drag crosses reports its own entering and leaving.
    let depth = RwSignal::new(0_u32);
    let has_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragenter, move |event| *depth.write() += u32::from(has_files(&event)));
    window_event_listener(ev::dragleave, move |_| depth.update(|depth| *depth = depth.saturating_sub(1)));
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| {
        depth.set(0);
        if let Some(transfer) = event.data_transfer().filter(|_| has_files(&event)) {
            event.prevent_default();
            assess_drop(session, &transfer);
        }
    });
    let picked = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        match input.files().and_then(|files| Some((files.get(0)?, files))) {
            Some((_, files)) if input.id() == FOLDER_INPUT => {
                session.assess("The folder", Input::Folder(browser::place_files(&files)));
            }
            Some((file, _)) => assess_archive(session, file),
            None => session.fail(Problem::new("Nothing to assess", "There is no file in what was chosen.")),
        }
        // Else choosing the same file again would not count as a change.
        input.set_value("");
    };
    view! {
        <input id=ARCHIVE_INPUT type="file" hidden on:change=picked />
        <input id=FOLDER_INPUT type="file" hidden prop:webkitdirectory=true on:change=picked />
        <div class="drop-veil" hidden=move || depth.get() == 0 aria-hidden="true">
            <p>"Drop to assess"</p>
        </div>
    }
}

#[component]
pub fn PickButtons() -> impl IntoView {
    let open = |id| document().get_element_by_id(id).inspect(|input| input.unchecked_ref::<HtmlElement>().click());
    view! {
        <button on:click=move |_| _ = open(ARCHIVE_INPUT)>"Choose an archive"</button>
        <button on:click=move |_| _ = open(FOLDER_INPUT)>"Choose a folder"</button>
    }
}

#[component]
pub fn TokenField(session: Session) -> impl IntoView {
    view! {
        <details class="token" open=!session.token.get_untracked().is_empty()>
            <summary>"Use a token"</summary>
            <label for="token">"GitHub token"</label>
            <input id="token" type="password" autocomplete="off" aria-describedby="token-use" bind:value=session.token />
            <p id="token-use" class="hint">
                "For private repositories and long histories. It stays in this tab's memory, and goes only to GitHub's API."
            </p>
        </details>
    }
}
