//! The goals that Maven runs when it is given none, and the settings that skip its tests.

use super::{Call, Reading, Runner, Task, Tasks, with_arguments};
use crate::automation::words::{Arguments, owned};
use crate::data::Node;
use crate::ecosystem::jvm::maven::xml;
use crate::evidence::Files;
use crate::path;

pub const SKIPPING_PROPERTIES: &[&str] = &["skipTests", "maven.test.skip"];

pub static MAVEN: Runner =
    Runner { name: "Maven's default goals", files: &["pom.xml"], programs: &["mvn"], is_documented: false, read, call };

fn read(_path: &str, text: &str) -> Reading {
    if !text.contains("defaultGoal") && !SKIPPING_PROPERTIES.iter().any(|name| text.contains(name)) {
        return Ok(None);
    }
    let project = xml(text)?;
    let mut tasks = Tasks { skips_tests: skips_tests(&project, text), ..Tasks::default() };
    let to_shell = |goals: &str| with_arguments(&format!("mvn {}", goals.replace('\n', " ")));
    *tasks.task("default") = Task::running(&project["build"]["defaultGoal"], to_shell);
    Ok(Some(tasks))
}

/// A module, a profile or a plug-in's own settings may turn the tests on again.
fn skips_tests(project: &Node, text: &str) -> bool {
    let is_set_once =
        |name: &&str| project["properties"][*name].text() == Some("true") && text.matches(name).count() == 2;
    SKIPPING_PROPERTIES.iter().any(is_set_once)
        && !["<module>", "<skip>", "failsafe"].iter().any(|mark| text.contains(mark))
}

/// Whether a command may set the properties anew, or take another project's.
pub fn may_override_settings(words: &[String], folder: &str, files: &Files) -> bool {
    let may_override = |word: &String| {
        word.contains("skip") || ["$", "-P", "-f", "--file", "-s"].iter().any(|start| word.starts_with(start))
    };
    words.iter().any(may_override) || path::join(folder, ".mvn/maven.config").is_some_and(|file| files.exists(&file))
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-pl", "--projects", "-P", "-D", "-T", "-f", "--file", "-s"]);
    let has_goal = arguments.operands.iter().any(|operand| !operand.starts_with('$'));
    (!has_goal).then(|| Call { names: owned(["default"]), arguments: words[1..].to_vec(), ..Call::default() })
}
