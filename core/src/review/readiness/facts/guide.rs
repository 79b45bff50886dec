//! What the front README tells its reader.

use super::{absent_files, holds_any, is_listed};
use crate::collections::Set;
use crate::document::{Document, Passage, Setting};
use crate::evidence::{Evidence, readme};
use crate::path;
use crate::review::readiness::{Observation, redact};
use crate::rubric::leads_to_documentation;
use crate::spelling::{has_word, name_words};
use crate::wording::quote;

const RUN_HEADINGS: &str = "run running usage use using start started starting quickstart install installation \
    installing setup deploy deploying deployment launch launching develop development developing build building \
    download hosting locally docker";
const MANUAL_WORDS: &[&str] = &["docs", "documentation", "manual", "handbook", "wiki"];
const CHECK_HEADINGS: &[&str] = &["test", "tests", "testing", "lint", "linting", "benchmarks", "cases"];
/// The first words of commands that start something.
const STARTERS: &str = "node deno bun npm npx pnpm yarn python python3 py uv uvx poetry pipenv uvicorn gunicorn flask \
    fastapi streamlit go cargo java mvn mvnw gradle gradlew ruby bundle rails rackup puma dotnet php swift docker \
    docker-compose podman make just task bash sh";
/// With one of these, a command only prepares or checks.
const CHORES: &[&str] =
    &["test", "tests", "pytest", "unittest", "rspec", "lint", "install", "ci", "venv", "add", "get"];
/// With a bar between them.
const INSTALLERS: &str = "npm i |npm install |npm add |yarn add |bun add |npx |pip install |pip3 install |pipx install |\
    uv add |uv tool install |uvx |poetry add |cargo install |cargo add |go install |go get |gem install |\
    bundle add |gem |composer require |brew install |dotnet add package |dotnet tool install |.package(url: ";
const IMPORT_WORDS: &[&str] = &["import", "from", "use", "require", "const"];
const UNITS: &str = "% x × ms s sec second min minute h hr hour day week month year kb mb gb tb k m million billion times \
    percent user customer request rps qps row record file faster smaller fewer";

#[derive(Default)]
pub struct Guide {
    pub says_how_to_run: bool,
    pub shows_code: bool,
    pub links_to_guide: bool,
    /// It tells how to install this project by its name, or links to the reference that publishing generates.
    pub is_published: bool,
    pub shows_only_commands: bool,
    pub absent_deploy_files: Vec<Observation>,
    pub quantified_claims: Vec<Observation>,
}

impl Guide {
    pub fn read(evidence: &Evidence) -> Self {
        let Some((file, document)) = readme::front(&evidence.files) else { return Self::default() };
        let links_to_guide = document.links.iter().any(leads_to_documentation);
        let has_reference = document.links.iter().any(|link| link.target.contains("pkg.go.dev/"));
        let lines = lines(document);
        let claims = document.passages.iter().filter(|passage| is_quantified(passage));
        Self {
            says_how_to_run: has_run_heading(document)
                || links_to_run_guide(document)
                || commands(document).any(starts_something),
            shows_code: document.snippets.iter().any(|snippet| snippet.is_block),
            links_to_guide,
            is_published: has_reference || installs_from_registry(document, &lines, evidence),
            shows_only_commands: shows_only_commands(document, evidence),
            absent_deploy_files: absent_files::named_by(&file.path, document, &evidence.files),
            quantified_claims: claims
                .map(|claim| Observation::at(&file.path, claim.line, quote(&redact(&claim.with_code))))
                .collect(),
        }
    }
}

/// Each line of text and of code.
fn lines(document: &Document) -> Vec<&str> {
    let code = document.snippets.iter().flat_map(|snippet| snippet.text.lines());
    document.passages.iter().map(|passage| passage.with_code.as_str()).chain(code).collect()
}

pub fn is_about_running(text: &str) -> bool {
    name_words(text).any(|word| is_listed(word, RUN_HEADINGS)) && !has_word(text, CHECK_HEADINGS)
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
            && (has_word(&link.label, MANUAL_WORDS)
                || is_about_running(&link.label) && (link.is_relative() || leads_to_documentation(link)))
    })
}

/// The lines that may be commands. Prose opens with `make` or `just` too, so it has to say more.
fn commands(document: &Document) -> impl Iterator<Item = &str> {
    let prose = document.passages.iter().map(|passage| passage.with_code.as_str());
    let told = prose.filter(|line| !document.is_marked_up || has_word(line, &["run", "start", "py", "js"]));
    document.snippets.iter().flat_map(|snippet| snippet.text.lines()).chain(told)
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

fn installs_from_registry(document: &Document, lines: &[&str], evidence: &Evidence) -> bool {
    let names = evidence.packages.own().filter_map(|package| package.manifest.name.as_deref());
    let title = document.passages.iter().find(|passage| passage.setting == Setting::Heading);
    let title = title.into_iter().flat_map(|title| title.text.trim_end_matches('.').split_whitespace().last());
    let names: Set<String> = names
        .chain(title.filter(|_| evidence.packages.own().next().is_none()))
        .map(|name| path::name(name).to_ascii_lowercase())
        .collect();
    let installers = || INSTALLERS.split('|');
    let mut commands = lines.iter().flat_map(|line| installers().filter_map(|verb| Some(line.split_once(verb)?.1)));
    commands.any(|rest| {
        let package = rest.split_whitespace().find(|word| !word.starts_with('-')).unwrap_or_default();
        let mut parts = package.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter));
        !holds_any(rest, &["--path", "-e ", "-r ", "./"])
            && parts.any(|part| names.contains(&part.to_ascii_lowercase()))
    })
}

/// Its code blocks run one of the project's programs, and import nothing.
fn shows_only_commands(document: &Document, evidence: &Evidence) -> bool {
    let programs: Set<&str> =
        evidence.packages.own().flat_map(|it| &it.manifest.programs).map(String::as_str).collect();
    let lines = document.snippets.iter().filter(|snippet| snippet.is_block).flat_map(|block| block.text.lines());
    let mut first_words = lines.filter_map(|line| line.split_whitespace().find(|word| !matches!(*word, "$" | ">>>")));
    first_words.clone().any(|word| programs.contains(word)) && !first_words.any(|word| IMPORT_WORDS.contains(&word))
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
