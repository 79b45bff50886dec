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

use std::cell::RefCell;
use std::rc::Rc;

use gloo_worker::{HandlerId, Worker, WorkerScope};

pub use assessment::{Assessment, Origin, Row, Settings, ShownFinding};
pub use codec::StructuredClone;
pub use github::Hosts;
pub use message::{Input, PlacedFile, Reply, Repository, Task};
pub use problem::Problem;
pub use progress::Progress;

use opening::Opened;

/// The page gives it one task at a time, and ends it to cancel one.
#[derive(Clone, Default)]
pub struct Engine {
    kept: Rc<RefCell<Option<Kept>>>,
}

/// The last repository, with its serial number.
type Kept = (u32, Rc<Opened>);

impl Engine {
    async fn perform(&self, task: Task) -> Result<Reply, Problem> {
        match task {
            Task::Assess { repository, settings, shared } => {
                let opened = self.open(repository).await?;
                Ok(Reply::Assessed(Box::new(assessment::run(&opened, &settings, shared.as_deref())?)))
            }
            Task::ReadPermalink(link) => Ok(Reply::Assessed(Box::new(assessment::read(&link)?))),
        }
    }

    async fn open(&self, repository: Repository) -> Result<Rc<Opened>, Problem> {
        let kept = self.kept.take().filter(|(serial, _)| *serial == repository.serial);
        let opened = match kept {
            Some((_, opened)) => opened,
            None => Rc::new(opening::open(repository.input).await?),
        };
        self.kept.replace(Some((repository.serial, opened.clone())));
        Ok(opened)
    }
}

impl Worker for Engine {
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
