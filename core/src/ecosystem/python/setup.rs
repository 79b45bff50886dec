//! `setup.py`, as far as its arguments are written out, and `setup.cfg`.

use super::requirements;
use crate::data::{Node, Value};
use crate::ecosystem::script::{self, Kind, Token};
use crate::ecosystem::{LabelKind, Manifest, Purpose, Scope, Wire};

const MOST_ARGUMENTS: usize = 100;

pub fn read_script(text: &str) -> Manifest {
    let tokens = script::tokens(text, &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]);
    let call = tokens.windows(2).rposition(|pair| pair[0].text.ends_with("setup") && pair[1].is("("));
    let Some(call) = call.filter(|_| text.contains("setuptools") || text.contains("distutils")) else {
        return Manifest::default();
    };
    let mut manifest = Manifest { purpose: Purpose::Library, ..Manifest::default() };
    for argument in split_at_commas(&tokens[call + 2..]).into_iter().take(MOST_ARGUMENTS) {
        let [key, equals, value @ ..] = argument else { continue };
        let value = match value {
            [variable] if variable.kind == Kind::Word => assigned(&tokens[..call], variable.text).unwrap_or(value),
            _ => value,
        };
        if equals.is("=") {
            take_argument(&mut manifest, key.text, value);
        } else {
            manifest.has_computed_dependencies = true;
        }
    }
    manifest
}

/// The parts between the outermost commas, up to the bracket that closes them.
fn split_at_commas<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth += token.nesting();
        if depth < 0 || depth == 0 && token.is(",") {
            parts.push(&tokens[start..at]);
            start = at + 1;
        }
        if depth < 0 {
            break;
        }
    }
    parts
}

/// The list that `name = [...]` gives.
fn assigned<'t, 'a>(tokens: &'t [Token<'a>], name: &str) -> Option<&'t [Token<'a>]> {
    let start =
        tokens.windows(3).position(|three| three[0].is(name) && three[1].is("=") && three[2].nesting() > 0)? + 2;
    let mut depth = 0;
    let length = tokens[start..].iter().position(|token| {
        depth += token.nesting();
        depth == 0
    })?;
    Some(&tokens[start..=start + length])
}

fn take_argument(manifest: &mut Manifest, key: &str, value: &[Token<'_>]) {
    let is_written_out = value.iter().all(|token| token.kind != Kind::Word && !token.is("%") && !token.is("+"));
    let is_key = |at: usize| value.get(at + 1).is_some_and(|next| next.is(":"));
    let strings = value.iter().enumerate().filter(|(at, token)| token.kind == Kind::Text && !is_key(*at));
    if key == "package_dir" {
        let pairs = value
            .windows(3)
            .filter(|three| three[1].is(":"))
            .map(|three| (three[0].text.to_owned(), three[2].to_node()));
        manifest.details = package_folders(pairs.collect());
    } else if is_written_out || key == "extras_require" {
        strings.for_each(|(_, string)| take_value(manifest, key, string.line, string.text));
    } else {
        manifest.has_computed_dependencies |= key == "install_requires";
    }
}

fn package_folders(folders: Vec<(String, Node)>) -> Node {
    let table = |entries: Vec<_>| Node { value: Value::Table(entries.into()), ..Node::default() };
    table(vec![("package_dir".to_owned(), table(folders))])
}

fn take_value(manifest: &mut Manifest, key: &str, line: u32, value: &str) {
    let node = Node { line, value_line: line, value: Value::Scalar(value.to_owned()) };
    let mut require = |scope| manifest.dependencies.extend(requirements::parse(value, line, scope));
    match key {
        "install_requires" if value.starts_with("file:") => manifest.has_computed_dependencies = true,
        "install_requires" => require(Scope::Runtime),
        "extras_require" => require(Scope::Optional),
        "tests_require" | "setup_requires" => require(Scope::Development),
        "classifiers" => manifest.is_listed = true,
        "name" => manifest.name = Some(value.to_owned()),
        "author" | "author_email" | "maintainer" => manifest.label(LabelKind::Author, &node),
        "description" => manifest.label(LabelKind::Description, &node),
        "package_dir" => {
            let (name, folder) = value.split_once('=').unwrap_or_default();
            manifest.details = package_folders(vec![(
                name.trim().to_owned(),
                Node { value: Value::Scalar(folder.trim().to_owned()), ..node },
            )]);
        }
        "scripts" => manifest.wire_module(Wire::SCRIPT, line, value),
        "entry_points" => {
            if let Some((program, target)) = value.split_once('=').filter(|(_, target)| !target.trim().is_empty()) {
                manifest.programs.push(program.trim().to_owned());
                manifest.wire_module("entry point", line, target);
            }
        }
        _ => {}
    }
}

pub fn read_settings(text: &str) -> Manifest {
    let mut manifest = Manifest::default();
    let (mut section, mut key) = ("", "");
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim_start().starts_with(['#', ';'])) {
        let mut value = text.split(" #").next().unwrap_or(text).trim();
        if let Some(name) = text.strip_prefix('[') {
            section = name.trim_end().trim_end_matches(']');
            continue;
        } else if !text.starts_with([' ', '\t'])
            && let Some((name, rest)) = value.split_once(['=', ':'])
        {
            (key, value) = (name.trim(), rest.trim());
        }
        let key = if matches!(section, "metadata" | "options") { Some(key) } else { section.strip_prefix("options.") };
        if let Some(key) = key.filter(|_| !value.is_empty()) {
            take_value(&mut manifest, key, line, value);
        }
    }
    manifest.purpose = if manifest.name.is_some() { Purpose::Library } else { Purpose::Internal };
    manifest
}
