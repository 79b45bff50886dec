//! Small pieces that several views share.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::browser;

const ANSWER_SHOWN_FOR: Duration = Duration::from_secs(2);

/// 12,345.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// Text in which the core has put names between backticks. All of it stays text.
pub fn prose(text: &str) -> AnyView {
    if text.matches('`').count() % 2 == 1 {
        return text.to_owned().into_any();
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(part).collect_view().into_any()
}

pub fn list<'a>(class: &'static str, lines: impl Iterator<Item = &'a String>) -> AnyView {
    let items: Vec<_> = lines.map(|line| view! { <li>{prose(line)}</li> }).collect();
    (!items.is_empty()).then(|| view! { <ul class=class>{items}</ul> }).into_any()
}

/// Moves the focus, and so the eye and the screen reader, once the view has been brought up to date.
pub fn focus_when_shown(id: impl Into<String>) {
    let id = id.into();
    request_animation_frame(move || {
        if let Some(element) = document().get_element_by_id(&id) {
            _ = element.unchecked_into::<HtmlElement>().focus();
        }
    });
}

pub fn copy_button(label: &'static str, class: &'static str, text: impl Fn() -> String + 'static) -> AnyView {
    let shown = RwSignal::new(label);
    let copy = move |_| {
        let text = text();
        wasm_bindgen_futures::spawn_local(async move {
            shown.try_set(if browser::copy(&text).await.is_ok() { "Copied" } else { "Could not copy" });
            set_timeout(move || _ = shown.try_set(label), ANSWER_SHOWN_FOR);
        });
    };
    view! { <button class=class aria-live="polite" on:click=copy>{shown}</button> }.into_any()
}
