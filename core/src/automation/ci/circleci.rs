//! CircleCI.

use super::conditions::only_releases;
use super::{Frame, Reader, System, Trigger};
use crate::automation::variables::{any_operand, rewrite};
use crate::automation::words::names_tests;
use crate::data::Node;

pub static CIRCLECI: System = System { name: "CircleCI", files: &[".circleci/*.yml"], read };

fn to_shell(text: &str) -> String {
    rewrite(&text.replace("<<parameters", "<< parameters"), ("<< parameters", ">>"), |name| {
        any_operand(&format!("parameters{name}"))
    })
}

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let root = reader.document(frame);
    let workflows: Vec<&Node> = root["workflows"]
        .entries()
        .map(|(_, workflow)| workflow)
        .filter(|workflow| workflow.get("jobs").is_some())
        .collect();
    if workflows.is_empty() {
        root["jobs"].entries().for_each(|(_, job)| run(reader, &root, job, frame.clone()));
    }
    for workflow in workflows.into_iter().filter(|workflow| !workflow["when"].is_false()) {
        let is_scheduled = workflow["triggers"].items().iter().any(|trigger| trigger.get("schedule").is_some());
        for entry in workflow["jobs"].items() {
            let (_, settings) = named(entry);
            let branches = &settings["filters"]["branches"];
            let is_for_releases =
                branches["ignore"].texts().any(|pattern| pattern == "/.*/") || only_releases(branches["only"].texts());
            let frame = frame.clone().limited_to(Trigger::on_change_if(!is_scheduled && !is_for_releases));
            if settings["type"].text() != Some("approval") {
                invoke(reader, &root, &root["jobs"], entry, &frame);
            }
        }
    }
}

/// A job or step is a name, alone or with its settings.
fn named(entry: &Node) -> (&str, &Node) {
    entry.entries().next().unwrap_or((entry.text().unwrap_or_default(), entry))
}

/// Runs a job or command of the file, or else takes it for an orb's.
fn invoke(reader: &mut Reader<'_>, root: &Node, definitions: &Node, entry: &Node, frame: &Frame) {
    let (name, settings) = named(entry);
    let Some(frame) = reader.enter(frame, &frame.file).filter(|_| reader.afford(frame, definitions.entries().len()))
    else {
        return;
    };
    let definition = &definitions[name];
    let frame = frame.with_defaults("parameters", definition["parameters"].entries(), to_shell);
    let frame = frame.with_variables("parameters", settings, to_shell).with_variables(
        "parameters",
        &settings["matrix"]["parameters"],
        to_shell,
    );
    for key in ["steps", "pre-steps", "post-steps"] {
        settings[key].items().iter().for_each(|inner| step(reader, root, inner, &frame));
    }
    match name.split_once('/') {
        None => run(reader, root, definition, frame),
        Some((orb, job)) if names_tests(job) || job.contains("rspec") => {
            reader.add_command(&frame, entry.line, format!("{orb}-orb test"))
        }
        Some(("node", "run")) => reader.add_command(
            &frame,
            entry.line,
            "npm run ${parameters.npm-run||parameters.yarn-run||parameters.pnpm-run}",
        ),
        Some(_) => reader.add_command(&frame, entry.line, ""),
    }
}

fn run(reader: &mut Reader<'_>, root: &Node, definition: &Node, frame: Frame) {
    let frame = frame
        .with_variables("", &definition["environment"], to_shell)
        .in_folder(definition["working_directory"].text().map(|_| "*".into()));
    definition["steps"].items().iter().for_each(|inner| step(reader, root, inner, &frame));
}

fn step(reader: &mut Reader<'_>, root: &Node, entry: &Node, frame: &Frame) {
    match named(entry) {
        ("run" | "deploy", settings) => {
            let frame = frame.clone().in_step(settings).with_variables("", &settings["environment"], to_shell);
            let frame = frame.in_folder(settings["working_directory"].text().map(to_shell));
            reader.add_script(&frame, settings.get("command").unwrap_or(settings), to_shell);
        }
        ("when", settings) if settings["condition"].is_false() => {}
        ("when" | "unless", _) => invoke(reader, root, &root["commands"], entry, &frame.clone().in_step(entry)),
        ("checkout", _) => reader.add_command(frame, entry.line, ""),
        _ => invoke(reader, root, &root["commands"], entry, frame),
    }
}
