//! Which of a guide's commands it does not promise that this repository has.

use crate::collections::Set;
use crate::document::{Document, Passage, Setting, kinds};
use crate::path;
use crate::rubric::Term;
use crate::spelling::{has_word, is_one_of, name_words};

const EXAMPLE_PHRASES: &[&str] = &["such as `", "e.g. `", "e.g., `", "like `", "Like `", "your project", "your own"];
const CONDITION_PHRASES: &[&str] = &[
    "if available",
    "if configured",
    "if defined",
    "if present",
    "if it exists",
    "if exists",
    "or similar",
    "or equivalent",
    "If ` is ",
    "If ` exists",
    "if ` is ",
    "if ` exists",
];
const PROJECT_WORDS: &[&str] = &[
    "project",
    "repository",
    "repo",
    "app",
    "application",
    "package",
    "plugin",
    "extension",
    "theme",
    "site",
    "module",
    "library",
    "workspace",
    "monorepo",
];
const CHECKOUT_WORDS: &[&str] = &["fork", "forked", "clone", "cloned", "local", "copy", "checkout"];
const SITE_BRANCH_PHRASES: &[&str] = &["-pages branch", "website branch", "docs branch"];
const BACKGROUND_HEADINGS: &[&str] = &["why", "motivation", "background", "comparison", "alternatives"];
const MOST_WORDS_TO_PROJECT: usize = 4;
const MOST_LINES_TO_BLOCK: u32 = 5;
const CONTRIBUTOR_WORDS: &[&str] = &["contributing", "contribute", "contributors", "hacking", "source"];
const LESSON_WORDS: &[&str] =
    &["a", "an", "your", "own", "first", "custom", "plugins", "extensions", "themes", "apps", "tutorial", "tutorials"];

pub const TERMS: &[Term] = &[
    Term::List("phrases that make an inline command an example", EXAMPLE_PHRASES),
    Term::List("phrases that leave open whether a command on their line exists", CONDITION_PHRASES),
    Term::List("words that, after `your`, name the reader's project", PROJECT_WORDS),
    Term::List("words that make it a copy of this one", CHECKOUT_WORDS),
    Term::List("phrases that put a section on the website on another branch", SITE_BRANCH_PHRASES),
    Term::List("first words of the headings under which commands only illustrate", BACKGROUND_HEADINGS),
    Term::Number("most words from `your` to one of those", MOST_WORDS_TO_PROJECT as u64),
    Term::Number("most lines from there to the block that is meant", MOST_LINES_TO_BLOCK as u64),
    Term::List("words in the path of a lesson for users", LESSON_WORDS),
    Term::List("words in the path of a guide for contributors", CONTRIBUTOR_WORDS),
];

/// A post, a lesson or a site's page on building is about the reader's project, though it is named as a guide is.
pub fn is_for_users(path: &str, document: &Document) -> bool {
    if document.snippets.is_empty() || kinds::is_readme(path) || kinds::is_instruction(path) {
        return false;
    }
    let is_on_building = document.is_site_page && has_word(path::name(path), &["build", "building"]);
    let is_lesson = is_on_building || has_word(path::name(path), LESSON_WORDS);
    kinds::is_post(path) || is_lesson && !has_word(path, CONTRIBUTOR_WORDS)
}

pub fn unpromised_lines(document: &Document) -> Set<u32> {
    let holds = |text: &str, phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let mut lines = Set::default();
    // Those that speak of the reader's project, up to the next heading.
    let mut leads = Vec::new();
    for passage in &document.passages {
        let is_for_the_reader = names_the_reader_s_project(&passage.text);
        if is_for_the_reader || holds(&passage.text, EXAMPLE_PHRASES) || holds(&passage.text, CONDITION_PHRASES) {
            lines.insert(passage.line);
        }
        if is_for_the_reader || passage.setting == Setting::Heading {
            leads.push((passage.line, is_for_the_reader));
        }
    }
    for section in document.passages.chunk_by(|_, next| next.setting != Setting::Heading) {
        if let [heading, .., last] = section
            && (has_word(&heading.text, kinds::SITE_FOLDERS)
                && section.iter().any(|passage| holds(&passage.with_code, SITE_BRANCH_PHRASES))
                || opens_background(heading))
        {
            lines.extend(heading.line..=last.line);
        }
    }
    for snippet in &document.snippets {
        let lead = leads[..leads.partition_point(|(line, _)| *line < snippet.line)].last();
        let mut is_for_the_reader = snippet.is_block
            && lead.is_some_and(|&(line, is_for_the_reader)| {
                is_for_the_reader && snippet.line - line <= MOST_LINES_TO_BLOCK
            });
        for (line, text) in (snippet.line..).zip(snippet.text.lines()) {
            is_for_the_reader |= text.contains("# ") && names_the_reader_s_project(text);
            if is_for_the_reader || holds(text, CONDITION_PHRASES) {
                lines.insert(line);
            }
        }
    }
    lines
}

fn opens_background(heading: &Passage) -> bool {
    heading.setting == Setting::Heading
        && name_words(&heading.text).next().is_some_and(|first| is_one_of(first, BACKGROUND_HEADINGS))
}

/// "In your plugin's repository", but not "in your fork", nor "start your app".
fn names_the_reader_s_project(text: &str) -> bool {
    let words: Vec<&str> = if text.contains(" your ") { name_words(text).collect() } else { Vec::new() };
    (2..words.len()).any(|at| {
        let next = &words[at..words.len().min(at + MOST_WORDS_TO_PROJECT)];
        let holds = |list| next.iter().any(|word| is_one_of(word, list));
        words[at - 1] == "your"
            && is_one_of(words[at - 2], &["in", "inside", "within", "from", "of"])
            && holds(PROJECT_WORDS)
            && !holds(CHECKOUT_WORDS)
    })
}
