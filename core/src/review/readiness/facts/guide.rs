//! What the front README tells its reader.

use super::deployment::{Kind, kind_of, spelling};
use super::holds_any;
use crate::collections::Set;
use crate::document::kinds::has_word;
use crate::document::{Document, Passage, Setting};
use crate::evidence::{Evidence, Files, readme};
use crate::path;
use crate::review::readiness::Observation;
use crate::rubric::leads_to_documentation;
use crate::wording::quote;

const RUN_HEADINGS: &str = "run running usage use using start started starting quickstart install installation \
    installing setup deploy deploying deployment launch launching develop development developing build building \
    download hosting locally docker";
const CHECK_HEADINGS: &[&str] = &["test", "tests", "testing", "lint", "linting", "benchmarks", "cases"];
/// The first words of commands that start something.
const STARTERS: &str = "node deno bun npm npx pnpm yarn python python3 py uv uvx poetry pipenv uvicorn gunicorn flask \
    fastapi streamlit go cargo java mvn mvnw gradle gradlew ruby bundle rails rackup puma dotnet php swift docker \
    docker-compose podman make just task bash sh";
/// With one of these, a command only prepares or checks.
const CHORES: &[&str] =
    &["test", "tests", "pytest", "unittest", "rspec", "lint", "install", "ci", "venv", "add", "get"];
const INSTALLERS: &[&str] = &[
    "npm i",
    "npm add",
    "pnpm add",
    "yarn add",
    "bun add",
    "npx ",
    "pip install",
    "pip3 install",
    "pipx install",
    "uv add",
    "uv tool install",
    "uvx ",
    "poetry add",
    "cargo install",
    "cargo add",
    "go install",
    "go get",
    "gem install",
    "bundle add",
    "gem ",
    "composer require",
    "brew install",
    "dotnet add package",
    "dotnet tool install",
];
/// In a line that names a deploy file, these say that it is not meant to be here.
const DISCLAIMERS: &str = "create creates created write writes add adds generate generates generated your own no not \
    without yet todo planned plan future roadmap example sample copy cp save download curl wget removed instead if \
    detects supports scans reads parses checks lints such";
const UNITS: &str = "% x × ms s sec second min minute h hr hour day week month year kb mb gb tb k m million billion times \
    percent user customer request rps qps row record file faster smaller fewer";

#[derive(Default)]
pub struct Guide {
    pub says_how_to_run: bool,
    pub shows_code: bool,
    pub links_to_guide: bool,
    /// It tells how to install this project by its name.
    pub installs_from_registry: bool,
    pub absent_deploy_files: Vec<Observation>,
    pub quantified_claims: Vec<Observation>,
}

impl Guide {
    pub fn read(evidence: &Evidence) -> Self {
        let Some((file, document)) = readme::front(&evidence.files) else { return Self::default() };
        let links_to_guide = document.links.iter().any(leads_to_documentation);
        let lines = lines(document);
        let claims = document.passages.iter().filter(|passage| is_quantified(passage));
        Self {
            says_how_to_run: has_run_heading(document)
                || links_to_run_guide(document)
                || lines.iter().any(|(_, text)| starts_something(text))
                || document.snippets.iter().any(|snippet| starts_something(&snippet.text)),
            shows_code: document.snippets.iter().any(|snippet| snippet.is_block),
            links_to_guide,
            installs_from_registry: installs_from_registry(&lines, evidence),
            absent_deploy_files: absent_deploy_files(&file.path, document, &lines, &evidence.files),
            quantified_claims: claims
                .map(|claim| Observation::at(&file.path, claim.line, quote(&super::super::redact(&claim.with_code))))
                .collect(),
        }
    }
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Each line of text and of code blocks, with its number.
fn lines(document: &Document) -> Vec<(u32, &str)> {
    let blocks = document.snippets.iter().filter(|snippet| snippet.is_block);
    let code = blocks.flat_map(|block| (block.line..).zip(block.text.lines()));
    let mut lines: Vec<_> = document.passages.iter().map(|it| (it.line, it.with_code.as_str())).chain(code).collect();
    lines.sort_unstable();
    lines
}

fn is_about_running(text: &str) -> bool {
    crate::document::kinds::name_words(text).any(|word| is_listed(word, RUN_HEADINGS))
        && !has_word(text, CHECK_HEADINGS)
}

/// A heading on running it, with something below it that is more than a promise to write it.
fn has_run_heading(document: &Document) -> bool {
    let is_heading = |passage: &&Passage| passage.setting == Setting::Heading;
    let is_promise = |passage: &Passage| has_word(&passage.text, &["todo", "tbd", "soon", "wip"]);
    let says_something = document.passages.iter().filter(|passage| !is_heading(passage) && !is_promise(passage));
    let last_content =
        says_something.map(|passage| passage.line).chain(document.snippets.iter().map(|it| it.line)).max();
    let mut headings = document.passages.iter().enumerate().filter(|(_, passage)| is_heading(passage));
    headings.any(|(index, heading)| {
        // The first line is the project's name, whatever words it has.
        let is_title = index == 0 && heading.text.split_whitespace().count() > 1;
        !is_title
            && is_about_running(&heading.text)
            && last_content > Some(heading.line)
            && !document.passages.get(index + 1).is_some_and(is_promise)
    })
}

fn links_to_run_guide(document: &Document) -> bool {
    document.links.iter().any(|link| {
        !link.is_image
            && !link.target.starts_with('#')
            && !link.label.is_empty()
            && (leads_to_documentation(link) || link.is_relative() && is_about_running(&link.label))
    })
}

fn starts_something(line: &str) -> bool {
    line.split(['&', ';']).any(|command| {
        let is_lead_in = |word: &&str| {
            matches!(*word, "$" | ">" | "sudo" | "Run" | "run") || word.contains('=') || word.ends_with(':')
        };
        let words: Vec<_> = command.split_whitespace().skip_while(is_lead_in).collect();
        let Some(program) = words.first() else { return false };
        let is_starter = STARTERS.split(' ').any(|starter| starter == *program) && words.len() > 1;
        (is_starter || program.starts_with("./") || program.starts_with("bin/"))
            && !words.iter().any(|word| CHORES.contains(word))
    })
}

fn installs_from_registry(lines: &[(u32, &str)], evidence: &Evidence) -> bool {
    let names = evidence.packages.own().filter_map(|package| package.manifest.name.as_deref());
    let names: Set<String> = names.map(|name| path::name(name).to_ascii_lowercase()).collect();
    let mut commands =
        lines.iter().flat_map(|(_, line)| INSTALLERS.iter().filter_map(|verb| Some(line.split_once(verb)?.1)));
    commands.any(|rest| {
        let mut words = rest.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter));
        !holds_any(rest, &["--path", "-e ", "./"]) && words.any(|word| names.contains(&word.to_ascii_lowercase()))
    })
}

fn is_quantified(passage: &Passage) -> bool {
    let words: Vec<_> = passage
        .text
        .split_whitespace()
        .map(|word| word.trim_matches(|letter| "().,;:~<>+*".contains(letter)))
        .collect();
    let is_unit =
        |word: &str| is_listed(word, UNITS) || word.strip_suffix('s').is_some_and(|one| is_listed(one, UNITS));
    words.iter().enumerate().any(|(index, word)| {
        let amount = word.trim_start_matches(['$', '€', '£']);
        let unit = amount.trim_start_matches(|letter: char| letter.is_ascii_digit() || ".,-".contains(letter));
        let is_version = amount.ends_with(".x");
        let unit = if unit.is_empty() { words.get(index + 1).copied().unwrap_or_default() } else { unit };
        amount.starts_with(|first: char| first.is_ascii_digit())
            && !is_version
            && (amount != *word || is_unit(unit.split('/').next().unwrap_or(unit)))
    })
}

fn absent_deploy_files(readme: &str, document: &Document, lines: &[(u32, &str)], files: &Files) -> Vec<Observation> {
    let present = Present::in_repository(files, document);
    let texts = lines.iter().filter(|(_, text)| !is_disclaimed(text));
    let disclaimed: Set<String> = lines
        .iter()
        .filter(|(_, text)| is_disclaimed(text))
        .flat_map(|(_, text)| named_in(text))
        .map(|name| spelling(path::name(name)))
        .collect();
    let named = texts.flat_map(|&(line, text)| named_in(text).chain(implied_by(text)).map(move |name| (line, name)));
    let linked = document.links.iter().filter(|link| link.is_relative() && kind_of(&link.target).is_some());
    let elsewhere: Set<&str> =
        document.links.iter().filter(|link| !link.is_relative()).map(|link| link.label.trim_matches('`')).collect();
    let mut absent: Vec<_> = named.chain(linked.map(|link| (link.line, link.target.as_str()))).collect();
    let mut seen = Set::default();
    absent.retain(|(_, name)| {
        let spelt = spelling(path::name(name));
        !present.covers(name)
            && !files.is_git_ignored(name.trim_start_matches("./"))
            && !elsewhere.contains(name)
            && !disclaimed.contains(&spelt)
            && seen.insert(spelt)
    });
    absent
        .into_iter()
        .map(|(line, name)| Observation::at(readme, line, format!("There is no {}.", quote(name))))
        .collect()
}

fn is_disclaimed(line: &str) -> bool {
    let mut words = line.split_whitespace().map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    words.any(|word| is_listed(word, DISCLAIMERS)) || line.contains("[ ]")
}

fn named_in(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| letter.is_whitespace() || "`\"'()[],;=".contains(letter));
    let paths = words.map(|word| word.trim_end_matches(['.', ':', '!', '?']));
    paths.filter(|path| {
        kind_of(path).is_some()
            && !path.contains([':', '*', '<', '{', '$'])
            && !path.starts_with(['/', '~'])
            && path::extension(path) != "service"
    })
}

/// The file that a command reads when it is given none.
fn implied_by(line: &str) -> Option<&'static str> {
    let words: Vec<_> = line.split_whitespace().collect();
    let names_one = words.iter().any(|word| matches!(*word, "-f" | "--file") || word.starts_with("--file="));
    if names_one {
        None
    } else if holds_any(line, &["docker compose up", "docker-compose up"]) {
        Some("docker-compose.yml")
    } else {
        (line.contains("docker build") && words.contains(&".")).then_some("Dockerfile")
    }
}

/// The deploy files that the repository holds anywhere, or that the README writes out.
struct Present {
    names: Set<String>,
    has_image: bool,
    has_composition: bool,
}

impl Present {
    fn in_repository(files: &Files, document: &Document) -> Self {
        let has = |kind| files.iter().any(|file| kind_of(&file.path) == Some(kind));
        let shows =
            |start| document.snippets.iter().any(|snippet| snippet.text.lines().any(|line| line.starts_with(start)));
        let names = files.iter().map(|file| path::name(&file.path)).flat_map(|name| [name, path::stem(name)]);
        Self {
            names: names.map(spelling).collect(),
            has_image: has(Kind::Image) || shows("FROM "),
            has_composition: has(Kind::Composition) || shows("services:"),
        }
    }

    fn covers(&self, path: &str) -> bool {
        let name = spelling(path::name(path));
        match name.as_str() {
            "dockerfile" => self.has_image,
            "docker-compose.yml" | "compose.yml" => self.has_composition,
            _ => self.names.contains(&name),
        }
    }
}
