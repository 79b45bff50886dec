//! What the repository's CI does: when it starts, and every command that it reaches.

mod calls;
mod guesses;
mod programs;
mod scripts;
mod trace;

use super::tasks::Catalog;
use super::{Files, Role};
use crate::automation::checks::{self, Kind};
use crate::automation::ci::{self, Reader, Trigger};
use crate::automation::{embedded, hearsay, mentions, runner, unread, words, wrappers};
use crate::collections::Map;
use crate::data::Malformed;
use crate::ecosystem::nuget::untested;
use crate::evidence::files::Reading;
use crate::rubric::{Edition, Term};

/// All that decides which commands a step reaches, and whether they run tests.
pub const TERMS: &[Term] = &[
    Term::Group(crate::automation::TERMS),
    Term::Group(ci::STEP_TERMS),
    Term::Group(trace::TERMS),
    Term::Group(runner::TERMS),
    Term::Group(unread::TERMS),
    Term::Group(wrappers::TERMS),
    Term::Group(embedded::TERMS),
    Term::Group(mentions::TERMS),
    Term::Group(hearsay::TERMS),
    Term::Group(super::work::TERMS),
    Term::Group(checks::TEST_TERMS),
    Term::Since(Edition::V1_1, untested::TERMS),
    Term::List("words that name tests", words::TEST_WORDS),
    Term::List("words that name the work around tests", words::CHORE_WORDS),
    Term::List("extensions that a program's name is read without", words::PROGRAM_EXTENSIONS),
];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

pub struct Pipeline {
    pub file: String,
    /// The most that starts any of its steps.
    pub trigger: Trigger,
}

/// A command that a step reaches, with its variables filled in and its wrappers taken off.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Run {
    pub words: Vec<String>,
    pub place: Place,
    pub trigger: Trigger,
    pub check: Option<Kind>,
    /// `None` where its failure fails the pipeline.
    pub swallowed: Option<Swallowed>,
}

impl Run {
    pub fn command(&self) -> String {
        self.words.join(" ")
    }

    /// What becomes of a swallowed failure, as a finding says it.
    pub fn fate(&self) -> &'static str {
        let is_in_pipe = self.swallowed.as_ref().is_some_and(|swallowed| swallowed.is_in_pipe);
        if is_in_pipe { "lost in a pipe that has no `pipefail`" } else { "swallowed" }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Swallowed {
    /// The command that is let fail, which may be a script that leads to this one.
    pub place: Place,
    pub has_reason: bool,
    /// A pipe loses its failure, which its author may not know.
    pub is_in_pipe: bool,
}

#[derive(Default)]
pub struct Ci {
    pub pipelines: Vec<Pipeline>,
    pub runs: Vec<Run>,
    /// The names of the workflows in other repositories that steps hand over to.
    pub foreign: Vec<String>,
    /// The pipelines and their templates that cannot be read.
    pub malformed: Map<String, Malformed>,
    /// The files on a step's way that cannot be read or followed.
    pub dead_ends: Map<String, Malformed>,
}

impl Ci {
    pub fn gather<'a>(files: &'a Files, catalog: &Catalog<'a>, has_tests: bool) -> Self {
        let (mut reader, mut pipelines) = (Reader::new(files), Vec::new());
        for file in files.with_role(Role::Ci) {
            let Some(system) = ci::system_of(&file.path) else { continue };
            if matches!(file.reading, Reading::TooLarge | Reading::Unreadable) {
                reader
                    .malformed
                    .insert(file.path.clone(), Malformed { line: 1, cause: "it is too large or not readable".into() });
            }
            let first = reader.steps.len();
            reader.read(system, &file.path);
            let trigger = reader.steps[first..].iter().map(|step| step.frame.trigger).max().unwrap_or(Trigger::Never);
            pipelines.push(Pipeline { file: file.path.clone(), trigger });
        }
        let (runs, dead_ends) = trace::follow(&reader.steps, files, catalog, has_tests);
        let foreign = reader.steps.into_iter().filter_map(|step| step.foreign).collect();
        Self { pipelines, runs, foreign, malformed: reader.malformed, dead_ends }
    }

    pub fn checks(&self, kind: Kind) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.check == Some(kind))
    }
}
