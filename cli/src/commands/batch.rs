//! `assessor SUBJECT SUBJECT…`. One bad subject does not stop the rest.

use std::path::{Path, PathBuf};

use assessor_core::render::{self, Row, Style, printable};
use assessor_core::{Error, Report};
use indicatif::ProgressBar;

use super::Exit;
use crate::arguments::Assess;
use crate::console;
use crate::output::Destinations;
use crate::subject::{self, Subject};

pub fn run(asked: &Assess) -> Result<Exit, Error> {
    if asked.earlier.since.is_some() || asked.earlier.baseline.is_some() {
        return Err(Error::new("--since and --baseline compare one subject with its past; name only one"));
    }
    let inputs: Vec<_> = asked.subjects.iter().map(PathBuf::as_path).collect();
    let destinations = Destinations::plan(&asked.output, &inputs)?;
    // A format that cannot hold several is refused before the work, not after it.
    destinations.formats().try_for_each(|format| render::overview(&[], format, &Style::default()).map(drop))?;
    let bar = console::progress_bar(inputs.len());
    let rows: Vec<Row> = inputs.iter().map(|named| row(named, asked, &bar)).collect();
    bar.finish_and_clear();
    destinations.write(|format, style| render::overview(&rows, format, style))?;
    let exits =
        rows.iter().map(|(_, report)| report.as_ref().map_or(Exit::Error, |report| Exit::of(report.verdict.badge)));
    Ok(exits.max().unwrap_or(Exit::Pass))
}

fn row(named: &Path, asked: &Assess, bar: &ProgressBar) -> Row {
    let name = subject::name_of(named);
    bar.set_message(printable(&name).into_owned());
    let assess = || -> Result<Report, Error> {
        let assessed = Subject::locate(named)?.assess(&asked.rules, &asked.input, &asked.earlier)?;
        bar.suspend(|| assessed.notes.iter().for_each(|note| console::note(&format!("{name}: {note}"))));
        Ok(assessed.report)
    };
    let report = assess().inspect_err(|error| bar.suspend(|| console::error(error)));
    bar.inc(1);
    (name, report)
}
