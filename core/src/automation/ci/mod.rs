//! CI systems: a pipeline's files in, its steps out.

mod actions;
mod azure;
mod bitbucket;
mod buildkite;
mod circleci;
mod conditions;
mod elsewhere;
mod frame;
mod github;
mod gitlab;
mod jenkins;
mod others;
mod reader;
mod travis;
mod woodpecker;

pub use frame::{Frame, Trigger};
pub use reader::{Reader, Step};

use self::frame::NAME_FILLERS;
use self::reader::MOST_NESTING;
use crate::patterns::fits;
use crate::rubric::Term;

const WITH_LAX_PIPES: &[&str] = &[
    github::GITHUB.name,
    travis::TRAVIS.name,
    azure::AZURE.name,
    jenkins::JENKINS.name,
    bitbucket::BITBUCKET.name,
    buildkite::BUILDKITE.name,
    woodpecker::WOODPECKER.name,
];

pub const TRIGGER_TERMS: &[Term] = &[
    Term::Group(github::TERMS),
    Term::Group(conditions::TERMS),
    Term::Group(gitlab::TERMS),
    Term::Group(travis::TRIGGER_TERMS),
];
pub const STEP_TERMS: &[Term] = &[
    Term::Number("most levels of templates and local actions", MOST_NESTING as u64),
    Term::Group(github::STEP_TERMS),
    Term::Group(actions::TERMS),
    Term::Group(azure::TERMS),
    Term::Group(travis::TERMS),
    Term::Group(others::TERMS),
    Term::List("words of a step's name that may stand beside one that names tests", NAME_FILLERS),
    Term::List("CI systems whose own shell loses a failure in a pipe", WITH_LAX_PIPES),
];

pub struct System {
    pub name: &'static str,
    /// The files that start a pipeline. A `*` stands for anything, and `.yml` for `.yaml` too.
    pub files: &'static [&'static str],
    read: fn(&mut Reader<'_>, &Frame),
}

pub static SYSTEMS: &[&System] = &[
    &github::GITHUB,
    &github::FORGEJO,
    &gitlab::GITLAB,
    &circleci::CIRCLECI,
    &travis::TRAVIS,
    &azure::AZURE,
    &jenkins::JENKINS,
    &bitbucket::BITBUCKET,
    &buildkite::BUILDKITE,
    &woodpecker::WOODPECKER,
    &others::OTHERS,
    &elsewhere::ELSEWHERE,
];

pub fn system_of(path: &str) -> Option<&'static System> {
    if !super::is_yaml(path) && !path.contains("Jenkinsfile") {
        return None;
    }
    let path = path.strip_suffix(".yaml").map_or_else(|| path.to_owned(), |stem| format!("{stem}.yml"));
    let is_named = |pattern: &&str| fits(&path, pattern) && pattern.matches('/').count() == path.matches('/').count();
    SYSTEMS.iter().copied().find(|system| system.files.iter().any(is_named))
}
