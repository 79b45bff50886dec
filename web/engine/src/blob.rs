//! The browser's files, read a slice at a time so that no archive sits in memory.

use std::collections::BTreeMap;
use std::io;

use assessor_core::ingest::{Folder, RandomAccess};
use gloo_net::http::Request;
use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync, Response};

use crate::PlacedFile;

/// Each read is a slow round trip to the browser, so it takes at least this much, and keeps it.
const WINDOW_BYTES: u64 = 1 << 20;
/// Git data is read here and there, so a few windows are kept. A file that fits in them is read at once.
const MOST_WINDOWS: usize = 16;

pub struct BlobBytes {
    blob: Blob,
    size: u64,
    /// By their start, the most recently used last.
    windows: std::sync::Mutex<Vec<(u64, Vec<u8>)>>,
}

impl BlobBytes {
    pub fn new(blob: Blob) -> Self {
        Self { size: blob.size() as u64, blob, windows: Default::default() }
    }

    /// `None` unless all of it arrives.
    pub async fn download(address: &str) -> Option<Self> {
        let response: Response = Request::get(address).send().await.ok().filter(|response| response.ok())?.into();
        Some(Self::new(JsFuture::from(response.blob().ok()?).await.ok()?.into()))
    }

    fn window(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        let slice = self.blob.slice_with_f64_and_f64(start as f64, (start + length) as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes = bytes.map_err(|_| io::Error::other("the browser cannot read it; it may have moved or changed"))?;
        Ok(Uint8Array::new(&bytes).to_vec())
    }
}

impl RandomAccess for BlobBytes {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        if offset >= self.size {
            return Ok(0);
        }
        let length = if self.size <= MOST_WINDOWS as u64 * WINDOW_BYTES { self.size } else { WINDOW_BYTES };
        let start = offset - offset % length;
        let mut windows = self.windows.lock().expect("a worker has one thread");
        let window = match windows.iter().position(|(kept, _)| *kept == start) {
            Some(index) => windows.remove(index).1,
            None => self.window(start, length)?,
        };
        let filled = window.read_at(offset - start, buffer);
        if windows.len() == MOST_WINDOWS {
            windows.remove(0);
        }
        windows.push((start, window));
        filled
    }
}

pub struct BlobFolder {
    pub name: String,
    files: BTreeMap<String, Blob>,
}

impl BlobFolder {
    pub fn new(placed: Vec<PlacedFile>) -> Self {
        let name = placed.first().and_then(|file| file.path.split('/').next()).unwrap_or_default().to_owned();
        let below = |file: PlacedFile| Some((file.path.split_once('/')?.1.to_owned(), file.blob));
        Self { name, files: placed.into_iter().filter_map(below).collect() }
    }
}

impl Folder for BlobFolder {
    fn paths(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn RandomAccess>> {
        Ok(Box::new(BlobBytes::new(self.files.get(path).ok_or(io::ErrorKind::NotFound)?.clone())))
    }
}

#[cfg(test)]
pub mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    pub fn blob(bytes: &[u8]) -> Blob {
        Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&Uint8Array::from(bytes))).unwrap()
    }

    #[wasm_bindgen_test]
    fn reads_are_right_across_windows_and_after_one_is_dropped() {
        let size = WINDOW_BYTES * (MOST_WINDOWS as u64 + 1) + 5;
        let bytes: Vec<u8> = (0..=250).collect::<Vec<u8>>().repeat(size as usize / 251 + 1)[..size as usize].to_vec();
        let access = BlobBytes::new(blob(&bytes));
        let ends = (1..).map(|number| number * WINDOW_BYTES - 3).take_while(|&offset| offset < size);
        for offset in ends.chain([0, size - 1]) {
            let mut buffer = [0; 8];
            let filled = access.read_at(offset, &mut buffer).unwrap();
            assert!(filled > 0);
            assert_eq!(buffer[..filled], bytes[offset as usize..][..filled]);
        }
        assert_eq!(access.read_at(size, &mut [0; 8]).unwrap(), 0);
    }
}
