//! Turborepo's tasks, which run others before the packages' scripts of their own name.

use super::{Call, Reading, Runner, Task, Tasks, npm};
use crate::automation::Script;
use crate::data::{self, Node};

pub static TURBO: Runner = Runner {
    name: "Turborepo's task graph",
    files: &["turbo.json", "turbo.jsonc"],
    programs: &["turbo"],
    is_documented: false,
    read,
    call: |words| Some(Call { members: None, ..(npm::NPM.call)(words)? }),
};

fn read(_path: &str, text: &str) -> Reading {
    let task = |node: &Node| {
        let needed = node["dependsOn"].texts().filter_map(|name| name.rsplit(['^', '#']).next());
        Task {
            scripts: needed.map(|name| Script::new(node.line, format!("turbo run {name}"))).collect(),
            ..Task::default()
        }
    };
    let root = data::jsonc(text)?;
    Ok(Tasks::from_table(root.get("tasks").unwrap_or(&root["pipeline"]), task))
}
