//! Buildkite. Its triggers are set on the server, so a step is taken to run on each change unless it says otherwise.

use super::conditions::{self, Event};
use super::{Frame, Reader, System};
use crate::automation::variables::{any_operand, rewrite};
use crate::data::Node;

pub static BUILDKITE: System = System {
    name: "Buildkite",
    files: &[".buildkite/*.yml", "buildkite.yml", ".buildkite.yml", "buildkite/pipeline.yml"],
    read,
};

const PUSH: Event<'_> = &[("build.source", "webhook"), ("build.tag", "")];

fn to_shell(text: &str) -> String {
    rewrite(&text.replace("$$", "$"), ("{{", "}}"), any_operand)
}

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    reader.document(frame).items().iter().for_each(|root| step(reader, root, frame));
}

/// The pipeline and its groups are steps that hold others.
fn step(reader: &mut Reader<'_>, node: &Node, frame: &Frame) {
    if !node["skip"].is_null() && !node["skip"].is_false() {
        return;
    }
    let (matrix, setting) = (&node["matrix"], &node["soft_fail"]);
    let frame = frame.clone().limited_to(conditions::trigger(node["if"].text().unwrap_or("true"), &[PUSH]));
    let frame = frame.with_variables("", &node["env"], to_shell).with_variables(
        "matrix",
        matrix.get("setup").unwrap_or(matrix),
        to_shell,
    );
    let frame = frame.tolerated_if(setting.is_true(), node, setting);
    for commands in [&node["command"], &node["commands"]] {
        reader.add_script(&frame.clone().in_step(node), commands, to_shell);
    }
    for (_, plugin) in node["plugins"].items().iter().flat_map(Node::entries) {
        let service = plugin["run"].text().map(|service| format!("docker compose run {service}"));
        let command =
            Some(plugin["command"].texts().collect::<Vec<_>>().join(" ")).filter(|command| !command.is_empty());
        reader.add_command(&frame, plugin.line, command.or(service).unwrap_or_default());
    }
    if let Some(pipeline) = node["trigger"].text() {
        reader.add_foreign(&frame, node.line, pipeline);
    }
    node["steps"].items().iter().for_each(|inner| step(reader, inner, &frame));
}
