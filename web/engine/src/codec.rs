//! Messages as plain JavaScript values, so that a file crosses to the worker as a handle and not as its bytes.

use gloo_worker::Codec;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsValue, UnwrapThrowExt};

pub struct StructuredClone;

impl Codec for StructuredClone {
    fn encode<I: Serialize>(input: I) -> JsValue {
        input.serialize(&Serializer::json_compatible()).expect_throw("every message has a JavaScript form")
    }

    fn decode<O: for<'de> Deserialize<'de>>(input: JsValue) -> O {
        serde_wasm_bindgen::from_value(input).expect_throw("the page and its worker are built together")
    }
}
