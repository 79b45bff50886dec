//! Azure Pipelines.

use super::conditions::only_releases;
use super::{Frame, Reader, System, Trigger};
use crate::automation::variables::{Variables, any_operand, reference, rewrite};
use crate::data::Node;
use crate::path;
use crate::rubric::Term;

pub static AZURE: System = System {
    name: "Azure Pipelines",
    files: &[
        "*azure-pipelines*.yml",
        ".azure-pipelines/*.yml",
        "azure-pipelines/*.yml",
        ".azure/pipelines/*.yml",
        "*/azure-pipelines*.yml",
        ".vsts-ci.yml",
    ],
    read,
};

/// Each task, with the command that it runs on its inputs.
const TASKS: &[(&str, &[&str])] = &[
    ("DotNetCoreCLI", &["dotnet ${inputs.custom||inputs.command}"]),
    ("VSTest", &["vstest.console"]),
    ("Maven", &["mvn ${inputs.goals:-package} ${inputs.options}"]),
    ("Gradle", &["gradle ${inputs.tasks:-build} ${inputs.options}"]),
    ("Npm", &["npm ${inputs.customCommand}"]),
    ("Yarn", &["yarn ${inputs.arguments}"]),
    ("Go", &["go ${inputs.command}"]),
    ("Xcode", &["xcodebuild ${inputs.actions}"]),
    ("CMake", &["cmake ${inputs.cmakeArgs}"]),
    ("Ant", &["ant ${inputs.targets}"]),
];
const SCRIPT_KEYS: &[&str] = &["script", "bash", "pwsh", "powershell"];
const RUN_FILE: &str = "${inputs.filePath||inputs.scriptPath||inputs.filename:-true} ${inputs.arguments:-}";

pub const TERMS: &[Term] = &[
    Term::Table("tasks of Azure Pipelines, with their commands", TASKS),
    Term::List("keys of its steps that hold a script", SCRIPT_KEYS),
];

fn to_shell(text: &str) -> String {
    let as_macro = |name: &str| if name.contains([' ', '$', '(']) { format!("$({name})") } else { reference(name) };
    rewrite(
        &rewrite(text, ("${{", "}}"), |inside| any_operand(&inside.replace("variables.", ""))),
        ("$(", ")"),
        as_macro,
    )
}

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let root = reader.document(frame);
    let is_template = root.get("parameters").is_some()
        && ["trigger", "pr", "pool", "schedules"].iter().all(|key| root.get(key).is_none());
    if !is_template || !frame.file.contains('/') {
        let (push, request) = (&root["trigger"], &root["pr"]);
        // Merge requests start a pipeline unless it says otherwise, but one for tags or schedules is not meant for them.
        let is_on_request = if request.is_null() {
            push.text() == Some("none") && root.get("schedules").is_none()
        } else {
            admits_changes(request)
        };
        let trigger = Trigger::on_change_if(admits_changes(push) || is_on_request);
        walk(reader, &root, &with_parameters(frame.clone(), &root).limited_to(trigger));
    }
}

fn admits_changes(trigger: &Node) -> bool {
    let branches = &trigger["branches"];
    let only_tags = trigger.get("tags").is_some() && branches.is_null();
    let excludes_all = branches["exclude"].texts().any(|pattern| pattern == "*");
    trigger.text() != Some("none")
        && !only_tags
        && !excludes_all
        && !only_releases(trigger.texts().chain(branches["include"].texts()))
}

fn with_parameters(frame: Frame, root: &Node) -> Frame {
    let declared =
        root["parameters"].items().iter().filter_map(|parameter| Some((parameter["name"].text()?, parameter)));
    frame.with_variables("parameters", &root["parameters"], to_shell).with_defaults("parameters", declared, to_shell)
}

/// Stages, jobs and steps nest alike, with template expressions between them.
fn walk(reader: &mut Reader<'_>, node: &Node, frame: &Frame) {
    if node["condition"].is_false() || node["enabled"].is_false() {
        return;
    }
    let setting = &node["continueOnError"];
    let frame = with_variables(frame.clone(), node).tolerated_if(setting.is_true(), node, setting);
    let frame = frame.in_folder(
        node.get("workingDirectory").or(node["inputs"].get("workingDirectory")).and_then(Node::text).map(to_shell),
    );
    for (key, value) in node.entries() {
        match (key, value.text()) {
            ("template", Some(name)) => template(reader, name, node, &frame),
            ("task", Some(name)) => task(reader, name, node, frame.clone().in_step(node)),
            (_, Some(_)) if SCRIPT_KEYS.contains(&key) => {
                reader.add_script(&frame.clone().in_step(node), value, to_shell)
            }
            ("variables" | "inputs" | "env" | "resources", _) | (_, Some(_)) => {}
            _ => value.items().iter().for_each(|inner| walk(reader, inner, &frame)),
        }
    }
}

fn with_variables(frame: Frame, node: &Node) -> Frame {
    if ["variables", "env", "strategy"].iter().all(|key| node.get(key).is_none()) {
        return frame;
    }
    let mut variables = Variables::within(&frame.variables);
    let rows = node["strategy"]["matrix"].entries().map(|(_, row)| row);
    for declared in node["variables"].items().iter().chain(rows).chain([&node["env"]]) {
        let name = declared["name"].text().unwrap_or_default();
        variables.add_node(name, if name.is_empty() { declared } else { &declared["value"] }, to_shell);
    }
    Frame { variables: variables.into(), ..frame }
}

fn template(reader: &mut Reader<'_>, name: &str, user: &Node, frame: &Frame) {
    let name = name.trim_end_matches("@self");
    if name.contains('@') {
        return reader.add_foreign(frame, user.line, name);
    }
    let file = path::join(if name.starts_with('/') { "" } else { path::parent(&frame.file) }, name);
    if let Some(frame) = file.and_then(|file| reader.enter(frame, &file)) {
        let root = reader.document(&frame);
        walk(reader, &root, &with_parameters(frame, &root).with_variables("parameters", &user["parameters"], to_shell));
    }
}

fn task(reader: &mut Reader<'_>, name: &str, step: &Node, frame: Frame) {
    let inputs = &step["inputs"];
    if let Some(script) = inputs.get("script").or(inputs.get("inlineScript")) {
        return reader.add_script(&frame, script, to_shell);
    }
    let known =
        TASKS.iter().find(|(task, _)| name.split('@').next().is_some_and(|name| name.eq_ignore_ascii_case(task)));
    reader.add_command(
        &frame.with_variables("inputs", inputs, to_shell),
        step.line,
        known.map_or(RUN_FILE, |(_, command)| command[0]),
    );
}
