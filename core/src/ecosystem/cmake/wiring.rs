//! The sources, folders and test scripts that a `CMakeLists.txt` names.

use super::commands::{Argument, Command};
use crate::collections::{Map, Set};
use crate::ecosystem::{Package, Presence, Wire};
use crate::evidence::Files;
use crate::path;

const HERE: &[&str] = &["${CMAKE_CURRENT_SOURCE_DIR}/", "${CMAKE_CURRENT_LIST_DIR}/"];
const ROOTS: &[&str] = &["${PROJECT_SOURCE_DIR}/", "${CMAKE_SOURCE_DIR}/"];
const TARGET_COMMANDS: &[&str] = &["add_executable", "add_library", "target_sources"];
/// They name files without writing any.
const LISTING_COMMANDS: &[&str] = &[
    "set",
    "list",
    "install",
    "source_group",
    "add_test",
    "project",
    "target_link_libraries",
    "target_include_directories",
];

pub fn wires(commands: &[Command<'_>]) -> Vec<Wire> {
    let (mut wires, mut variables) = (Vec::new(), Map::<&str, Vec<Argument<'_>>>::default());
    let (mut blocks, mut doubtful_blocks) = (Vec::new(), 0);
    for command in commands {
        match (command.name.as_str(), command.arguments.as_slice()) {
            ("if" | "function" | "macro" | "foreach" | "while", _) => {
                blocks.push(is_doubtful(command));
                doubtful_blocks += usize::from(is_doubtful(command));
            }
            ("endif" | "endfunction" | "endmacro" | "endforeach" | "endwhile", _) => {
                doubtful_blocks -= usize::from(blocks.pop().unwrap_or(false))
            }
            ("list", [action, name, ..]) if action.text != "APPEND" => drop(variables.swap_remove(name.text)),
            _ if doubtful_blocks > 0 => {}
            ("set", [name, values @ ..]) => drop(variables.insert(name.text, values.to_vec())),
            ("list", [_, name, values @ ..]) => variables.entry(name.text).or_default().extend(values),
            ("add_subdirectory", [folder, ..]) => wires.extend(wire("subdirectory", *folder)),
            ("add_test", arguments) => wires.extend(
                arguments
                    .iter()
                    .filter(|argument| is_script(argument.text))
                    .filter_map(|script| wire("script file", *script)),
            ),
            (name, [_, sources @ ..]) if TARGET_COMMANDS.contains(&name) => {
                // A list is judged once, however many targets take it.
                let mut expand =
                    |source: &Argument<'_>| variables.swap_remove(source.text.strip_prefix("${")?.strip_suffix('}')?);
                let listed: Vec<_> = sources.iter().filter_map(&mut expand).flatten().collect();
                let files = sources
                    .iter()
                    .copied()
                    .chain(listed)
                    .filter(|source| super::EXTENSIONS.contains(&path::extension(source.text)));
                wires.extend(files.filter_map(|source| wire("source file", source)));
            }
            _ => {}
        }
    }
    wires
}

/// What stands in a block may be for another platform or another checkout. Tests are for this one.
fn is_doubtful(block: &Command<'_>) -> bool {
    block.name != "if" || block.arguments.len() != 1 || !block.texts().any(|text| text.contains("TEST"))
}

fn is_script(text: &str) -> bool {
    matches!(path::extension(text), "sh" | "py" | "cmake")
        && HERE.iter().chain(ROOTS).any(|start| text.starts_with(start))
}

fn wire(noun: &'static str, argument: Argument<'_>) -> Option<Wire> {
    let text = HERE.iter().find_map(|here| argument.text.strip_prefix(here)).unwrap_or(argument.text);
    let rest = from_root(text).unwrap_or(text);
    (!rest.contains(['$', '*', ';', ':', '@']) && !rest.starts_with('/'))
        .then(|| Wire::unsettled(noun, argument.line, text))
}

fn from_root(written: &str) -> Option<&str> {
    ROOTS.iter().find_map(|root| written.strip_prefix(root))
}

/// The arguments of the commands that may write a file.
pub fn outputs<'a>(commands: &'a [Command<'_>]) -> impl Iterator<Item = &'a str> {
    let may_write = |command: &&Command<'_>| {
        let name = command.name.as_str();
        !TARGET_COMMANDS.contains(&name) && !LISTING_COMMANDS.contains(&name) && name != "add_subdirectory"
    };
    commands.iter().filter(may_write).flat_map(|command| command.texts()).filter(|text| text.contains('.'))
}

fn stem(path: &str) -> &str {
    path::name(path).split('.').next().unwrap_or_default()
}

pub fn settle(packages: &mut [Package], files: &Files) {
    let scripts = files.iter().filter(|file| path::extension(&file.path) == "cmake").flat_map(|file| file.words());
    let outputs = packages.iter().flat_map(|package| package.manifest.details.texts());
    let templates = files
        .iter()
        .map(|file| file.path.as_str())
        .filter(|path| matches!(path::extension(path), "in" | "proto" | "y" | "l" | "ui"));
    let written: Set<String> = scripts
        .filter(|word| word.contains('.'))
        .chain(outputs)
        .chain(templates)
        .map(|path| stem(path).to_owned())
        .collect();
    for package in packages {
        let depth = path::ancestors(&package.path).count();
        package.settle_wires(files, |wire| {
            let paths = from_root(&wire.written)
                .map_or(vec![wire.written.clone()], |rest| (0..depth).map(|up| "../".repeat(up) + rest).collect());
            let ending = if wire.noun == "subdirectory" { "/CMakeLists.txt" } else { "" };
            paths.into_iter().map(|path| path + ending).collect()
        });
        let wires = &mut package.manifest.wires;
        // A list that finds none of its files is kept to be copied into fetched code.
        if package.folder != package.workspace
            && wires.len() > 1
            && wires.iter().all(|wire| wire.presence == Presence::Missing)
        {
            wires.clear();
        }
        for wire in
            wires.iter_mut().filter(|wire| wire.presence == Presence::Missing && written.contains(stem(&wire.written)))
        {
            wire.presence = Presence::Built;
        }
    }
}
