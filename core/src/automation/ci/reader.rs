//! Collects the steps that each CI system finds, within limits.

use std::rc::Rc;

use super::{Frame, System, Trigger, WITH_LAX_PIPES};
use crate::automation::shell::OnFailure;
use crate::automation::{Script, may_have_strict_pipes};
use crate::collections::Map;
use crate::data::{self, Malformed, Node};
use crate::evidence::Files;

pub(super) const MOST_NESTING: usize = 16;
const MOST_READ_BYTES: usize = 32 << 20;
/// Of a template times its depth, since all that enclose it are still in memory.
const MOST_NESTED_BYTES: usize = 8 << 20;
pub(super) const STEP_BYTES: usize = 256;
const MOST_LINES_BETWEEN: u32 = 50;

pub struct Step {
    pub frame: Frame,
    /// Empty where the step runs nothing that is known.
    pub script: Script,
    /// The name of the workflow in another repository that it hands over to.
    pub foreign: Option<String>,
}

/// Collects the steps of every pipeline.
pub struct Reader<'a> {
    pub(super) files: &'a Files,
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
            has_lax_pipes: WITH_LAX_PIPES.contains(&system.name) && !self.text(path).is_some_and(may_have_strict_pipes),
            headings: Vec::new(),
            depth: 0,
        };
        (system.read)(self, &frame);
    }

    pub(super) fn text(&self, path: &str) -> Option<&'a str> {
        Some(&self.files.open(path)?.automation.as_ref()?.text)
    }

    pub(super) fn documents(&mut self, frame: &Frame) -> Vec<Node> {
        let text = self.text(&frame.file).filter(|text| self.afford(frame, text.len()));
        data::yaml_documents(text.unwrap_or_default()).unwrap_or_else(|malformed| {
            self.malformed.insert(frame.file.to_string(), malformed);
            Vec::new()
        })
    }

    /// The last document, since any before it is a header.
    pub(super) fn document(&mut self, frame: &Frame) -> Node {
        self.documents(frame).into_iter().rfind(|document| !document.is_null()).unwrap_or_default()
    }

    /// The frame for a template or command that `frame` uses, unless they nest too deep.
    pub(super) fn enter(&mut self, frame: &Frame, file: &str) -> Option<Frame> {
        let inner = Frame { file: file.into(), depth: frame.depth + 1, ..frame.clone() };
        (inner.trigger != Trigger::Never && self.afford(&inner, STEP_BYTES)).then_some(inner)
    }

    pub(super) fn afford(&mut self, frame: &Frame, bytes: usize) -> bool {
        self.read_bytes = self.read_bytes.saturating_add(bytes);
        let is_shallow = frame.depth <= MOST_NESTING && bytes.saturating_mul(frame.depth) <= MOST_NESTED_BYTES;
        let has_room = is_shallow && self.read_bytes <= MOST_READ_BYTES;
        if !has_room {
            let malformed = Malformed { line: 1, cause: "its parts use each other too deeply or too often".into() };
            self.malformed.entry(frame.file.to_string()).or_insert(malformed);
        }
        has_room
    }

    pub(super) fn add(&mut self, frame: &Frame, script: Script, foreign: Option<&str>) {
        if self.afford(frame, STEP_BYTES + script.text.len()) && frame.trigger != Trigger::Never {
            self.steps.push(Step { frame: frame.clone(), script, foreign: foreign.map(str::to_owned) });
        }
    }

    pub(super) fn add_command(&mut self, frame: &Frame, line: u32, text: impl Into<String>) {
        self.add(frame, Script::new(line, text), None);
    }

    pub(super) fn add_foreign(&mut self, frame: &Frame, line: u32, name: &str) {
        self.add(frame, Script::new(line, ""), Some(name));
    }

    /// Adds a command, or a list of them that one shell runs in turn.
    pub(super) fn add_script(&mut self, frame: &Frame, node: &Node, to_shell: fn(&str) -> String) {
        self.add_lines(frame, node.items().iter().flat_map(Node::items), to_shell);
    }

    /// Commands that follow each other in the file become one script, with each on its own line.
    pub(super) fn add_lines<'n>(
        &mut self,
        frame: &Frame,
        nodes: impl Iterator<Item = &'n Node>,
        to_shell: fn(&str) -> String,
    ) {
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
