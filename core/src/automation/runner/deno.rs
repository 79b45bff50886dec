//! Deno's tasks.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::{Arguments, owned};
use crate::data::{self, Node};

pub static DENO: Runner = Runner {
    name: "Deno tasks",
    files: &["deno.json", "deno.jsonc"],
    programs: &["deno"],
    is_documented: true,
    read,
    call,
};

fn read(_path: &str, text: &str) -> Reading {
    let task = |node: &Node| {
        Task::running(node.get("command").unwrap_or(node), with_arguments).needing(node["dependencies"].texts())
    };
    Ok(Some(Tasks::from_table(&data::jsonc(text)?["tasks"], task).unwrap_or_default()))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::up_to(2, words, &["--cwd", "--config", "-c", "--filter", "-f"]);
    let ["task", name] = arguments.operands[..] else { return None };
    let members = arguments.has(&["-r", "--recursive", "--filter", "-f"]).then(Vec::new);
    Some(Call { members, otherwise: owned(["npm", "run", name]), ..Call::of_first(&arguments) })
}
