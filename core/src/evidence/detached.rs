//! Tests that only seem to be about the project: they try a copy of its code, or code that it does not have.

use std::cell::LazyCell;

use super::Evidence;
use crate::collections::Set;
use crate::language::{Code, ImportKind};
use crate::path;
use crate::resolve::Target;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const COMMON_NAMES: &[&str] = &["main", "run", "setup", "init", "sleep", "wait", "delay", "log"];

pub const TERMS: &[Term] = &[Term::List("names that a test may share with the source by chance", COMMON_NAMES)];

pub enum Detachment<'a> {
    /// With the name that the source defines too.
    Copies(&'a str),
    /// With the module that is not there.
    Misses(&'a str),
}

/// Each test file that imports no file of the project and runs no program, where it shows what it tests instead.
pub fn tests(evidence: &Evidence) -> Vec<(usize, Detachment<'_>)> {
    let files = &evidence.files;
    // Most tests import the project, and need neither of these.
    let defined: LazyCell<Set<&str>, _> =
        LazyCell::new(|| files.source().flat_map(|(_, code)| definitions(code)).collect());
    let stems: LazyCell<Set<&str>, _> = LazyCell::new(|| {
        files.iter().flat_map(|file| [path::stem(&file.path), path::name(path::parent(&file.path))]).collect()
    });
    let detachment = |index: usize| {
        let (code, links) = (files[index].code.as_deref()?, evidence.imports.of(index)?);
        let is_tied = links.targets.iter().any(|target| matches!(target, Target::Files(_) | Target::Built));
        if is_tied || links.shares_package || code.runs_programs || files[index].role != super::Role::Test {
            return None;
        }
        let mut missing = evidence.imports_of(index).filter(|(import, target)| {
            // A namesake elsewhere may be reached in a way that is not known.
            let name = import.module.rsplit(['/', '\\', ':']).next().unwrap_or_default();
            let name =
                if import.module.contains('/') { path::stem(name) } else { name.rsplit('.').next().unwrap_or(name) };
            **target == Target::Missing
                && !import.is_guarded
                && import.kind != ImportKind::Mention
                && !stems.contains(name)
        });
        let may_load = links.targets.iter().any(|target| {
            !matches!(target, Target::Standard | Target::Dependency | Target::Undeclared | Target::Stray)
        });
        let copy =
            || definitions(code).filter(|_| !may_load && !code.loads_by_name).find(|name| defined.contains(name));
        missing.next().map(|(import, _)| Detachment::Misses(&import.module)).or_else(|| copy().map(Detachment::Copies))
    };
    evidence.tests.files.iter().filter_map(|&index| Some((index, detachment(index)?))).collect()
}

fn definitions(code: &Code) -> impl Iterator<Item = &str> {
    code.defined_names().filter(|name| !is_one_of(name, COMMON_NAMES))
}
