//! The functions of `web/static/browser.js`.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, FileList, FileSystemEntry, Worker};

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    #[wasm_bindgen(js_name = captureWorker)]
    pub fn capture_worker(spawn: &mut dyn FnMut()) -> Worker;

    #[wasm_bindgen(js_name = listFolder, catch)]
    pub async fn list_folder(folder: &FileSystemEntry, signal: &AbortSignal) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = placeFiles)]
    pub fn place_files(files: &FileList) -> Array;

    pub fn download(name: &str, text: &str);

    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<(), JsValue>;
}
