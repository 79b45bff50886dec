//! Which format goes where.

use std::path::{Path, PathBuf};

use assessor_core::Error;
use assessor_core::render::{Format, Style};

use crate::arguments::Output;
use crate::console;
use crate::disk::writing::{is_stream, resolve, unwritable, write_file};

pub struct Destinations<'a> {
    /// Stdout is the one without a path.
    list: Vec<(Format, Option<PathBuf>)>,
    asked: &'a Output,
}

impl<'a> Destinations<'a> {
    /// Pairs formats and files in order. No file may be one of `inputs`.
    pub fn plan(asked: &'a Output, inputs: &[&Path]) -> Result<Self, Error> {
        let mut formats = asked.format.clone();
        if asked.json && !formats.contains(&Format::Json) {
            formats.push(Format::Json);
        }
        let mut formats = formats.into_iter();
        let mut list = Vec::new();
        for file in &asked.output {
            let path = (file != Path::new("-")).then(|| resolve(file)).transpose()?;
            let implied =
                || if path.is_none() { Some(Format::Text) } else { Format::of_extension(file.extension()?.to_str()?) };
            let unknown =
                || Error::new(format!("{}: its extension names no format; give a --format before it", file.display()));
            list.push((formats.next().or_else(implied).ok_or_else(unknown)?, path));
        }
        list.extend(formats.map(|format| (format, None)));
        if list.iter().all(|(_, path)| path.as_deref().is_some_and(|path| !is_stream(path))) {
            list.push((Format::Text, None));
        }
        refuse_clashes(&list, inputs)?;
        Ok(Self { list, asked })
    }

    /// A format that no review has is refused before the work, not after it.
    pub fn plan_review(asked: &'a Output, inputs: &[&Path]) -> Result<Self, Error> {
        let destinations = Self::plan(asked, inputs)?;
        destinations.formats().try_for_each(Format::check_for_reviews)?;
        Ok(destinations)
    }

    /// Nothing is written unless every format renders.
    pub fn write(&self, render: impl Fn(Format, &Style<'_>) -> Result<String, Error>) -> Result<(), Error> {
        let texts: Vec<String> = self
            .list
            .iter()
            .map(|(format, path)| render(*format, &self.style(path.is_none())))
            .collect::<Result<_, _>>()?;
        self.list.iter().zip(texts).try_for_each(|((_, path), text)| match path {
            None => console::print(&text),
            Some(path) => write_file(path, &anstream::adapter::strip_str(&text).to_string()),
        })
    }

    pub fn formats(&self) -> impl Iterator<Item = Format> {
        self.list.iter().map(|(format, _)| *format)
    }

    fn style(&self, is_stdout: bool) -> Style<'_> {
        let mut style = Style::default();
        style.width = console::width().filter(|_| is_stdout);
        style.every_finding = self.asked.all;
        style.site = self.asked.site.as_deref().filter(|site| !site.is_empty());
        style
    }
}

fn refuse_clashes(list: &[(Format, Option<PathBuf>)], inputs: &[&Path]) -> Result<(), Error> {
    let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    for (index, (_, path)) in list.iter().enumerate() {
        let is_taken = list[..index].iter().any(|(_, earlier)| earlier == path);
        match path {
            None if is_taken => {
                return Err(Error::new("only one format can go to stdout; give each other one an --output"));
            }
            Some(path) if is_taken => return Err(unwritable(path, "it is named for two formats")),
            Some(path) if inputs.contains(path) => return Err(unwritable(path, "it is also an input of this run")),
            _ => {}
        }
    }
    Ok(())
}
