//! The `properties` tool.

use assessor_core::Error;
use assessor_core::render::{Format, Style};

use crate::arguments::Rules;
use crate::mcp::repository::Repository;
use crate::mcp::tool::Tool;
use crate::reply;

pub fn tool() -> Tool {
    let description = "Grades a repository from 0 to 2 on each of the seven properties of a specification, with \
        the evidence, what would raise each score, and a treatment plan. It gives no verdict.";
    Tool::new("properties", description, run)
}

fn run(asked: Repository) -> Result<String, Error> {
    let (review, notes) = asked.subject()?.grade(&Rules::default(), &asked.input())?;
    Ok(review.render(Format::Text, &Style::default())? + &reply::text(&notes))
}
