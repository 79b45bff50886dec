//! The environments of tox.

use super::{Call, Reading, Runner, Task, Tasks, joined, tool_section};
use crate::automation::Script;
use crate::automation::variables::{reference, rewrite};
use crate::automation::words::{Arguments, owned};
use crate::collections::Map;
use crate::data::{self, Node};
use crate::path;

pub static TOX: Runner = Runner {
    name: "tox",
    files: &["tox.ini", "tox.toml", "setup.cfg", "pyproject.toml"],
    programs: &["tox"],
    is_documented: true,
    read,
    call,
};

/// The environments that tox has whether or not a file names them.
pub const INTERPRETERS: &[&str] = &["py", "py2*", "py3*", "py-*", "pypy*", "python*", "cpython*", "3*"];
const MOST_ENVIRONMENTS: usize = 256;
const MOST_LIST_BYTES: usize = 1024;
const MOST_COMMANDS: usize = 128;

/// The lines of each key of each section.
type Sections<'a> = Map<&'a str, Map<&'a str, Vec<(u32, &'a str)>>>;

fn read(path: &str, text: &str) -> Reading {
    Ok(match path::name(path) {
        "tox.toml" => Some(from_toml(&data::toml(text)?)),
        "pyproject.toml" => {
            let root = tool_section(text, "tox")?;
            let legacy = &root["legacy_tox_ini"];
            legacy
                .text()
                .map(|text| from_ini(text, legacy.line + 1))
                .or_else(|| (!root.is_null()).then(|| from_toml(&root)))
        }
        name => (name == "tox.ini" || text.contains("[tox:tox]")).then(|| from_ini(text, 1)),
    })
}

/// `own` gives the task of each environment. Those that are only listed, or built in, come last.
fn environments(listed: Vec<String>, declared: Vec<String>, own: impl Fn(&str) -> Task) -> Tasks {
    let names =
        declared.iter().chain(&listed).map(String::as_str).take(MOST_ENVIRONMENTS).chain(INTERPRETERS.iter().copied());
    let named: Map<String, Task> = names.map(|name| (name.to_owned(), own(name))).collect();
    let default = [if listed.is_empty() { owned(["py"]) } else { listed }, vec![reference("TOXENV")]].concat();
    Tasks { other_names: named.keys().cloned().collect(), named, default, ..Tasks::default() }
}

fn from_toml(root: &Node) -> Tasks {
    let listed = root.get("env_list").unwrap_or(&root["envlist"]).texts().flat_map(expand).collect();
    environments(listed, owned(root["env"].entries().map(|(name, _)| name)), |name| {
        let commands = root["env"][name].get("commands").unwrap_or(&root["env_run_base"]["commands"]);
        let script = |command: &Node| {
            // A command may be wholly replaced by the arguments, with a default.
            let script = joined(
                command
                    .get("default")
                    .or(command.items().first().and_then(|first| first.get("default")))
                    .unwrap_or(command),
            );
            line_of_commands(script.line, &script.text)
        };
        Task { scripts: commands.items().iter().take(MOST_COMMANDS).map(script).collect(), ..Task::default() }
    })
}

fn sections(text: &str, first_line: u32) -> Sections<'_> {
    let (mut sections, mut section, mut key) = (Sections::default(), "", "");
    for (number, line) in
        (first_line..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with(['#', ';']))
    {
        let mut value = line.trim();
        if let Some(name) = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            (section, key, value) = (name, "", "");
        } else if let Some((name, rest)) = value.split_once('=').filter(|(name, _)| is_key(line, name.trim())) {
            (key, value) = (name.trim(), rest.trim());
        }
        sections
            .entry(section)
            .or_default()
            .entry(key)
            .or_default()
            .extend((!value.is_empty()).then_some((number, value)));
    }
    sections
}

/// Inside a TOML string, keys are often indented too.
fn is_key(line: &str, name: &str) -> bool {
    !line.starts_with([' ', '\t']) || ["commands", "deps", "envlist", "env_list", "description"].contains(&name)
}

fn from_ini(text: &str, first_line: u32) -> Tasks {
    let sections = sections(text, first_line);
    let lines = |section: &str, key: &str| sections.get(section).and_then(|keys| keys.get(key));
    let lists = ["tox", "tox:tox"].iter().flat_map(|section| ["envlist", "env_list"].map(|key| lines(section, key)));
    let listed = lists.flatten().flatten().flat_map(|(_, line)| expand(line)).take(MOST_ENVIRONMENTS).collect();
    let declared = sections.keys().filter_map(|section| Some((*section, expand(section.strip_prefix("testenv:")?))));
    let declared: Map<String, &str> = declared
        .take(MOST_ENVIRONMENTS)
        .flat_map(|(section, names)| names.into_iter().map(move |name| (name, section)))
        .collect();
    environments(listed, declared.keys().cloned().collect(), |name| {
        let setting =
            |key| declared.get(name).and_then(|section| lines(section, key)).or_else(|| lines("testenv", key));
        let written =
            ["commands_pre", "commands", "commands_post"].into_iter().filter_map(setting).flatten().take(MOST_COMMANDS);
        let borrowed = |line: &str| {
            line.strip_prefix("{[")?.strip_suffix('}')?.split_once(']').and_then(|(section, key)| lines(section, key))
        };
        let written = written
            .flat_map(|own| borrowed(own.1).map_or(std::slice::from_ref(own), Vec::as_slice))
            .take(MOST_COMMANDS);
        let written: Vec<(u32, &str)> =
            written.filter_map(|(number, line)| Some((*number, for_environment(line, name)?))).collect();
        let script = |lines: &[(u32, &str)]| {
            line_of_commands(lines[0].0, &lines.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n"))
        };
        let is_tolerated = setting("ignore_outcome")
            .is_some_and(|lines| lines.iter().any(|(_, value)| value.eq_ignore_ascii_case("true")));
        let scripts = written.split_inclusive(|(_, line)| !line.ends_with('\\')).map(script);
        Task {
            scripts: scripts
                .map(|script| Script { is_tolerated: is_tolerated || script.is_tolerated, ..script })
                .collect(),
            ..Task::default()
        }
    })
}

/// A line without its condition, as in `lint: ruff check`, if the environment may meet that.
fn for_environment<'a>(line: &'a str, environment: &str) -> Option<&'a str> {
    let Some((condition, command)) =
        line.split_once(": ").filter(|(condition, _)| !condition.replace(", ", ",").contains(' '))
    else {
        return Some(line);
    };
    let has = |factor: &str| factor.starts_with('!') || environment.split('-').any(|own| own == factor);
    (environment.contains('*') || expand(condition).iter().any(|factors| factors.split('-').any(has)))
        .then_some(command)
}

fn line_of_commands(line: u32, text: &str) -> Script {
    let substitute = |inside: &str| match inside.split_once(':').unwrap_or((inside, "")) {
        ("posargs", default) => format!("${{@:-{default}}}"),
        ("envpython" | "env_python", _) => "python".to_owned(),
        ("env", setting) => reference(&setting.replacen(':', ":-", 1)),
        (name, _) => reference(name),
    };
    Script {
        line,
        text: rewrite(text.trim_start_matches(['-', ' ']), ("{", "}"), substitute),
        is_tolerated: text.starts_with('-'),
    }
}

/// The names that `py{311,312}-unit, lint` stands for.
fn expand(list: &str) -> Vec<String> {
    let (mut done, mut names, mut rest) = (Vec::new(), vec![String::new()], list);
    while let Some(at) =
        rest.find([',', '{']).filter(|_| done.len() < MOST_ENVIRONMENTS && list.len() - rest.len() < MOST_LIST_BYTES)
    {
        names.iter_mut().for_each(|name| *name += rest[..at].trim());
        let (is_group, after) = (rest[at..].starts_with('{'), &rest[at + 1..]);
        let (choices, after) = if is_group { after.split_once('}').unwrap_or((after, "")) } else { ("", after) };
        let combined =
            names.iter().flat_map(|name| choices.split(',').map(move |choice| format!("{name}{}", choice.trim())));
        names = combined.take(MOST_ENVIRONMENTS).collect();
        if !is_group {
            done.append(&mut std::mem::replace(&mut names, vec![String::new()]));
        }
        rest = after;
    }
    let rest = &rest[..rest.floor_char_boundary(MOST_LIST_BYTES)];
    done.extend(names.into_iter().map(|name| name + rest.trim()));
    done.retain(|name| !name.is_empty());
    done
}

fn call(words: &[String]) -> Option<Call> {
    let arguments = Arguments::of(words, &["-e", "-c", "--conf", "-f", "-m", "--installpkg", "--workdir", "-x"]);
    let attached = words
        .iter()
        .filter_map(|word| word.strip_prefix("-e"))
        .filter(|name| !name.is_empty() && !name.starts_with('='));
    let mut names = owned(arguments.values(&["-e"]).chain(attached).flat_map(|list| list.split(',')));
    let is_by_group = arguments.has(&["-f", "-m"]) || names.iter().any(|name| name == "ALL" || name.contains('{'));
    if is_by_group {
        names = owned(["*"]);
    }
    let is_idle = arguments.has(&["--notest", "-l", "-a", "-av", "--version", "--help"])
        || ["list", "l", "config", "devenv"].contains(&arguments.first());
    (!is_idle).then(|| Call {
        names,
        arguments: arguments.rest.to_vec(),
        file: arguments.value(&["-c", "--conf"]),
        ..Call::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_list_of_factors_stays_small() {
        let names = expand(&"{a,b}".repeat(100_000));
        assert!(names.len() == MOST_ENVIRONMENTS && names.iter().all(|name| name.len() < 2 * MOST_LIST_BYTES));
    }
}
