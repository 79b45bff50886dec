//! Task runners: their files as named tasks, and their command lines as calls of those.

mod cargo;
mod cargo_make;
mod composer;
mod container;
mod deno;
mod dotnet_build;
mod fastlane;
mod gradle;
mod hatch;
mod just;
mod make;
mod maven;
mod mise;
mod nox;
mod npm;
mod pre_commit;
mod python_scripts;
mod rake;
mod taskfile;
mod tox;
mod turbo;

use std::sync::LazyLock;

use super::Script;
use super::shell::assignment;
use super::words::{Arguments, owned};
use crate::collections::Map;
use crate::data::{Malformed, Node};
use crate::path;
use crate::patterns::{Endings, fits};
use crate::rubric::Term;

pub use maven::may_override_settings;

pub const GENERATED_TEST_TASKS: &[&str] = &["check", "test"];
pub const TASKS_THAT_TEST: &[&str] = &["check", "distcheck", "ci", "coverage"];

pub const TERMS: &[Term] = &[
    Term::List("tasks of a generated build that run its tests for certain", GENERATED_TEST_TASKS),
    Term::List("tasks that run tests if they are defined out of sight, besides those named for tests", TASKS_THAT_TEST),
    Term::Group(npm::TERMS),
    Term::Group(make::TERMS),
    Term::List("built-in commands of Composer", composer::BUILT_IN),
    Term::List("properties of a Maven project that skip its tests", maven::SKIPPING_PROPERTIES),
    Term::Group(rake::TERMS),
    Term::List("environments that tox always has", tox::INTERPRETERS),
    Term::List("folders of the scripts that are tasks of mise", mise::TASK_FOLDERS),
    Term::List("actions of a lane that run tests", fastlane::TEST_ACTIONS),
    Term::List("calls of a build program that run tests", dotnet_build::TEST_CALLS),
];

type Reading = Result<Option<Tasks>, Malformed>;

pub struct Runner {
    pub name: &'static str,
    /// Names, or ends of paths. A `*` stands for anything.
    pub files: &'static [&'static str],
    pub programs: &'static [&'static str],
    /// Its tasks are looked for where a guide names them.
    pub is_documented: bool,
    /// Gives nothing for a file that several tools share, if this one has no part in it.
    pub(super) read: fn(path: &str, text: &str) -> Reading,
    pub call: fn(words: &[String]) -> Option<Call>,
}

pub static RUNNERS: &[&Runner] = &[
    &npm::NPM,
    &turbo::TURBO,
    &deno::DENO,
    &gradle::GRADLE,
    &maven::MAVEN,
    &make::MAKE,
    &just::JUST,
    &taskfile::TASK,
    &rake::RAKE,
    &tox::TOX,
    &nox::NOX,
    &hatch::HATCH,
    &python_scripts::PDM,
    &python_scripts::POE,
    &python_scripts::PIPENV,
    &python_scripts::PIXI,
    &python_scripts::TASKIPY,
    &nox::INVOKE,
    &mise::MISE,
    &cargo::CARGO,
    &cargo_make::CARGO_MAKE,
    &composer::COMPOSER,
    &container::COMPOSE,
    &container::DOCKER,
    &pre_commit::PRE_COMMIT,
    &fastlane::FASTLANE,
    &dotnet_build::DOTNET_BUILD,
];

pub fn readers_of(path: &str) -> impl Iterator<Item = &'static Runner> {
    static ENDINGS: LazyLock<Endings> = LazyLock::new(|| Endings::of(RUNNERS.iter().flat_map(|runner| runner.files)));
    let name = path::name(path);
    let is_named = move |pattern: &&str| {
        let is_whole_name =
            || pattern.len().checked_sub(name.len() + 1).is_some_and(|at| pattern.as_bytes()[at] == b'/');
        fits(name, pattern) || is_whole_name() && path.ends_with(pattern)
    };
    let runners = if ENDINGS.may_fit(name) { RUNNERS } else { &[] };
    runners.iter().copied().filter(move |runner| runner.files.iter().any(is_named))
}

pub fn started_by(program: &str) -> impl Iterator<Item = &'static Runner> {
    RUNNERS.iter().copied().filter(move |runner| runner.programs.contains(&program))
}

/// What one file defines.
#[derive(Debug, Default)]
pub struct Tasks {
    /// A name with a `*` stands for all that fit it.
    pub named: Map<String, Task>,
    /// What runs when no task is named.
    pub default: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Patterns of other files whose tasks it takes in, each with the prefix that their names get.
    pub includes: Vec<(String, String)>,
    /// The name by which a workspace picks it.
    pub package: String,
    /// What else a call may name, such as the packages that may bring a program.
    pub other_names: Vec<String>,
    /// It is read only when another file includes it, or a call names it.
    pub is_part: bool,
    /// It may define tasks that cannot be seen here.
    pub is_open: bool,
    /// Its shell gives a pipe the result of its last command alone.
    pub has_lax_pipes: bool,
    /// Its settings turn the tests off.
    pub skips_tests: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Task {
    /// The tasks that run with it.
    pub needs: Vec<String>,
    pub scripts: Vec<Script>,
    pub variables: Vec<(String, String)>,
    pub folder: Option<String>,
}

impl Tasks {
    fn task(&mut self, name: &str) -> &mut Task {
        self.named.entry(name.to_owned()).or_default()
    }

    /// From a table of names and what `task` makes of each value. Nothing where the table is absent.
    fn from_table(table: &Node, task: impl Fn(&Node) -> Task) -> Option<Self> {
        let named = table.entries().map(|(name, node)| (name.to_owned(), task(node))).collect();
        (!table.is_null()).then(|| Self { named, ..Self::default() })
    }
}

impl Task {
    /// Runs each text of `node` as `to_shell` has it.
    fn running(node: &Node, to_shell: impl Fn(&str) -> String) -> Self {
        let scripts = node.items().iter().filter_map(|item| Some(Script::new(item.value_line, to_shell(item.text()?))));
        Self { scripts: scripts.collect(), ..Self::default() }
    }

    fn needing<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.needs.extend(owned(names));
        self
    }

    fn in_folder(self, folder: &Node) -> Self {
        Self { folder: folder.text().map(str::to_owned), ..self }
    }
}

/// A one-line script to which its runner appends the call's arguments.
fn with_arguments(text: &str) -> String {
    format!("{} $@", text.trim_end())
}

/// A command that is written as a list of words.
fn joined(words: &Node) -> Script {
    let quoted =
        |word: &str| if word.contains(' ') && words.items().len() > 1 { format!("'{word}'") } else { word.to_owned() };
    Script::new(words.value_line, words.texts().map(quoted).collect::<Vec<_>>().join(" "))
}

/// The section `[tool.NAME]` of a Python project's manifest. Most have none, and are not parsed.
fn tool_section(text: &str, name: &str) -> Result<Node, Malformed> {
    if text.contains(&format!("tool.{name}")) {
        Ok(crate::data::toml(text)?["tool"][name].clone())
    } else {
        Ok(Node::default())
    }
}

/// A command line that asks a runner for tasks.
#[derive(Debug, Default)]
pub struct Call {
    /// Empty for the default.
    pub names: Vec<String>,
    pub arguments: Vec<String>,
    pub variables: Vec<(String, String)>,
    pub folder: Option<String>,
    pub file: Option<String>,
    /// It goes to the members of a workspace that fit these filters, or to all if there is none.
    pub members: Option<Vec<String>>,
    /// The command that runs if there is no such task.
    pub otherwise: Vec<String>,
    /// It is no fault if there is no such task.
    pub is_optional: bool,
    /// The runner may get the task from a plug-in.
    pub is_open: bool,
    /// It builds a container's image.
    pub builds_image: bool,
    /// Files from which another tool writes the runner's own.
    pub generated_from: &'static [&'static str],
}

impl Call {
    /// Operands name tasks, or set variables.
    fn of_operands(operands: &[&str]) -> Self {
        let variables = operands.iter().filter_map(|word| assignment(word));
        Self {
            names: owned(operands.iter().copied().filter(|word| !word.contains('='))),
            variables: variables.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            ..Self::default()
        }
    }

    /// The operand names a task, and the rest are its arguments.
    fn of_first(arguments: &Arguments<'_>) -> Self {
        let passed = arguments.rest.iter().filter(|word| *word != "--").cloned().collect();
        Self { names: owned(arguments.operands.last().copied()), arguments: passed, ..Self::default() }
    }

    /// The same, where a name that is no task is a program.
    fn or_program(self) -> Self {
        Self { otherwise: [self.names.as_slice(), &self.arguments].concat(), ..self }
    }
}
