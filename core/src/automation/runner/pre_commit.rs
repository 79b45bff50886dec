//! The hooks of pre-commit.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::Script;
use crate::automation::words::{Arguments, owned};
use crate::data;

pub static PRE_COMMIT: Runner = Runner {
    name: "pre-commit",
    files: &[".pre-commit-config.yaml"],
    programs: &["pre-commit", "pre_commit", "prek"],
    is_documented: false,
    read,
    call,
};

fn read(_path: &str, text: &str) -> Reading {
    let root = data::yaml(text)?;
    let mut tasks = Tasks { default: owned(["*"]), ..Tasks::default() };
    for hook in root["repos"].items().iter().flat_map(|repository| repository["hooks"].items()) {
        // A published hook is named for its program.
        let entry = hook.get("entry").unwrap_or(&hook["id"]);
        let command = entry.texts().chain(hook["args"].texts()).collect::<Vec<_>>().join(" ");
        tasks.task(hook["id"].text().unwrap_or_default()).scripts.push(Script::new(entry.value_line, command));
    }
    Ok(Some(tasks))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["--hook-stage", "--color", "--from-ref", "--to-ref", "-c", "--config"]);
    Some(Call::of_operands(arguments.operands.strip_prefix(&["run"])?))
}
