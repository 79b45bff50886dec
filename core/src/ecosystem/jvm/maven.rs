//! Maven: `pom.xml`, with its modules, parents and properties.

use crate::collections::{Map, Set};
use crate::data::{MOST_NESTING, Malformed, Node, Value, xml_document};
use crate::ecosystem::{Dependency, Ecosystem, LabelKind, Lock, Manifest, Package, Pin, Purpose, Scope, Wire, Words};
use crate::evidence::Files;
use crate::rubric::Edition;
use crate::snapshot::text::Lines;

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "Maven",
    since: Edition::V1_0,
    manifests: &["pom.xml", "pom*parent.xml", "parent*pom.xml"],
    lockfiles: &[],
    extensions: &["java", "kt", "scala", "groovy"],
    is_inherited: true,
    read_manifest,
    read_lock: |_, _| Ok(Lock::default()),
    complete,
    use_of: super::names::use_of,
};

const MOST_PARENTS: usize = 16;

/// XML as a tree in which an element is a table of its children, or else its text.
pub fn xml(text: &str) -> Result<Node, Malformed> {
    // Maven's reader knows the entities of HTML, which people use in names.
    let text = text.replace('&', "+");
    let document = xml_document(&text, true)?;
    Ok(element(document.root_element(), &Lines::new(&text), 0))
}

fn element(xml: roxmltree::Node<'_, '_>, lines: &Lines, depth: usize) -> Node {
    let children = xml.children().filter(|child| child.is_element() && depth < MOST_NESTING);
    let entries: Vec<_> =
        children.map(|child| (child.tag_name().name().to_owned(), element(child, lines, depth + 1))).collect();
    let value = if entries.is_empty() {
        Value::Scalar(xml.text().unwrap_or_default().trim().to_owned())
    } else {
        Value::Table(entries.into())
    };
    let line = lines.at(xml.range().start);
    Node { line, value_line: line, value }
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    node.entries().map(|(_, child)| child)
}

/// The project, and each of its profiles.
fn sections(root: &Node) -> impl Iterator<Item = &Node> {
    [root].into_iter().chain(children(&root["profiles"]))
}

fn modules(root: &Node) -> impl Iterator<Item = &Node> {
    sections(root).flat_map(|section| children(&section["modules"]))
}

fn coordinates(node: &Node) -> String {
    let group = node["groupId"].text().or(node["parent"]["groupId"].text());
    format!("{}:{}", group.unwrap_or_default(), node["artifactId"].text().unwrap_or_default())
}

fn read_manifest(_path: &str, text: &str) -> Result<Manifest, Malformed> {
    let root = xml(text)?;
    let mut manifest = Manifest { name: Some(coordinates(&root)), ..Manifest::default() };
    manifest.label(LabelKind::Description, &root["description"]);
    children(&root["developers"]).for_each(|developer| manifest.label(LabelKind::Author, developer));
    let members: Vec<String> = modules(&root).filter_map(Node::text).map(str::to_owned).collect();
    manifest.members = (!members.is_empty()).then_some(members);
    manifest.words = Words::of_nodes([&root["build"], &root["properties"], &root["profiles"]].into_iter());
    Ok(Manifest { details: root, ..manifest })
}

fn complete(packages: &mut [Package], files: &Files) {
    let by_name: Map<String, usize> = packages
        .iter()
        .enumerate()
        .filter_map(|(index, package)| Some((package.manifest.name.clone()?, index)))
        .collect();
    let artifacts: Set<&str> = by_name.keys().filter_map(|name| Some(name.split_once(':')?.1)).collect();
    for index in 0..packages.len() {
        let parent =
            |child: &&Node| Some(&packages[*by_name.get(&coordinates(child.get("parent")?))?].manifest.details);
        let lineage: Vec<&Node> =
            std::iter::successors(Some(&packages[index].manifest.details), parent).take(MOST_PARENTS).collect();
        let (dependencies, purpose) = (dependencies(&lineage, &artifacts), purpose(&packages[index], &lineage));
        let package = &mut packages[index];
        let folders = modules(&package.manifest.details).filter_map(|module| Some((module.line, module.text()?)));
        let wires = folders.filter(|(_, folder)| !folder.contains('$'));
        let wires = wires
            .filter_map(|(line, folder)| Wire::to_any("module", line, folder, &package.folder, &[folder], files))
            .collect();
        package.manifest = Manifest { dependencies, purpose, wires, ..std::mem::take(&mut package.manifest) };
    }
}

fn dependencies(lineage: &[&Node], own_artifacts: &Set<&str>) -> Vec<Dependency> {
    let managed = lineage.iter().rev().flat_map(|pom| children(&pom["dependencyManagement"]["dependencies"]));
    let managed: Map<String, &Node> = managed.map(|node| (coordinates(node), node)).collect();
    let properties: Map<&str, &Node> = lineage.iter().rev().flat_map(|pom| pom["properties"].entries()).collect();
    let dependency = |node: &Node| {
        let name = coordinates(node);
        let field = |key| node[key].text().or_else(|| managed.get(&name)?[key].text()).unwrap_or_default();
        // Without a version here or in a parent, a bill of materials fixes it.
        let written = field("version");
        let version = written
            .strip_prefix("${")
            .and_then(|rest| properties.get(rest.strip_suffix('}')?)?.text())
            .unwrap_or(written);
        let artifact = &node["artifactId"];
        let is_own = artifact.text().is_some_and(|artifact| own_artifacts.contains(artifact));
        let scope = match field("scope") {
            "test" => Scope::Development,
            "provided" | "system" => Scope::Optional,
            _ => Scope::Runtime,
        };
        Dependency {
            is_implicit: field("scope") == "runtime" || field("type") == "pom",
            ..Dependency::new(
                &name,
                artifact.line.max(node.line),
                scope,
                version,
                if is_own { Pin::Local } else { super::pin(version) },
            )
        }
    };
    sections(lineage[0]).flat_map(|section| children(&section["dependencies"])).map(dependency).collect()
}

fn purpose(package: &Package, lineage: &[&Node]) -> Purpose {
    let is_runnable =
        package.manifest.words.iter().any(|word| matches!(word, "spring-boot-maven-plugin" | "quarkus-maven-plugin"));
    let is_published =
        lineage.iter().any(|pom| ["licenses", "scm", "distributionManagement"].iter().any(|key| !pom[key].is_null()));
    match lineage[0]["packaging"].text().unwrap_or("jar") {
        "pom" => Purpose::Internal,
        "war" | "ear" => Purpose::Application,
        _ if is_runnable => Purpose::Application,
        _ if is_published => Purpose::Library,
        _ => Purpose::Internal,
    }
}
