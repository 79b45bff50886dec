//! Bitbucket Pipelines.

use super::conditions::only_releases;
use super::{Frame, Reader, System, Trigger};
use crate::data::Node;

pub static BITBUCKET: System = System { name: "Bitbucket Pipelines", files: &["bitbucket-pipelines.yml"], read };

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let root = reader.document(frame);
    for (section, pipelines) in root["pipelines"].entries() {
        let is_for_releases = section == "branches" && only_releases(pipelines.entries().map(|(branch, _)| branch));
        let is_on_change = matches!(section, "default" | "branches" | "pull-requests") && !is_for_releases;
        walk(reader, pipelines, &frame.clone().limited_to(Trigger::on_change_if(is_on_change)));
    }
}

/// Steps stand in lists, stages and parallel groups, under the names of branches.
fn walk(reader: &mut Reader<'_>, node: &Node, frame: &Frame) {
    for (key, inner) in node.items().iter().flat_map(Node::entries) {
        let frame = frame.clone().limited_to(Trigger::on_change_if(inner["trigger"].text() != Some("manual")));
        match (key, inner.text()) {
            ("step", _) => step(reader, inner, frame),
            ("import", Some(name)) => reader.add_foreign(&frame, inner.line, name),
            _ => walk(reader, inner, &frame),
        }
    }
}

fn step(reader: &mut Reader<'_>, step: &Node, frame: Frame) {
    let strategy = &step["on-fail"]["strategy"];
    let frame = frame.in_step(step).tolerated_if(strategy.text() == Some("ignore"), step, strategy);
    reader.add_script(&frame, &step["script"], str::to_owned);
    if step["script"].items().iter().any(|item| item.get("pipe").is_some()) {
        reader.add_command(&frame, step.line, "");
    }
}
