//! `assessor stop-hook`: hands new findings back to a coding agent that is about to stop.

use assessor_core::{Comparison, Error};
use serde::Deserialize;
use serde_json::json;

use super::Exit;
use crate::arguments::{Input, StopHook};
use crate::console;
use crate::reply::{self, Part};
use crate::subject::{Assessed, Subject};

const REQUEST: &str = "assessor found that this work made the repository worse. Fix the findings below, or tell the \
    user why one should stay. Do not waive or hide them. `assessor explain ID` says how a criterion is decided.";

#[derive(Deserialize)]
struct Event {
    /// The agent is already going on because of a stop hook.
    stop_hook_active: bool,
}

/// Exit 2 would send the agent back each time it stops, so a failure is a message for the user.
pub fn run(asked: &StopHook) -> Result<Exit, Error> {
    let answer = answer(asked).unwrap_or_else(|error| Some(tell_user(&format!("could not assess: {error}"))));
    answer.map_or(Ok(()), |answer| console::print(&format!("{answer}\n")))?;
    Ok(Exit::Pass)
}

fn answer(asked: &StopHook) -> Result<Option<serde_json::Value>, Error> {
    let event: Event = serde_json::from_reader(std::io::stdin().lock())
        .map_err(|error| Error::new(format!("standard input holds no stop event: {error}")))?;
    let assessed = assess(asked)?;
    let is_notable =
        |comparison: &&Comparison| !comparison.clean || comparison.newly_waived + comparison.newly_ignored > 0;
    let Some(comparison) = assessed.comparison.as_ref().filter(is_notable) else { return Ok(None) };
    Ok(Some(if event.stop_hook_active || comparison.clean {
        tell_user(&comparison.sentence())
    } else {
        let option = if asked.earlier.baseline.is_some() { "--baseline" } else { "--since" };
        let command = format!("assessor --untracked --all {option} {}", comparison.against);
        let findings = reply::assessment(&assessed, &Part::default())?;
        let reason = format!("{REQUEST} `{command}` lists them all.\n\n{findings}");
        json!({ "decision": "block", "reason": reason })
    }))
}

fn assess(asked: &StopHook) -> Result<Assessed, Error> {
    let input = Input { untracked: true, ..Input::default() };
    Subject::locate(&asked.folder)?.assess(&asked.rules, &input, &asked.earlier.clone().or_head())
}

fn tell_user(message: &str) -> serde_json::Value {
    json!({ "systemMessage": format!("assessor: {}", reply::clipped(message)) })
}
