//! The tasks of a Taskfile.

use super::{Call, Reading, Runner, Task, Tasks};
use crate::automation::Script;
use crate::automation::variables::{any_operand, rewrite};
use crate::automation::words::{Arguments, owned};
use crate::data::{self, Node};

pub static TASK: Runner = Runner {
    name: "Task",
    files: &["Taskfile*.yml", "Taskfile*.yaml", "taskfile*.yml", "taskfile*.yaml", "*.Taskfile.yml", "*Tasks.yml"],
    programs: &["task", "go-task"],
    is_documented: true,
    read,
    call,
};

fn to_shell(text: &str) -> String {
    rewrite(text, ("{{", "}}"), |inside| if inside == ".CLI_ARGS" { "$@".to_owned() } else { any_operand(inside) })
}

fn read(_path: &str, text: &str) -> Reading {
    let root = data::yaml(text)?;
    let mut tasks = Tasks::from_table(&root["tasks"], task).unwrap_or_default();
    for (name, node) in root["tasks"].entries() {
        node["aliases"].texts().for_each(|alias| tasks.task(alias).needs.push(name.to_owned()));
    }
    for (name, include) in root["includes"].entries() {
        let file = include.text().or(include["taskfile"].text()).unwrap_or_default().trim_end_matches('/');
        for name in include["aliases"].texts().chain([name]) {
            let prefix = if include["flatten"].is_true() { String::new() } else { format!("{name}:") };
            tasks.task(name).needs.push(format!("{prefix}default"));
            tasks.includes.push((format!("{file}*"), prefix));
        }
    }
    Ok(Some(Tasks { default: owned(["default"]), variables: variables(&root), ..tasks }))
}

fn variables(owner: &Node) -> Vec<(String, String)> {
    let entries = owner["vars"].entries().chain(owner["env"].entries());
    entries.filter_map(|(name, value)| Some((name.to_owned(), to_shell(value.text()?)))).collect()
}

fn task(node: &Node) -> Task {
    let commands = node.get("cmds").or(node.get("cmd")).unwrap_or(node).items();
    let script = |command: &Node| {
        let text = command.get("cmd").unwrap_or(command);
        let is_tolerated = command["ignore_error"].is_true() || node["ignore_error"].is_true();
        Some(Script { line: text.value_line, text: format!("set -e; {}", to_shell(text.text()?)), is_tolerated })
    };
    let called = commands.iter().chain(node["deps"].items()).filter_map(|item| item["task"].text());
    let task =
        Task { scripts: commands.iter().filter_map(script).collect(), variables: variables(node), ..Task::default() };
    task.needing(called.chain(node["deps"].texts()).map(|name| name.trim_start_matches(':'))).in_folder(&node["dir"])
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-d", "--dir", "-t", "--taskfile", "-o", "--output", "-C"]);
    let (folder, file) = (arguments.value(&["-d", "--dir"]), arguments.value(&["-t", "--taskfile"]));
    let call = Call { folder, file, arguments: arguments.rest.to_vec(), ..Call::of_operands(&arguments.operands) };
    (!arguments.has(&["-l", "--list", "--list-all", "--dry", "-n", "--summary", "--version"])).then_some(call)
}
