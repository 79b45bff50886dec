//! `pyproject.toml`, in its standard form and in Poetry's, and `Pipfile`.

use super::{names, requirements};
use crate::collections::{Map, Set};
use crate::data::{self, Malformed, Node};
use crate::ecosystem::{Dependency, LabelKind, Manifest, Pin, Purpose, Scope, Words};

pub fn read(text: &str) -> Result<Manifest, Malformed> {
    let root = data::toml(text)?;
    let (project, tool) = (&root["project"], &root["tool"]);
    let (poetry, flit) = (&tool["poetry"], &tool["flit"]["metadata"]);
    let name = project["name"].text().or(poetry["name"].text()).or(flit["module"].text());
    let mut manifest =
        Manifest { name: name.map(str::to_owned), dependencies: dependencies(&root), ..Manifest::default() };
    manifest.purpose = purpose(&root, name.is_some());
    manifest.is_listed = [project, poetry].iter().any(|table| !table["classifiers"].items().is_empty());
    manifest.has_computed_dependencies = project["dynamic"].texts().any(|field| field.ends_with("dependencies"));
    for table in [project, poetry] {
        manifest.label(LabelKind::Author, &table["authors"]);
        manifest.label(LabelKind::Author, &table["maintainers"]);
        manifest.label(LabelKind::Description, &table["description"]);
    }
    let scripts = [&project["scripts"], &project["gui-scripts"], &poetry["scripts"], &tool["flit"]["scripts"]];
    manifest.programs = scripts.iter().flat_map(|table| table.entries()).map(|(name, _)| name.to_owned()).collect();
    let groups = project["entry-points"].entries().chain(poetry["plugins"].entries()).map(|(_, group)| group);
    for (_, target) in scripts.into_iter().chain(groups).flat_map(Node::entries) {
        let reference = target["reference"].text().filter(|_| target["type"].text() == Some("console"));
        if let Some(written) = target.text().or(target["callable"].text()).or(reference) {
            // Nobody else could import a package of such a name.
            manifest.is_only_a_command |= matches!(written.split(['.', ':']).next(), Some("src" | "app"));
            manifest.wire_module("entry point", target.line, written);
        }
    }
    let workspace = &tool["uv"]["workspace"];
    let excluded = workspace["exclude"].texts().map(|folder| format!("!{folder}"));
    manifest.members =
        (!workspace.is_null()).then(|| workspace["members"].texts().map(str::to_owned).chain(excluded).collect());
    let tasks = [
        &tool["pdm"]["scripts"],
        &tool["poe"],
        &tool["taskipy"],
        &tool["pytest"],
        &tool["rye"]["scripts"],
        &project["entry-points"],
    ];
    let environments = tool["hatch"]["envs"].entries().map(|(_, environment)| &environment["scripts"]);
    manifest.words = Words::of_nodes(tasks.into_iter().chain(scripts).chain(environments));
    Ok(Manifest { details: root, ..manifest })
}

fn purpose(root: &Node, is_named: bool) -> Purpose {
    let (project, tool) = (&root["project"], &root["tool"]);
    let is_kept_back = tool["poetry"]["package-mode"].is_false()
        || tool["uv"]["package"].is_false()
        || tool["pdm"]["distribution"].is_false()
        || project["classifiers"].texts().any(|classifier| classifier.starts_with("Private ::"));
    match (is_named, is_kept_back) {
        (_, true) if tool["uv"]["workspace"].is_null() => Purpose::Application,
        (true, false) => Purpose::Library,
        _ => Purpose::Internal,
    }
}

fn dependencies(root: &Node) -> Vec<Dependency> {
    let (project, tool) = (&root["project"], &root["tool"]);
    let poetry = &tool["poetry"];
    let groups = |table, scope| Node::entries(table).map(move |(_, list)| (list, scope));
    let lists = [(&project["dependencies"], Scope::Runtime), (&tool["flit"]["metadata"]["requires"], Scope::Runtime)]
        .into_iter()
        .chain(groups(&project["optional-dependencies"], Scope::Optional))
        .chain(groups(&root["dependency-groups"], Scope::Development))
        .chain(groups(&tool["pdm"]["dev-dependencies"], Scope::Development))
        .chain([(&tool["uv"]["dev-dependencies"], Scope::Development)]);
    let mut dependencies: Vec<Dependency> = lists.flat_map(|(list, scope)| listed(list, scope)).collect();
    let poetry_groups = poetry["group"].entries().map(|(_, group)| &group["dependencies"]);
    dependencies.extend(tabled(&poetry["dependencies"], Scope::Runtime));
    dependencies
        .extend(poetry_groups.chain([&poetry["dev-dependencies"]]).flat_map(|table| tabled(table, Scope::Development)));
    // No lock covers these, but they make an import declared.
    let environments =
        tool["hatch"]["envs"].entries().flat_map(|(_, table)| [&table["dependencies"], &table["extra-dependencies"]]);
    let hooks = tool["hatch"]["metadata"]["hooks"].entries().map(|(_, hook)| &hook["dependencies"]);
    dependencies.extend(
        environments
            .chain(hooks)
            .chain([&root["build-system"]["requires"]])
            .flat_map(|list| listed(list, Scope::Indirect)),
    );
    let features = tool["pixi"]["feature"].entries().map(|(_, feature)| feature).chain([&tool["pixi"]]);
    let tables = features.flat_map(|feature| [&feature["dependencies"], &feature["pypi-dependencies"]]);
    dependencies.extend(tables.flat_map(|table| tabled(table, Scope::Indirect)));
    let sources: Map<String, &Node> =
        tool["uv"]["sources"].entries().map(|(name, source)| (names::normal(name), source)).collect();
    let overridden: Set<String> =
        listed(&tool["uv"]["override-dependencies"], Scope::Indirect).map(|other| other.key).collect();
    for dependency in &mut dependencies {
        if sources.get(&dependency.key).is_some_and(|source| !source["path"].is_null() || source["workspace"].is_true())
        {
            dependency.pin = Pin::Local;
        }
        dependency.is_conditional |= overridden.contains(&dependency.key);
    }
    dependencies
}

fn listed(list: &Node, scope: Scope) -> impl Iterator<Item = Dependency> {
    list.items().iter().filter_map(move |item| requirements::parse(item.text()?, item.line, scope))
}

/// `name = "^1.0"` or `name = { version = "1.0", optional = true }`.
fn tabled(table: &Node, scope: Scope) -> impl Iterator<Item = Dependency> {
    table.entries().filter(|(name, _)| *name != "python").map(move |(name, node)| {
        let requirement = node.text().or(node["version"].text()).unwrap_or_default();
        let is_one_version =
            requirement.trim_start_matches(['=', ' ']).starts_with(|first: char| first.is_ascii_digit());
        let has = |keys: &[&str]| keys.iter().any(|key| node.items().iter().any(|choice| !choice[key].is_null()));
        let is_exact = is_one_version && !requirement.contains(['*', '|']) || has(&["rev", "tag", "ref", "url"]);
        let pin = if has(&["path"]) { Pin::Local } else { Pin::exact_if(is_exact) };
        let scope = if node["optional"].is_true() { Scope::Optional } else { scope };
        Dependency {
            key: names::normal(name),
            is_conditional: has(&["python", "markers", "platform", "sys_platform"]),
            ..Dependency::new(name, node.line, scope, requirement, pin)
        }
    })
}

pub fn read_pipfile(text: &str) -> Result<Manifest, Malformed> {
    let root = data::toml(text)?;
    let dependencies =
        tabled(&root["packages"], Scope::Runtime).chain(tabled(&root["dev-packages"], Scope::Development));
    Ok(Manifest {
        dependencies: dependencies.collect(),
        words: Words::of_nodes([&root["scripts"]].into_iter()),
        ..Manifest::default()
    })
}
