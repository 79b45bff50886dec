//! Cargo's aliases, and the subcommands that are programs of their own.

use super::{Call, Reading, Runner, Task, Tasks, joined};
use crate::automation::Script;
use crate::automation::words::{Arguments, owned};
use crate::data::{self, Node};

pub static CARGO: Runner = Runner {
    name: "Cargo aliases and xtask",
    files: &[".cargo/config.toml", ".cargo/config"],
    programs: &["cargo"],
    is_documented: false,
    read,
    call,
};

fn read(_path: &str, text: &str) -> Reading {
    let alias = |node: &Node| Task {
        scripts: vec![Script::new(node.line, format!("cargo {} $@", joined(node).text))],
        ..Task::default()
    };
    Ok(Tasks::from_table(&data::toml(text)?["alias"], alias))
}

fn call(words: &[String]) -> Option<Call> {
    let words: Vec<String> = words.iter().filter(|word| !word.starts_with('+')).cloned().collect();
    let head = Arguments::up_to(1, &words, &["--config", "-Z", "--color", "-C"]);
    if head.first() != "run" {
        let otherwise = [&[format!("cargo-{}", head.first())], head.rest].concat();
        return Some(Call { otherwise, ..Call::of_first(&head) });
    }
    // The helper program of a workspace is read for the commands that it starts.
    let arguments = Arguments::of(&words, &["-p", "--package", "--bin", "--manifest-path"]);
    let package =
        arguments.values(&["-p", "--package", "--bin", "--manifest-path"]).next()?.trim_end_matches("/Cargo.toml");
    Some(Call {
        otherwise: [&owned([format!("${{folder}}/{package}/src/main.rs").as_str()]), arguments.rest].concat(),
        ..Call::default()
    })
}
