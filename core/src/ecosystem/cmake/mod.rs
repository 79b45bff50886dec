//! CMake: what a `CMakeLists.txt` builds and fetches. What it finds on the system is no dependency that could be locked.

mod commands;
mod wiring;

use super::{Dependency, Ecosystem, Label, LabelKind, Lock, Manifest, Pin, Purpose, Scope, Use, Words, version};
use crate::data::{Malformed, Node, Value};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};
use commands::Command;

pub const EXTENSIONS: &[&str] = &["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "ipp", "inl", "tpp", "cppm", "ixx"];

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "CMake",
    since: Edition::V1_1,
    manifests: &["CMakeLists.txt"],
    lockfiles: &[],
    extensions: EXTENSIONS,
    is_inherited: true,
    read_manifest,
    read_lock: |_, _| Ok(Lock::default()),
    complete: wiring::settle,
    // A fetched project's headers and targets may have any names.
    use_of: |dependency, usage| if usage.imports(&dependency.key) { Use::Used } else { Use::Unknown },
};

const FETCHING_COMMANDS: &[&str] = &["fetchcontent_declare", "externalproject_add", "cpmaddpackage"];
const TEST_LIBRARIES: &[&str] = &["*test*", "catch*", "unity", "cmocka", "check", "criterion", "*benchmark*", "*mock*"];

pub const TERMS: &[Term] = &[
    Term::List("CMake's commands that fetch a dependency", FETCHING_COMMANDS),
    Term::List("fetched projects that serve tests", TEST_LIBRARIES),
];

fn read_manifest(_path: &str, text: &str) -> Result<Manifest, Malformed> {
    let commands = commands::read(text)?;
    let named = |name: &'static str| commands.iter().filter(move |command| command.name == name);
    let targets = |name| named(name).filter_map(|command| command.texts().next());
    let programs: Vec<String> =
        targets("add_executable").filter(|name| !is_for_development(name)).map(str::to_owned).collect();
    let is_installed = named("install")
        .any(|command| command.texts().any(|text| matches!(text, "EXPORT" | "ARCHIVE" | "PUBLIC_HEADER")));
    let purpose = match (programs.is_empty(), targets("add_library").next()) {
        (false, _) if !is_installed => Purpose::Application,
        (_, Some(_)) => Purpose::Library,
        _ => Purpose::Internal,
    };
    let project = named("project").next();
    let description = project.and_then(|project| Some((project.line, project.value("DESCRIPTION")?)));
    let outputs =
        wiring::outputs(&commands).map(|text| Node { value: Value::Scalar(text.to_owned()), ..Node::default() });
    Ok(Manifest {
        name: project.and_then(|project| project.texts().next()).map(str::to_owned),
        purpose,
        dependencies: commands
            .iter()
            .filter(|command| FETCHING_COMMANDS.contains(&command.name.as_str()))
            .filter_map(dependency)
            .collect(),
        wires: wiring::wires(&commands),
        labels: description
            .map(|(line, text)| Label { kind: LabelKind::Description, line, text: text.to_owned() })
            .into_iter()
            .collect(),
        members: project.map(|_| vec!["**".to_owned()]),
        programs,
        words: Words::of_texts(commands.iter().flat_map(|command| command.texts().chain([command.name.as_str()]))),
        details: Node { value: Value::List(outputs.collect()), ..Node::default() },
        ..Manifest::default()
    })
}

fn is_for_development(name: &str) -> bool {
    fits_any(&name.to_ascii_lowercase(), &["*test*", "*example*", "*bench*", "*demo*", "*fuzz*", "*sample*"])
}

/// A commit, a version's tag and an archive of one stay as they are. A branch moves.
fn dependency(command: &Command<'_>) -> Option<Dependency> {
    let first = command.value("NAME").or(command.texts().next())?;
    let (name, short_tag) = first.split_once(['@', '#']).map_or((first, None), |(name, tag)| (name, Some(tag)));
    let is_cloned =
        command.value("GIT_REPOSITORY").or(command.value("GITHUB_REPOSITORY")).is_some() || name.contains(':');
    let tag = command.value("GIT_TAG").or(command.value("VERSION")).or(short_tag).unwrap_or_default();
    let is_fixed =
        tag.contains(|letter: char| letter.is_ascii_digit() || letter == '$') || version::ends_in_commit(tag);
    let moves = command.value("URL_HASH").is_none()
        && command
            .value("URL")
            .is_some_and(|address| matches!(path::name(address).split('.').next(), Some("main" | "master")));
    let key = path::name(name).to_ascii_lowercase();
    let scope = if fits_any(&key, TEST_LIBRARIES) { Scope::Development } else { Scope::Runtime };
    let pin = Pin::exact_if(if is_cloned { is_fixed } else { !moves });
    (!name.contains('$'))
        .then(|| Dependency { key, ..Dependency::new(path::name(name), command.line, scope, tag, pin) })
}
