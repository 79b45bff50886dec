//! The page's own address, whose fragment holds the verdict on show.

use leptos::prelude::{document, location, window};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::Url;

pub fn whole() -> String {
    location().href().unwrap_or_default()
}

/// From its `#`, or empty.
pub fn fragment() -> String {
    location().hash().unwrap_or_default()
}

/// The address of one of the site's own files, under whatever path the site is served.
pub fn resolve(path: &str) -> String {
    Url::new_with_base(path, &whole()).unwrap_throw().href()
}

/// A setting that the host may change, in a `data-` attribute of `<html>`.
pub fn setting(name: &str) -> String {
    document().document_element().and_then(|root| root.get_attribute(&format!("data-{name}"))).unwrap_or_default()
}

/// A new entry in the history lets the reader go back.
pub fn show(new_fragment: &str, is_new_entry: bool) {
    if fragment() == new_fragment {
        return;
    }
    let (history, address) = (window().history().unwrap_throw(), resolve(new_fragment));
    // A browser may refuse when this is done very often, and the page is still right without it.
    _ = if is_new_entry {
        history.push_state_with_url(&JsValue::NULL, "", Some(&address))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address))
    };
}
