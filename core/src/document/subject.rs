//! What a document is about, where its title and headings tell more than its path.

use super::{Passage, Setting, kinds};
use crate::path;
use crate::rubric::Term;
use crate::snapshot::text;
use crate::spelling::{has_word, name_words};

const DESIGN_TITLES: &[&str] = &[
    "design",
    "architecture",
    "architectural",
    "specification",
    "internals",
    "rationale",
    "whitepaper",
    "prd",
    "adr",
    "product requirements",
    "functional requirements",
    "how it works",
    "technical overview",
    "technical flow",
    "technical notes",
    "system overview",
    "data model",
    "data flow",
    "file format",
    "protocol",
    "arquitectura",
    "arquitetura",
    "architektur",
    "architettura",
];
/// These are about looks.
const STYLE_TITLES: &[&str] =
    &["design system", "design tokens", "design assets", "material design", "ant design", "responsive design"];
const DESIGN_HEADINGS: &[&str] = &[
    "architecture",
    "design",
    "rationale",
    "motivation",
    "non goals",
    "alternatives",
    "trade offs",
    "tradeoffs",
    "invariants",
    "how it works",
    "algorithm",
    "protocol",
    "state machine",
    "data model",
    "data flow",
    "message flow",
    "user flow",
    "component structure",
    "implementation details",
    "user stories",
    "acceptance criteria",
];
const MANUAL_TITLES: &[&str] = &[
    "guide",
    "userguide",
    "manual",
    "handbook",
    "tutorial",
    "reference",
    "documentation",
    "usage",
    "cookbook",
    "guia",
    "anleitung",
    "handbuch",
];
const CHORE_WORDS: &[&str] = &[
    "release",
    "releases",
    "releasing",
    "changes",
    "changelog",
    "history",
    "news",
    "upgrade",
    "upgrading",
    "migration",
    "migrating",
    "contributing",
    "contribution",
    "contributor",
    "contributors",
    "maintenance",
    "maintainers",
    "governance",
    "security",
    "authors",
    "attribution",
    "attributions",
    "credits",
    "acknowledgements",
    "acknowledgments",
    "notice",
    "notices",
    "privacy",
    "terms",
    "policy",
    "style",
    "test",
    "tests",
    "testing",
    "benchmark",
    "benchmarks",
    "benchmarking",
    "deploy",
    "deployment",
    "setup",
    "install",
    "installation",
    "todo",
    "roadmap",
    "checklist",
    "progress",
    "status",
    "summary",
    "report",
    "complete",
    "completed",
    "fix",
    "fixes",
    "prompt",
    "prompts",
    "skill",
];
const PROMPT_FOLDERS: &[&str] = &["skills", "prompts"];
const LEAST_DESIGN_HEADINGS: usize = 2;
const MOST_HEADINGS: usize = 60;

pub const TERMS: &[Term] = &[
    Term::List("phrases in the title of a design", DESIGN_TITLES),
    Term::List("phrases in a title that is about looks", STYLE_TITLES),
    Term::List("phrases in the headings of a design", DESIGN_HEADINGS),
    Term::Number("least of those that make one", LEAST_DESIGN_HEADINGS as u64),
    Term::List("words in the name or title of a manual", MANUAL_TITLES),
    Term::List("words in the name or title of a chore, notice or report, whose headings make it neither", CHORE_WORDS),
    Term::List("words in the names of folders whose documents are for agents, whatever their titles", PROMPT_FOLDERS),
    Term::Number("most headings that are read", MOST_HEADINGS as u64),
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Subject {
    Design,
    Manual,
    #[default]
    Other,
}

pub fn of(path: &str, stated_title: Option<&str>, passages: &[Passage]) -> Subject {
    let headings = passages.iter().filter(|passage| passage.setting == Setting::Heading).take(MOST_HEADINGS);
    let headings: Vec<&str> = headings.map(|heading| heading.text.as_str()).collect();
    let title = stated_title.or(headings.first().copied()).unwrap_or_default();
    let label = format!("{} {title}", path::stem(path));
    let is_called_design = phrases_in(title, DESIGN_TITLES) > 0 && phrases_in(title, STYLE_TITLES) == 0
        || !title.is_ascii() && kinds::UNSPACED_DESIGN_WORDS.iter().any(|word| title.contains(word));
    if has_word(path::stem(path), CHORE_WORDS) || has_word(path::parent(path), PROMPT_FOLDERS) {
        Subject::Other
    } else if is_called_design {
        Subject::Design
    } else if kinds::is_readme(path) || has_word(title, CHORE_WORDS) {
        // Any README or report may have a design's headings.
        Subject::Other
    } else if phrases_in(&headings.join(" "), DESIGN_HEADINGS) >= LEAST_DESIGN_HEADINGS {
        Subject::Design
    } else if !kinds::is_guide(path) && has_word(&label, MANUAL_TITLES) {
        Subject::Manual
    } else {
        Subject::Other
    }
}

/// How many of them stand in it as whole words.
fn phrases_in(text: &str, phrases: &[&str]) -> usize {
    let mut words: String = name_words(text).flat_map(|word| [" ", word]).collect();
    words.make_ascii_lowercase();
    words.push(' ');
    let is_whole = |phrase: &str, at: usize| words[..at].ends_with(' ') && words[at + phrase.len()..].starts_with(' ');
    let held = phrases.iter().filter(|phrase| text::find(&words, phrase).is_some());
    held.filter(|phrase| words.match_indices(**phrase).any(|(at, _)| is_whole(phrase, at))).count()
}
