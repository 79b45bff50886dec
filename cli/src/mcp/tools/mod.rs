//! One file to a tool.

mod assess;
mod explain;
mod new_findings;

use super::tool::Tool;

pub fn all() -> Vec<Tool> {
    vec![assess::tool(), new_findings::tool(), explain::tool()]
}
