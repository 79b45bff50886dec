//! The `explain` tool.

use assessor_core::render::{self, Style};
use assessor_core::{Criterion, Error, Release};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mcp::tool::Tool;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// A criterion, such as VER-06. Without it, the latest release's criteria are listed.
    criterion: Option<String>,
}

pub fn tool() -> Tool {
    Tool::new("explain", "Says why a criterion exists, how it is decided and how to meet it, with an example.", run)
}

fn run(asked: Arguments) -> Result<String, Error> {
    Ok(match asked.criterion {
        Some(id) => render::explanation(Criterion::named(&id)?, &Style::default()),
        None => render::catalogue(Release::latest(), &Style::default()),
    })
}
