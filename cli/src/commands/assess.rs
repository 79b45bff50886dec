//! `assessor SUBJECT`.

use std::path::PathBuf;

use assessor_core::Error;
use assessor_core::render::View;

use super::Exit;
use crate::arguments::Assess;
use crate::console;
use crate::output::Destinations;
use crate::subject::{self, Subject};

pub fn run(asked: &Assess) -> Result<Exit, Error> {
    let named = &asked.subjects[0];
    let inputs: Vec<_> = asked.subjects.iter().chain(&asked.earlier.baseline).map(PathBuf::as_path).collect();
    let destinations = Destinations::plan(&asked.output, &inputs)?;
    // No spinner runs over the clone, where git may ask for a password.
    let subject = Subject::locate(named)?;
    let doing = format!("Assessing {}", subject::name_of(named));
    let assessed = console::patiently(&doing, || subject.assess(&asked.rules, &asked.input, &asked.earlier))?;
    assessed.notes.iter().for_each(console::note);
    let mut view = View::of(&assessed.report);
    view.comparison = assessed.comparison.as_ref();
    view.snapshot = Some(&assessed.snapshot);
    destinations.write(|format, style| Ok(view.render(format, style)))?;
    let exit = Exit::of(view.succeeds());
    // The end of the process frees it all at once. Only a clone must be let go of first, so that it can be removed.
    if subject.folder().is_some() {
        std::mem::forget(assessed);
    }
    Ok(exit)
}
