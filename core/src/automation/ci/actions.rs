//! Published actions, as the commands that they run.

use super::github::to_shell;
use crate::automation::Script;
use crate::automation::words::names_tests;
use crate::data::Node;
use crate::rubric::Term;

/// A part of an action's name, the command that it runs, and the inputs that hold its arguments, with any default.
const ACTIONS: &[(&str, &[&str])] = &[
    ("actions-rs/cargo", &["cargo", "command", "args"]),
    ("rs-cargo", &["cargo", "command", "args"]),
    ("actions-rust-cross", &["cargo", "command", "args"]),
    ("tarpaulin", &["cargo tarpaulin", "args"]),
    ("clippy", &["cargo clippy"]),
    ("audit-check", &["cargo audit"]),
    ("cargo-deny-action", &["cargo deny check"]),
    ("gradle", &["gradle", "arguments"]),
    ("maven", &["mvn", "goals", "maven-args", "args"]),
    ("mxcl/xcodebuild", &["xcodebuild", "action=test"]),
    ("xcodebuild", &["xcodebuild", "action"]),
    ("cypress-io/github-action", &["cypress run"]),
    ("jest-coverage-report-action", &["jest"]),
    ("pytest-action", &["pytest"]),
    ("php-actions/phpunit", &["phpunit"]),
    ("php-actions/composer", &["composer", "command"]),
    ("action-tox", &["tox"]),
    ("tox-action", &["tox"]),
    ("action-ctest", &["ctest"]),
    ("julia-runtest", &["runtests"]),
    ("check-r-package", &["R check"]),
    ("npm-script", &["npm run", "script"]),
    ("borales/actions-yarn", &["yarn", "cmd"]),
    ("docker/build-push-action", &["docker build"]),
    ("golangci-lint-action", &["golangci-lint run"]),
    ("ruff-action", &["ruff check"]),
    ("pre-commit/action", &["pre-commit run"]),
    ("action-shellcheck", &["shellcheck"]),
    ("govulncheck-action", &["govulncheck"]),
    ("pip-audit", &["pip-audit"]),
    ("securego/gosec", &["gosec", "args"]),
];
const COMMAND_INPUTS: &[&str] = &[
    "run",
    "command",
    "script",
    "cmd",
    "commands",
    "test-script",
    "test-command",
    "test_command",
    "coverageCommand",
    "runCmd",
    "inlineScript",
    "test",
];
const TEST_INPUTS: &[&str] = &["testPreset", "workflowPreset", "run-test", "run-tests"];
const COMMAND_VARIABLES: &[&str] = &["CIBW_TEST_COMMAND"];

pub const TERMS: &[Term] = &[
    Term::Table("published actions, with the command that each runs and the inputs that it passes", ACTIONS),
    Term::List("inputs of an action that hold a command", COMMAND_INPUTS),
    Term::List("inputs that make an action run tests", TEST_INPUTS),
    Term::List("variables of a step that hold a command", COMMAND_VARIABLES),
];

pub fn folder(inputs: &Node) -> Option<&str> {
    ["working-directory", "working_directory", "workdir", "context"].iter().find_map(|key| inputs[key].text())
}

/// What a step with `uses` runs. The first script stands for the action itself, and may be empty.
pub fn scripts(used: &str, step: &Node) -> Vec<Script> {
    let name = used.split('@').next().unwrap_or(used).to_ascii_lowercase();
    let inputs = &step["with"];
    let known = ACTIONS.iter().find(|(part, _)| name.contains(part) && inputs["runTests"].text() != Some("false"));
    let (own, passed) = match known {
        Some((_, [program, passed @ ..])) => {
            let value = |input: &&'static str| match input.split_once('=') {
                Some((input, default)) => inputs[input].text().or(Some(default)),
                None => inputs[input].text(),
            };
            let arguments = passed.iter().filter_map(value).flat_map(str::split_whitespace);
            ([*program].into_iter().chain(arguments).collect::<Vec<_>>().join(" "), passed)
        }
        _ if is_named_for_tests(&name)
            || inputs["command"].text().is_some_and(|command| matches!(command, "test" | "nextest"))
            || TEST_INPUTS.iter().any(|input| inputs[input].text().is_some_and(|value| value != "false")) =>
        {
            (format!("{} test", name.replace('/', "-")), &[][..])
        }
        _ => (String::new(), &[][..]),
    };
    let commands = COMMAND_INPUTS
        .iter()
        .filter(|input| !passed.contains(input) && !name.ends_with("github-script"))
        .map(|input| &inputs[input]);
    let commands = commands.chain(COMMAND_VARIABLES.iter().map(|name| &step["env"][name]));
    let commands = commands.filter_map(|node| Some(Script::new(node.value_line, to_shell(node.text()?))));
    [Script::new(step["uses"].line, to_shell(&own))].into_iter().chain(commands).collect()
}

/// The owner's name says nothing of what an action does.
fn is_named_for_tests(name: &str) -> bool {
    name.split_once('/').is_some_and(|(_, action)| names_tests(action))
}
