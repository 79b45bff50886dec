//! `assessor readiness`.

use std::path::{Path, PathBuf};

use assessor_core::Error;
use assessor_core::readiness::{self, BotCounts, Supplied};
use assessor_core::render::printable;

use super::Exit;
use crate::arguments::{Readiness, Rules};
use crate::output::Destinations;
use crate::readiness::model::{self, Endpoint};
use crate::readiness::tools::{self, Repository};
use crate::readiness::workspace::Workspace;
use crate::subject::{self, Examination, Subject};
use crate::{console, disk};

const MOST_FILE_BYTES: u64 = 16 << 20;

pub fn run(asked: &Readiness) -> Result<Exit, Error> {
    if let Some(file) = &asked.validate {
        return validate(file, asked.output.json);
    }
    let inputs: Vec<_> = std::iter::once(&asked.subject).chain(&asked.bot_counts).map(PathBuf::as_path).collect();
    let destinations = Destinations::plan_review(&asked.output, &inputs)?;
    let bot_counts = asked.bot_counts.as_deref().map(read_bot_counts).transpose()?.unwrap_or_default();
    let outside = &asked.tools_and_model;
    let named = outside.model.as_ref().zip(outside.model_url.as_ref());
    let endpoint = named.map(|(name, url)| Endpoint::new(name, url, outside.model_timeout)).transpose()?;
    let subject = Subject::locate(&asked.subject)?;
    let rules = Rules { no_config: asked.no_config, ..Rules::default() };
    let doing = format!("Scoring {}", subject::name_of(&asked.subject));
    let Examination { examined, snapshot, notes } =
        console::patiently(&doing, || subject.examine(&rules, &asked.input))?;
    notes.iter().for_each(console::note);
    let folder = subject.folder().filter(|_| asked.input.rev.is_none());
    let repository = Repository { snapshot: &snapshot, examined: &examined, folder: folder.as_deref() };
    if outside.preflight {
        return preflight(&repository, asked.output.json);
    }
    let workspace = asked.out.as_deref().map(|out| Workspace::claim(out, &snapshot.subject.name)).transpose()?;
    let tools = if outside.tools { tools::run(&repository, outside.tool_timeout)? } else { Vec::new() };
    let mut supplied = Supplied { scored_at: Some(now()), bot_counts, tools, model: None };
    match endpoint {
        Some(_) if examined.is_short_circuited(&supplied) => {
            console::note(&"so many gates fired that no model was asked")
        }
        Some(mut endpoint) => supplied.model = Some(model::consult(&mut endpoint, &snapshot, &examined)),
        None => {}
    }
    let scored = examined.score(&supplied);
    if let Some(workspace) = workspace {
        console::note(&format!("wrote {}", workspace.write(&scored)?.display()));
    }
    destinations.write(|format, style| scored.scorecard.render(format, style))?;
    Ok(Exit::Pass)
}

/// To the second. `SOURCE_DATE_EPOCH` sets it, for output that is the same on every run.
fn now() -> String {
    let fixed = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.trim().parse().ok());
    let time =
        fixed.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok()).unwrap_or_else(jiff::Timestamp::now);
    format!("{time:.0}")
}

fn preflight(repository: &Repository<'_>, as_json: bool) -> Result<Exit, Error> {
    let needs = tools::needs(repository);
    let text = if as_json {
        serde_json::to_string_pretty(&needs).map_err(|error| Error::new(error.to_string()))?
    } else {
        needs.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    console::print(&format!("{text}\n"))?;
    Ok(Exit::Pass)
}

fn validate(file: &Path, as_json: bool) -> Result<Exit, Error> {
    let fault = readiness::validate(&disk::read(file, MOST_FILE_BYTES)?).err().map(|fault| fault.to_string());
    let line = if as_json {
        serde_json::json!({ "valid": fault.is_none(), "fault": fault }).to_string()
    } else {
        printable(&format!("{}: {}", file.display(), fault.as_deref().unwrap_or("the scorecard is valid"))).into_owned()
    };
    console::print(&(line + "\n"))?;
    Ok(Exit::of(fault.is_none()))
}

fn read_bot_counts(file: &Path) -> Result<BotCounts, Error> {
    BotCounts::read(&disk::read(file, MOST_FILE_BYTES)?).map_err(|error| disk::blame(file, error))
}
