//! The `readiness` tool.

use assessor_core::Error;
use assessor_core::readiness::Supplied;
use assessor_core::render::{Format, Style};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::arguments::Rules;
use crate::mcp::repository::Repository;
use crate::mcp::tool::Tool;
use crate::reply;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    #[serde(flatten)]
    repository: Repository,
    /// List more places for each gap and gate, and what was skipped.
    #[serde(default)]
    all: bool,
}

pub fn tool() -> Tool {
    let description = "Grades how ready a repository is for production: eight items from 0 to 5, and eight gates \
        that cap them, each fired, clear or not evaluated. It is offline, runs nothing and gives no verdict.";
    Tool::new("readiness", description, run)
}

fn run(asked: Arguments) -> Result<String, Error> {
    let examination = asked.repository.subject()?.examine(&Rules::default(), &asked.repository.input())?;
    let mut style = Style::default();
    style.every_finding = asked.all;
    let scorecard = examination.examined.score(&Supplied::default()).scorecard;
    Ok(scorecard.render(Format::Text, &style)? + &reply::text(&examination.notes))
}
