//! Follows commands to the scripts and tasks that they start.

use super::hooks::commands;
use crate::automation::runner::{self, Task};
use crate::collections::{Map, Set};
use crate::path;
use crate::review::properties::survey::settings::{Setting, Settings};

/// The scripts and tasks that some commands lead to.
#[derive(Default)]
pub struct Reach<'a> {
    pub files: Set<&'a str>,
    pub tasks: Set<&'a str>,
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

/// The scripts and tasks, by the words that start them.
pub struct Index<'s, 'a> {
    scripts: Map<&'a str, Vec<&'s Setting<'a>>>,
    pub tasks: Map<&'a str, (&'a str, &'a Task)>,
}

impl<'s, 'a> Index<'s, 'a> {
    pub fn new(settings: &'s Settings<'a>) -> Self {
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

    pub fn follow(&self, mut lines: Vec<String>) -> Reach<'a> {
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
