//! The `review_change` tool.

use std::path::PathBuf;

use assessor_core::Error;
use assessor_core::render::{Format, Style};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::commands::diff;
use crate::mcp::repository::{file_in, folder};
use crate::mcp::tool::Tool;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// A git repository on this machine. Default: the server's working folder.
    path: Option<PathBuf>,
    /// A commit, or a range as A..B or A...B. Default: the work tree against HEAD, with its untracked files.
    rev: Option<String>,
    /// Review the staged changes instead.
    #[serde(default)]
    staged: bool,
    /// The file of the task or plan that the change serves, from the repository's folder.
    task: Option<PathBuf>,
}

pub fn tool() -> Tool {
    let description = "Reviews one change for scope, contract, cohesion and hygiene, and says PASS, CONDITIONAL, FAIL \
        or UNGROUNDED. It reports only what the change brought in, each finding with its place and its smallest fix.";
    Tool::new("review_change", description, run)
}

fn run(asked: Arguments) -> Result<String, Error> {
    let folder = folder(asked.path.as_deref());
    let task = asked.task.map(|task| file_in(folder, &task)).transpose()?;
    let target = diff::target(asked.rev.as_deref(), asked.staged)?;
    diff::review(folder, &target, task.as_deref())?.render(Format::Text, &Style::default())
}
