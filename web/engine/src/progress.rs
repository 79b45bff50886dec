//! Tells the page how far the task has come.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use assessor_core::{Content, Error, History, Past, Request, Source};
use serde::{Deserialize, Serialize};

const LEAST_MILLISECONDS_BETWEEN_COUNTS: f64 = 100.0;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    /// Steps done and steps in all, where they can be counted.
    pub steps: Option<(usize, usize)>,
}

struct Watcher {
    tell: Box<dyn Fn(Progress)>,
    last_count_at: f64,
}

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

pub fn watch(tell: impl Fn(Progress) + 'static) {
    WATCHER.set(Some(Watcher { tell: Box::new(tell), last_count_at: 0.0 }));
}

pub fn begin(stage: &str) {
    WATCHER.with_borrow(|watcher| {
        if let Some(watcher) = watcher {
            (watcher.tell)(Progress { stage: stage.to_owned(), steps: None });
        }
    });
}

pub fn count(stage: &str, done: usize, total: usize) {
    let now = js_sys::Date::now();
    WATCHER.with_borrow_mut(|watcher| {
        let is_due = |watcher: &&mut Watcher| now - watcher.last_count_at >= LEAST_MILLISECONDS_BETWEEN_COUNTS;
        if let Some(watcher) = watcher.as_mut().filter(is_due) {
            watcher.last_count_at = now;
            (watcher.tell)(Progress { stage: stage.to_owned(), steps: Some((done, total)) });
        }
    });
}

/// A source that counts the files as they are read.
pub struct Counted(pub Box<dyn Source>);

impl Source for Counted {
    fn read(&self, requests: &[Request<'_>], visit: &(dyn Fn(usize, Content<'_>) + Sync)) -> Result<(), Error> {
        let done = AtomicUsize::new(0);
        self.0.read(requests, &|index, content| {
            count("Reading files", done.fetch_add(1, Ordering::Relaxed), requests.len());
            visit(index, content);
        })?;
        begin("Applying the rubric");
        Ok(())
    }

    fn history(&self) -> Result<History, Error> {
        self.0.history()
    }

    fn past(&self) -> Option<&dyn Past> {
        self.0.past()
    }
}
