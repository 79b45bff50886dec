//! Starts the engine with the plan and change reviews, which the page loads only once one is asked for.

use assessor_engine::{Engine, StructuredClone};
use gloo_worker::Registrable;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    Engine::<true>::registrar().encoding::<StructuredClone>().register();
}
