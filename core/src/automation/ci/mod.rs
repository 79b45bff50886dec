//! CI systems: a pipeline's files in, its steps out.

mod actions;
mod azure;
mod bitbucket;
mod buildkite;
mod circleci;
mod conditions;
mod elsewhere;
mod github;
mod gitlab;
mod jenkins;
mod others;
mod travis;
mod woodpecker;

use std::rc::Rc;

use super::Script;
use super::shell::OnFailure;
use super::variables::Variables;
use super::words::names_tests;
use crate::collections::Map;
use crate::data::{self, Malformed, Node};
use crate::document::kinds::name_words;
use crate::evidence::Files;
use crate::path::is_one_of;
use crate::patterns::fits;
use crate::rubric::Term;

const MOST_NESTING: usize = 16;
const MOST_READ_BYTES: usize = 32 << 20;
/// Of a template times its depth, since all that enclose it are still in memory.
const MOST_NESTED_BYTES: usize = 8 << 20;
const STEP_BYTES: usize = 256;
const MOST_LINES_BETWEEN: u32 = 50;

const NAME_FILLERS: &[&str] = &["run", "running", "execute", "all", "the", "suite", "integration", "with", "coverage"];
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

/// What can start a step. A step starts no more often than the job and the pipeline around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    Never,
    /// Only a person, a schedule or a release.
    Occasion,
    /// A push or a merge request.
    Change,
}

impl Trigger {
    fn on_change_if(is_on_change: bool) -> Self {
        if is_on_change { Self::Change } else { Self::Occasion }
    }
}

/// What a step inherits from all that stands around it.
#[derive(Clone)]
pub struct Frame {
    pub file: Rc<str>,
    pub trigger: Trigger,
    /// The working folder, which may hold variables.
    pub folder: Rc<str>,
    pub variables: Rc<Variables>,
    /// The pipeline carries on if the step fails.
    pub is_tolerated: bool,
    /// Its name says that it runs the tests, and no more.
    pub is_named_for_tests: bool,
    /// Its name speaks of tests, perhaps among other things.
    pub speaks_of_tests: bool,
    /// Its shell is known to give a pipe the result of its last command alone.
    pub has_lax_pipes: bool,
    /// What its shell does when a command fails.
    pub on_failure: OnFailure,
    /// Where a reason for a swallowed failure may stand: a file, and a first and last line.
    pub headings: Vec<(Rc<str>, u32, u32)>,
    depth: usize,
}

impl Frame {
    fn limited_to(mut self, trigger: Trigger) -> Self {
        self.trigger = self.trigger.min(trigger);
        self
    }

    fn with_variables(mut self, name: &str, node: &Node, to_shell: fn(&str) -> String) -> Self {
        if !node.is_null() {
            let mut variables = Variables::within(&self.variables);
            variables.add_node(name, node, to_shell);
            self.variables = Rc::new(variables);
        }
        self
    }

    /// Sets `prefix.name` to the default of each declared parameter.
    fn with_defaults<'n>(
        self,
        prefix: &str,
        declared: impl Iterator<Item = (&'n str, &'n Node)>,
        to_shell: fn(&str) -> String,
    ) -> Self {
        let mut variables = Variables::within(&self.variables);
        declared.for_each(|(name, parameter)| {
            variables.add_node(&format!("{prefix}.{name}"), &parameter["default"], to_shell)
        });
        Self { variables: Rc::new(variables), ..self }
    }

    fn with_matrix(self, name: &str, matrix: &Node, to_shell: fn(&str) -> String) -> Self {
        let mut variables = Variables::within(&self.variables);
        [matrix, &matrix["include"]].into_iter().for_each(|values| variables.add_node(name, values, to_shell));
        Self { variables: Rc::new(variables), ..self }
    }

    fn in_folder(self, folder: Option<String>) -> Self {
        Self { folder: folder.map_or(self.folder, Rc::from), ..self }
    }

    /// After commands in the same shell, which may have left it in any folder.
    fn after(self, commands: &Node) -> Self {
        let has_moved = commands.texts().flat_map(str::split_whitespace).any(|word| word == "cd" || word == "pushd");
        self.in_folder(has_moved.then(|| "*".to_owned()))
    }

    /// Inside a step, whose own keys may carry a reason.
    fn in_step(mut self, step: &Node) -> Self {
        let last = step.entries().map(|(_, value)| value.line).max().unwrap_or(step.line);
        self.headings.push((self.file.clone(), step.line, last));
        let name = step["name"].text().unwrap_or_default();
        self.speaks_of_tests = super::hearsay::step_speaks_of_tests(name);
        self.is_named_for_tests =
            names_tests(name) && name_words(name).all(|word| names_tests(word) || is_one_of(word, NAME_FILLERS));
        self
    }

    /// Under a `setting` of `owner` that lets it fail.
    fn tolerated_if(mut self, is_tolerated: bool, owner: &Node, setting: &Node) -> Self {
        if is_tolerated {
            self.is_tolerated = true;
            self.headings.extend([owner.line, setting.line].map(|line| (self.file.clone(), line, line)));
        }
        self
    }
}

pub struct Step {
    pub frame: Frame,
    /// Empty where the step runs nothing that is known.
    pub script: Script,
    /// The name of the workflow in another repository that it hands over to.
    pub foreign: Option<String>,
}

/// Collects the steps of every pipeline.
pub struct Reader<'a> {
    files: &'a Files,
    pub steps: Vec<Step>,
    pub malformed: Map<String, Malformed>,
    read_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, steps: Vec::new(), malformed: Map::default(), read_bytes: 0 }
    }

    pub fn read(&mut self, system: &System, path: &str) {
        let frame = Frame {
            file: path.into(),
            trigger: Trigger::Change,
            folder: "".into(),
            variables: Rc::default(),
            is_tolerated: false,
            is_named_for_tests: false,
            speaks_of_tests: false,
            on_failure: OnFailure::Stops,
            has_lax_pipes: WITH_LAX_PIPES.contains(&system.name)
                && !self.text(path).is_some_and(super::may_have_strict_pipes),
            headings: Vec::new(),
            depth: 0,
        };
        (system.read)(self, &frame);
    }

    fn text(&self, path: &str) -> Option<&'a str> {
        Some(&self.files.open(path)?.automation.as_ref()?.text)
    }

    fn documents(&mut self, frame: &Frame) -> Vec<Node> {
        let text = self.text(&frame.file).filter(|text| self.afford(frame, text.len()));
        data::yaml_documents(text.unwrap_or_default()).unwrap_or_else(|malformed| {
            self.malformed.insert(frame.file.to_string(), malformed);
            Vec::new()
        })
    }

    /// The last document, since any before it is a header.
    fn document(&mut self, frame: &Frame) -> Node {
        self.documents(frame).into_iter().rfind(|document| !document.is_null()).unwrap_or_default()
    }

    /// The frame for a template or command that `frame` uses, unless they nest too deep.
    fn enter(&mut self, frame: &Frame, file: &str) -> Option<Frame> {
        let inner = Frame { file: file.into(), depth: frame.depth + 1, ..frame.clone() };
        (inner.trigger != Trigger::Never && self.afford(&inner, STEP_BYTES)).then_some(inner)
    }

    fn afford(&mut self, frame: &Frame, bytes: usize) -> bool {
        self.read_bytes = self.read_bytes.saturating_add(bytes);
        let is_shallow = frame.depth <= MOST_NESTING && bytes.saturating_mul(frame.depth) <= MOST_NESTED_BYTES;
        let has_room = is_shallow && self.read_bytes <= MOST_READ_BYTES;
        if !has_room {
            let malformed = Malformed { line: 1, cause: "its parts use each other too deeply or too often".into() };
            self.malformed.entry(frame.file.to_string()).or_insert(malformed);
        }
        has_room
    }

    fn add(&mut self, frame: &Frame, script: Script, foreign: Option<&str>) {
        if self.afford(frame, STEP_BYTES + script.text.len()) && frame.trigger != Trigger::Never {
            self.steps.push(Step { frame: frame.clone(), script, foreign: foreign.map(str::to_owned) });
        }
    }

    fn add_command(&mut self, frame: &Frame, line: u32, text: impl Into<String>) {
        self.add(frame, Script::new(line, text), None);
    }

    fn add_foreign(&mut self, frame: &Frame, line: u32, name: &str) {
        self.add(frame, Script::new(line, ""), Some(name));
    }

    /// Adds a command, or a list of them that one shell runs in turn.
    fn add_script(&mut self, frame: &Frame, node: &Node, to_shell: fn(&str) -> String) {
        self.add_lines(frame, node.items().iter().flat_map(Node::items), to_shell);
    }

    /// Commands that follow each other in the file become one script, with each on its own line.
    fn add_lines<'n>(&mut self, frame: &Frame, nodes: impl Iterator<Item = &'n Node>, to_shell: fn(&str) -> String) {
        let mut scripts: Vec<Script> = Vec::new();
        let mut end = 0;
        for (line, text) in nodes.filter_map(|node| Some((node.value_line, to_shell(node.text()?.trim_end())))) {
            let height = text.matches('\n').count() as u32;
            match scripts.last_mut() {
                Some(script) if (end + 1..end + MOST_LINES_BETWEEN).contains(&line) => {
                    script.text += &("\n".repeat((line - end) as usize) + &text)
                }
                _ => scripts.push(Script::new(line, text)),
            }
            end = line + height;
        }
        scripts.into_iter().for_each(|script| self.add(frame, script, None));
    }
}
