//! GitHub Actions, and the forges that share its format.

use super::conditions::{self, Event};
use super::{Frame, Reader, System, Trigger, actions};
use crate::automation::shell::{JUDGES, OnFailure};
use crate::automation::variables::{any_operand, rewrite};
use crate::automation::words::has_part;
use crate::automation::{Script, embedded};
use crate::collections::Set;
use crate::data::Node;
use crate::path;
use crate::rubric::Term;

pub static GITHUB: System = System { name: "GitHub Actions", files: &[".github/workflows/*.yml"], read };
pub static FORGEJO: System =
    System { name: "Forgejo and Gitea Actions", files: &[".forgejo/workflows/*.yml", ".gitea/workflows/*.yml"], read };

const CHANGE_EVENTS: &[&str] = &["push", "pull_request", "pull_request_target", "merge_group"];
const CHANGE_ACTIVITIES: &[&str] = &["opened", "synchronize", "synchronized", "ready_for_review", "checks_requested"];

const FAILING_MARKS: &[&str] = &["exit 1", "setFailed", "run: false", "run: test ", "run: '["];

const MOST_STEPS_TO_RETRY: usize = 8;

pub const STEP_TERMS: &[Term] = &[
    Term::Number("most steps down to a retry", MOST_STEPS_TO_RETRY as u64),
    Term::List("marks of a workflow that fails on a result that it kept", FAILING_MARKS),
];
pub const TERMS: &[Term] = &[
    Term::List("events that count as a change", CHANGE_EVENTS),
    Term::List("activities of a merge request that count as a change", CHANGE_ACTIVITIES),
];

pub fn to_shell(text: &str) -> String {
    rewrite(text, ("${{", "}}"), any_operand)
}

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let root = reader.document(frame);
    let on = &root["on"];
    let mut events = on.texts().chain(on.items().iter().flat_map(Node::entries).map(|(name, _)| name));
    if events.any(|event| event != "workflow_call") {
        let is_change = |event: &&str| {
            (on.get(event).is_some() || on.texts().any(|name| name == *event)) && admits_changes(event, &on[event])
        };
        let changes: Vec<&str> = CHANGE_EVENTS.iter().copied().filter(is_change).collect();
        let frame = with_defaults(frame.clone(), &on["workflow_dispatch"]["inputs"]);
        Workflow { reader, changes: &changes, open: vec![frame.file.to_string()] }.jobs(&root, frame);
    }
}

fn admits_changes(event: &str, filters: &Node) -> bool {
    let has = |key: &str| filters.get(key).is_some();
    let ignores_all =
        ["branches-ignore", "paths-ignore"].iter().any(|key| filters[key].texts().any(|pattern| pattern == "**"));
    let only_tags = (has("tags") || has("tags-ignore"))
        && !has("branches-ignore")
        && filters["branches"].texts().all(|name| name.starts_with('!'));
    let only_releases = event == "push" && conditions::only_releases(filters["branches"].texts());
    let has_activity = !has("types") || filters["types"].texts().any(|activity| CHANGE_ACTIVITIES.contains(&activity));
    has_activity && !ignores_all && !only_tags && !only_releases
}

fn with_defaults(frame: Frame, inputs: &Node) -> Frame {
    frame.with_defaults("inputs", inputs.entries(), to_shell)
}

struct Workflow<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The events of a change that start it.
    changes: &'r [&'r str],
    /// The files being read, so that one which uses itself ends.
    open: Vec<String>,
}

impl Workflow<'_, '_> {
    fn jobs(&mut self, root: &Node, frame: Frame) {
        let frame = with_settings(frame, root);
        let mut switched_off = Set::default();
        for (name, job) in root["jobs"].entries() {
            let frame = with_settings(self.guarded(frame.clone(), job), job);
            let waits_in_vain = job["if"].is_null() && job["needs"].texts().any(|needed| switched_off.contains(needed));
            if frame.trigger == Trigger::Never || waits_in_vain {
                switched_off.insert(name);
                continue;
            }
            let matrix = &job["strategy"]["matrix"];
            let frame = frame.with_matrix("matrix", matrix, to_shell);
            let has_lax_pipes = self.has_lax_pipes(root, job, &frame);
            let frame = self.tolerating(Frame { has_lax_pipes, ..frame }, job, &format!("needs.{name}."));
            match job["uses"].text() {
                Some(used) => self.reusable_workflow(used, job, &frame),
                None => self.steps(job["steps"].items(), &frame),
            }
        }
    }

    /// Unless a shell is named, that is so everywhere but on Windows. Other forges differ by their runners.
    fn has_lax_pipes(&self, root: &Node, job: &Node, frame: &Frame) -> bool {
        let mut machines =
            job["runs-on"].texts().flat_map(|machine| frame.variables.expand_one(&to_shell(machine))).peekable();
        let is_unix =
            machines.peek().is_some() && machines.all(|machine| has_part(&machine, &["ubuntu", "linux", "macos"]));
        let shell = [job, root].iter().find_map(|owner| owner["defaults"]["run"]["shell"].text());
        self.open[0].starts_with(".github/") && !frame.variables.has("SHELLOPTS") && shell.map_or(is_unix, is_lax_shell)
    }

    fn guarded(&self, frame: Frame, owner: &Node) -> Frame {
        let facts = |event| {
            let reference = if event == "pull_request" { "refs/pull/*" } else { "refs/heads/*" };
            [("github.event_name", event), ("github.ref", reference), ("github.ref_type", "branch")]
        };
        let events: Vec<_> = self.changes.iter().copied().map(facts).collect();
        let events: Vec<Event<'_>> = events.iter().map(|event| event.as_slice()).collect();
        frame.limited_to(conditions::trigger(owner["if"].text().unwrap_or("true"), &events))
    }

    /// A failure is not swallowed where something later in the file reads the outcome or an output.
    fn tolerating(&mut self, frame: Frame, owner: &Node, result: &str) -> Frame {
        let setting = &owner["continue-on-error"];
        let is_set = setting.text().is_some_and(|text| conditions::holds(text, &[]) == Some(true));
        let text = self.reader.text(&frame.file).filter(|text| is_set && self.reader.afford(&frame, text.len() / 16));
        let is_judged_later = text.is_some_and(|text| text.contains(result) && can_fail_on_purpose(text));
        frame.tolerated_if(is_set && !is_judged_later, owner, setting)
    }

    fn reusable_workflow(&mut self, used: &str, job: &Node, frame: &Frame) {
        match local_path(used).filter(|file| self.reader.text(file).is_some() && !self.open.contains(file)) {
            Some(file) => self.use_file(&file, job, frame),
            None if is_local(used) => {}
            None => self.reader.add_foreign(frame, job["uses"].line, used),
        }
    }

    fn steps(&mut self, steps: &[Node], frame: &Frame) {
        steps.iter().enumerate().for_each(|(index, step)| self.step(step, &steps[index + 1..], frame));
    }

    fn step(&mut self, step: &Node, later: &[Node], frame: &Frame) {
        let frame = self.guarded(frame.clone(), step).in_step(step).with_variables("", &step["env"], to_shell);
        let frame = frame.in_folder(step["working-directory"].text().map(to_shell));
        let result = format!("steps.{}.out", step["id"].text().unwrap_or_default());
        let frame = if is_retried(step, &result, later) { frame } else { self.tolerating(frame, step, &result) };
        let (run, shell) = (&step["run"], step["shell"].text().unwrap_or_default());
        if let Some(used) = step["uses"].text() {
            self.action(used, step, &frame);
        } else if shell.starts_with("python") || shell.starts_with("node") {
            let scripts = embedded::scripts(run.text().unwrap_or_default());
            self.reader.add_command(&frame, run.line, "");
            scripts.into_iter().for_each(|script| {
                self.reader.add(&frame, Script { line: run.value_line + script.line - 1, ..script }, None)
            });
        } else {
            let has_lax_pipes = if shell.is_empty() { frame.has_lax_pipes } else { is_lax_shell(shell) };
            self.reader.add_script(&Frame { has_lax_pipes, on_failure: on_failure(shell), ..frame }, run, to_shell);
        }
    }

    fn action(&mut self, used: &str, step: &Node, frame: &Frame) {
        let folder = local_path(used).or_else(|| path::join("", used).filter(|_| is_local(used)));
        let mut files = folder
            .iter()
            .flat_map(|folder| ["action.yml", "action.yaml"].map(|name| path::join(folder, name)))
            .flatten();
        match files.find(|file| self.reader.text(file).is_some()) {
            Some(file) if self.open.contains(&file) => {}
            Some(file) => self.use_file(&file, step, frame),
            None => {
                let frame = frame.clone().in_folder(actions::folder(&step["with"]).map(to_shell));
                actions::scripts(used, step).into_iter().for_each(|script| self.reader.add(&frame, script, None));
            }
        }
    }

    /// Reads a reusable workflow or a composite action in place.
    fn use_file(&mut self, file: &str, user: &Node, frame: &Frame) {
        let Some(frame) = self.reader.enter(frame, file) else { return };
        let root = self.reader.document(&frame);
        let inputs = root.get("inputs").unwrap_or(&root["on"]["workflow_call"]["inputs"]);
        let frame = with_defaults(frame, inputs)
            .with_variables("inputs", &user["with"], to_shell)
            .in_folder(Some(String::new()));
        self.open.push(file.to_owned());
        self.steps(root["runs"]["steps"].items(), &frame);
        self.jobs(&root, frame);
        self.open.pop();
    }
}

/// Plain `bash` is started with `pipefail`, and one with options of its own is not.
fn is_lax_shell(shell: &str) -> bool {
    shell == "sh" || (shell.starts_with("bash ") || shell.starts_with("sh ")) && !shell.contains("pipefail")
}

/// A shell that is spelt out gets no `-e`. A login shell may have it from its profile.
fn on_failure(shell: &str) -> OnFailure {
    let words: Vec<&str> = shell.split_whitespace().filter(|word| !word.starts_with("--no")).collect();
    if matches!(words[..], ["bash" | "sh", "{0}"]) { OnFailure::CarriesOn } else { OnFailure::Stops }
}

/// Whether a later step, which may fail, runs the same command again depending on this one's result.
fn is_retried(step: &Node, result: &str, later: &[Node]) -> bool {
    let Some(command) = step["run"].text().and_then(|text| text.split("||").next()) else { return false };
    let holds = |node: &Node, part: &str| node.text().is_some_and(|text| text.contains(part));
    later.iter().take(MOST_STEPS_TO_RETRY).any(|retry| {
        holds(&retry["if"], result) && holds(&retry["run"], command.trim()) && retry["continue-on-error"].is_null()
    })
}

fn can_fail_on_purpose(workflow: &str) -> bool {
    let judges_outcome = |line: &str| {
        let mut words = line.split_whitespace();
        words.next().is_some_and(|program| JUDGES.contains(&program)) && has_part(line, &["failure", "success"])
    };
    FAILING_MARKS.iter().any(|mark| workflow.contains(mark))
        || workflow.lines().any(|line| judges_outcome(line) && !line.contains("&&") && !line.contains("||"))
}

fn with_settings(frame: Frame, owner: &Node) -> Frame {
    let folder = owner["defaults"]["run"]["working-directory"].text().map(to_shell);
    frame.with_variables("", &owner["env"], to_shell).in_folder(folder)
}

fn is_local(used: &str) -> bool {
    used.starts_with(['.', '$'])
}

/// The path that `uses` would have in this repository, which may name itself or be checked out into a folder.
fn local_path(used: &str) -> Option<String> {
    let used = used.split('@').next()?;
    let start = [".github/", ".forgejo/", ".gitea/"].iter().find_map(|folder| used.find(folder));
    path::join("", start.map(|start| &used[start..]).or_else(|| used.strip_prefix("$/"))?)
}
