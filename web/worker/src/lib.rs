//! Starts the page's engine in a web worker.

use assessor_engine::{Engine, StructuredClone};
use gloo_worker::Registrable;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    Engine::<false>::registrar().encoding::<StructuredClone>().register();
}
