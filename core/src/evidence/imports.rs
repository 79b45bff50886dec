//! The graph of which file imports which, and where every other import leads.

use super::{File, Files, Packages, Role};
use crate::collections::Set;
use crate::language::ImportKind;
use crate::parallel;
use crate::resolve::{Group, RESOLUTIONS, Resolver, Target};
use crate::rubric::Edition;

/// By the index of the file.
pub struct Imports(Vec<Option<Links>>);

/// How one file is tied to the rest.
pub struct Links {
    /// One for each of its code's imports, in their order.
    pub targets: Vec<Target>,
    /// The files that come with it without an import.
    pub neighbours: Option<Group>,
    /// It is a test in the same package as some source.
    pub shares_package: bool,
    /// A framework or a tool starts it, by convention.
    pub is_entry: bool,
    /// It holds tests, but no target or module declares it, so it is never built.
    pub is_undeclared: bool,
}

impl Imports {
    pub(super) fn gather(files: &Files, packages: &Packages, edition: Edition) -> Self {
        let is_needed = |extensions| files.iter().any(|file| file.code.is_some() && file.is_written_in(extensions));
        let needed =
            RESOLUTIONS.iter().filter(|resolution| resolution.since <= edition && is_needed(resolution.extensions));
        let needed: Vec<_> = needed.collect();
        let resolvers =
            parallel::map(&needed, |_, resolution| (resolution.extensions, (resolution.prepare)(files, packages)));
        Self(parallel::map(files, |index, file| {
            let (_, resolver) =
                resolvers.iter().find(|(extensions, _)| file.code.is_some() && file.is_written_in(extensions))?;
            Links::new(index, file, resolver.as_ref())
        }))
    }

    /// None for a file whose imports are not followed.
    pub fn of(&self, file: usize) -> Option<&Links> {
        self.0[file].as_ref()
    }

    /// The files that this one imports, or that come with it. A file may appear more than once.
    pub fn imported_by(&self, file: usize) -> impl Iterator<Item = usize> {
        self.of(file).into_iter().flat_map(Links::groups).flat_map(|group| group.iter().copied())
    }

    /// The source files without cases that are declared only for tests, as by `#[cfg(test)] mod mock;`.
    pub(super) fn modules_for_tests(&self, files: &Files) -> Vec<usize> {
        let mut modules = Vec::new();
        for (file, links) in files.iter().zip(&self.0) {
            let (Role::Source, Some(code), Some(links)) = (file.role, &file.code, links) else { continue };
            for (import, target) in code.imports.iter().zip(&links.targets) {
                if let (ImportKind::Submodule, true, Target::Files(group)) = (import.kind, import.is_in_test, target) {
                    modules.extend(group.iter());
                }
            }
        }
        let is_helper = |file: &File| {
            file.role == Role::Source
                && file.code.as_ref().is_some_and(|code| code.cases.is_empty() && code.macro_cases.is_empty())
        };
        modules.retain(|&index: &usize| is_helper(&files[index]));
        modules
    }

    /// The starting files and all that they lead to, going on only from the files that `goes_through` accepts.
    pub fn reached_from(
        &self,
        starts: impl IntoIterator<Item = usize>,
        goes_through: impl Fn(usize) -> bool,
    ) -> Set<usize> {
        let mut reached: Set<usize> = starts.into_iter().collect();
        let mut seen_groups = Set::default();
        let mut next = 0;
        while let Some(&file) = reached.get_index(next) {
            let groups = self.of(file).filter(|_| goes_through(file)).into_iter().flat_map(Links::groups);
            // Every file of a large package has the same group, which is gone through once.
            for group in groups.filter(|group| group.len() < 2 || seen_groups.insert(group.as_ptr())) {
                reached.extend(group.iter().copied());
            }
            next += 1;
        }
        reached
    }
}

impl Links {
    fn new(index: usize, file: &File, resolver: &dyn Resolver) -> Option<Self> {
        let code = file.code.as_ref()?;
        let has_cases = !code.cases.is_empty();
        Some(Self {
            targets: code.imports.iter().map(|import| resolver.resolve(index, import)).collect(),
            neighbours: resolver.neighbours(index),
            shares_package: file.role == Role::Test && resolver.shares_package(index),
            is_entry: file.role == Role::Source && resolver.is_entry(index),
            is_undeclared: has_cases && resolver.is_undeclared(index),
        })
    }

    fn groups(&self) -> impl Iterator<Item = &Group> {
        let imported =
            self.targets.iter().filter_map(|target| if let Target::Files(group) = target { Some(group) } else { None });
        imported.chain(&self.neighbours)
    }
}
