//! Woodpecker, and Drone from which it came.

use super::{Frame, Reader, System, Trigger};
use crate::data::{Node, Value};

pub static WOODPECKER: System =
    System { name: "Woodpecker and Drone", files: &[".woodpecker.yml", ".woodpecker/*.yml", ".drone.yml"], read };

fn to_shell(text: &str) -> String {
    text.replace("$$", "$")
}

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    for root in reader.documents(frame) {
        let frame = frame.clone().limited_to(trigger(&root["when"]).min(trigger(&root["trigger"])));
        let frame = frame.with_matrix("", &root["matrix"], to_shell).with_variables("", &root["environment"], to_shell);
        let steps = root.get("steps").unwrap_or(&root["pipeline"]);
        match &steps.value {
            Value::Table(named) => named.iter().for_each(|(_, node)| step(reader, node, &frame)),
            _ => steps.items().iter().for_each(|node| step(reader, node, &frame)),
        }
    }
}

fn step(reader: &mut Reader<'_>, step: &Node, frame: &Frame) {
    let frame = frame.clone().in_step(step).limited_to(trigger(&step["when"])).with_variables(
        "",
        &step["environment"],
        to_shell,
    );
    let frame = frame.tolerated_if(step["failure"].text() == Some("ignore"), step, &step["failure"]);
    match step.get("commands") {
        Some(commands) => reader.add_script(&frame, commands, to_shell),
        None => reader.add_command(&frame, step.line, ""),
    }
}

fn trigger(conditions: &Node) -> Trigger {
    let admits_changes = |condition: &Node| {
        let events = condition["event"].get("include").unwrap_or(&condition["event"]);
        let admits = |event: &str| {
            (events.texts().next().is_none() || events.texts().any(|listed| listed == event))
                && condition["event"]["exclude"].texts().all(|excluded| excluded != event)
        };
        let only_tags = condition["ref"].texts().next().is_some()
            && condition["ref"].texts().all(|name| name.starts_with("refs/tags/"));
        (admits("push") || admits("pull_request")) && !only_tags
    };
    Trigger::on_change_if(conditions.items().is_empty() || conditions.items().iter().any(admits_changes))
}
