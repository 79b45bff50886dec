//! What runs commands: CI pipelines, task runners and shell scripts.

pub mod checks;
pub mod ci;
pub mod embedded;
pub mod hearsay;
pub mod mentions;
pub mod reasons;
pub mod runner;
pub mod shell;
pub mod unread;
pub mod variables;
pub mod words;
pub mod wrappers;

use crate::data::Malformed;
use crate::evidence::Role;
use crate::rubric::{Edition, Term};
use crate::spelling::is_one_of;
use crate::{document, language, path};
use runner::{Runner, Tasks};

const SHELL_EXTENSIONS: &[&str] = &["sh", "bash", "zsh", "ksh", "ps1", "psm1", "bat", "cmd"];
/// A YAML file with none of these cannot be a part of a pipeline.
const PIPELINE_KEYS: &[&str] =
    &["script", "steps:", "jobs:", "stages:", "include:", "extends:", "rules:", "variables:"];

/// A file with one of these may run its commands in a shell that fails a pipe with any of its parts.
const STRICT_PIPE_MARKS: &[&str] =
    &["pipefail", ".SHELLFLAGS", "sh -e", "set shell", "pwsh", "powershell", "PowerShell"];

pub const TERMS: &[Term] = &[
    Term::List("extensions of shell files", SHELL_EXTENSIONS),
    Term::List("marks of a part of a pipeline", PIPELINE_KEYS),
    Term::List("marks of a shell that keeps a failure in a pipe", STRICT_PIPE_MARKS),
    Term::Group(shell::TERMS),
];

pub struct Facts {
    /// Kept whole, because only the few files that a pipeline reaches are ever looked at again.
    pub text: String,
    pub is_shell: bool,
    /// What each runner that reads the file finds in it.
    pub tasks: Vec<(&'static Runner, Result<Tasks, Malformed>)>,
}

/// Shell text, with the line on which it starts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Script {
    pub line: u32,
    pub text: String,
    /// Whatever runs it carries on if it fails.
    pub is_tolerated: bool,
}

impl Script {
    pub fn new(line: u32, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), is_tolerated: false }
    }
}

/// The role of a file that a CI system or task runner reads, by its path alone.
pub fn claim(path: &str, edition: Edition) -> Option<Role> {
    if ci::system_of(path).is_some() {
        Some(Role::Ci)
    } else if language::of_path(path, edition).is_some() || document::is_document(path) {
        None
    } else {
        runner::readers_of(path).next().map(|_| Role::Configuration)
    }
}

/// Called for every file that is read.
pub fn read(path: &str, text: &str, role: Role, _edition: Edition) -> Option<Facts> {
    if matches!(role, Role::Documentation | Role::Lockfile) {
        return None;
    }
    let mut tasks: Vec<_> =
        runner::readers_of(path).filter_map(|runner| Some((runner, (runner.read)(path, text).transpose()?))).collect();
    for (_, tasks) in &mut tasks {
        tasks.iter_mut().for_each(|tasks| tasks.has_lax_pipes = !may_have_strict_pipes(text));
    }
    let is_shell = tasks.is_empty() && role != Role::Ci && is_shell(path, text);
    let is_template = is_yaml(path) && PIPELINE_KEYS.iter().any(|key| text.contains(key));
    let is_kept = role == Role::Ci
        || is_shell
        || is_template
        || !tasks.is_empty()
        || unread::is_task_file(path)
        || embedded::may_start_programs(path, text);
    is_kept.then(|| Facts { text: text.to_owned(), is_shell, tasks })
}

pub fn may_have_strict_pipes(text: &str) -> bool {
    STRICT_PIPE_MARKS.iter().any(|mark| text.contains(mark))
}

fn is_yaml(path: &str) -> bool {
    is_one_of(path::extension(path), &["yml", "yaml"])
}

fn has_shell_extension(path: &str) -> bool {
    is_one_of(path::extension(path), SHELL_EXTENSIONS)
}

fn is_shell(path: &str, text: &str) -> bool {
    match text.strip_prefix("#!").and_then(|rest| rest.lines().next()) {
        Some(line) => line.split_whitespace().any(|word| wrappers::SHELLS.contains(&path::name(word))),
        None => has_shell_extension(path) || path::extension(path).is_empty() && !path::name(path).starts_with('.'),
    }
}
