//! What the page is doing and showing, and each way in which that changes.

use std::sync::Arc;

use assessor_engine::{
    Assessment, Base, Document, Grading, Input, Origin, Problem, Progress, Reply, Repository, Settings, ShownReview,
    Task,
};
use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{AbortController, FileSystemEntry};

use crate::remote::Remote;
use crate::{address_bar, browser};

#[derive(Clone, Copy)]
pub struct Session {
    pub assessment: RwSignal<Option<Arc<Assessment>>>,
    /// While there is one, it is shown in place of the report or the start.
    pub review: RwSignal<Option<Arc<ShownReview>>>,
    /// Present while there is work under way.
    pub progress: RwSignal<Option<Progress>>,
    /// Names what the work is on.
    pub subject: RwSignal<String>,
    pub problem: RwSignal<Option<Problem>>,
    /// The form's fields. The token lives here and nowhere else.
    pub github_address: RwSignal<String>,
    pub token: RwSignal<String>,
    inner: StoredValue<Inner, LocalStorage>,
}

#[derive(Default)]
struct Inner {
    remote: Option<Remote>,
    /// From the first review on, the worker is the larger one that has the reviews too.
    needs_reviews: bool,
    listing: Option<AbortController>,
    serial: u32,
    /// What the verdict on show was made from, or is being made from.
    repository: Option<Repository>,
    /// The permalink that a dropped repository is compared with.
    shared: Option<String>,
}

impl Session {
    pub fn new() -> Self {
        let session = Self {
            assessment: RwSignal::new(None),
            review: RwSignal::new(None),
            progress: RwSignal::new(None),
            subject: RwSignal::default(),
            problem: RwSignal::new(None),
            github_address: RwSignal::default(),
            token: RwSignal::default(),
            inner: StoredValue::new_local(Inner::default()),
        };
        // The worker loads while the reader looks around.
        session.with_remote(|_| ());
        session
    }

    /// Shows what the address bar holds: a shared verdict, or the start.
    pub fn follow_address(self) {
        self.clear();
        let fragment = address_bar::fragment();
        if !fragment.is_empty() {
            self.begin("The shared verdict", "Checking its hash");
            self.with_remote(|remote| remote.send(Task::ReadPermalink(fragment)));
        }
    }

    pub fn start_over(self) {
        self.clear();
        address_bar::show("", true);
    }

    pub fn assess(self, name: &str, input: Input) {
        self.make_way();
        self.begin(name, "Starting");
        let repository = self.numbered(input);
        let mut inner = self.inner.write_value();
        inner.repository = Some(repository.clone());
        let task = Task::Assess { repository, settings: Settings::default(), shared: inner.shared.clone() };
        drop(inner);
        self.with_remote(|remote| remote.send(task));
    }

    pub fn assess_dropped_folder(self, folder: FileSystemEntry) {
        self.make_way();
        self.begin(&folder.name(), "Listing the folder");
        let listing = AbortController::new().unwrap_throw();
        let signal = listing.signal();
        self.inner.write_value().listing = Some(listing);
        wasm_bindgen_futures::spawn_local(async move {
            let files = browser::list_folder(&folder, &signal).await;
            if signal.aborted() {
                return;
            }
            self.progress.set(None);
            match files {
                Ok(files) => self.assess(&folder.name(), Input::Folder(files.into())),
                Err(_) => self.fail(Problem::new("The folder could not be read", "Drop an archive of it instead.")),
            }
        });
    }

    /// Assesses the repository on show again, and leaves its report up meanwhile.
    pub fn reassess(self, settings: Settings) {
        let Some(repository) = self.inner.read_value().repository.clone() else { return };
        self.inner.write_value().shared = None;
        let name = self.assessment.get_untracked().map(|shown| shown.report.subject.name.clone());
        self.begin(&name.unwrap_or_default(), "Assessing again");
        self.with_remote(|remote| remote.send(Task::Assess { repository, settings, shared: None }));
    }

    pub fn review_plan(self, plan: Document) {
        self.review("The plan", Task::ReviewPlan { plan, repository: self.repository_on_show() });
    }

    /// Reviews the change from `base` to `later`, or else to the repository on show.
    pub fn review_change(self, later: Option<Input>, base: Base, task: Option<Document>) {
        if let Some(repository) = later.map(|input| self.numbered(input)).or_else(|| self.repository_on_show()) {
            self.review("The change", Task::ReviewChange { repository, base, task });
        }
    }

    pub fn grade(self, title: &str, grading: Grading) {
        if let Some(repository) = self.repository_on_show() {
            self.review(title, Task::Grade { repository, grading });
        }
    }

    pub fn cancel(self) {
        if self.progress.get_untracked().is_some() {
            self.progress.set(None);
            let mut inner = self.inner.write_value();
            inner.remote = None;
            inner.listing.take().inspect(|listing| listing.abort());
        }
    }

    pub fn fail(self, problem: Problem) {
        self.cancel();
        self.problem.set(Some(problem));
    }

    fn numbered(self, input: Input) -> Repository {
        let mut inner = self.inner.write_value();
        inner.serial += 1;
        Repository { serial: inner.serial, input }
    }

    fn repository_on_show(self) -> Option<Repository> {
        self.inner.read_value().repository.clone().filter(|_| self.assessment.read_untracked().is_some())
    }

    fn review(self, subject: &str, task: Task) {
        self.begin(subject, "Starting");
        self.inner.update_value(|inner| {
            if !std::mem::replace(&mut inner.needs_reviews, true) {
                inner.remote = None;
            }
        });
        self.with_remote(|remote| remote.send(task));
    }

    fn clear(self) {
        self.cancel();
        self.review.set(None);
        self.assessment.set(None);
        self.problem.set(None);
        self.inner.update_value(|inner| (inner.repository, inner.shared) = (None, None));
    }

    /// Takes the verdict on show away, unless it is a shared one that a repository is awaited for.
    fn make_way(self) {
        let is_awaited = self
            .assessment
            .with_untracked(|shown| shown.as_ref().is_some_and(|shown| matches!(shown.origin, Origin::Shared { .. })));
        if !is_awaited {
            self.clear();
            address_bar::show("", true);
        }
    }

    fn begin(self, subject: &str, stage: &str) {
        self.cancel();
        self.problem.set(None);
        self.subject.set(subject.to_owned());
        self.progress.set(Some(Progress { stage: stage.to_owned(), steps: None }));
    }

    fn with_remote(self, act: impl FnOnce(&Remote)) {
        let script = if self.inner.read_value().needs_reviews { "reviewer.js" } else { "worker.js" };
        let spawn =
            || Remote::spawn(script, move |reply| self.receive(reply), move |problem| self.lose_remote(problem));
        act(self.inner.write_value().remote.get_or_insert_with(spawn));
    }

    /// An idle worker is replaced without a word, when one is next needed.
    fn lose_remote(self, problem: Problem) {
        self.inner.write_value().remote = None;
        if self.progress.get_untracked().is_some() {
            self.fail(problem);
        }
    }

    fn receive(self, reply: Reply) {
        self.progress.set(None);
        match reply {
            Reply::Progress(progress) => self.progress.set(Some(progress)),
            Reply::Failed(problem) => self.fail(problem),
            Reply::Assessed(assessment) => self.show(*assessment),
            Reply::Reviewed(review) => self.review.set(Some(Arc::from(review))),
        }
    }

    fn show(self, assessment: Assessment) {
        match assessment.origin {
            Origin::Shared { .. } => self.inner.write_value().shared = Some(address_bar::fragment()),
            Origin::Rerun { .. } => address_bar::show(&assessment.fragment, true),
            // A change of settings takes the place of the verdict before it.
            Origin::Fresh => address_bar::show(&assessment.fragment, address_bar::fragment().is_empty()),
        }
        self.assessment.set(Some(Arc::new(assessment)));
    }
}
