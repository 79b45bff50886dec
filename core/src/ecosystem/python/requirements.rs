//! One requirement, and the files that list them.

use super::{includes, names};
use crate::data::{Malformed, Node, Value};
use crate::ecosystem::{Dependency, Manifest, Pin, Scope, version};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const DEVELOPMENT_WORDS: &[&str] = &[
    "dev",
    "devel",
    "develop",
    "development",
    "test",
    "tests",
    "testing",
    "doc",
    "docs",
    "mkdocs",
    "sphinx",
    "lint",
    "linting",
    "ci",
    "build",
    "typing",
    "types",
    "mypy",
    "style",
    "local",
    "tox",
    "coverage",
    "bench",
    "benchmark",
    "release",
    "rtd",
    "tools",
    "optional",
    "extra",
    "extras",
    "constraints",
    "min",
    "minimum",
    "examples",
];
const TOOLS: &[&str] = &[
    "pytest*",
    "coverage",
    "behave",
    "pyhamcrest",
    "hypothesis",
    "tox*",
    "nox",
    "black",
    "ruff",
    "flake8*",
    "isort",
    "mypy*",
    "pylint*",
    "pyright",
    "pre-commit",
    "bandit",
    "sphinx*",
    "furo",
    "myst-*",
    "mkdocs*",
    "twine",
    "build",
    "wheel",
    "pip",
    "pip-tools",
    "types-*",
    "*-stubs",
    "ipython",
    "ipykernel",
    "jupyter*",
    "notebook",
];

pub const TERMS: &[Term] = &[
    Term::List("words in the name of a list of requirements that is not for run time", DEVELOPMENT_WORDS),
    Term::List("tools that are for development in any list of requirements", TOOLS),
];

/// `name[extra] >= 1.0; marker` or `name @ address`.
pub fn parse(text: &str, line: u32, scope: Scope) -> Option<Dependency> {
    let (text, marker) = text.split_once(';').unwrap_or((text, ""));
    let text = text.trim();
    let end =
        text.find(|letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter)).unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    let rest = rest.trim_start();
    let rest = if rest.starts_with('[') { rest.split_once(']')?.1 } else { rest };
    let requirement = rest.trim().trim_matches(['(', ')']).trim();
    let pin = match requirement.strip_prefix('@').map(str::trim) {
        Some(address) => pin_of_address(address),
        None if requirement.is_empty() || requirement.starts_with(['<', '>', '=', '~', '!']) => {
            pin_of_range(requirement)
        }
        None => return None,
    };
    name.starts_with(|first: char| first.is_ascii_alphanumeric()).then(|| Dependency {
        key: names::normal(name),
        is_conditional: !marker.trim().is_empty(),
        ..Dependency::new(name, line, scope, requirement, pin)
    })
}

fn pin_of_range(range: &str) -> Pin {
    Pin::exact_if(range.split(',').any(|part| part.trim().starts_with("==") && !part.contains('*')))
}

fn pin_of_address(address: &str) -> Pin {
    let address = address.split('#').next().unwrap_or(address);
    let is_tagged = address
        .rsplit_once('@')
        .is_some_and(|(_, tag)| tag.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit()));
    let is_archive = [".whl", ".tar.gz", ".zip"].iter().any(|ending| address.ends_with(ending));
    if address.starts_with("file:") || !address.contains("://") {
        Pin::Local
    } else {
        Pin::exact_if(version::ends_in_commit(address) || is_tagged || is_archive)
    }
}

pub fn read(path: &str, text: &str) -> Result<Manifest, Malformed> {
    let is_for_development = path::stem(path).split(['-', '_', '.']).any(|word| is_one_of(word, DEVELOPMENT_WORDS));
    let mut manifest = Manifest { details: named_lists(text), ..Manifest::default() };
    let (mut first_unreadable, mut is_in_via) = (None, false);
    for (line, text) in (1..).zip(text.lines()) {
        let (entry, comment) = entry_and_comment(text);
        let requirement = from_address(entry, line).or_else(|| parse(entry, line, Scope::Runtime));
        if let Some(dependency) = requirement {
            let scope = if is_for_development || fits_any(&dependency.key, TOOLS) {
                Scope::Development
            } else {
                Scope::Runtime
            };
            manifest.dependencies.push(Dependency { scope, ..dependency });
            is_in_via = false;
        } else if !entry.is_empty() && !entry.starts_with(['-', '.', '$', ';']) && !entry.contains('/') {
            first_unreadable.get_or_insert(line);
        }
        // A compiler notes what brought each package in: another package, or a file that asks for it.
        if let Some(dependency) =
            manifest.dependencies.last_mut().filter(|dependency| dependency.scope != Scope::Development)
        {
            if comment.starts_with("via") && !is_in_via {
                (is_in_via, dependency.scope) = (true, Scope::Indirect);
            }
            if is_in_via && (comment.contains("-r ") || comment.contains('(')) {
                dependency.scope = Scope::Runtime;
            }
        }
    }
    match first_unreadable {
        None => Ok(manifest),
        // A document may have the same name.
        Some(_) if !text.contains("==") && !text.contains(">=") => Ok(Manifest::default()),
        Some(_)
            if manifest.dependencies.iter().all(|dependency| dependency.requirement.is_empty())
                && path::name(path) != "requirements.txt" =>
        {
            Ok(Manifest::default())
        }
        Some(line) => Err(Malformed { line, cause: "a line is not a requirement".into() }),
    }
}

fn named_lists(text: &str) -> Node {
    let named = text.lines().filter(|line| line.starts_with('-')).filter_map(|line| {
        let (option, path) = entry_and_comment(line).0.split_once([' ', '='])?;
        let path = Node { value: Value::Scalar(path.trim().to_owned()), ..Node::default() };
        Some((includes::kind_of(option)?.to_owned(), path))
    });
    Node { value: Value::Table(named.collect()), ..Node::default() }
}

/// A line's requirement, without hashes or a continuation, and its comment.
fn entry_and_comment(line: &str) -> (&str, &str) {
    let line = line.trim();
    let comment = line.match_indices('#').find(|(at, _)| *at == 0 || line[..*at].ends_with([' ', '\t']));
    let (entry, comment) = comment.map_or((line, ""), |(at, _)| (&line[..at], &line[at + 1..]));
    (entry.split(" --").next().unwrap_or(entry).trim_end_matches(['\\', ' ', '\t']), comment.trim())
}

/// `git+https://host/repository@tag#egg=name`.
fn from_address(entry: &str, line: u32) -> Option<Dependency> {
    let (address, name) = entry.trim_start_matches("-e ").split_once("#egg=")?;
    parse(&format!("{} @ {address}", name.split(['&', ' ', '=']).next()?), line, Scope::Runtime)
}
