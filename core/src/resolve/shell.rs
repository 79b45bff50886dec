//! Shell: the scripts that one sources, and those that it names and so may run.

use super::endings::Endings;
use super::{Group, Resolution, Resolver, Target};
use crate::evidence::{Files, Packages, Role};
use crate::language::{Import, ImportKind};
use crate::rubric::Edition;

pub static RESOLUTION: Resolution =
    Resolution { extensions: &["sh", "bash", "bats", "zsh", "ksh"], since: Edition::V1_1, prepare };

struct Scripts<'a> {
    files: &'a Files,
    endings: Endings<'a>,
}

fn prepare<'a>(files: &'a Files, _packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    Box::new(Scripts { files, endings: Endings::new(files) })
}

impl Resolver for Scripts<'_> {
    fn resolve(&self, _file: usize, import: &Import) -> Target {
        let ending = &*import.module;
        let found = self.endings.find(ending).or_else(|| self.endings.find(&format!("{ending}.bash")));
        let may_arrive = self.files.at(".gitmodules").is_some()
            || self.files.is_git_ignored(ending)
            || self.endings.named(crate::path::name(ending)).next().is_some()
            || ending.contains("node_modules");
        found.unwrap_or(if import.kind == ImportKind::File && !may_arrive { Target::Missing } else { Target::Unknown })
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        let named = self.files[file].code.as_ref()?.strings.iter().flat_map(|name| self.endings.named(name));
        Some(named.filter(|index| matches!(self.files[*index].role, Role::Source | Role::Test)).collect())
    }

    /// Anyone may run or source a script.
    fn is_entry(&self, _file: usize) -> bool {
        true
    }
}
