//! The documents that speak of the project, each with what it is for.

use super::reader::Reader;
use super::statements::{self, Statement, says_something};
use crate::Error;
use crate::data::Node;
use crate::document::kinds;
use crate::document::{self, Link, Snippet};
use crate::evidence::{File, Files, readme, roles};
use crate::path;
use crate::review::properties::Observation;
use crate::review::words::{Phrases, Words};
use crate::spelling::{has_word, is_one_of, name_words};

const SPECIFICATION_WORDS: &[&str] =
    &["spec", "specs", "specification", "specifications", "requirement", "requirements", "prd", "srs", "constitution"];
const SPECIFICATION_FOLDERS: &[&str] = &["use-cases", "usecases", "use_cases"];
const DESIGN_WORDS: &[&str] =
    &["design", "architecture", "vision", "philosophy", "scope", "goals", "conventions", "standards", "modules"];
const STATUS_WORDS: &[&str] = &["status", "progress", "state"];
const STATUS_QUALIFIERS: &[&str] = &["project", "current", "implementation", "development", "session", "work", "dev"];
const REPORT_WORDS: &[&str] = &[
    "report",
    "reports",
    "result",
    "results",
    "verification",
    "evidence",
    "summary",
    "complete",
    "completion",
    "signoff",
    "handoff",
    "runs",
    "qa",
];
/// What lies beside a specification, and is none.
const WORKING_NOTES: &[&str] = &["research", "tasks", "plan", "checklist", "checklists", "quickstart", "analysis"];
const PAST_NAMES: &[&str] = &["changelog", "changelogs", "changes", "history", "news", "blog", "code_of_conduct"];
const RETIREMENTS: Phrases = "is outdated|is obsolete|superseded by|document is deprecated|page is deprecated";
/// How many statements open a document, and so speak of the document itself.
pub const OPENING: usize = 6;
const SAMPLE_FOLDERS: &[&str] = &["example", "examples", "sample", "samples", "demo", "demos", "playground"];
const RETIRED_WORDS: &[&str] = &["archive", "archived", "superseded", "deprecated", "obsolete"];
const LEAST_LETTERS: u32 = 20;
/// How far below a heading its content may start, past subheadings.
const MOST_SUBHEADINGS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Readme,
    Instructions,
    Specification,
    Design,
    Decision,
    Guide,
    Status,
    Report,
    Other,
    Form,
}

impl Kind {
    /// Whether it says what the project is, or how it is worked on.
    pub fn governs(self) -> bool {
        self < Self::Report
    }
}

pub struct Page<'a> {
    pub path: &'a str,
    pub kind: Kind,
    /// It is kept only as history.
    pub is_retired: bool,
    pub text: String,
    pub front_matter: Node,
    pub statements: Vec<Statement>,
    pub snippets: Vec<Snippet>,
    pub links: Vec<Link>,
    /// Filler has none.
    pub prose_letters: u32,
}

pub fn read<'a>(reader: &mut Reader<'a>, files: &'a Files) -> Result<Vec<Page<'a>>, Error> {
    let front = readme::front(files).map(|(file, _)| file.path.as_str());
    let own = files.documents().map(|(file, _)| file).filter(|file| speaks_of_the_project(&file.path));
    let mut pages = reader.scan(own, |file, text| Some(Page::new(file, text, front)))?;
    pages.sort_by_key(|page| (page.kind, path::folders(page.path).count()));
    Ok(pages)
}

fn speaks_of_the_project(path: &str) -> bool {
    let is_foreign = |folder| {
        is_one_of(folder, SAMPLE_FOLDERS)
            || roles::is_test_folder(folder) && !kinds::says_design(folder) && !has_word(path, REPORT_WORDS)
    };
    !(kinds::is_licence(path)
        || kinds::is_agent_prompt(path)
        || path.split('/').any(|name| is_one_of(path::stem(name), PAST_NAMES))
        || path::folders(path).any(is_foreign))
}

impl<'a> Page<'a> {
    fn new(file: &'a File, text: &str, front: Option<&str>) -> Self {
        let (path, read) = (file.path.as_str(), document::read_whole(&file.path, text));
        let is_retired = |name| has_word(name, RETIRED_WORDS);
        let statements = statements::read(&read.passages, text);
        let says_retired =
            front != Some(path) && statements.iter().take(OPENING).any(|said| said.words.has(RETIREMENTS));
        Self {
            path,
            kind: if front == Some(path) { Kind::Readme } else { kind_of(path, &read.front_matter) },
            is_retired: says_retired
                || is_retired(path::parent(path))
                || read.front_matter["status"].texts().any(is_retired),
            text: text.to_owned(),
            statements,
            prose_letters: if read.prose.is_filler() { 0 } else { read.prose.letters },
            front_matter: read.front_matter,
            snippets: read.snippets,
            links: read.links,
        }
    }

    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }

    /// It holds more than a title and a word or two.
    pub fn is_written(&self) -> bool {
        self.prose_letters >= LEAST_LETTERS
    }

    pub fn is_gate(&self) -> bool {
        self.front_matter["type"].text() == Some("gate")
    }

    /// The line on which its front matter says that a run was green.
    pub fn declared_green(&self) -> Option<u32> {
        let state = &self.front_matter["generative_execution"];
        (state.text() == Some("green")).then_some(state.line)
    }

    /// The first item with a box to tick.
    pub fn first_box(&self) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.tick.is_some())
    }

    pub fn title(&self) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.is_heading())
    }

    pub fn is_under(&self, statement: &Statement, phrases: Phrases) -> bool {
        statement.heading.is_some_and(|heading| self.statements[heading].words.has(phrases))
    }

    /// The first heading or label that has one of the phrases, and something to say.
    pub fn section(&self, phrases: Phrases) -> Option<&Statement> {
        let mut named = self.statements.iter().enumerate().filter(|(_, statement)| statement.words.has(phrases));
        let found = named.find(|(index, statement)| match statement.labelled() {
            _ if statement.is_heading() => statement.is_short() && self.is_followed(*index),
            None => statement.is_short() && statement.words.is(phrases) && self.is_followed(*index),
            Some((label, rest)) if rest.as_str().is_empty() => label.has(phrases) && self.is_followed(*index),
            Some((label, rest)) => label.has(phrases) && says_something(&rest),
        });
        found.map(|(_, statement)| statement)
    }

    /// The first sentence that has one of the phrases.
    pub fn saying(&self, phrases: Phrases) -> Option<&Statement> {
        let is_sentence = |statement: &Statement| {
            let is_only_the_phrase = statement.is_short() && statement.words.is(phrases);
            !statement.is_heading()
                && !is_only_the_phrase
                && statement.labelled().is_none_or(|(label, _)| !label.is(phrases))
        };
        self.statements.iter().find(|statement| statement.words.has(phrases) && is_sentence(statement))
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Snippet> {
        self.snippets.iter().filter(|snippet| snippet.is_block)
    }

    /// Evidence that quotes one of its statements after `lead`.
    pub fn cite(&self, statement: &Statement, lead: &str) -> Observation {
        Observation::at(self.path, statement.line, format!("{lead}: {}.", statement.quoted()))
    }

    /// Whether prose or code follows a statement, before its section ends.
    fn is_followed(&self, index: usize) -> bool {
        let (opener, rest) = (&self.statements[index], &self.statements[index + 1..]);
        let end = rest.first().map_or(u32::MAX, |next| next.line);
        let below = &self.snippets[self.snippets.partition_point(|snippet| snippet.line <= opener.line)..];
        let is_inside = |next: &&Statement| !next.is_heading() || opener.is_heading() && next.depth > opener.depth;
        let mut inside = rest.iter().take(MOST_SUBHEADINGS + 1).take_while(is_inside);
        below.first().is_some_and(|snippet| snippet.is_block && snippet.line < end)
            || inside.find(|next| !next.is_heading()).is_some_and(|next| says_something(&next.words))
    }
}

fn kind_of(path: &str, front_matter: &Node) -> Kind {
    let (stem, folder) = (path::stem(path), path::parent(path));
    let is_in = |names| path::folders(path).any(|folder| is_one_of(folder, names));
    match front_matter["type"].text().unwrap_or_default() {
        "sentinel-node" => Kind::Instructions,
        "constitution" | "spec-section" | "use-case" => Kind::Specification,
        "adr" => Kind::Decision,
        "status" => Kind::Status,
        "gate" | "pattern" => Kind::Guide,
        _ if kinds::is_template(path) => Kind::Form,
        _ if kinds::is_instruction(path) || path.eq_ignore_ascii_case("index.md") => Kind::Instructions,
        _ if kinds::is_decision_record(path) => Kind::Decision,
        _ if is_status_name(stem) => Kind::Status,
        _ if has_word(stem, REPORT_WORDS) || is_in(REPORT_WORDS) || is_run_name(stem) => Kind::Report,
        _ if !has_word(stem, &["spec"]) && has_word(stem, WORKING_NOTES) || is_in(&["checklists"]) => Kind::Other,
        _ if has_word(stem, SPECIFICATION_WORDS) || is_in(SPECIFICATION_WORDS) || is_in(SPECIFICATION_FOLDERS) => {
            Kind::Specification
        }
        _ if has_word(stem, DESIGN_WORDS) || is_one_of(path::name(folder), DESIGN_WORDS) => Kind::Design,
        _ if kinds::is_guide(path) && !kinds::is_readme(path) => Kind::Guide,
        _ => Kind::Other,
    }
}

/// `STATUS` and `project-state`, but not a manual's page on `status-codes` or `state`.
fn is_status_name(stem: &str) -> bool {
    let is_known = |word| is_one_of(word, STATUS_WORDS) || is_one_of(word, STATUS_QUALIFIERS);
    has_word(stem, STATUS_WORDS) && name_words(stem).all(is_known) && stem != "state"
}

fn is_run_name(stem: &str) -> bool {
    Words::of(stem).has("test run|last run|latest run|run record|run log|test status|final status|ci run")
}
