//! The tasks of mise.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::{Arguments, owned};
use crate::data::{self, Node};

pub static MISE: Runner = Runner {
    name: "mise",
    files: &["mise.toml", ".mise.toml", "mise.*.toml", ".mise/config.toml"],
    programs: &["mise"],
    is_documented: false,
    read,
    call,
};

/// Where a task may be a script of its own.
pub const TASK_FOLDERS: &[&str] = &["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];

fn read(_path: &str, text: &str) -> Reading {
    let task = |node: &Node| {
        let called = node["run"].items().iter().flat_map(|item| item["task"].texts().chain(item["tasks"].texts()));
        let task = Task::running(node.get("run").or(node.get("file")).unwrap_or(node), with_arguments);
        task.needing(node["depends"].texts().chain(called)).in_folder(&node["dir"])
    };
    Ok(Tasks::from_table(&data::toml(text)?["tasks"], task))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-C", "--cd", "-E", "--env", "-j"]);
    let (["run" | "r", names @ ..] | names) = arguments.operands.as_slice();
    let file = names.first().filter(|name| !["exec", "x"].contains(name))?.replace(':', "/");
    let scripts: Vec<String> = TASK_FOLDERS.iter().map(|folder| format!("./{folder}/{file}")).collect();
    Some(Call {
        otherwise: owned(["eval", &scripts.join(";")]),
        folder: arguments.value(&["-C", "--cd"]),
        ..Call::of_operands(names)
    })
}
