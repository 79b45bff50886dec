//! The paths that a `package.json` wires up, and the files that a path to a module may mean.

use super::outputs::Builds;
use super::{package_name, scripts};
use crate::data::{Node, Value};
use crate::ecosystem::{Manifest, Package, Presence, Wire};
use crate::evidence::{File, Files};
use crate::path;
use crate::patterns::fits;
use crate::rubric::Term;

const FIELDS: [(&str, &str); 7] = [
    ("main", "entry point"),
    ("module", "entry point"),
    ("browser", "entry point"),
    ("types", "type declaration"),
    ("typings", "type declaration"),
    ("exports", "export"),
    ("bin", "binary"),
];
const MODULE_ENDINGS: [&str; 15] = [
    ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".d.mts", ".d.cts", ".vue", ".svelte",
    ".json", ".node",
];
const COMPILED_ENDINGS: [&str; 7] = [".d.ts", ".d.mts", ".d.cts", ".js", ".jsx", ".mjs", ".cjs"];
const FOLDER_STARTS: &[&str] =
    &["node . ", "node ./ ", "bun . ", "bun run . ", "nodemon", "electron", "expo ", "react-native "];

pub const TERMS: &[Term] = &[Term::List("commands that may start a private package by its entry point", FOLDER_STARTS)];

/// The file that an import of `path` finds: as it is, with an ending, as the source of a compiled name, or as a folder.
pub fn find_module(path: &str, files: &Files) -> Option<usize> {
    let with_ending = |start: &str, is_typed: bool| {
        if !files.is_folder(path::parent(start)) {
            return None;
        }
        let mut candidate = String::with_capacity(start.len() + 8) + start;
        MODULE_ENDINGS.iter().filter(|ending| !is_typed || ending.contains("ts") || **ending == ".jsx").find_map(
            |ending| {
                candidate.truncate(start.len());
                candidate.push_str(ending);
                files.index_of(&candidate)
            },
        )
    };
    let found = |path: &str| {
        files
            .index_of(path)
            .filter(|&index| files[index].link.is_none())
            .or_else(|| with_ending(path, false))
            .or_else(|| with_ending(COMPILED_ENDINGS.iter().find_map(|ending| path.strip_suffix(ending))?, true))
            .or_else(|| with_ending(&path::join(path, "index")?, false))
    };
    found(path).or_else(|| found(&files.real_path(path).filter(|real| real != path)?))
}

/// The source that the build output `path` of the package in `folder` is likely made from.
pub fn find_source(folder: &str, path: &str, files: &Files) -> Option<usize> {
    let relative = path::below(path, folder)?;
    let relative = COMPILED_ENDINGS.iter().find_map(|ending| relative.strip_suffix(ending)).unwrap_or(relative);
    let tails = relative.match_indices('/').take(3).map(|(at, _)| &relative[at + 1..]);
    let mut candidates = tails.flat_map(|tail| [format!("src/{tail}"), tail.to_owned(), format!("lib/{tail}")]);
    candidates.find_map(|candidate| find_module(&path::join(folder, &candidate)?, files))
}

/// The strings of a field that may be one, a list, or a table of conditions.
pub fn leaves(node: &Node) -> Vec<&Node> {
    let (mut waiting, mut leaves) = (vec![node], Vec::new());
    while let Some(node) = waiting.pop() {
        match &node.value {
            Value::Null => {}
            Value::Scalar(_) => leaves.push(node),
            Value::List(items) => waiting.extend(items.iter().rev()),
            Value::Table(entries) => waiting.extend(entries.iter().rev().map(|(_, inner)| inner)),
        }
    }
    leaves
}

pub fn wires(package: &Package, builds: &Builds<'_>, files: &Files) -> Vec<Wire> {
    let root = &package.manifest.details;
    // These are published from another folder, or filled with a binary when they are released.
    let is_assembled = !root["publishConfig"]["directory"].is_null() || !root["os"].is_null() && !root["cpu"].is_null();
    let wire = |noun, line, written: &str, path: &str, is_entry: bool| {
        let found = targets(path, files);
        let presence = if !found.is_empty() || files.exists(path) {
            Presence::Committed
        } else if is_entry && is_assembled || builds.declares(package, path, is_entry) {
            Presence::Built
        } else {
            Presence::Missing
        };
        let source = (presence == Presence::Built).then(|| find_source(&package.folder, path, files)).flatten();
        Wire { line, noun, written: written.to_owned(), presence, files: found.into_iter().chain(source).collect() }
    };
    let mut wires = Vec::new();
    for (field, noun) in FIELDS.into_iter().filter(|(field, _)| *field != "browser" || root[field].text().is_some()) {
        for (line, written) in leaves(&root[field]).into_iter().filter_map(|leaf| Some((leaf.line, leaf.text()?))) {
            let path = package
                .path_of(&written.replace('\\', "/"))
                .filter(|_| is_own_path(written, package) && !is_idle_default(field, written, package, builds, files));
            wires.extend(path.map(|path| wire(noun, line, written, &path, true)));
        }
    }
    for (name, script) in root["scripts"].entries() {
        let operands = scripts::operands(script.text().unwrap_or_default(), &package.folder);
        for operand in operands.iter().filter(|operand| operand.path != package.folder) {
            if files.exists(&operand.path) || operand.is_run && !runs_in_image(name, &operand.written, package, files) {
                wires.push(wire(Wire::SCRIPT, script.line, &operand.written, &operand.path, false));
            }
        }
    }
    wires
}

/// An image that holds only the build's output runs this script, so the compiled file lies at its top.
fn runs_in_image(script: &str, written: &str, package: &Package, files: &Files) -> bool {
    let image = package.path_of("Dockerfile").and_then(|path| files.at(&path));
    let says = |word: &str| image.is_some_and(|image| image.words().any(|held| held == word));
    package.has(&format!("src/{}.ts", path::stem(written)), files) && says("--from") && says(script)
}

/// The package manager writes this entry point unasked. It wires nothing in a workspace's root, in tests and tools, beside
/// a web page, in a manifest that only brings tools to a project in another language, or where nothing could load it.
fn is_idle_default(field: &str, written: &str, package: &Package, builds: &Builds<'_>, files: &Files) -> bool {
    let has = |name| package.has(name, files);
    let is_root = || package.manifest.members.is_some() || has("pnpm-workspace.yaml");
    let Manifest { details, name, .. } = &package.manifest;
    let scripts = || details["scripts"].entries().filter_map(|(_, script)| script.text());
    let is_buns = field == "module" && written == "index.ts";
    let is_never_loaded = || {
        let is_style = |file: &File| matches!(path::extension(&file.path), "css" | "scss" | "sass" | "less");
        let only_styles =
            || package.source(files).next().is_none() && files.below(&package.folder).iter().any(is_style);
        (details["private"].is_true() || is_buns && details["version"].is_null() || only_styles())
            && scripts().next().is_some()
            && !scripts().any(|script| FOLDER_STARTS.iter().any(|start| format!("{script} ").contains(start)))
            && !name.as_deref().is_some_and(|name| builds.is_asked_for(name))
    };
    (written == "index.js" || is_buns)
        && !has(written)
        && (is_root()
            || package.is_tooling
            || has("index.html")
            || is_never_loaded()
            || package.is_among_other_source(files))
}

/// An entry point may lie in a dependency, or be switched off.
fn is_own_path(written: &str, package: &Package) -> bool {
    let is_dependency = |name| {
        !written.starts_with('.') && package.manifest.dependencies.iter().any(|dependency| dependency.name == name)
    };
    !matches!(written, "" | "false") && !written.contains("node_modules/") && !is_dependency(package_name(written))
}

fn targets(path: &str, files: &Files) -> Vec<usize> {
    let Some((start, _)) = path.split_once('*') else { return find_module(path, files).into_iter().collect() };
    let compiled =
        COMPILED_ENDINGS.iter().find_map(|ending| path.strip_suffix(ending)).map(|start| format!("{start}.ts*"));
    let below = files.below(path::parent(start)).iter().map(|file| file.path.as_str());
    let matching = below.filter(|file| fits(file, path) || compiled.as_ref().is_some_and(|source| fits(file, source)));
    matching.filter_map(|file| files.index_of(file)).collect()
}
