//! The commands that assess nothing: they print what the program knows.

use assessor_core::render::{self, Style};
use assessor_core::{Criterion, Error, Release};
use clap::CommandFactory;

use super::Exit;
use crate::arguments::{Arguments, Explain};
use crate::console;

pub fn fingerprint(release: Option<&Release>) -> Result<Exit, Error> {
    print(&format!("{}\n", release.unwrap_or(Release::latest()).fingerprint()))
}

pub fn explain(asked: &Explain) -> Result<Exit, Error> {
    let mut style = Style::default();
    style.width = console::width();
    print(&match &asked.id {
        Some(id) => render::explanation(Criterion::named(id)?, &style),
        None => render::catalogue(asked.spec.unwrap_or_else(Release::latest), &style),
    })
}

pub fn completions(shell: clap_complete::Shell) -> Result<Exit, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "assessor", &mut script);
    print(&String::from_utf8_lossy(&script))
}

pub fn manual() -> Result<Exit, Error> {
    let mut page = Vec::new();
    clap_mangen::Man::new(Arguments::command()).render(&mut page).map_err(|error| Error::new(error.to_string()))?;
    print(&String::from_utf8_lossy(&page))
}

fn print(text: &str) -> Result<Exit, Error> {
    console::print(text).map(|()| Exit::Pass)
}
