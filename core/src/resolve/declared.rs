//! The files that declare each name, for languages in which code uses a name with no import of its file.

use super::{Group, Target, files_with};
use crate::collections::{Map, Set};
use crate::evidence::{Files, Role};
use crate::language::{Code, Name};

/// A function that more files than this declare tells nothing of which one is meant.
const MOST_FILES_OF_A_FUNCTION: usize = 16;

pub struct Declared<'a> {
    files: &'a Files,
    names: Map<Name, Group>,
}

impl<'a> Declared<'a> {
    pub fn new(files: &'a Files, extensions: &'a [&str]) -> Self {
        let mut names = Map::<Name, Vec<usize>>::default();
        for (index, code) in
            files_with(files, extensions).filter_map(|(index, file)| Some((index, file.code.as_ref()?)))
        {
            names_in(code).into_iter().for_each(|name| names.entry(name).or_default().push(index));
        }
        Self { files, names: names.into_iter().map(|(name, declaring)| (name, declaring.into())).collect() }
    }

    /// What a name means in a file. A test that declares the name itself means its own copy.
    pub fn find(&self, file: usize, name: &str) -> Option<Target> {
        self.group(file, Name::of(name)).cloned().map(Target::Files)
    }

    /// Every file that declares a name.
    pub fn all(&self, name: &str) -> Option<&Group> {
        self.names.get(&Name::of(name))
    }

    fn group(&self, file: usize, name: Name) -> Option<&Group> {
        let is_own_copy = |group: &&Group| self.files[file].role == Role::Test && group.binary_search(&file).is_ok();
        self.names.get(&name).filter(|group| !is_own_copy(group))
    }

    /// The files whose functions this one calls, and those that hold other parts of its classes.
    pub fn called_by(&self, file: usize) -> Option<Group> {
        let code = self.files[file].code.as_ref()?;
        let used: Set<Name> =
            code.calls.iter().copied().chain(code.classes.iter().map(|class| Name::of(&class.name))).collect();
        let groups = used.into_iter().filter_map(|name| self.group(file, name));
        let called: Set<usize> = groups
            .filter(|group| group.len() <= MOST_FILES_OF_A_FUNCTION)
            .flat_map(|group| group.iter().copied())
            .collect();
        Some(called.into_iter().collect())
    }
}

/// Its classes, and the functions that are not called through one of those.
fn names_in(code: &Code) -> Set<Name> {
    let classes: Set<&str> = code.classes.iter().map(|class| &*class.name).collect();
    let functions =
        code.functions.iter().filter(|function| function.owner.as_deref().is_none_or(|owner| !classes.contains(owner)));
    let others = functions.map(|function| &function.name).chain(&code.declared_names).map(|name| &**name);
    classes.iter().copied().chain(others).filter(|name| !matches!(*name, "main" | "init")).map(Name::of).collect()
}
