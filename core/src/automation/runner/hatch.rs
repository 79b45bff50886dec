//! The scripts of Hatch's environments.

use super::{Call, Reading, Runner, Task, Tasks, tool_section};
use crate::automation::variables::{reference, rewrite};
use crate::automation::words::{Arguments, owned};
use crate::data;

pub static HATCH: Runner = Runner {
    name: "Hatch",
    files: &["pyproject.toml", "hatch.toml"],
    programs: &["hatch"],
    is_documented: false,
    read,
    call,
};

fn read(path: &str, text: &str) -> Reading {
    let root = if path.ends_with("hatch.toml") { data::toml(text)? } else { tool_section(text, "hatch")? };
    let mut tasks = Tasks::default();
    for (_, environment) in root["envs"].entries() {
        for (name, commands) in environment["scripts"].entries() {
            let mut scripts = Task::running(commands, to_shell).scripts;
            for script in &mut scripts {
                script.is_tolerated = script.text.starts_with("- ");
                let command = script.text.trim_start_matches("- ");
                let first = command.split(' ').next().unwrap_or_default();
                let is_script = first != name && environment["scripts"].get(first).is_some();
                script.text = format!("{}{command}", if is_script { "hatch run " } else { "" });
            }
            tasks.task(name).scripts.extend(scripts);
        }
    }
    Ok((!tasks.named.is_empty()).then_some(tasks))
}

fn to_shell(text: &str) -> String {
    rewrite(text, ("{", "}"), |inside| reference(&inside.replacen(':', ":-", 1).replacen("args", "@", 1)))
}

fn call(words: &[String]) -> Option<Call> {
    let words: Vec<String> = words.iter().filter(|word| !word.starts_with('+') && *word != "env").cloned().collect();
    let mut arguments = Arguments::up_to(2, &words, &["-e", "--env", "-i", "-py"]);
    match arguments.operands[..] {
        ["test", ..] => Some(Call { otherwise: owned(["pytest"]), ..Call::default() }),
        ["run", name] => {
            arguments.operands = vec![name.split_once(':').map_or(name, |(_, script)| script)];
            Some(Call::of_first(&arguments).or_program())
        }
        ["run"] => Some(Call { otherwise: arguments.rest.to_vec(), ..Call::default() }),
        _ => None,
    }
}
