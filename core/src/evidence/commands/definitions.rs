//! The names that a documented command may use.

use crate::automation::runner::{Runner, Task};
use crate::collections::Set;
use crate::data::Malformed;
use crate::evidence::tasks::Catalog;
use crate::patterns::fits;

pub const PROGRAM_VERBS: &[&str] = &["install", "run", "start", "build"];

/// What all the files of one runner define together.
#[derive(Default)]
pub struct Definitions<'a> {
    names: Set<String>,
    patterns: Set<String>,
    other_names: Set<&'a str>,
    /// The folders whose files have a rule for any name at all.
    pub catch_alls: Set<&'a str>,
    pub is_open: bool,
    pub exists: bool,
    pub unreadable: Option<(String, Malformed)>,
}

impl<'a> Definitions<'a> {
    pub fn of(runner: &Runner, catalog: &Catalog<'a>) -> Self {
        let broken = catalog.malformed.iter().find(|(owner, ..)| owner.name == runner.name);
        let unreadable = broken.map(|(_, file, malformed)| ((*file).to_owned(), (*malformed).clone()));
        let mut all = Self { exists: unreadable.is_some(), unreadable, ..Self::default() };
        for file in catalog.files_of(runner) {
            let family = catalog.family(runner, file);
            for (prefix, member) in &family.members {
                // A rule for any name that does nothing only lets a task take arguments.
                let is_idle = |task: &Task| {
                    !task.scripts.is_empty()
                        && task.scripts.iter().all(|script| matches!(script.text.trim(), ":" | "true"))
                };
                all.catch_alls.extend(member.tasks.named.get("*").filter(|task| !is_idle(task)).map(|_| file.folder()));
                for name in member.tasks.named.keys() {
                    if name.contains('*') { &mut all.patterns } else { &mut all.names }
                        .insert(format!("{prefix}{name}"));
                }
            }
            all.other_names.extend(file.tasks.other_names.iter().map(String::as_str));
            (all.exists, all.is_open) = (true, all.is_open || family.is_open);
        }
        all
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.patterns.iter().any(|pattern| pattern != "*" && fits(name, pattern))
    }

    /// `build-charts` may be a program of the dependency `charts`.
    pub fn is_named_after_dependency(&self, name: &str) -> bool {
        name.split_once('-')
            .is_some_and(|(verb, rest)| PROGRAM_VERBS.contains(&verb) && self.other_names.contains(rest))
    }

    /// The name may be that of a dependency's program, or be put together from an environment's factors.
    pub fn may_have(&self, name: &str) -> bool {
        let has_factor = |part: &str| {
            self.other_names.iter().any(|other| {
                other.split(['-', '/', '@']).any(|own| {
                    own == part || own.strip_suffix(['s']) == Some(part) || own.strip_suffix("js") == Some(part)
                })
            })
        };
        self.other_names.contains(name) || name.split('-').all(has_factor)
    }
}
