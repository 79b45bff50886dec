//! Cargo: manifests, workspaces, targets and `Cargo.lock`.

use super::{
    Dependency, Ecosystem, LabelKind, Lock, Manifest, Package, Pin, Purpose, Scope, Table, Usage, Use, Wire,
    listed_for, version,
};
use crate::collections::{Map, Set};
use crate::data::{self, Malformed, Node};
use crate::evidence::Files;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "Cargo",
    since: Edition::V1_0,
    manifests: &["Cargo.toml"],
    lockfiles: &["Cargo.lock"],
    extensions: &["rs"],
    is_inherited: false,
    read_manifest,
    read_lock,
    complete,
    use_of,
};

/// Each kind of target, with the folder where Cargo looks for it.
pub const TARGET_FOLDERS: [(&str, &str); 4] =
    [("bin", "src/bin"), ("test", "tests"), ("example", "examples"), ("bench", "benches")];
const LINKED_CRATES: &[&str] = &[
    "*-sys",
    "*-src",
    "*workspace-hack",
    "getrandom",
    "openssl",
    "rustls",
    "critical-section",
    "panic-*",
    "defmt-rtt",
];
const CRATE_NAMES: Table = &[
    ("rust-crypto", &["crypto"]),
    ("rustls-webpki", &["webpki"]),
    ("new_debug_unreachable", &["debug_unreachable"]),
    ("sfml", &["sf"]),
    ("winapi-*", &["winapi"]),
    ("redox_syscall", &["syscall"]),
    ("utf-8", &["utf8"]),
    ("*-fork", &["fork"]),
];
const COMPANIONS: Table = &[
    ("num-derive", &["num-traits"]),
    ("serde_*", &["serde"]),
    ("strum_macros", &["strum"]),
    ("clap_derive", &["clap"]),
    ("enum-map-derive", &["enum-map"]),
    ("tonic*", &["prost", "prost-types", "tonic-prost", "tonic"]),
    ("prost*", &["prost", "prost-types", "bytes"]),
    ("wasm-bindgen", &["wasm-bindgen-futures", "js-sys"]),
    ("schemars", &["serde_json"]),
    ("rmcp", &["schemars", "serde", "serde_json"]),
    ("tauri", &["serde", "serde_json"]),
    ("napi-derive", &["napi"]),
    ("cortex-m-rt", &["cortex-m"]),
    ("parity-scale-codec", &["scale-info"]),
    ("phf_*", &["phf"]),
    ("pest_derive", &["pest"]),
    ("lalrpop", &["lalrpop-util", "regex"]),
];

pub const USE_TERMS: &[Term] = &[
    Term::List("crates that are linked or turn features on", LINKED_CRATES),
    Term::Table("crates with another name in code", CRATE_NAMES),
    Term::Table("crates, and those that their macros need", COMPANIONS),
];

fn read_manifest(_path: &str, text: &str) -> Result<Manifest, Malformed> {
    let root = data::toml(text)?;
    let (package, workspace) = (&root["package"], &root["workspace"]);
    let mut manifest = Manifest { name: package["name"].text().map(str::to_owned), ..Manifest::default() };
    for table in [package, &workspace["package"]] {
        manifest.label(LabelKind::Author, &table["authors"]);
        manifest.label(LabelKind::Description, &table["description"]);
    }
    // A member's path dependencies are members too, so all that is not excluded belongs.
    let excluded = workspace["exclude"].texts().flat_map(|folder| [format!("!{folder}"), format!("!{folder}/**")]);
    manifest.members = (!workspace.is_null()).then(|| ["**".to_owned()].into_iter().chain(excluded).collect());
    manifest.is_listed = ["keywords", "categories"].iter().any(|field| !package[field].is_null());
    manifest.details = root;
    Ok(manifest)
}

fn read_lock(_path: &str, text: &str) -> Result<Lock, Malformed> {
    let mut lock = Lock::new("Cargo", "Cargo.toml");
    for package in data::toml(text)?["package"].items() {
        if let Some((name, version)) = package["name"].text().zip(package["version"].text()) {
            lock.hold(name, version);
        }
    }
    Ok(lock)
}

fn complete(packages: &mut [Package], files: &Files) {
    let roots = packages.iter().filter(|package| package.manifest.members.is_some());
    let roots: Map<String, Node> = roots.map(|root| (root.folder.clone(), root.manifest.details.clone())).collect();
    for package in packages {
        let own = &package.manifest.details;
        let root = roots.get(&package.workspace).unwrap_or(own);
        let (dependencies, wires) = (dependencies(own, root), wires(package, files));
        let (purpose, programs) = (purpose(package, root, files), programs(package, files));
        package.manifest = Manifest { dependencies, wires, purpose, programs, ..std::mem::take(&mut package.manifest) };
    }
}

fn dependency_entries(manifest: &Node) -> impl Iterator<Item = (Scope, &str, &Node)> {
    let tables = [manifest].into_iter().chain(manifest["target"].entries().map(|(_, table)| table));
    let sections = tables.flat_map(Node::entries).filter_map(|(key, section)| match key.replace('_', "-").as_str() {
        "dependencies" => Some((Scope::Runtime, section)),
        "dev-dependencies" | "build-dependencies" => Some((Scope::Development, section)),
        _ => None,
    });
    sections.flat_map(|(scope, section)| section.entries().map(move |(name, node)| (scope, name, node)))
}

fn dependencies(manifest: &Node, root: &Node) -> Vec<Dependency> {
    let features = manifest["features"].entries().flat_map(|(_, enabled)| enabled.texts());
    let mut implicit: Set<&str> =
        features.filter_map(|feature| Some(feature.split_once('/')?.0.trim_end_matches('?'))).collect();
    for metadata in [&manifest["package"]["metadata"], &root["workspace"]["metadata"]] {
        implicit.extend(metadata.entries().flat_map(|(_, tool)| tool["ignored"].texts()));
    }
    // A target that never matches is a way to fix a version and link nothing.
    implicit.extend(manifest["target"]["cfg(any())"]["dependencies"].entries().map(|(name, _)| name));
    let shared: Map<&str, &Node> = root["workspace"]["dependencies"].entries().collect();
    let patched: Set<&str> =
        root["patch"].entries().flat_map(|(_, source)| source.entries()).map(|(name, _)| name).collect();
    let dependency = |(scope, name, own): (Scope, &str, &Node)| {
        let node = shared.get(name).copied().filter(|_| own["workspace"].is_true()).unwrap_or(own);
        let version = node.text().or(node["version"].text()).unwrap_or_default().trim();
        let is_exact = version.strip_prefix('=').is_some_and(|rest| version::is_whole(rest.trim()))
            || !node["rev"].is_null()
            || !node["tag"].is_null();
        let pin = if node["path"].is_null() { Pin::exact_if(is_exact) } else { Pin::Local };
        let caret =
            if version.starts_with(|first: char| first.is_ascii_digit()) && !version.contains('*') { "^" } else { "" };
        Dependency {
            key: node["package"].text().unwrap_or(name).to_owned(),
            is_implicit: implicit.contains(name)
                || own["optional"].is_true() && !own["features"].is_null() && own["default-features"].is_false(),
            is_conditional: patched.contains(name),
            ..Dependency::new(name, own.line, scope, &format!("{caret}{version}"), pin)
        }
    };
    dependency_entries(manifest).map(dependency).collect()
}

fn wires(package: &Package, files: &Files) -> Vec<Wire> {
    let manifest = &package.manifest.details;
    let wire = |noun, node: &Node, candidates: &[String]| {
        Wire::to_any(noun, node.line, candidates.first()?, &package.folder, candidates, files)
    };
    let as_written = |noun, node: &Node| wire(noun, node, &[node.text()?.to_owned()]);
    let mut wires = Vec::new();
    if let Some(library) = manifest.get("lib") {
        wires.extend(as_written("library", &library["path"]).or_else(|| {
            library["path"].is_null().then(|| wire("library", library, &["src/lib.rs".to_owned()])).flatten()
        }));
    }
    for (kind, folder) in TARGET_FOLDERS {
        for target in manifest[kind].items() {
            let name = target["name"].text().unwrap_or_default();
            let mut usual = vec![format!("{folder}/{name}.rs"), format!("{folder}/{name}/main.rs")];
            usual.extend((kind == "bin" && is_main_binary(package, name)).then(|| "src/main.rs".to_owned()));
            let path = target.get("path");
            wires.extend(
                path.map_or_else(|| wire("target", &target["name"], &usual), |path| as_written("target", path)),
            );
        }
    }
    let script = &manifest["package"]["build"];
    wires.extend(as_written("build script", script).filter(|_| !script.is_true() && !script.is_false()));
    let members = manifest["workspace"]["members"].items().iter().map(|member| ("workspace member", member));
    let by_path = dependency_entries(manifest).map(|(_, _, node)| ("path dependency", &node["path"]));
    for (noun, node) in members.chain(by_path) {
        let Some(folder) = node.text() else { continue };
        // A pattern may match nothing, but its folder must be there.
        let needed = folder
            .split_once(['*', '?', '['])
            .map_or(format!("{folder}/Cargo.toml"), |(start, _)| crate::path::parent(start).to_owned());
        wires.extend(Wire::to_any(noun, node.line, folder, &package.folder, &[needed], files));
    }
    wires
}

/// Only the package's own name, or a lone binary in the first edition, stands for `src/main.rs`.
fn is_main_binary(package: &Package, name: &str) -> bool {
    package.manifest.name.as_deref() == Some(name)
        || package.manifest.details["package"]["edition"].text().is_none_or(|year| year == "2015")
}

fn purpose(package: &Package, root: &Node, files: &Files) -> Purpose {
    let manifest = &package.manifest.details;
    let publish = &manifest["package"]["publish"];
    let publish = if publish["workspace"].is_true() { &root["workspace"]["package"]["publish"] } else { publish };
    let has_library = !manifest["lib"].is_null() || package.has("src/lib.rs", files);
    let binaries = manifest["bin"].items();
    let is_behind_features =
        !binaries.is_empty() && binaries.iter().all(|binary| !binary["required-features"].is_null());
    if package.manifest.name.is_none() {
        Purpose::Internal
    } else if !has_library || package.has("src/main.rs", files) && !is_behind_features {
        Purpose::Application
    } else if publish.is_false() {
        Purpose::Internal
    } else {
        Purpose::Library
    }
}

fn programs(package: &Package, files: &Files) -> Vec<String> {
    let declared = package.manifest.details["bin"].items().iter().filter_map(|binary| binary["name"].text());
    let main = package.manifest.name.as_deref().filter(|_| package.has("src/main.rs", files));
    let folder = package.path_of("src/bin").unwrap_or_default();
    let found = files.children(&folder).map(|file| crate::path::stem(&file.path));
    declared.chain(main).chain(found).map(str::to_owned).collect()
}

/// The names that code may know a dependency by. A crate's library need not be named as its package is.
pub fn crate_names(dependency: &Dependency) -> Vec<String> {
    let name = dependency.name.replace('-', "_");
    let without_start = ["rust_", "lib", "rs_", "tikv_"].iter().filter_map(|start| name.strip_prefix(start));
    let without_end = ["_rs", "_rust", "_lib", "_ng", "_plus", "_plus_plus", "_next", "2"]
        .iter()
        .filter_map(|end| name.strip_suffix(end));
    let others = without_start.chain(without_end).map(str::to_owned);
    others
        .chain(listed_for(CRATE_NAMES, &dependency.name).map(str::to_owned))
        .chain([name.replace('_', ""), name.to_lowercase(), name.clone()])
        .collect()
}

/// A library's name is not always its package's, but is nearly always a part of it.
pub fn may_be_named(dependency: &Dependency, name: &str) -> bool {
    let letters = |name: &str| name.replace(['-', '_'], "");
    letters(&dependency.key).contains(&letters(name))
}

fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let is_named = crate_names(dependency)
        .iter()
        .any(|name| usage.imports(name) || usage.string_starts.contains(format!("{name}:").as_str()));
    // A fork keeps its original's name for the library, and adds a word to the package's.
    let is_fork_of =
        |word: &str| usage.imports(word) && !usage.declared.contains(word) && !matches!(word, "core" | "std" | "alloc");
    let is_fork = dependency.name.split_once('-').is_some_and(|(first, rest)| is_fork_of(first) || is_fork_of(rest));
    if is_named
        || is_fork
        || fits_any(&dependency.key, LINKED_CRATES)
        || usage.has_companion(&dependency.key, COMPANIONS)
    {
        Use::Used
    } else if usage.has_unread_code || usage.strays.iter().any(|stray| may_be_named(dependency, stray)) {
        Use::Unknown
    } else {
        Use::Unused
    }
}
