//! One file to a tool.

mod assess;
mod explain;
mod new_findings;
mod review_change;

use super::tool::Tool;

pub fn all() -> Vec<Tool> {
    vec![assess::tool(), new_findings::tool(), review_change::tool(), explain::tool()]
}
