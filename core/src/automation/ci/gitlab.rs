//! GitLab CI.

use super::conditions::{self, Event};
use super::reader::STEP_BYTES;
use super::{Frame, Reader, System, Trigger};
use crate::automation::variables::{any_operand, rewrite};
use crate::collections::{Map, Set};
use crate::data::Node;
use crate::patterns::fits;
use crate::rubric::Term;

pub static GITLAB: System = System { name: "GitLab CI", files: &[".gitlab-ci.yml"], read };

const SETTINGS: &[&str] =
    &["default", "include", "stages", "variables", "workflow", "image", "services", "cache", "spec"];
const OCCASIONS: &[&str] = &["tags", "schedules", "web", "api", "triggers", "pipelines", "chat"];
const MOST_PARENTS: usize = 32;
const MOST_REFERENCES: usize = 4;
const CHANGES: &[&str] = &["push", "merge_request_event", "external_pull_request_event"];

pub const TERMS: &[Term] = &[
    Term::List("sources of a GitLab pipeline that count as a change", CHANGES),
    Term::List("occasions that a GitLab job may be kept for", OCCASIONS),
    Term::List("keys of a GitLab pipeline that are no jobs", SETTINGS),
];

fn to_shell(text: &str) -> String {
    rewrite(text, ("$[[", "]]"), any_operand)
}

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let documents = included(reader, frame);
    let mut pipeline = Pipeline { keys: Map::default() };
    for (frame, root) in &documents {
        root.entries().for_each(|(name, node)| pipeline.keys.entry(name).or_default().push((frame, node)));
    }
    let rules = pipeline
        .setting("workflow", "rules")
        .map_or(Trigger::Change, |(_, rules)| pipeline.by_rules(rules, "on_success"));
    let globals = documents.iter().rev().map(|(_, root)| &root["variables"]);
    let frame =
        globals.fold(frame.clone().limited_to(rules), |frame, variables| frame.with_variables("", variables, to_shell));
    for name in pipeline.keys.keys().filter(|name| !name.starts_with('.') && !SETTINGS.contains(name)) {
        pipeline.job(name, &frame, reader);
    }
}

/// The file and all that it includes, those that win first.
fn included(reader: &mut Reader<'_>, frame: &Frame) -> Vec<(Frame, Node)> {
    let mut files = Set::from_iter([frame.file.to_string()]);
    let mut documents = Vec::new();
    while let Some(file) = files.get_index(documents.len()) {
        let frame = Frame { file: file.as_str().into(), ..frame.clone() };
        let root = reader.document(&frame);
        let children = root.entries().flat_map(|(_, job)| job["trigger"]["include"].items());
        for include in root["include"].items().iter().chain(children) {
            match include.text().or(include["local"].text()).filter(|local| !local.contains("://")) {
                Some(local) if local.contains('*') && reader.afford(&frame, reader.files.len()) => {
                    let paths = reader.files.iter().map(|file| &file.path);
                    files.extend(
                        paths.filter(|path| fits(path, &local.trim_start_matches('/').replace("**/", "*"))).cloned(),
                    );
                }
                Some(local) => files.extend(crate::path::join("", local)),
                None => {
                    let named =
                        ["file", "template", "remote", "component"].iter().find_map(|key| include[key].texts().next());
                    reader.add_foreign(&frame, include.line, named.or(include.text()).unwrap_or_default());
                }
            }
        }
        documents.push((frame, root));
    }
    documents
}

struct Pipeline<'a> {
    /// Each top-level key, with its definitions.
    keys: Map<&'a str, Vec<(&'a Frame, &'a Node)>>,
}

impl<'a> Pipeline<'a> {
    /// A job's definitions and those that it extends, nearest first.
    fn lineage(&self, name: &str) -> Vec<(&'a Frame, &'a Node)> {
        let (mut waiting, mut seen, mut lineage) = (vec![name], Set::default(), Vec::new());
        while let Some(name) = waiting.pop().filter(|_| seen.len() < MOST_PARENTS) {
            if let Some(definitions) = self.keys.get(name).filter(|_| seen.insert(name)) {
                lineage.extend(definitions.iter().take(MOST_PARENTS).copied());
                waiting.extend(definitions.iter().flat_map(|(_, node)| node["extends"].texts()).take(MOST_PARENTS));
            }
        }
        lineage
    }

    fn setting(&self, job: &str, key: &str) -> Option<(&'a Frame, &'a Node)> {
        self.lineage(job).into_iter().find_map(|(frame, node)| Some((frame, node.get(key)?)))
    }

    /// A list's items, with nested lists and `!reference [job, key]` unfolded.
    fn flattened(&self, node: &'a Node, depth: usize, items: &mut Vec<&'a Node>) {
        let referred = match node.items() {
            [job, key] => job.text().zip(key.text()).and_then(|(job, key)| self.setting(job, key)),
            _ => None,
        };
        match (referred, node.items()) {
            _ if depth > 2 * MOST_REFERENCES || items.len() > MOST_PARENTS * MOST_PARENTS => {}
            (Some((_, target)), _) => self.flattened(target, depth + 1, items),
            (None, [only]) if std::ptr::eq(only, node) => items.push(node),
            (None, nested) => {
                items.push(node);
                nested.iter().for_each(|item| self.flattened(item, depth + 1, items));
            }
        }
    }

    fn items(&self, node: &'a Node) -> Vec<&'a Node> {
        let mut items = Vec::new();
        self.flattened(node, 0, &mut items);
        items.retain(|item| !matches!(item.value, crate::data::Value::List(_)));
        items
    }

    fn job(&self, name: &str, frame: &Frame, reader: &mut Reader<'_>) {
        let lineage = self.lineage(name);
        if !reader.afford(frame, lineage.len() * STEP_BYTES) {
            return;
        }
        let (_, job) = lineage[0];
        let mut frame = frame.clone().limited_to(self.trigger(name));
        for (_, node) in lineage.iter().rev() {
            frame = frame.with_variables("", &node["variables"], to_shell).with_variables(
                "",
                &node["parallel"]["matrix"],
                to_shell,
            );
        }
        frame.file = lineage[0].0.file.clone();
        if let Some((_, setting)) = self.setting(name, "allow_failure") {
            frame = frame.tolerated_if(setting.is_true(), job, setting);
        }
        if let Some((_, child)) = self.setting(name, "trigger").filter(|(_, child)| child.get("include").is_none()) {
            reader.add_foreign(&frame, child.line, child.text().or(child["project"].text()).unwrap_or(name));
        }
        let Some(script) = self.setting(name, "script") else { return };
        let before = self.setting(name, "before_script").or_else(|| self.setting("default", "before_script"));
        for (owner, node) in before.into_iter().chain([script]) {
            let inner = Frame { file: owner.file.clone(), ..frame.clone() };
            reader.add_lines(&inner, self.items(node).into_iter(), to_shell);
            frame = frame.after(node);
        }
    }

    fn trigger(&self, name: &str) -> Trigger {
        let setting = |key| self.setting(name, key).map(|(_, node)| node);
        let references = |key| {
            setting(key).map(|node| node.get("refs").unwrap_or(node).texts().collect::<Vec<_>>()).unwrap_or_default()
        };
        let when = setting("when").and_then(Node::text).unwrap_or("on_success");
        let (only, except) = (references("only"), references("except"));
        let mut branches = only.iter().copied().filter(|name| !OCCASIONS.contains(name)).peekable();
        let is_occasional = !only.is_empty() && (branches.peek().is_none() || conditions::only_releases(branches));
        let excludes_changes =
            except.contains(&"pushes") || except.contains(&"branches") && !only.contains(&"merge_requests");
        setting("rules")
            .map_or(by_when(when), |rules| self.by_rules(rules, when))
            .min(Trigger::on_change_if(!is_occasional && !excludes_changes))
    }

    /// The first rule that holds decides, so one that surely holds hides all after it.
    fn by_rules(&self, rules: &'a Node, default: &str) -> Trigger {
        let rules = self.items(rules);
        let best = |event: Event<'_>| {
            let mut best = Trigger::Never;
            for rule in &rules {
                let holds = rule["if"].text().map_or(Some(true), |condition| conditions::holds(condition, event));
                if holds != Some(false) {
                    best = best.max(by_when(rule["when"].text().unwrap_or(default)));
                }
                if holds == Some(true) && rule.get("changes").or(rule.get("exists")).is_none() {
                    break;
                }
            }
            best
        };
        let on_change = CHANGES.iter().map(|source| best(&[("$CI_PIPELINE_SOURCE", source), ("$CI_COMMIT_TAG", "")]));
        on_change.fold(best(&[]).min(Trigger::Occasion), Trigger::max)
    }
}

fn by_when(when: &str) -> Trigger {
    if when == "never" { Trigger::Never } else { Trigger::on_change_if(when != "manual") }
}
