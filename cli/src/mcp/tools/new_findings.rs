//! The `new_findings` tool.

use std::path::PathBuf;

use assessor_core::Error;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::arguments::Earlier;
use crate::mcp::repository::{Assessment, file_in};
use crate::mcp::tool::Tool;
use crate::reply::{self, Part};

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    #[serde(flatten)]
    assessment: Assessment,
    /// The commit, branch or tag to compare with. Default: HEAD, which gives what is not committed yet.
    since: Option<String>,
    /// Instead of `since`: a verdict saved with `assessor --json`, named from the repository's folder.
    baseline: Option<PathBuf>,
    #[serde(flatten)]
    part: Part,
}

pub fn tool() -> Tool {
    let description = "Lists only the findings that a change brought in, since a revision or a saved baseline. Files \
        that git does not track yet count. Call it before you finish a change.";
    Tool::new("new_findings", description, run)
}

fn run(asked: Arguments) -> Result<String, Error> {
    if asked.since.is_some() && asked.baseline.is_some() {
        return Err(Error::new("give `since` or `baseline`, not both"));
    }
    let baseline = asked.baseline.map(|named| file_in(asked.assessment.repository.path(), &named)).transpose()?;
    let earlier = Earlier { since: asked.since, baseline }.or_head();
    reply::assessment(&asked.assessment.run(&earlier)?, &asked.part)
}
