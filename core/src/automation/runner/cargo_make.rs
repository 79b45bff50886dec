//! The tasks of cargo-make.

use super::{Call, Reading, Runner, Task, Tasks, joined};
use crate::automation::Script;
use crate::automation::words::{Arguments, owned};
use crate::data::{self, Node};

pub static CARGO_MAKE: Runner = Runner {
    name: "cargo-make",
    files: &["Makefile.toml"],
    programs: &["cargo-make", "makers"],
    is_documented: false,
    read,
    call,
};

fn read(_path: &str, text: &str) -> Reading {
    Ok(Tasks::from_table(&data::toml(text)?["tasks"], task))
}

fn task(node: &Node) -> Task {
    let mut task = Task::running(&node["script"], str::to_owned);
    let command = &node["command"];
    task.scripts.extend(
        command.text().map(|program| Script::new(command.line, format!("{program} {}", joined(&node["args"]).text))),
    );
    task.scripts.iter_mut().for_each(|script| script.is_tolerated = node["ignore_errors"].is_true());
    let others = ["dependencies", "alias", "extend", "run_task"].iter().flat_map(|key| node[key].texts());
    task.needing(others.chain(node["run_task"]["name"].texts()))
}

/// Its built-in flows build and then test.
fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::up_to(1, words, &["--makefile", "--profile", "-p", "--env", "-e", "--cwd"]);
    let name = arguments.operands.first().copied().unwrap_or("default");
    let is_flow = name == "default" || name == "test" || name.ends_with("ci-flow") || name.ends_with("test-flow");
    Some(Call {
        names: owned([name]),
        otherwise: if is_flow { owned(["cargo", "test"]) } else { Vec::new() },
        ..Call::default()
    })
}
