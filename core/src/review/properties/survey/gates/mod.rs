//! What can stop a change: the checks that CI blocks on, the hooks that are installed, and what each of them runs.

mod hooks;
mod reach;

pub use self::hooks::agent_settings;
use self::reach::{Index, Reach};
pub use self::reach::{names, tasks_called};
use super::pages::Page;
use super::settings::{IDLE_PROGRAMS, Setting, Settings};
use crate::automation::checks::{self, Kind};
use crate::automation::ci::Trigger;
use crate::automation::runner::Task;
use crate::automation::words::{owned, program_name};
use crate::collections::{Map, Set};
use crate::evidence::ci::Run;
use crate::evidence::{Evidence, Role};
use crate::path;

pub struct Gates<'a> {
    /// The commands whose failure stops a change.
    pub runs: Vec<&'a Run>,
    /// The installed hooks, each with a line.
    pub hooks: Vec<(&'a str, u32)>,
    /// The hooks that nothing installs.
    pub idle_hooks: Vec<&'a str>,
    /// The tasks of the root's task files, each with its file.
    pub tasks: Map<&'a str, (&'a str, &'a Task)>,
    /// Some of CI lies in another repository.
    pub is_out_of_sight: bool,
    pub in_ci: Reach<'a>,
    /// From the hooks of git and of agents.
    pub local: Reach<'a>,
}

impl<'a> Gates<'a> {
    pub(super) fn find(evidence: &'a Evidence, settings: &Settings<'a>, pages: &[Page<'_>]) -> Self {
        let is_blocking = |run: &&Run| run.trigger == Trigger::Change && run.swallowed.is_none();
        let runs: Vec<&Run> = evidence.ci.runs.iter().filter(is_blocking).collect();
        let (hooks, idle_hooks) = hooks::find(settings, pages);
        let index = Index::new(settings);
        let is_command = |run: &&&Run| !IDLE_PROGRAMS.contains(&run.words[0].as_str());
        let mut in_ci = index.follow(runs.iter().filter(is_command).map(|run| run.command()).collect());
        let gating = evidence.ci.pipelines.iter().filter(|pipeline| pipeline.trigger == Trigger::Change);
        in_ci.files.extend(gating.map(|pipeline| pipeline.file.as_str()));
        let starts: Vec<&Setting<'a>> =
            hooks.iter().filter_map(|(path, _)| settings.at(path)).chain(agent_settings(settings)).collect();
        let mut local = index.follow(starts.iter().flat_map(|start| hooks::commands(start)).collect());
        local.files.extend(starts.iter().filter(|start| start.file.role != Role::Manifest).map(|start| start.path()));
        let is_out_of_sight = !evidence.ci.foreign.is_empty();
        Self { runs, is_out_of_sight, hooks, idle_hooks, tasks: index.tasks, in_ci, local }
    }

    pub fn blocking(&self, kind: Kind) -> Option<&'a Run> {
        self.runs.iter().copied().find(|run| run.check == Some(kind))
    }

    /// Whether CI or an installed hook leads to the file.
    pub fn is_live(&self, path: &str) -> bool {
        self.in_ci.files.contains(path) || self.local.files.contains(path)
    }

    /// Whether the commands make a kind of check, or set a limit, that CI does not block on.
    pub fn goes_beyond_ci(&self, commands: &str) -> bool {
        const MOST_WRAPPERS: usize = 3;
        let is_limited = |text: &str| text.contains("fail-under") || text.contains("check-coverage");
        let is_unblocked = |line: &str| {
            let words = owned(line.split_whitespace());
            let mut kinds =
                (0..words.len().min(MOST_WRAPPERS + 1)).filter_map(|start| checks::kind_of(&words[start..]));
            kinds.any(|kind| self.blocking(kind).is_none())
        };
        commands.split(['\n', '&']).any(is_unblocked)
            || is_limited(commands) && !self.runs.iter().any(|run| is_limited(&run.command()))
    }

    /// Whether the text names a check, a task or a script that CI blocks on.
    pub fn ci_covers(&self, text: &str) -> bool {
        let named: Set<&str> = names(text).collect();
        let mut checkers = self.runs.iter().filter(|run| run.check.is_some()).map(|run| &run.words);
        let is_named = |words: &Vec<String>| {
            let subcommand = words.get(1).filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
            named.contains(program_name(&words[0])) && subcommand.is_none_or(|word| named.contains(word.as_str()))
        };
        checkers.any(is_named)
            || self.in_ci.files.iter().any(|file| named.contains(path::name(file)))
            || text.lines().flat_map(tasks_called).any(|task| self.in_ci.tasks.contains(task))
    }
}
