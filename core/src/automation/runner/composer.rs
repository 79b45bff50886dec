//! The scripts of `composer.json`.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::Arguments;
use crate::data;

pub static COMPOSER: Runner = Runner {
    name: "Composer scripts",
    files: &["composer.json"],
    programs: &["composer"],
    is_documented: false,
    read,
    call,
};

fn read(_path: &str, text: &str) -> Reading {
    Ok(Tasks::from_table(&data::json(text)?["scripts"], |commands| Task::running(commands, to_shell)))
}

fn to_shell(command: &str) -> String {
    match command.strip_prefix('@') {
        Some(program) if program.starts_with("php ") || program.starts_with("composer ") => with_arguments(program),
        Some(script) => format!("composer run {script}"),
        None => with_arguments(command),
    }
}

fn call(words: &[String]) -> Option<Call> {
    let leading = |count| Arguments::up_to(count, words, &["-d", "--working-dir"]);
    let arguments = match leading(1).first() {
        "exec" => return None,
        "run" | "run-script" => leading(2),
        _ => leading(1),
    };
    Some(Call { folder: arguments.value(&["-d", "--working-dir"]), ..Call::of_first(&arguments) })
}
