//! The deploy files that a README relies on, and that the repository lacks.

use super::deployment::{Kind, kind_of, spelling};
use super::guide::is_about_running;
use super::{holds_any, is_listed};
use crate::collections::Set;
use crate::document::{Document, Setting};
use crate::evidence::Files;
use crate::path;
use crate::review::readiness::Observation;
use crate::spelling::{has_word, name_words};
use crate::wording::quote;

/// Shortly before a file's name, these say that it is the reader's, or is not there.
const DISCLAIMERS: &str = "create creates write writes add adds generate generates your own any no not without \
    example sample such instead remove removed detects supports scans reads parses checks lints";
const WORDS_BEFORE_A_NAME: usize = 3;
/// Anywhere in a line or its heading, these say that the file is fetched, or is yet to come.
const PROSPECTS: &[&str] = &["yet", "todo", "planned", "future", "roadmap", "soon", "cp", "curl", "wget", "download"];
/// Outside a section on running, prose relies on a file only where it has one of these.
const RELIANCE_WORDS: &str = "deploy deploys deployed deployment build run use using see included includes provided ships docker container production";

/// A line of the README that may rely on a deploy file.
struct Mention<'a> {
    line: u32,
    name: &'a str,
    is_disclaimed: bool,
}

pub fn named_by(readme: &str, document: &Document, files: &Files) -> Vec<Observation> {
    let mut mentions = mentions(document);
    mentions.sort_by_key(|mention| mention.line);
    // A name is excused everywhere once the README says where it comes from.
    let elsewhere = document.links.iter().filter(|link| !link.is_relative()).map(|link| link.label.trim_matches('`'));
    let disclaimed = mentions.iter().filter(|mention| mention.is_disclaimed).map(|mention| mention.name);
    let mut settled: Set<String> = disclaimed.chain(elsewhere).map(file_name).collect();
    let present = Present::in_repository(files, document);
    mentions.retain(|Mention { name, .. }| {
        let path = path::join("", name).unwrap_or_default();
        !present.covers(name) && !files.exists(&path) && !files.is_git_ignored(&path) && settled.insert(file_name(name))
    });
    let absent =
        |mention: &Mention<'_>| Observation::at(readme, mention.line, format!("There is no {}.", quote(mention.name)));
    mentions.iter().map(absent).collect()
}

fn file_name(path: &str) -> String {
    spelling(path::name(path.trim_end_matches('/')))
}

fn mentions(document: &Document) -> Vec<Mention<'_>> {
    let (mut mentions, mut is_on_running, mut is_on_prospects) = (Vec::new(), false, false);
    for passage in &document.passages {
        let text = passage.with_code.as_str();
        if passage.setting == Setting::Heading {
            (is_on_running, is_on_prospects) = (is_about_running(text), has_word(text, PROSPECTS));
        }
        let relies = is_on_running || name_words(text).any(|word| is_listed(word, RELIANCE_WORDS));
        let found = in_line(passage.line, text).into_iter();
        mentions.extend(found.filter(|mention| mention.is_disclaimed || relies && !is_on_prospects));
    }
    for block in document.snippets.iter().filter(|snippet| snippet.is_block) {
        mentions.extend((block.line..).zip(block.text.lines()).flat_map(|(line, text)| in_line(line, text)));
    }
    let linked = document.links.iter().filter(|link| link.is_relative() && is_deploy_file(&link.target));
    mentions.extend(linked.map(|link| Mention { line: link.line, name: &link.target, is_disclaimed: false }));
    mentions
}

fn in_line(line: u32, text: &str) -> Vec<Mention<'_>> {
    let words = text.split(|letter: char| letter.is_whitespace() || "`\"'()[],;=".contains(letter));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_prospect = has_word(text, PROSPECTS) || text.contains("[ ]");
    let named = words.iter().enumerate().filter_map(|(index, word)| {
        let name = word.trim_end_matches(['.', ':', '!', '?']);
        let before = &words[index.saturating_sub(WORDS_BEFORE_A_NAME)..index];
        let is_applied = before == ["kubectl", "apply", "-f"] && is_in_repository(name);
        let is_disclaimed = is_prospect || before.iter().any(|word| is_listed(word, DISCLAIMERS));
        (is_applied || is_deploy_file(name)).then_some(Mention { line, name, is_disclaimed })
    });
    // A download's address names the file that later commands use.
    let fetched = words.iter().filter(|word| word.contains("://")).map(|address| path::name(address));
    let fetched = fetched.map(|name| Mention { line, name, is_disclaimed: true });
    let implied = implied_by(text, &words).map(|name| Mention { line, name, is_disclaimed: is_prospect });
    named.chain(fetched).chain(implied).collect()
}

/// A unit's name is as often a service's, so it is no file to miss.
fn is_deploy_file(path: &str) -> bool {
    kind_of(path).is_some() && is_in_repository(path) && path::extension(path) != "service"
}

fn is_in_repository(path: &str) -> bool {
    !path.is_empty() && !path.contains([':', '*', '<', '{', '$']) && !path.starts_with(['/', '~', '-'])
}

/// The file that a command reads when it is given none.
fn implied_by(text: &str, words: &[&str]) -> Option<&'static str> {
    if words.iter().any(|word| matches!(*word, "-f" | "--file")) {
        None
    } else if holds_any(text, &["docker compose up", "docker-compose up"]) {
        Some("docker-compose.yml")
    } else {
        (text.contains("docker build") && words.contains(&".")).then_some("Dockerfile")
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
            |start: &str| document.snippets.iter().any(|it| it.text.lines().any(|line| line.starts_with(start)));
        // `fly.toml.example` stands for `fly.toml`.
        let names = files.iter().flat_map(|file| [path::name(&file.path), path::stem(&file.path)]);
        Self {
            names: names.map(spelling).collect(),
            has_image: has(Kind::Image) || shows("FROM "),
            has_composition: has(Kind::Composition) || shows("services:"),
        }
    }

    fn covers(&self, path: &str) -> bool {
        match file_name(path).as_str() {
            "dockerfile" => self.has_image,
            "docker-compose.yml" | "compose.yml" => self.has_composition,
            name => self.names.contains(name),
        }
    }
}
