//! Python's runners that keep a TOML table of named commands.

use super::{Call, Reading, Runner, Task, Tasks, joined, tool_section, with_arguments};
use crate::automation::words::Arguments;
use crate::data::{self, Node};

pub static PDM: Runner = Runner {
    name: "PDM",
    files: &["pyproject.toml"],
    programs: &["pdm"],
    is_documented: false,
    read: |_, text| tasks(&tool_section(text, "pdm")?["scripts"], "pdm run"),
    call: |words| run(words).or_else(|| Some(Call::of_first(&Arguments::up_to(1, words, &[])))),
};
pub static POE: Runner = Runner {
    name: "Poe the Poet",
    files: &["pyproject.toml"],
    programs: &["poe", "poethepoet"],
    is_documented: false,
    read: |_, text| tasks(&tool_section(text, "poe")?["tasks"], "poe"),
    call: |words| Some(Call::of_first(&Arguments::up_to(1, words, &["-C", "--directory"]))),
};
pub static TASKIPY: Runner = Runner {
    name: "taskipy",
    files: &["pyproject.toml"],
    programs: &["task"],
    is_documented: false,
    read: |_, text| tasks(&tool_section(text, "taskipy")?["tasks"], "task"),
    call: |words| Some(Call::of_first(&Arguments::up_to(1, words, &[]))),
};
pub static PIPENV: Runner = Runner {
    name: "Pipenv",
    files: &["Pipfile"],
    programs: &["pipenv"],
    is_documented: false,
    read: |_, text| tasks(&data::toml(text)?["scripts"], "pipenv run"),
    call: run,
};
pub static PIXI: Runner = Runner {
    name: "Pixi",
    files: &["pyproject.toml", "pixi.toml"],
    programs: &["pixi"],
    is_documented: false,
    read: pixi,
    call: run,
};

fn pixi(path: &str, text: &str) -> Reading {
    let root = if path.ends_with("pixi.toml") { data::toml(text)? } else { tool_section(text, "pixi")? };
    let owners = root["feature"].entries().map(|(_, feature)| feature).chain([&root]);
    let named =
        owners.flat_map(|owner| owner["tasks"].entries()).map(|(name, node)| (name.to_owned(), task(node, "pixi run")));
    Ok((!root.is_null()).then(|| Tasks { named: named.collect(), ..Tasks::default() }))
}

fn tasks(table: &Node, prefix: &str) -> Reading {
    Ok(Tasks::from_table(table, |node| task(node, prefix)))
}

/// `prefix` is the command that runs another task, as the items of a sequence do.
fn task(node: &Node, prefix: &str) -> Task {
    let sequence = node
        .get("composite")
        .or(node.get("sequence"))
        .or(Some(node).filter(|node| matches!(node.value, data::Value::List(_))));
    let mut task = Task::default()
        .needing(["deps", "depends-on", "ref"].iter().flat_map(|key| node[key].texts()))
        .in_folder(&node["cwd"]);
    for item in sequence.map_or(std::slice::from_ref(node), Node::items) {
        let mut script = joined(item.get("cmd").or(item.get("shell")).or(item.get("ref")).unwrap_or(item));
        if sequence.is_some() && (item.text().is_some() || item.get("ref").is_some()) {
            script.text = format!("{prefix} {}", script.text);
        }
        script.text = with_arguments(&script.text);
        task.scripts.push(script);
    }
    task
}

fn run(words: &[String]) -> Option<Call> {
    let arguments =
        Arguments::up_to(2, words, &["-p", "--project", "--venv", "-e", "--environment", "--manifest-path"]);
    (arguments.first() == "run").then(|| Call::of_first(&arguments).or_program())
}
