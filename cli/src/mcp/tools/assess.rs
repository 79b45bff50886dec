//! The `assess` tool.

use assessor_core::Error;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::arguments::Earlier;
use crate::mcp::repository::Assessment;
use crate::mcp::tool::Tool;
use crate::reply::{self, Part};

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    #[serde(flatten)]
    assessment: Assessment,
    #[serde(flatten)]
    part: Part,
}

pub fn tool() -> Tool {
    let description = "Says PASS or FAIL of a whole repository, with the criteria that are not met and a page of \
        their findings, core criteria first. Each finding has its place and its fix.";
    Tool::new("assess", description, run)
}

fn run(asked: Arguments) -> Result<String, Error> {
    reply::assessment(&asked.assessment.run(&Earlier::default())?, &asked.part)
}
