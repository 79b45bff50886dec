//! The recipes of a justfile.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::Script;
use crate::automation::variables::{any_operand, rewrite};
use crate::automation::words::{Arguments, owned};
use crate::path;

pub static JUST: Runner = Runner {
    name: "just",
    files: &["justfile", "Justfile", "JUSTFILE", ".justfile", "*.just"],
    programs: &["just"],
    is_documented: true,
    read,
    call,
};

fn read(path: &str, text: &str) -> Reading {
    let mut tasks = Tasks { is_part: path::extension(path) == "just", ..Tasks::default() };
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((number, line)) = lines.next() {
        let body = std::iter::from_fn(|| lines.next_if(|(_, line)| line.is_empty() || line.starts_with([' ', '\t'])));
        let body: Vec<&str> = body.map(|(_, line)| line.trim()).collect();
        let line = line.split(" #").next().unwrap_or_default();
        match (line.split_once(":="), line.split_whitespace().collect::<Vec<_>>().as_slice()) {
            _ if line.starts_with(['#', '[']) => {}
            (Some(_), ["alias", name, _, target]) => tasks.task(name).needs.push((*target).to_owned()),
            (Some((name, value)), _) => {
                tasks.variables.push((name.trim_start_matches("export ").trim().to_owned(), any_operand(value)))
            }
            (None, ["import" | "import?", file]) => {
                tasks.includes.push((file.trim_matches(['\'', '"']).to_owned(), String::new()))
            }
            (None, ["mod" | "mod?", name, file @ ..]) if !line.contains(':') => {
                let file = file.first().map_or(*name, |file| file.trim_matches(['\'', '"']));
                tasks.includes.push((format!("{file}*"), format!("{name}::")));
                tasks.task(name).needs.push(format!("{name}::*"));
            }
            _ => recipe(&mut tasks, line, number, &body),
        }
    }
    Ok(Some(tasks))
}

fn recipe(tasks: &mut Tasks, header: &str, number: u32, body: &[&str]) {
    let Some((signature, needs)) = header.split_once(": ").or_else(|| header.rsplit_once(':')) else { return };
    let mut words = signature.trim_start_matches('@').split_whitespace();
    let Some(name) = words.next() else { return };
    if tasks.default.is_empty() {
        tasks.default.push(name.to_owned());
    }
    let task = tasks.task(name);
    task.needs.extend(owned(
        needs
            .split([' ', '(', ')', '&'])
            .filter(|need| need.starts_with(|first: char| first.is_alphabetic() || first == '_')),
    ));
    for (position, parameter) in (1..).zip(words) {
        let (name, default) = parameter.split_once('=').unwrap_or((parameter, ""));
        let source = if name.starts_with(['*', '+']) { "@".to_owned() } else { format!("{position}") };
        task.variables.push((name.trim_start_matches(['*', '+', '$']).to_owned(), format!("${{{source}:-{default}}}")));
    }
    let to_shell =
        |text: &str| rewrite(text, ("{{", "}}"), |inside| any_operand(&inside.replace("just_executable()", "'just'")));
    if body.first().is_some_and(|first| first.starts_with("#!")) {
        return task.scripts.push(Script::new(number + 1, to_shell(&body.join("\n"))));
    }
    let mut line = number + 1;
    for lines in body.split_inclusive(|line| !line.ends_with('\\')) {
        let text = to_shell(&lines.join("\n"));
        let is_tolerated = text.trim_start_matches('@').starts_with('-');
        task.scripts.push(Script { line, text: text.trim_start_matches(['@', '-']).to_owned(), is_tolerated });
        line += lines.len() as u32;
    }
}

/// Only the recipe knows how many of the words after its name are arguments, so each may also be a recipe.
fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-f", "--justfile", "-d", "--working-directory", "--shell"]);
    let mut call = Call { file: arguments.value(&["-f", "--justfile"]), ..Call::of_operands(&arguments.operands) };
    call.arguments = call.names.iter().skip(1).cloned().collect();
    if let Some((folder, name)) = call.names.first().cloned().as_deref().and_then(|name| name.rsplit_once('/')) {
        (call.folder, call.names[0]) = (Some(folder.to_owned()), name.to_owned());
    }
    (!arguments.has(&[
        "-l",
        "--list",
        "--show",
        "-s",
        "--dry-run",
        "-n",
        "--fmt",
        "--dump",
        "--evaluate",
        "--usage",
        "--version",
        "--completions",
        "--set",
    ]))
    .then_some(call)
}
