//! The plan review: what is wrong with a plan before any work starts.

mod card;
mod checks;
mod context;
mod criteria;
mod names;
mod presentation;
pub mod reading;
mod result;
mod testability;

pub use result::PlanReview;

use self::card::Card;
use self::context::Context;
use self::reading::Plan;
use super::Reviewed;
use crate::evidence::Evidence;
use crate::ingest::{Input, Selection};
use crate::{Error, Snapshot, Subject};

const MOST_CHECKPOINTS: usize = 500;

/// A plan in Markdown.
#[derive(Clone, Copy)]
pub struct PlanInput<'a> {
    /// The plan's path, from the repository's root where it lies inside. It is outside the hash.
    pub name: &'a str,
    pub bytes: &'a [u8],
}

impl PlanInput<'_> {
    /// The limit on a plan, and on its conventions card.
    pub const MOST_BYTES: u64 = 1 << 20;

    fn read(&self) -> Result<Plan, Error> {
        let refusal = |cause: &str| Err(Error::new(format!("{}: {cause}", self.name)));
        if self.bytes.len() as u64 > Self::MOST_BYTES {
            return refusal("it is over 1 MiB, which is the limit for a plan");
        }
        let plan = Plan::read(self.bytes);
        if plan.text.contains('\0') {
            return refusal("it is not text; give a plan in Markdown");
        }
        if plan.checkpoints.len() > MOST_CHECKPOINTS {
            return refusal(&format!("it has more than {MOST_CHECKPOINTS} checkpoints, which is the limit"));
        }
        Ok(plan)
    }
}

/// Fails only for a file that is too large or is not text, or where the repository cannot be read.
pub fn review_plan(input: &PlanInput<'_>, repository: Option<&Snapshot>) -> Result<Reviewed<PlanReview>, Error> {
    review(input, repository, |path| repository?.source().read_one(path, PlanInput::MOST_BYTES))
}

impl Input {
    /// As [`review_plan`], beside this repository with its untracked files. Git may ignore the conventions card.
    pub fn review_plan(&self, input: &PlanInput<'_>) -> Result<Reviewed<PlanReview>, Error> {
        let with_untracked = Selection { untracked: true, ..Selection::default() };
        let opened = self.open(&with_untracked).or_else(|_| self.open(&Selection::default()))?;
        let stored = |path: &str| opened.snapshot.source().read_one(path, PlanInput::MOST_BYTES);
        review(input, Some(&opened.snapshot), |path| {
            stored(path).or_else(|| self.read_unlisted(path, PlanInput::MOST_BYTES))
        })
    }
}

fn review(
    input: &PlanInput<'_>,
    repository: Option<&Snapshot>,
    read_card: impl FnOnce(&str) -> Option<Vec<u8>>,
) -> Result<Reviewed<PlanReview>, Error> {
    let plan = input.read()?;
    let evidence = repository.map(Evidence::without_history).transpose()?;
    let card = card::path_of(&plan).and_then(|path| Card::read(&read_card(&path)?));
    let context = Context::new(&plan, evidence.as_ref(), card);
    let subject = Subject { name: input.name.to_owned(), ..Subject::default() };
    Ok(Reviewed::new(PlanReview::new(input.name, &context, checks::run(&context)), subject))
}
