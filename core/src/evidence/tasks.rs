//! Every task that the repository defines, and the lookup of one by a call.

use std::cell::RefCell;
use std::rc::Rc;

use super::Files;
use crate::automation::runner::{Call, Runner, Task, Tasks};
use crate::collections::{Map, Set};
use crate::data::Malformed;
use crate::path;
use crate::patterns::fits;

const MOST_INCLUDED_FILES: usize = 200;

#[derive(Clone, Copy)]
pub struct TaskFile<'a> {
    pub path: &'a str,
    pub tasks: &'a Tasks,
}

impl<'a> TaskFile<'a> {
    /// The folder that its tasks run in. A tool's own dot folder belongs to the one above.
    pub fn folder(&self) -> &'a str {
        let parent = path::parent(self.path);
        if [".cargo", ".config", ".mise"].contains(&path::name(parent)) { path::parent(parent) } else { parent }
    }

    fn fits_filter(&self, filter: &str) -> bool {
        let filter = filter.trim_matches(['.', '^', '{', '}', '/']);
        [self.tasks.package.as_str(), path::name(&self.tasks.package), self.folder()]
            .iter()
            .any(|name| fits(name, filter) || filter.strip_suffix("/**") == Some(name))
    }
}

/// A task file with all that it includes, each under the prefix of its tasks' names.
pub struct Family<'a> {
    pub head: TaskFile<'a>,
    pub members: Vec<(String, TaskFile<'a>)>,
    pub is_open: bool,
    /// The tasks whose names hold a `*`.
    patterns: Vec<Found<'a>>,
}

#[derive(Clone)]
pub struct Found<'a> {
    pub file: &'a str,
    pub prefix: String,
    pub name: &'a str,
    pub task: &'a Task,
}

impl<'a> Family<'a> {
    fn all(&self) -> impl Iterator<Item = Found<'a>> {
        self.members.iter().flat_map(|(prefix, file)| {
            file.tasks.named.iter().map(|(name, task)| Found { file: file.path, prefix: prefix.clone(), name, task })
        })
    }

    /// The tasks of this name, which may be a pattern, or else those whose patterns it fits.
    pub fn find(&self, wanted: &str) -> Vec<Found<'a>> {
        let exact = |(prefix, file): &(String, TaskFile<'a>)| {
            let (name, task) = file.tasks.named.get_key_value(wanted.strip_prefix(prefix)?)?;
            Some(Found { file: file.path, prefix: prefix.clone(), name, task })
        };
        let found: Vec<Found<'a>> = if wanted.contains('*') {
            self.all().filter(|found| fits(&format!("{}{}", found.prefix, found.name), wanted)).collect()
        } else {
            self.members.iter().filter_map(exact).collect()
        };
        if found.iter().any(|found| !found.task.scripts.is_empty() || !found.task.needs.is_empty()) {
            return found;
        }
        let fitting = self
            .patterns
            .iter()
            .filter(|found| wanted.strip_prefix(&found.prefix).is_some_and(|rest| fits(rest, found.name)));
        found.into_iter().chain(fitting.cloned()).collect()
    }

    /// About how many names a lookup of `wanted` goes through.
    pub fn cost_of(&self, wanted: &str) -> usize {
        let names = self.members.iter().map(|(_, file)| if wanted.contains('*') { file.tasks.named.len() } else { 1 });
        names.sum::<usize>() + self.patterns.len()
    }
}

pub struct Catalog<'a> {
    /// By runner and folder.
    task_files: Map<&'static str, Map<&'a str, Vec<TaskFile<'a>>>>,
    pub malformed: Vec<(&'static Runner, &'a str, &'a Malformed)>,
    file_names: Set<&'a str>,
    families: RefCell<Map<(&'static str, &'a str), Rc<Family<'a>>>>,
}

impl<'a> Catalog<'a> {
    pub fn new(files: &'a Files) -> Self {
        let file_names = files.iter().filter(|file| file.role.is_judged()).map(|file| path::name(&file.path)).collect();
        let mut catalog =
            Self { task_files: Map::default(), malformed: Vec::new(), file_names, families: RefCell::default() };
        for file in files.iter().filter(|file| file.role.is_judged()) {
            let real = if file.link.is_some() { files.open(&file.path) } else { Some(file) };
            for (runner, reading) in real.iter().flat_map(|real| &real.automation).flat_map(|facts| &facts.tasks) {
                match reading {
                    Ok(tasks) => {
                        let task_file = TaskFile { path: &file.path, tasks };
                        catalog
                            .task_files
                            .entry(runner.name)
                            .or_default()
                            .entry(task_file.folder())
                            .or_default()
                            .push(task_file);
                    }
                    Err(malformed) => catalog.malformed.push((runner, &file.path, malformed)),
                }
            }
        }
        catalog
    }

    pub fn files_of(&self, runner: &Runner) -> impl Iterator<Item = TaskFile<'a>> {
        self.task_files.get(runner.name).into_iter().flat_map(Map::values).flatten().copied()
    }

    pub fn files_in(&self, runner: &Runner, folder: &str) -> impl Iterator<Item = TaskFile<'a>> {
        self.task_files.get(runner.name).and_then(|folders| folders.get(folder)).into_iter().flatten().copied()
    }

    /// Whether another tool writes the file that defines this call's tasks.
    pub fn is_generated(&self, call: &Call) -> bool {
        call.generated_from.iter().any(|name| self.file_names.contains(name))
    }

    /// The files that a call goes to from `folder`, or from anywhere if that is not known.
    pub fn targets(&self, runner: &Runner, call: &Call, folder: Option<&str>) -> Vec<TaskFile<'a>> {
        if let Some(file) = &call.file {
            let named: Vec<_> =
                self.files_of(runner).filter(|found| path::name(found.path) == path::name(file)).collect();
            if !named.is_empty() {
                return named;
            }
        }
        let is_whole = |file: &TaskFile<'a>| !file.tasks.is_part;
        if let Some(folder) = folder.filter(|_| call.members.is_none()) {
            let mut nearest = std::iter::once(folder)
                .chain(path::ancestors(folder))
                .map(|folder| self.files_in(runner, folder).filter(is_whole).collect::<Vec<_>>());
            return nearest.find(|files| !files.is_empty()).unwrap_or_default();
        }
        let all: Vec<_> = self.files_of(runner).filter(is_whole).collect();
        let filters = call.members.as_deref().unwrap_or_default();
        let chosen: Vec<_> =
            all.iter().copied().filter(|file| filters.iter().any(|filter| file.fits_filter(filter))).collect();
        if chosen.is_empty() || filters.iter().any(|filter| filter.contains("...")) { all } else { chosen }
    }

    pub fn family(&self, runner: &Runner, head: TaskFile<'a>) -> Rc<Family<'a>> {
        let mut families = self.families.borrow_mut();
        Rc::clone(families.entry((runner.name, head.path)).or_insert_with(|| Rc::new(self.gather(runner, head))))
    }

    fn gather(&self, runner: &Runner, head: TaskFile<'a>) -> Family<'a> {
        let mut family = Family { head, members: vec![(String::new(), head)], is_open: false, patterns: Vec::new() };
        let mut next = 0;
        while let Some((outer, file)) = family.members.get(next).cloned() {
            family.is_open |= file.tasks.is_open;
            for (pattern, prefix) in file.tasks.includes.iter().take(MOST_INCLUDED_FILES) {
                let patterns = [file.folder(), head.folder()]
                    .map(|folder| path::join(folder, pattern).unwrap_or_default().replace("*/", "*"));
                let included: Vec<_> = self
                    .files_of(runner)
                    .filter(|other| patterns.iter().any(|pattern| fits(other.path, pattern)))
                    .collect();
                // A file that is named but absent is fetched or generated, and may define anything.
                family.is_open |= included.is_empty() && !pattern.starts_with("*.");
                for member in included.into_iter().map(|other| (format!("{outer}{prefix}"), other)) {
                    let is_known = family.members.iter().any(|(known, file)| {
                        file.path == member.1.path && (*known == member.0 || file.path == head.path)
                    });
                    if !is_known && family.members.len() < MOST_INCLUDED_FILES {
                        family.members.push(member);
                    }
                }
            }
            next += 1;
        }
        family.patterns = family.all().filter(|found| found.name.contains('*')).collect();
        family
    }
}
