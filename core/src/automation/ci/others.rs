//! Systems of which only the commands are read, wherever in the file they stand.

use super::{Frame, Reader, System};
use crate::data::{self, Node, Value};
use crate::patterns::fits_any;
use crate::rubric::Term;

pub static OTHERS: System = System {
    name: "AppVeyor, Cirrus, Semaphore and SourceHut (commands only)",
    files: &["appveyor.yml", ".appveyor.yml", ".cirrus.yml", ".semaphore/semaphore.yml", ".build.yml", ".builds/*.yml"],
    read,
};

const COMMAND_KEYS: &[&str] = &["*script", "commands", "tasks"];

pub const TERMS: &[Term] = &[Term::List("keys that hold the commands of other CI systems", COMMAND_KEYS)];

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    // These systems take more than the standard allows, so a file that does not parse is not accused of it.
    let Some(Ok(root)) = reader.text(&frame.file).map(data::yaml) else { return };
    let frame = frame.clone().in_folder(Some("*".into()));
    let mut waiting: Vec<(&Node, bool)> = vec![(&root, false)];
    while let Some((node, is_command)) = waiting.pop() {
        match &node.value {
            Value::Scalar(_) if is_command => reader.add_script(&frame, node, str::to_owned),
            Value::List(items) => waiting.extend(items.iter().map(|item| (item, is_command))),
            Value::Table(_) => {
                waiting.extend(node.entries().map(|(key, inner)| (inner, is_command || fits_any(key, COMMAND_KEYS))));
            }
            _ => {}
        }
    }
}
