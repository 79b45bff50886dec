//! ACC-01: a README that gets a reader started.

use super::{bare_commands, own_site};
use crate::collections::Set;
use crate::document::{Document, Link, Passage, Setting, Snippet, kinds};
use crate::evidence::{Evidence, File, Files, readme};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::has_word;

const LEAST_LETTERS: u32 = 20;
const DOCUMENTATION_WORDS: &[&str] = &[
    "doc",
    "docs",
    "documentation",
    "readthedocs",
    "godoc",
    "javadoc",
    "rubydoc",
    "guide",
    "guides",
    "manual",
    "handbook",
    "book",
    "wiki",
    "tutorial",
    "tutorials",
    "reference",
    "quickstart",
    "started",
    "install",
    "installation",
    "installing",
    "setup",
    "usage",
    "download",
    "examples",
    "learn",
];
const UNSPACED_DOCUMENTATION_WORDS: &[&str] = &[
    "文档",
    "文檔",
    "快速开始",
    "指南",
    "ドキュメント",
    "문서",
    "окументац",
    "ocumentaci",
    "ocumentaç",
    "okumentation",
];
const ANNOUNCING_WORDS: &[&str] = &[
    "docs",
    "documentation",
    "documented",
    "guide",
    "manual",
    "handbook",
    "tutorial",
    "instructions",
    "usage",
    "started",
];
const ANNOUNCING_PHRASES: &[&str] =
    &["more info", "more detail", "further info", "further detail", "for details", "read more", "learn more"];
const NOT_GUIDE_WORDS: &[&str] = &["changelog", "changes", "history", "news", "security", "conduct", "todo"];
const DRAWING_LANGUAGES: &[&str] = &["mermaid", "plantuml", "math", "bibtex"];
const LONE_COMMANDS: &[&str] = &["make", "just", "rake", "task", "tox", "pytest"];

pub static CRITERION: Criterion = Criterion {
    id: "ACC-01",
    tell: Tell::Echoed,
    title: "The README says what this is and how to run it.",
    why: "It is the first thing that anyone reads, and the least that a person who stands behind the code would \
        write.",
    how: "The front README is the one at the root, or else in `.github` or `docs`. It needs a little prose, and one \
        of a code block, a command in its text, or a link to the project's documentation or to a site that bears its \
        name.",
    example: "A README that is only the project's name.",
    fix: "Say in a sentence what the project does, and show the command that runs it.",
    terms: &[
        Term::Number("least letters of prose", LEAST_LETTERS as u64),
        Term::List("words of a link to documentation", DOCUMENTATION_WORDS),
        Term::List("words that make one of any link on their line or under their heading", ANNOUNCING_WORDS),
        Term::List("phrases that do the same", ANNOUNCING_PHRASES),
        Term::Group(own_site::TERMS),
        Term::List("parts of such words in other languages", UNSPACED_DOCUMENTATION_WORDS),
        Term::List("words in the name of a linked document whose code makes it no guide", NOT_GUIDE_WORDS),
        Term::List("blocks that are no code", DRAWING_LANGUAGES),
        Term::Group(bare_commands::TERMS),
        Term::List("commands of one word", LONE_COMMANDS),
        Term::Group(crate::document::prose::TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let Some((file, document)) = readme::front(&evidence.files) else {
        return Outcome::not_met(
            Fault::anywhere("There is no README at the root.")
                .fixed_by("Add a README.md that says what the project does and shows the command that runs it."),
            "no README",
        );
    };
    let lacks = [
        (evidence.prose_letters(document) < LEAST_LETTERS || is_only_an_address(document))
            .then_some("The README does not say what the project is."),
        (!shows_how_to_run(document)
            && !is_only_an_address(document)
            && !own_site::is_linked(document, &evidence.packages)
            && !points_to_guide(file, document, &evidence.files))
        .then_some("The README has no command, code sample or link to documentation."),
    ];
    let faults: Vec<_> = lacks.into_iter().flatten().map(|lack| Fault::in_file(&file.path, lack)).collect();
    let evidence =
        if faults.is_empty() { "a purpose and a way to start" } else { "a README that leaves a reader stuck" };
    Outcome::unless(faults, evidence)
}

/// It may well lead to the documentation, but it tells the reader nothing.
fn is_only_an_address(document: &Document) -> bool {
    matches!(&document.passages[..], [only] if only.text.starts_with("http") && !only.text.trim().contains(' '))
}

fn shows_how_to_run(document: &Document) -> bool {
    document.snippets.iter().any(is_command_or_sample)
        || document.links.iter().any(leads_to_documentation)
        || announces_documentation(document)
        || document.passages.iter().any(|passage| bare_commands::is_in(&passage.text))
}

/// The words around a link may say where it leads, and an address need not be marked up as one.
fn announces_documentation(document: &Document) -> bool {
    let links =
        document.links.iter().filter(|link| !link.is_image && !link.is_relative() && !link.target.starts_with('#'));
    let linked_lines: Set<u32> = links.map(|link| link.line).collect();
    let announces = |passage: &Passage| {
        let text = passage.text.to_ascii_lowercase();
        has_word(&passage.text, ANNOUNCING_WORDS)
            || ANNOUNCING_PHRASES.iter().any(|phrase| text.contains(phrase))
            || UNSPACED_DOCUMENTATION_WORDS.iter().any(|word| passage.text.contains(word))
    };
    let mut sections = document.passages.chunk_by(|_, next| next.setting != Setting::Heading);
    sections.any(|section| {
        let is_announced = section[0].setting == Setting::Heading && announces(&section[0]);
        section.iter().any(|passage| {
            let address = passage.text.split_whitespace().find(|word| word.contains("://"));
            address.is_some_and(|address| has_word(address, DOCUMENTATION_WORDS))
                || (address.is_some() || linked_lines.contains(&passage.line)) && (is_announced || announces(passage))
        })
    })
}

fn points_to_guide(readme: &File, document: &Document, files: &Files) -> bool {
    let words = document.passages.iter().flat_map(|passage| passage.with_code.split_whitespace());
    let mut names = words
        .map(|word| word.trim_matches(|sign: char| !sign.is_alphanumeric()))
        .filter(|name| has_word(name, DOCUMENTATION_WORDS));
    let is_text = |file: &File| file.code.is_none() && file.text_lines > 0;
    names.any(|name| {
        path::join(path::parent(&readme.path), name).and_then(|path| files.open(&path)).is_some_and(is_text)
    }) || links_to_samples(readme, document, files)
}

/// Whatever its name and language, a committed document that shows code is documentation.
fn links_to_samples(readme: &File, document: &Document, files: &Files) -> bool {
    let targets =
        document.links.iter().filter(|link| link.is_relative()).filter_map(|link| link.target.split('#').next());
    let linked = targets.filter_map(|target| files.open(&path::join(path::parent(&readme.path), target)?));
    let mut guides =
        linked.filter(|file| !kinds::is_licence(&file.path) && !has_word(path::name(&file.path), NOT_GUIDE_WORDS));
    guides.any(|file| file.path != readme.path && file.document.as_ref().is_some_and(|guide| guide.code_letters > 0))
}

fn is_command_or_sample(snippet: &Snippet) -> bool {
    let text = snippet.text.trim();
    if snippet.is_block {
        !DRAWING_LANGUAGES.contains(&snippet.language.as_str())
    } else {
        text.contains([' ', '(']) || text.starts_with("./") || LONE_COMMANDS.contains(&text)
    }
}

pub fn leads_to_documentation(link: &Link) -> bool {
    let target = link.target.split('#').next().unwrap_or_default();
    let is_own_guide = link.is_relative() && kinds::is_in_docs_folder(target);
    let says_so = UNSPACED_DOCUMENTATION_WORDS.iter().any(|word| link.label.contains(word))
        || has_word(&link.label, DOCUMENTATION_WORDS)
        || has_word(target, DOCUMENTATION_WORDS);
    !link.is_image && !target.is_empty() && (is_own_guide || says_so || target.contains("pkg.go.dev/"))
}
