//! The hooks of git and of agents, and whether anything installs them.

use crate::evidence::Role;
use crate::path;
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::settings::{Setting, Settings};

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

pub fn agent_settings<'s, 'a>(settings: &'s Settings<'a>) -> impl Iterator<Item = &'s Setting<'a>> {
    AGENT_SETTINGS.iter().filter_map(|path| settings.at(path))
}

/// A manifest's other lines are no part of its hooks.
pub fn commands(setting: &Setting<'_>) -> Vec<String> {
    let is_hook = |line: &str| setting.file.role != Role::Manifest || HOOK_NAMES.iter().any(|name| line.contains(name));
    setting.active_lines().map(|(_, line)| line).filter(|line| is_hook(line)).map(str::to_owned).collect()
}

/// Those that are installed, each with a line, and those that are not.
pub fn find<'a>(settings: &Settings<'a>, pages: &[Page<'_>]) -> (Vec<(&'a str, u32)>, Vec<&'a str>) {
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
        .filter(|script| script.can_refuse())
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
