//! What building an image runs, and what its containers run when they are given no command.

use super::{Call, Reading, Runner, Task, Tasks, joined};
use crate::automation::Script;
use crate::automation::words::{Arguments, owned};
use crate::data::{self, Node};

pub static DOCKER: Runner = Runner {
    name: "Dockerfiles",
    files: &["Dockerfile", "Dockerfile.*", "Dockerfile-*", "*.Dockerfile", "*.dockerfile", "Containerfile"],
    programs: &["docker"],
    is_documented: false,
    read: read_image,
    call: call_image,
};
pub static COMPOSE: Runner = Runner {
    name: "Compose files",
    files: &["docker-compose*.yml", "docker-compose*.yaml", "compose*.yml", "compose*.yaml"],
    programs: &["docker", "docker-compose"],
    is_documented: false,
    read: read_services,
    call: call_services,
};

const ANY_FOLDER: &str = "*";

fn read_image(_path: &str, text: &str) -> Reading {
    let mut tasks = Tasks::default();
    let lines: Vec<(u32, &str)> =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')).collect();
    for lines in lines.split_inclusive(|(_, line)| !line.ends_with('\\')) {
        let instruction = lines.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n");
        let (keyword, command) = instruction.trim().split_once(' ').unwrap_or_default();
        let name = match keyword.to_ascii_uppercase().as_str() {
            "RUN" => "build",
            "CMD" | "ENTRYPOINT" => "run",
            _ => continue,
        };
        let text = data::json(command).map_or_else(
            |_| format!("{} {command}", if command.starts_with("--") { "env" } else { "" }),
            |words| joined(&words).text,
        );
        let task = tasks.task(name);
        task.scripts.push(Script::new(lines[0].0, text));
        task.folder = Some(ANY_FOLDER.into());
    }
    Ok(Some(tasks))
}

fn call_image(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-f", "--file"]);
    let name = arguments.operands.iter().take(2).copied().find(|word| ["build", "run"].contains(word))?;
    let file = arguments.value(&["-f", "--file"]);
    Some(Call {
        names: owned([name]),
        members: file.is_none().then(Vec::new),
        file,
        builds_image: name == "build",
        ..Call::default()
    })
}

fn read_services(_path: &str, text: &str) -> Reading {
    let service = |node: &Node| {
        let mut scripts: Vec<Script> =
            ["entrypoint", "command"].iter().filter_map(|key| node.get(key)).map(joined).collect();
        if let Some(build) = node.get("build").filter(|_| scripts.is_empty()) {
            let file = build["dockerfile"].text().map(|file| format!("-f {file}")).unwrap_or_default();
            scripts.push(Script::new(build.line, format!("docker build {file}; docker run {file}")));
        }
        Task { scripts, folder: Some(ANY_FOLDER.into()), ..Task::default() }
    };
    Ok(data::yaml(text).ok().and_then(|root| Tasks::from_table(&root["services"], service)))
}

fn call_services(words: &[String]) -> Option<Call> {
    let arguments =
        Arguments::of(words, &["-f", "--file", "-p", "--profile", "--env-file", "--exit-code-from", "-e", "-v"]);
    let operands = if words[0].ends_with("compose") {
        &arguments.operands
    } else {
        arguments.operands.strip_prefix(&["compose"])?
    };
    let names = match operands {
        // Nothing waits for the result of a detached service.
        _ if arguments.has(&["-d", "--detach"]) => return None,
        ["up"] => &["*"][..],
        ["up", names @ ..] | ["run", names @ ..] => names,
        _ => return None,
    };
    Some(Call { members: Some(Vec::new()), ..Call::of_operands(names) })
}
