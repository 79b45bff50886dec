//! The `readiness` tool.

use assessor_core::Error;
use assessor_core::readiness::Supplied;
use assessor_core::render::{Format, Style};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::commands::readiness;
use crate::mcp::repository::Repository;
use crate::mcp::tool::Tool;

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
    let examination = readiness::examine(&asked.repository.subject()?, &asked.repository.input(), false)?;
    let mut style = Style::default();
    style.every_finding = asked.all;
    examination.examined.score(&Supplied::default()).scorecard.render(Format::Text, &style)
}
