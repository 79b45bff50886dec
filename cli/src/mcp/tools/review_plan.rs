//! The `review_plan` tool.

use std::path::PathBuf;

use assessor_core::Error;
use assessor_core::render::{Format, Style};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::repository::{file_in, folder, given};
use crate::mcp::tool::Tool;
use crate::plan_file;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// The plan, in Markdown. A relative path starts at `path`, or else at the server's working folder.
    file: PathBuf,
    /// The repository to read the plan beside. Default: the one that holds the plan.
    path: Option<PathBuf>,
    /// List every concern, not the first few of each check.
    #[serde(default)]
    all: bool,
}

pub fn tool() -> Tool {
    let description = "Reviews a plan before work starts, and says APPROVE or REVISE. Each concern has its line, \
        its severity and a suggested fix, and each criterion is TESTABLE or VAGUE.";
    Tool::new("review_plan", description, run)
}

fn run(asked: Arguments) -> Result<String, Error> {
    let repository = given(asked.path.as_deref());
    let file = file_in(folder(repository), &asked.file)?;
    let mut style = Style::default();
    style.every_finding = asked.all;
    plan_file::review(&file, repository)?.render(Format::Text, &style)
}
