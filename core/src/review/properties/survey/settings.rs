//! The text of the manifests, pipelines, settings and scripts that a gate may be made of.

use super::reader::Reader;
use crate::Error;
use crate::collections::Map;
use crate::evidence::{File, Files, Role};
use crate::path;
use crate::review::words::{Phrases, Words};
use crate::spelling::{has_word, is_one_of};

const TOOLING_FOLDERS: &[&str] =
    &["scripts", "script", "tools", "tooling", "ci", "gates", "gate", "checks", "githooks", "git-hooks", "hack", "bin"];
const TELLING_WORDS: &[&str] = &["gate", "gates", "stryker", "infection", "gremlins", "protection", "rulesets"];
const PAGE_EXTENSIONS: &[&str] = &["css", "scss", "sass", "less", "html", "htm", "ipynb"];
/// A script of nothing else stops nothing.
pub const IDLE_PROGRAMS: &[&str] = &["echo", "printf", "true", ":", "set", ".", "print", "console.log", "pass"];
/// Settings that lie deeper are a package's own.
const MOST_FOLDERS: usize = 2;

pub struct Setting<'a> {
    pub file: &'a File,
    pub text: String,
}

/// By path.
pub struct Settings<'a>(Map<&'a str, Setting<'a>>);

impl<'a> Settings<'a> {
    pub(super) fn read(reader: &mut Reader<'a>, files: &'a Files) -> Result<Self, Error> {
        let keep = |file: &'a File, text: &str| Some((file.path.as_str(), Setting { file, text: text.to_owned() }));
        Ok(Self(reader.scan(files.iter().filter(|file| is_wanted(file)), keep)?.into_iter().collect()))
    }

    pub fn at(&self, path: &str) -> Option<&Setting<'a>> {
        self.0.get(path)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Setting<'a>> {
        self.0.values()
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Setting<'a>> {
        self.iter().filter(|setting| setting.is_script())
    }
}

impl<'a> Setting<'a> {
    pub fn path(&self) -> &'a str {
        &self.file.path
    }

    pub fn is_script(&self) -> bool {
        let is_named = !path::extension(self.path()).is_empty() || self.text.starts_with("#!");
        self.file.code.is_some() || is_named && self.file.automation.as_ref().is_some_and(|facts| facts.is_shell)
    }

    pub fn lines(&self) -> impl Iterator<Item = (u32, &str)> {
        (1..).zip(self.text.lines().map(str::trim))
    }

    /// Its lines, but for those that are blank or only a comment.
    pub fn active_lines(&self) -> impl Iterator<Item = (u32, &str)> {
        self.lines().filter(|(_, line)| !(line.is_empty() || line.starts_with('#') || line.starts_with("//")))
    }

    /// Whether a script does more than print and succeed.
    pub fn can_refuse(&self) -> bool {
        let is_idle = |line: &str| {
            let first = line.split([' ', '(']).next().unwrap_or_default();
            line == "exit 0"
                || IDLE_PROGRAMS.contains(&first) && !line.contains(['|', '&', ';'])
                || line.ends_with("|| true")
        };
        self.active_lines().any(|(_, line)| !is_idle(line.trim_end_matches(';')))
    }

    /// The first active line that has one of the phrases.
    pub fn line_with(&self, phrases: Phrases) -> Option<u32> {
        self.active_lines().find(|(_, line)| Words::of_all(line).has(phrases)).map(|(number, _)| number)
    }
}

/// In a folder for the tools that work on the project.
pub fn is_tooling(path: &str) -> bool {
    let is_for_tools = |folder: &str| folder.starts_with('.') || is_one_of(folder, TOOLING_FOLDERS);
    path::folders(path).take_while(|folder| *folder != "src").any(is_for_tools)
}

fn is_wanted(file: &File) -> bool {
    let path = file.path.as_str();
    let is_telling = || is_tooling(path) || has_word(path, TELLING_WORDS);
    match file.role {
        Role::Manifest | Role::Ci => true,
        Role::Configuration if PAGE_EXTENSIONS.contains(&path::extension(path)) => false,
        Role::Configuration => file.is_api_contract || path::folders(path).count() <= MOST_FOLDERS || is_telling(),
        Role::Source | Role::Test => {
            let is_program = file.code.as_ref().is_some_and(|code| code.is_program);
            is_tooling(path)
                || !path.contains('/') && is_telling()
                || is_program && (file.automation.is_some() || is_telling())
        }
        _ => false,
    }
}
