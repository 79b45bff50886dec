//! The scripts of `composer.json`.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::{Arguments, owned};
use crate::data;

/// With those of the usual plug-ins. Any start of a name will do for it.
pub const BUILT_IN: &[&str] = &[
    "about",
    "archive",
    "audit",
    "bin",
    "browse",
    "bump",
    "cc",
    "check-platform-reqs",
    "clear-cache",
    "clearcache",
    "completion",
    "config",
    "create-project",
    "depends",
    "diagnose",
    "dump-autoload",
    "dump-env",
    "dumpautoload",
    "fund",
    "global",
    "help",
    "home",
    "info",
    "init",
    "install",
    "licenses",
    "list",
    "normalize",
    "outdated",
    "policy",
    "prohibits",
    "recipes",
    "reinstall",
    "remove",
    "repository",
    "require",
    "rm",
    "search",
    "self-update",
    "selfupdate",
    "show",
    "status",
    "suggests",
    "sync-recipes",
    "uninstall",
    "update",
    "upgrade",
    "validate",
    "why-not",
];

pub static COMPOSER: Runner = Runner {
    name: "Composer scripts",
    files: &["composer.json"],
    programs: &["composer"],
    is_documented: true,
    read,
    call,
};

fn read(_path: &str, text: &str) -> Reading {
    let root = data::json(text)?;
    let mut tasks =
        Tasks::from_table(&root["scripts"], |commands| Task::running(commands, to_shell)).unwrap_or_default();
    for (script, aliases) in root["scripts-aliases"].entries() {
        aliases.texts().for_each(|alias| tasks.task(alias).needs.push(script.to_owned()));
    }
    // A plug-in brings commands of its own, which are named as it is.
    tasks.other_names = owned(root["config"]["allow-plugins"].entries().map(|(plugin, _)| plugin));
    Ok(Some(tasks))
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
    let command = leading(1).first();
    let arguments = match command {
        "exec" => return None,
        "run" | "run-script" => leading(2),
        _ => leading(1),
    };
    // `check` is a usual script, and hardly ever stands for the built-in command that it starts.
    let is_optional = BUILT_IN.iter().any(|name| name.starts_with(command) && command != "check")
        || command.starts_with("symfony:")
        || command.starts_with("recipes:");
    Some(Call { folder: arguments.value(&["-d", "--working-dir"]), is_optional, ..Call::of_first(&arguments) })
}
