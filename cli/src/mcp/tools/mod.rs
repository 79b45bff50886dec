//! One file to a tool.

mod assess;
mod explain;
mod new_findings;
mod properties;
mod readiness;
mod review_change;
mod review_plan;

use super::tool::Tool;

pub fn all() -> Vec<Tool> {
    vec![
        assess::tool(),
        new_findings::tool(),
        review_change::tool(),
        review_plan::tool(),
        properties::tool(),
        readiness::tool(),
        explain::tool(),
    ]
}
