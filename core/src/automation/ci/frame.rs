//! What a step of a pipeline inherits.

use std::rc::Rc;

use crate::automation::hearsay;
use crate::automation::shell::OnFailure;
use crate::automation::variables::Variables;
use crate::automation::words::names_tests;
use crate::data::Node;
use crate::spelling::{is_one_of, name_words};

pub(super) const NAME_FILLERS: &[&str] =
    &["run", "running", "execute", "all", "the", "suite", "integration", "with", "coverage"];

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
    pub(super) fn on_change_if(is_on_change: bool) -> Self {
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
    pub(super) depth: usize,
}

impl Frame {
    pub(super) fn limited_to(mut self, trigger: Trigger) -> Self {
        self.trigger = self.trigger.min(trigger);
        self
    }

    pub(super) fn with_variables(mut self, name: &str, node: &Node, to_shell: fn(&str) -> String) -> Self {
        if !node.is_null() {
            let mut variables = Variables::within(&self.variables);
            variables.add_node(name, node, to_shell);
            self.variables = Rc::new(variables);
        }
        self
    }

    /// Sets `prefix.name` to the default of each declared parameter.
    pub(super) fn with_defaults<'n>(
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

    pub(super) fn with_matrix(self, name: &str, matrix: &Node, to_shell: fn(&str) -> String) -> Self {
        let mut variables = Variables::within(&self.variables);
        [matrix, &matrix["include"]].into_iter().for_each(|values| variables.add_node(name, values, to_shell));
        Self { variables: Rc::new(variables), ..self }
    }

    pub(super) fn in_folder(self, folder: Option<String>) -> Self {
        Self { folder: folder.map_or(self.folder, Rc::from), ..self }
    }

    /// After commands in the same shell, which may have left it in any folder.
    pub(super) fn after(self, commands: &Node) -> Self {
        let has_moved = commands.texts().flat_map(str::split_whitespace).any(|word| word == "cd" || word == "pushd");
        self.in_folder(has_moved.then(|| "*".to_owned()))
    }

    /// Inside a step, whose own keys may carry a reason.
    pub(super) fn in_step(mut self, step: &Node) -> Self {
        let last = step.entries().map(|(_, value)| value.line).max().unwrap_or(step.line);
        self.headings.push((self.file.clone(), step.line, last));
        let name = step["name"].text().unwrap_or_default();
        self.speaks_of_tests = hearsay::step_speaks_of_tests(name);
        self.is_named_for_tests =
            names_tests(name) && name_words(name).all(|word| names_tests(word) || is_one_of(word, NAME_FILLERS));
        self
    }

    /// Under a `setting` of `owner` that lets it fail.
    pub(super) fn tolerated_if(mut self, is_tolerated: bool, owner: &Node, setting: &Node) -> Self {
        if is_tolerated {
            self.is_tolerated = true;
            self.headings.extend([owner.line, setting.line].map(|line| (self.file.clone(), line, line)));
        }
        self
    }
}
