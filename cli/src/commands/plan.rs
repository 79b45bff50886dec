//! `assessor plan FILE`.

use assessor_core::Error;

use super::Exit;
use crate::arguments::Plan;
use crate::output::Destinations;
use crate::{console, plan_file};

pub fn run(asked: &Plan) -> Result<Exit, Error> {
    let inputs: Vec<_> = std::iter::once(asked.file.as_path()).chain(asked.repo.as_deref()).collect();
    let destinations = Destinations::plan_review(&asked.output, &inputs)?;
    let review = console::patiently("Reviewing the plan", || plan_file::review(&asked.file, asked.repo.as_deref()))?;
    destinations.write(|format, style| review.render(format, style))?;
    Ok(Exit::of(review.succeeds()))
}
