//! Gradle: build scripts in Groovy and Kotlin, version catalogs and lockfiles.

use crate::collections::Map;
use crate::data::{self, Malformed, Node, Value};
use crate::ecosystem::script::{self, Kind, Token};
use crate::ecosystem::{Dependency, Ecosystem, LabelKind, Lock, Manifest, Package, Pin, Purpose, Scope, Wire, Words};
use crate::evidence::Files;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "Gradle",
    since: Edition::V1_0,
    manifests: &[
        "build.gradle",
        "build.gradle.kts",
        "settings.gradle",
        "settings.gradle.kts",
        "*.versions.toml",
        "gradle.properties",
    ],
    lockfiles: &["gradle.lockfile"],
    extensions: &["java", "kt", "scala", "groovy"],
    is_inherited: true,
    read_manifest,
    read_lock,
    complete,
    use_of: super::names::use_of,
};

const RUNTIME_CONFIGURATIONS: &[&str] = &["implementation", "api", "compile", "runtimeOnly", "runtime"];
const APPLICATION_PLUGINS: &[&str] =
    &["application", "war", "org.springframework.boot", "com.android.application", "io.quarkus"];
const LIBRARY_PLUGINS: &[&str] = &["*library*", "*publish*", "*Publishing"];

pub const TERMS: &[Term] = &[
    Term::List("configurations for run time in a build script", RUNTIME_CONFIGURATIONS),
    Term::List("plug-ins that make an application", APPLICATION_PLUGINS),
    Term::List("plug-ins that make a library", LIBRARY_PLUGINS),
];

fn read_manifest(path: &str, text: &str) -> Result<Manifest, Malformed> {
    if path::extension(path) == "toml" {
        let details = data::toml(text)?;
        return Ok(Manifest {
            words: Words::of_nodes([&details["plugins"]].into_iter()),
            details,
            ..Manifest::default()
        });
    }
    if path::extension(path) == "properties" {
        return Ok(properties(text));
    }
    let tokens = script::tokens(text, &[("//", "\n"), ("/*", "*/")]);
    if path::name(path).starts_with("settings") {
        return Ok(Manifest { members: Some(vec!["**".to_owned()]), wires: members(&tokens), ..Manifest::default() });
    }
    let strings = tokens.iter().filter_map(Token::string);
    let mut manifest = Manifest { words: Words::of_texts(strings), purpose: purpose(&tokens), ..Manifest::default() };
    let variables: Map<&str, &str> = tokens
        .windows(3)
        .filter(|three| three[1].is("="))
        .filter_map(|three| Some((three[0].text.trim_start_matches("ext."), three[2].string()?)))
        .collect();
    let (mut depth, mut dependencies_depth, mut build_script_depth) = (0, None, None);
    for statement in script::statements(&tokens)
        .flat_map(|statement| statement.split_inclusive(|token| token.is("{") || token.is("}")))
    {
        match statement {
            [name, .., brace] if brace.is("{") && name.text.ends_with("dependencies") => {
                dependencies_depth = Some(depth + 1)
            }
            [name, brace] if brace.is("{") && name.is("buildscript") => build_script_depth = Some(depth + 1),
            [name, equals, text]
                if depth == 0 && name.is("description") && equals.is("=") && text.kind == Kind::Text =>
            {
                manifest.label(LabelKind::Description, &text.to_node());
            }
            [_, _, ..] if dependencies_depth == Some(depth) && build_script_depth.is_none() => {
                manifest.dependencies.extend(dependency(statement, &variables));
            }
            _ => {}
        }
        depth += statement.last().map_or(0, |last| i32::from(last.is("{")) - i32::from(last.is("}")));
        dependencies_depth = dependencies_depth.filter(|inside| depth >= *inside);
        build_script_depth = build_script_depth.filter(|inside| depth >= *inside);
    }
    Ok(manifest)
}

/// The projects that the settings plainly include, unless they may move any to another folder.
fn members(tokens: &[Token<'_>]) -> Vec<Wire> {
    if tokens.iter().any(|token| token.text.contains("rojectDir") || token.is("apply")) {
        return Vec::new();
    }
    let (mut depth, mut wires) = (0, Vec::new());
    for statement in script::statements(tokens) {
        let is_plain = |token: &Token<'_>| token.kind != Kind::Word && !token.text.contains(['$', '+']);
        if depth == 0 && statement[0].is("include") && statement[1..].iter().all(is_plain) {
            let names = statement.iter().filter(|token| token.kind == Kind::Text);
            wires.extend(names.map(|name| Wire::unsettled("project", name.line, name.text)));
        }
        depth += statement.iter().map(Token::nesting).sum::<i32>();
    }
    wires
}

fn properties(text: &str) -> Manifest {
    let pairs = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('='));
    let scalar = |value: &str| Node { value: Value::Scalar(value.trim().to_owned()), ..Node::default() };
    let entries = pairs.map(|(key, value)| (key.trim().to_owned(), scalar(value)));
    let details = Node { value: Value::Table(entries.collect()), ..Node::default() };
    Manifest { words: Words::of_nodes([&details].into_iter()), details, ..Manifest::default() }
}

fn purpose(tokens: &[Token<'_>]) -> Purpose {
    let applies =
        |plugins| tokens.iter().any(|token| !token.text.contains([' ', ':']) && fits_any(token.text, plugins));
    if applies(APPLICATION_PLUGINS) {
        Purpose::Application
    } else if applies(LIBRARY_PLUGINS) {
        Purpose::Library
    } else {
        Purpose::Internal
    }
}

/// `implementation "group:name:1.0"`, the same by named parts, a catalog's `libs.name`, or another project.
fn dependency(statement: &[Token<'_>], variables: &Map<&str, &str>) -> Option<Dependency> {
    let (configuration, line) = (statement[0].text, statement[0].line);
    let scope = if RUNTIME_CONFIGURATIONS.contains(&configuration) { Scope::Runtime } else { Scope::Development };
    let argument = statement[1..].iter().find(|token| token.kind != Kind::Mark)?;
    let part = |key| script::option(statement, key);
    let (name, version) = match (argument.kind, argument.text) {
        (Kind::Text, text) => {
            let (group, rest) = text.split_once(':')?;
            let (artifact, version) = rest.split_once(':').unwrap_or((rest, ""));
            (format!("{group}:{artifact}"), version)
        }
        (_, "group") => (format!("{}:{}", part("group")?, part("name")?), part("version").unwrap_or_default()),
        (_, "project") => return Some(Dependency::new(part("project").or(part("path"))?, line, scope, "", Pin::Local)),
        (_, alias) if alias.starts_with("projects.") => {
            return Some(Dependency::new(alias, line, scope, "", Pin::Local));
        }
        (_, alias) if alias.contains('.') => (alias.to_owned(), ""),
        _ => return None,
    };
    let variable = version.strip_prefix('$').and_then(|name| variables.get(name.trim_matches(['{', '}'])));
    let version = variable.copied().unwrap_or(version);
    Some(Dependency {
        is_implicit: configuration.starts_with("runtime"),
        ..Dependency::new(&name, line, scope, version, super::pin(version))
    })
}

fn read_lock(_path: &str, text: &str) -> Result<Lock, Malformed> {
    let mut lock = Lock { has_development: false, ..Lock::new("Gradle", "build.gradle*") };
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.starts_with('#') && !text.trim().is_empty()) {
        let (module, _) =
            text.split_once('=').ok_or_else(|| Malformed { line, cause: "a line names no configuration".into() })?;
        // Conflicts raise a version above the one asked for, so only the name is kept.
        module.rsplit_once(':').into_iter().for_each(|(name, _)| lock.hold(name, ""));
    }
    Ok(lock)
}

fn complete(packages: &mut [Package], files: &Files) {
    let (mut catalogs, mut variables) = (Map::default(), Map::default());
    for package in packages.iter() {
        let values = package.manifest.details.entries().filter_map(|(name, value)| Some((name, value.text()?)));
        variables.extend(values.map(|(name, value)| ((package.workspace.clone(), name.to_owned()), super::pin(value))));
        let (catalog, accessor) =
            (&package.manifest.details, package.file_name().split('.').next().unwrap_or_default());
        for (alias, library) in catalog["libraries"].entries() {
            catalogs.insert(format!("{accessor}.{}", alias.replace(['-', '_'], ".")), catalog_entry(library, catalog));
        }
    }
    for package in packages {
        package.settle_wires(files, |wire| vec![wire.written.trim_start_matches(':').replace(':', "/")]);
        // Each project of a build keeps its own lock.
        package.lockfiles.retain(|lockfile| path::parent(&lockfile.path) == package.folder);
        for dependency in &mut package.manifest.dependencies {
            let name = dependency.requirement.strip_prefix('$').map(|name| name.trim_matches(['{', '}']).to_owned());
            let pin = name.and_then(|name| variables.get(&(package.workspace.clone(), name)));
            dependency.pin = pin.copied().unwrap_or(dependency.pin);
        }
        for dependency in package.manifest.dependencies.iter_mut().filter(|dependency| !dependency.name.contains(':')) {
            match catalogs.get(&dependency.name) {
                Some((name, version)) => {
                    (dependency.name, dependency.key, dependency.pin) =
                        (name.clone(), name.clone(), super::pin(version));
                    dependency.requirement.clone_from(version);
                }
                None => dependency.is_conditional = true,
            }
        }
    }
}

/// A library's coordinates and version.
fn catalog_entry(library: &Node, catalog: &Node) -> (String, String) {
    let written = library.text().or(library["module"].text()).map(str::to_owned);
    let part = |key| library[key].text().unwrap_or_default();
    let written = written.unwrap_or_else(|| format!("{}:{}", part("group"), part("name")));
    let version = library["version"]["ref"].text().map_or(&library["version"], |name| &catalog["versions"][name]);
    let version =
        version.text().or(version["prefer"].text()).or(version["strictly"].text()).or(version["require"].text());
    match written.match_indices(':').nth(1) {
        Some((at, _)) => (written[..at].to_owned(), written[at + 1..].to_owned()),
        None => (written, version.unwrap_or_default().to_owned()),
    }
}
