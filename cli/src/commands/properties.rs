//! `assessor properties PATH`.

use assessor_core::Error;

use super::Exit;
use crate::arguments::{Properties, Rules};
use crate::console;
use crate::output::Destinations;
use crate::subject::{self, Subject};

pub fn run(asked: &Properties) -> Result<Exit, Error> {
    let destinations = Destinations::plan_review(&asked.output, &[&asked.subject])?;
    let subject = Subject::locate(&asked.subject)?;
    let rules = Rules { no_config: asked.no_config, ..Rules::default() };
    let doing = format!("Grading {}", subject::name_of(&asked.subject));
    let (review, notes) = console::patiently(&doing, || subject.grade(&rules, &asked.input))?;
    notes.iter().for_each(console::note);
    destinations.write(|format, style| review.render(format, style))?;
    Ok(Exit::Pass)
}
