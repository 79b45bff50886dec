//! The worker, as the page sees it.

use assessor_engine::{Engine, Problem, Reply, StructuredClone, Task};
use gloo_worker::{Spawnable, WorkerBridge};
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use crate::{address_bar, browser};

/// Dropping it stops the worker, whatever that is doing.
pub struct Remote {
    bridge: WorkerBridge<Engine>,
    worker: Worker,
}

impl Remote {
    /// `on_crash` is called where the worker does not load, or stops by itself. It is then of no more use.
    pub fn spawn(
        script: &str,
        on_reply: impl Fn(Reply) + Copy + 'static,
        on_crash: impl FnOnce(Problem) + 'static,
    ) -> Self {
        let mut bridge = None;
        let worker = browser::capture_worker(&mut || {
            let mut spawner = <Engine>::spawner().encoding::<StructuredClone>();
            bridge = Some(spawner.callback(on_reply).spawn(&address_bar::resolve(script)));
        });
        let crashed = Closure::once_into_js(move || {
            on_crash(Problem::new(
                "The assessor stopped",
                "It could not be loaded, or it ran out of memory. Try again, or use the command line.",
            ));
        });
        worker.set_onerror(Some(crashed.unchecked_ref()));
        Self { bridge: bridge.expect_throw("the worker was just spawned"), worker }
    }

    pub fn send(&self, task: Task) {
        self.bridge.send(task);
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.worker.set_onerror(None);
        self.worker.set_onmessage(None);
        self.worker.terminate();
    }
}
