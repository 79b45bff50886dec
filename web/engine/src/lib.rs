//! What the page's worker does: it opens a repository once, and answers each [`Task`] about it.

mod assessment;
mod blob;
mod codec;
mod command;
mod github;
mod message;
mod opening;
mod problem;
mod progress;
mod review;
mod scorecard;
mod shown_review;

use std::cell::RefCell;
use std::rc::Rc;

use futures::future::LocalBoxFuture;
use gloo_worker::{HandlerId, Worker, WorkerScope};

pub use assessment::{Assessment, Origin, Row, Settings, ShownFinding};
pub use codec::StructuredClone;
pub use github::Hosts;
pub use message::{Base, Document, Grading, Input, PlacedFile, Reply, Repository, Task};
pub use problem::Problem;
pub use progress::Progress;
pub use scorecard::{ShownEvidence, ShownGrade, ShownScorecard};
pub use shown_review::{ShownCheck, ShownCheckpoint, ShownReview};

use opening::{Opened, Reach};

/// The page gives it one task at a time, and ends it to cancel one.
///
/// Without `HAS_REVIEWS` the reviews are not linked, so a first assessment does not load them.
#[derive(Clone, Default)]
pub struct Engine<const HAS_REVIEWS: bool = false> {
    kept: Rc<RefCell<Option<Kept>>>,
}

/// The last repository, with its serial number and how much of it was fetched.
type Kept = (u32, Reach, Rc<Opened>);

impl<const HAS_REVIEWS: bool> Engine<HAS_REVIEWS> {
    async fn perform(&self, task: Task) -> Result<Reply, Problem> {
        match task {
            Task::Assess { repository, settings, shared } => {
                let opened = self.open(repository, Reach::Rubric).await?;
                Ok(Reply::Assessed(Box::new(assessment::run(&opened, &settings, shared.as_deref())?)))
            }
            Task::ReadPermalink(link) => Ok(Reply::Assessed(Box::new(assessment::read(&link)?))),
            Task::ReviewPlan { plan, repository } => self.review(|| self.review_plan(plan, repository))?.await,
            Task::ReviewChange { repository, base, task } => {
                self.review(|| self.review_change(repository, base, task))?.await
            }
            Task::Grade { repository, grading } => self.review(|| self.grade(repository, grading))?.await,
        }
    }

    /// Behind a pointer, a future that is never made is not linked. As a state of the caller's future, it would be.
    fn review<'a, F>(&self, start: impl FnOnce() -> F) -> Result<LocalBoxFuture<'a, Result<Reply, Problem>>, Problem>
    where
        F: Future<Output = Result<Reply, Problem>> + 'a,
    {
        if HAS_REVIEWS {
            Ok(Box::pin(start()))
        } else {
            Err(Problem::new("The reviews are not loaded", "Reload the page, and try again."))
        }
    }

    async fn review_plan(&self, plan: Document, repository: Option<Repository>) -> Result<Reply, Problem> {
        let opened = match repository {
            Some(repository) => Some(self.open(repository, Reach::Rubric).await?),
            None => None,
        };
        Ok(Reply::Reviewed(Box::new(review::plan(plan, opened.as_deref()).await?)))
    }

    async fn review_change(
        &self,
        repository: Repository,
        base: Base,
        task: Option<Document>,
    ) -> Result<Reply, Problem> {
        let opened = self.open(repository, Reach::Rubric).await?;
        Ok(Reply::Reviewed(Box::new(review::change(&opened, base, task).await?)))
    }

    async fn grade(&self, repository: Repository, grading: Grading) -> Result<Reply, Problem> {
        let opened = self.open(repository, Reach::EveryFile).await?;
        Ok(Reply::Reviewed(Box::new(scorecard::grade(&opened, grading)?)))
    }

    async fn open(&self, repository: Repository, reach: Reach) -> Result<Rc<Opened>, Problem> {
        let kept = self.kept.take().filter(|(serial, held, _)| *serial == repository.serial && *held >= reach);
        let (reach, opened) = match kept {
            Some((_, held, opened)) => (held, opened),
            None => (reach, Rc::new(opening::open(repository.input, reach).await?)),
        };
        self.kept.replace(Some((repository.serial, reach, opened.clone())));
        Ok(opened)
    }
}

impl<const HAS_REVIEWS: bool> Worker for Engine<HAS_REVIEWS> {
    type Message = ();
    type Input = Task;
    type Output = Reply;

    fn create(_: &WorkerScope<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &WorkerScope<Self>, (): ()) {}

    fn received(&mut self, scope: &WorkerScope<Self>, task: Task, page: HandlerId) {
        let (engine, scope, watcher) = (self.clone(), scope.clone(), scope.clone());
        progress::watch(move |progress| watcher.respond(page, Reply::Progress(progress)));
        wasm_bindgen_futures::spawn_local(async move {
            scope.respond(page, engine.perform(task).await.unwrap_or_else(Reply::Failed));
        });
    }
}

#[cfg(test)]
mod tests;
