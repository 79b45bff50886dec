//! What can stop a change: the checks that CI blocks on, the hooks that are installed, and what each of them runs.

use super::pages::Page;
use super::settings::{Setting, Settings};
use crate::automation::checks::{self, Kind};
use crate::automation::ci::Trigger;
use crate::automation::runner::{self, Task};
use crate::automation::words::{owned, program_name};
use crate::collections::{Map, Set};
use crate::evidence::ci::Run;
use crate::evidence::{Evidence, Role};
use crate::path;

const HOOK_NAMES: &[&str] = &["pre-commit", "commit-msg", "pre-push", "pre-merge-commit", "pre-receive", "pre-rebase"];
/// Each hook manager's file, by a part of its name, and what it holds when it has a hook.
const MANAGERS: &[(&str, &[&str])] = &[
    ("pre-commit-config", &["id:"]),
    ("prek.toml", &["id"]),
    ("lefthook", &["run", "script"]),
    ("overcommit", &["enabled"]),
    ("captainhook", &["action"]),
    ("grumphp", &["tasks"]),
    ("simple-git-hooks", HOOK_NAMES),
    (".huskyrc", HOOK_NAMES),
    ("package.json", &["\"pre-commit\": ", "\"pre-push\": ", "\"commit-msg\": "]),
    ("Cargo.toml", &["cargo-husky", "rusty-hook"]),
];
const INSTALLERS: &[&str] = &["hookspath", ".git/hooks", "git-path hooks"];
const AGENT_SETTINGS: &[&str] = &[
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".cursor/cli.json",
    ".cursor/hooks.json",
    ".gemini/settings.json",
    ".codex/config.toml",
    ".windsurf/hooks.json",
    "opencode.json",
];
/// A script of nothing else stops nothing.
const IDLE_PROGRAMS: &[&str] = &["echo", "printf", "true", ":", "set", ".", "print", "console.log", "pass"];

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

/// The scripts and tasks that some commands lead to.
#[derive(Default)]
pub struct Reach<'a> {
    pub files: Set<&'a str>,
    pub tasks: Set<&'a str>,
}

impl<'a> Gates<'a> {
    pub(super) fn find(evidence: &'a Evidence, settings: &Settings<'a>, pages: &[Page<'_>]) -> Self {
        let is_blocking = |run: &&Run| run.trigger == Trigger::Change && run.swallowed.is_none();
        let runs: Vec<&Run> = evidence.ci.runs.iter().filter(is_blocking).collect();
        let (hooks, idle_hooks) = hooks(settings, pages);
        let index = Index::new(settings);
        let is_command = |run: &&&Run| !IDLE_PROGRAMS.contains(&run.words[0].as_str());
        let mut in_ci = index.follow(runs.iter().filter(is_command).map(|run| run.words.join(" ")).collect());
        let gating = evidence.ci.pipelines.iter().filter(|pipeline| pipeline.trigger == Trigger::Change);
        in_ci.files.extend(gating.map(|pipeline| pipeline.file.as_str()));
        let starts: Vec<&Setting<'a>> =
            hooks.iter().filter_map(|(path, _)| settings.at(path)).chain(agent_settings(settings)).collect();
        let mut local = index.follow(starts.iter().flat_map(|start| commands(start)).collect());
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
            || is_limited(commands) && !self.runs.iter().any(|run| is_limited(&run.words.join(" ")))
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

pub fn agent_settings<'s, 'a>(settings: &'s Settings<'a>) -> impl Iterator<Item = &'s Setting<'a>> {
    AGENT_SETTINGS.iter().filter_map(|path| settings.at(path))
}

/// Whether a script does more than print and succeed.
pub fn can_refuse(script: &Setting<'_>) -> bool {
    let is_idle = |line: &str| {
        let first = line.split([' ', '(']).next().unwrap_or_default();
        line == "exit 0"
            || IDLE_PROGRAMS.contains(&first) && !line.contains(['|', '&', ';'])
            || line.ends_with("|| true")
    };
    script.active_lines().any(|(_, line)| !is_idle(line.trim_end_matches(';')))
}

/// The last parts of the paths and the other words in some commands.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !(letter.is_alphanumeric() || "._-:".contains(letter)));
    words.map(|word| word.trim_end_matches(['.', ':'])).filter(|word| !word.is_empty())
}

/// The words that follow a task runner on a line.
pub fn tasks_called(line: &str) -> impl Iterator<Item = &str> {
    names(line).skip_while(|word| runner::started_by(word).next().is_none()).skip(1)
}

/// A manifest's other lines are no part of its hooks.
fn commands(setting: &Setting<'_>) -> Vec<String> {
    let is_hook = |line: &str| setting.file.role != Role::Manifest || HOOK_NAMES.iter().any(|name| line.contains(name));
    setting.active_lines().map(|(_, line)| line).filter(|line| is_hook(line)).map(str::to_owned).collect()
}

fn hooks<'a>(settings: &Settings<'a>, pages: &[Page<'_>]) -> (Vec<(&'a str, u32)>, Vec<&'a str>) {
    let is_hook =
        |setting: &&Setting<'_>| HOOK_NAMES.contains(&path::stem(setting.path())) && setting.file.role != Role::Ci;
    let (scripts, others): (Vec<_>, Vec<_>) = settings.iter().partition(is_hook);
    let is_said = |marks: &[&str]| {
        let texts = settings.iter().map(|setting| &setting.text).chain(pages.iter().map(|page| &page.text));
        texts.map(|text| text.to_ascii_lowercase()).any(|text| marks.iter().any(|mark| text.contains(mark)))
    };
    let has_installer = !scripts.is_empty() && is_said(INSTALLERS);
    let has_husky = !scripts.is_empty() && is_said(&["husky"]);
    let (installed, idle): (Vec<_>, Vec<_>) = scripts
        .into_iter()
        .filter(|script| can_refuse(script))
        .partition(|script| has_installer || has_husky && script.path().contains("husky/"));
    let first_lines = installed.into_iter().filter_map(|script| Some((script.path(), script.active_lines().next()?.0)));
    let managed = others.into_iter().filter(|setting| !setting.file.is_aside).filter_map(managed_hook);
    (first_lines.chain(managed).collect(), idle.into_iter().map(Setting::path).collect())
}

fn managed_hook<'a>(setting: &Setting<'a>) -> Option<(&'a str, u32)> {
    let (_, marks) = MANAGERS.iter().find(|(name, _)| path::name(setting.path()).contains(name))?;
    let (line, _) = setting.active_lines().find(|(_, line)| marks.iter().any(|mark| line.contains(mark)))?;
    (setting.file.role != Role::Ci).then_some((setting.path(), line))
}

/// The scripts and tasks, by the words that start them.
struct Index<'s, 'a> {
    scripts: Map<&'a str, Vec<&'s Setting<'a>>>,
    tasks: Map<&'a str, (&'a str, &'a Task)>,
}

impl<'s, 'a> Index<'s, 'a> {
    fn new(settings: &'s Settings<'a>) -> Self {
        let mut scripts = Map::<_, Vec<_>>::default();
        for script in settings.scripts() {
            scripts.entry(path::name(script.path())).or_default().push(script);
        }
        let at_root = settings.iter().map(|setting| setting.file).filter(|file| !file.path.contains('/'));
        let tasks = at_root.flat_map(|file| {
            let read = file.automation.iter().flat_map(|facts| &facts.tasks).flat_map(|(_, tasks)| tasks);
            read.flat_map(|tasks| &tasks.named).map(|(name, task)| (name.as_str(), (file.path.as_str(), task)))
        });
        Self { scripts, tasks: tasks.collect() }
    }

    fn follow(&self, mut lines: Vec<String>) -> Reach<'a> {
        let (mut reach, mut seen) = (Reach::default(), Set::<String>::default());
        while let Some(line) = lines.pop() {
            for name in names(&line).filter(|name| seen.insert((*name).to_owned())) {
                for script in self.named(name, &line).filter(|script| reach.files.insert(script.path())) {
                    lines.extend(commands(script));
                }
            }
            for (name, (_, task)) in tasks_called(&line).filter_map(|word| self.tasks.get_key_value(word)) {
                if reach.tasks.insert(name) {
                    lines.extend(task.scripts.iter().map(|script| script.text.clone()));
                    lines.extend(task.needs.iter().map(|need| format!("make {need}")));
                }
            }
        }
        reach
    }

    /// By its file's name, as a module, or as one of a whole folder of gates.
    fn named(&self, name: &str, line: &str) -> impl Iterator<Item = &'s Setting<'a>> {
        let module = format!("{}.py", name.rsplit('.').next().unwrap_or(name));
        let is_module = line.contains("-m ") || line.contains("import ");
        let by_name = self.scripts.get(name).or_else(|| self.scripts.get(module.as_str()).filter(|_| is_module));
        let is_folder = matches!(name, "gates" | "checks") && !names(line).any(|word| self.scripts.contains_key(word));
        let all = self.scripts.values().take_while(move |_| is_folder).flatten();
        by_name
            .into_iter()
            .flatten()
            .chain(all.filter(move |script| path::name(path::parent(script.path())) == name))
            .copied()
    }
}
