//! The page: it takes a repository in, hands it to the worker, and shows what comes back.

mod address_bar;
mod app;
mod browser;
mod home;
mod intake;
mod remote;
mod report;
mod review;
mod session;
mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    leptos::mount::mount_to_body(app::App);
}
