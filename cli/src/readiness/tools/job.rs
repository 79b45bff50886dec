//! What an adapter works with: its program, the copy, its time, and the findings that it hands back.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use assessor_core::readiness::{self, ToolCheck, ToolFinding, ToolSeverity};
use serde::de::DeserializeOwned;

use super::Repository;
use super::copy::WorkingCopy;
use super::process::{self, Output};

const MOST_CAUSE_CHARACTERS: usize = 200;

pub struct Job<'a> {
    pub repository: &'a Repository<'a>,
    pub copy: &'a WorkingCopy,
    pub targets: Vec<&'a str>,
    program: PathBuf,
    limit: Duration,
    deadline: Instant,
}

#[derive(Default)]
pub struct Found {
    pub findings: Vec<(ToolCheck, ToolFinding)>,
    /// The tool's output, as it came.
    pub raw: String,
    /// Why a part of the repository was not checked.
    pub shortfall: Option<String>,
}

impl<'a> Job<'a> {
    pub fn new(
        program: PathBuf,
        repository: &'a Repository<'a>,
        copy: &'a WorkingCopy,
        targets: Vec<&'a str>,
        limit: Duration,
    ) -> Self {
        Self { repository, copy, targets, program, limit, deadline: Instant::now() + limit }
    }

    /// The program with these words, at the root of the copy.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(words.split_whitespace()).current_dir(&self.copy.root).env("NO_COLOR", "1");
        command
    }

    /// The same, followed by the targets, none of which can be taken for an option.
    pub fn command_on_targets(&self, words: &str) -> Command {
        let mut command = self.command(words);
        command.args(self.targets.iter().map(|path| format!("./{path}")));
        command
    }

    /// Any exit status but these is a failure.
    pub fn run(&self, command: Command, statuses: &[i32]) -> Result<Output, String> {
        let output = process::run(command, self.deadline).map_err(|error| match error.kind() {
            ErrorKind::TimedOut => format!("it was stopped at the time limit of {} s", self.limit.as_secs()),
            _ => format!("it could not be run: {error}"),
        })?;
        if output.code.is_some_and(|code| statuses.contains(&code)) { Ok(output) } else { Err(self.failure(&output)) }
    }

    /// How it ended, and the first thing that it said.
    pub fn failure(&self, output: &Output) -> String {
        let ending = output.code.map_or("a signal ended it".to_owned(), |code| format!("it exited with status {code}"));
        let said = readiness::redact(if output.stderr.trim().is_empty() { &output.stdout } else { &output.stderr });
        let lines = || said.lines().map(str::trim).filter(|line| !line.is_empty());
        let Some(line) = lines().find(|line| line.to_lowercase().contains("error")).or_else(|| lines().next_back())
        else {
            return ending;
        };
        let cause = line.replace(&*self.copy.root.to_string_lossy(), ".");
        format!("{ending}: {}", cause.chars().take(MOST_CAUSE_CHARACTERS).collect::<String>())
    }

    /// `path` is absolute, or from the root of the copy.
    pub fn finding(&self, path: impl AsRef<Path>, line: u32, id: &str, message: &str) -> ToolFinding {
        let path = path.as_ref();
        let mut roots = std::iter::once(self.copy.root.as_path()).chain(self.repository.folder);
        let below = roots.find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path);
        let parts: Vec<_> = below.iter().filter(|part| *part != ".").map(|part| part.to_string_lossy()).collect();
        let message = message.replace(&*self.copy.root.to_string_lossy(), ".");
        let (file, line) = (Some(parts.join("/")), (line > 0).then_some(line));
        ToolFinding { file, line, severity: ToolSeverity::Unrated, id: id.to_owned(), message }
    }
}

impl Found {
    pub fn all(check: ToolCheck, findings: impl Iterator<Item = ToolFinding>, raw: String) -> Self {
        Self { findings: findings.map(|finding| (check, finding)).collect(), raw, shortfall: None }
    }
}

/// The parser's own message is left out, since it may quote a secret.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|_| "its output is not the report that was asked for".to_owned())
}
