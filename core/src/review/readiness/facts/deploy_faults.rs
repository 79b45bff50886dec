//! What is wrong with a deploy file.

use super::deployment::{Kind, is_yaml, kind_of};
use super::holds_any;
use crate::collections::Set;
use crate::data::{self, Node};
use crate::evidence::{File, Files, Role};
use crate::path;
use crate::review::readiness::Observation;
use crate::spelling::has_word;
use crate::wording::quote;

const WORKLOADS: &[&str] = &["Deployment", "StatefulSet", "DaemonSet", "Job"];
const ROOTLESS_IMAGES: &[&str] = &["nonroot", "unprivileged", "rootless", "chainguard", "bitnami"];

/// In the path of a file that never reaches production.
const OFFSTAGE_WORDS: &[&str] = &["dev", "development", "local", "packaging", "contrib"];

/// A line and what is wrong there.
type Faults = Vec<(u32, String)>;

/// `None` for a file that deploys nothing after all.
pub fn check(file: &File, text: &str, files: &Files) -> Option<Vec<Observation>> {
    let documents = || data::yaml_documents(text).unwrap_or_default();
    let faults = match kind_of(&file.path) {
        _ if text.trim().is_empty() => return None,
        Some(_) if has_word(&file.path, OFFSTAGE_WORDS) => Vec::new(),
        Some(Kind::Image) => of_image(&file.path, text, files),
        Some(Kind::Composition) => documents().iter().flat_map(of_composition).collect(),
        _ if is_yaml(&file.path) && text.contains("apiVersion:") && documents().iter().any(is_workload) => {
            documents().iter().flat_map(of_workload).collect()
        }
        None if file.role != Role::Ci && !text.contains("Type: AWS::") => return None,
        _ => Vec::new(),
    };
    Some(faults.into_iter().map(|(line, message)| Observation::at(&file.path, line, message)).collect())
}

struct Instruction<'a> {
    line: u32,
    keyword: &'a str,
    /// Without the options.
    operands: Vec<&'a str>,
    is_from_a_stage: bool,
}

impl Instruction<'_> {
    fn is(&self, keyword: &str) -> bool {
        self.keyword.eq_ignore_ascii_case(keyword)
    }
}

fn instructions(text: &str) -> Vec<Instruction<'_>> {
    let parsed = text.lines().zip(1..).filter_map(|(content, line)| {
        let mut words = content.split_whitespace();
        let keyword = words.next()?;
        let operands: Vec<_> = words.filter(|word| !word.starts_with("--")).collect();
        // A script inside a `RUN` may have a line such as `from a import b`.
        let is_instruction = !operands.is_empty() && !operands.contains(&"import");
        is_instruction.then(|| Instruction { line, keyword, operands, is_from_a_stage: content.contains("--from") })
    });
    parsed.collect()
}

fn of_image(path: &str, text: &str, files: &Files) -> Faults {
    let all = instructions(text);
    let Some(last_base) = all.iter().rposition(|instruction| instruction.is("FROM")) else { return Vec::new() };
    let bases = || all.iter().filter(|instruction| instruction.is("FROM"));
    let stages: Set<&str> = bases().filter_map(|base| base.operands.get(2).copied()).collect();
    let mut faults: Faults = bases()
        .filter(|base| !stages.contains(base.operands[0]))
        .filter_map(|base| unpinned(base.line, base.operands[0]))
        .collect();
    let (base, find) = (&all[last_base], |keyword| all.iter().rfind(|instruction| instruction.is(keyword)));
    let is_root = |user: &Instruction<'_>| matches!(user.operands[0].split(':').next(), Some("root" | "0"));
    if find("USER").is_none_or(is_root) && !holds_any(base.operands[0], ROOTLESS_IMAGES) {
        faults.push((base.line, "The container runs as root.".to_owned()));
    }
    let copies_all = |it: &&Instruction<'_>| {
        (it.is("COPY") || it.is("ADD")) && !it.is_from_a_stage && matches!(it.operands[0], "." | "./")
    };
    if let Some(copy) = all.iter().find(copies_all).filter(|_| !has_ignore_file(path, files)) {
        faults.push((copy.line, "The whole folder is copied in, and there is no `.dockerignore`.".to_owned()));
    }
    if let Some(port) = find("EXPOSE").filter(|_| find("HEALTHCHECK").is_none() && !is_probed_elsewhere(files)) {
        faults.push((port.line, "A port is exposed, and nothing checks its health.".to_owned()));
    }
    faults
}

fn has_ignore_file(image: &str, files: &Files) -> bool {
    let has = |folder| {
        [".dockerignore", ".containerignore"]
            .iter()
            .any(|name| path::join(folder, name).is_some_and(|path| files.exists(&path)))
    };
    path::ancestors(image).any(has) || files.exists(&format!("{image}.dockerignore"))
}

fn is_probed_elsewhere(files: &Files) -> bool {
    let deploying = files.iter().filter(|file| kind_of(&file.path).is_some_and(|kind| kind != Kind::Image));
    deploying.flat_map(File::words).any(|word| holds_any(&word.to_ascii_lowercase(), &["health", "probe", "checks"]))
}

fn unpinned(line: u32, image: &str) -> Option<(u32, String)> {
    let is_fixed = path::name(image).split_once(':').is_some_and(|(_, tag)| tag != "latest");
    let is_open = !is_fixed && !image.contains(['$', '{', '@']) && image != "scratch";
    is_open.then(|| (line, format!("The image {} has no fixed version.", quote(image))))
}

fn of_container(container: &Node, privileges: &Node) -> Faults {
    let image = &container["image"];
    let privileged = privileges["privileged"]
        .is_true()
        .then(|| (privileges["privileged"].line, "The container is privileged.".to_owned()));
    let pulled = image.text().filter(|_| container["build"].is_null());
    pulled.and_then(|name| unpinned(image.line, name)).into_iter().chain(privileged).collect()
}

fn of_composition(root: &Node) -> Faults {
    root["services"].entries().flat_map(|(_, service)| of_container(service, service)).collect()
}

fn is_workload(root: &Node) -> bool {
    root["kind"].text().is_some_and(|kind| WORKLOADS.contains(&kind))
}

fn of_workload(root: &Node) -> Faults {
    let containers = root["spec"]["template"]["spec"]["containers"].items().iter();
    let faults = containers.flat_map(|container| {
        let unlimited = container["resources"]
            .is_null()
            .then(|| (container.line, "The container has no resource limits.".to_owned()));
        of_container(container, &container["securityContext"]).into_iter().chain(unlimited)
    });
    faults.collect()
}
