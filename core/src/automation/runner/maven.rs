//! The goals that Maven runs when it is given none.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::{Arguments, owned};
use crate::ecosystem::jvm::maven::xml;

pub static MAVEN: Runner =
    Runner { name: "Maven's default goals", files: &["pom.xml"], programs: &["mvn"], is_documented: false, read, call };

fn read(_path: &str, text: &str) -> Reading {
    if !text.contains("defaultGoal") {
        return Ok(None);
    }
    let mut tasks = Tasks::default();
    let to_shell = |goals: &str| with_arguments(&format!("mvn {}", goals.replace('\n', " ")));
    *tasks.task("default") = Task::running(&xml(text)?["build"]["defaultGoal"], to_shell);
    Ok(Some(tasks))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-pl", "--projects", "-P", "-D", "-T", "-f", "--file", "-s"]);
    let has_goal = arguments.operands.iter().any(|operand| !operand.starts_with('$'));
    (!has_goal).then(|| Call { names: owned(["default"]), arguments: words[1..].to_vec(), ..Call::default() })
}
