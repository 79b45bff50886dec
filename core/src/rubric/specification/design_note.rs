//! SPEC-01: a written design.

use crate::document::{contract, kinds, prose};

use crate::evidence::{Evidence, Files, Role, readme, roles};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::count;

const LEAST_NOTE_LETTERS: u64 = 200;
const LEAST_MANUAL_LETTERS: u64 = 2500;
const SITE_FOLDERS: &[&str] = &["site", "website", "www", "docsite", "docs-site", "gh-pages"];
const GUIDE_PAGE_WORDS: &[&str] =
    &["guide", "manual", "tutorial", "usage", "reference", "quickstart", "started", "examples", "faq"];
const POST_FOLDERS: &[&str] = &["blog", "posts", "_posts", "news", "articles"];

pub static CRITERION: Criterion = Criterion {
    id: "SPEC-01",
    tell: Tell::Collapsed,
    title: "A specification, design note or decision record is committed.",
    why: "Without a written intent, nobody can tell whether the code does what was meant or only what it does.",
    how: "It takes a document whose name or folder has a design word and that holds enough prose; or an API \
        contract; or docs folders that together hold a manual's worth of prose. A website's pages, known by their \
        folder or their front matter, count as a docs folder where one of them is named as a guide. Posts, code, the front README, \
        templates, licences and prompts for agents do not count.",
    example: "A repository whose only documents are its README and a `SPEC.md` that holds a title.",
    fix: "Write down what the system must do and why it is built this way, for example in docs/architecture.md.",
    terms: &[
        Term::Number("least letters of prose in a design note", LEAST_NOTE_LETTERS),
        Term::Number("least letters of prose in a manual", LEAST_MANUAL_LETTERS),
        Term::List("design words", kinds::DESIGN_WORDS),
        Term::List("design words in scripts without spaces", kinds::UNSPACED_DESIGN_WORDS),
        Term::List("docs folders", kinds::DOCS_FOLDERS),
        Term::List("folders of a website", SITE_FOLDERS),
        Term::List("folders of posts, which are no manual", POST_FOLDERS),
        Term::List("words that name a page as a guide", GUIDE_PAGE_WORDS),
        Term::Table("contract formats, with what must open a line", contract::FORMATS),
        Term::List("keys of a contract in JSON or YAML", contract::DESCRIPTION_KEYS),
        Term::Group(prose::TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let front = readme::front(&evidence.files).map(|(file, _)| file.path.as_str());
    let documents = evidence
        .files
        .documents()
        .map(|(file, document)| (file.path.as_str(), u64::from(evidence.prose_letters(document))));
    let documents: Vec<(&str, u64)> =
        documents.filter(|(path, _)| Some(*path) != front && speaks_of_the_project(path)).collect();
    let (notes, thin_notes): (Vec<_>, Vec<_>) = documents
        .iter()
        .filter(|(path, _)| says_design(&evidence.files, path))
        .partition(|(_, letters)| *letters >= LEAST_NOTE_LETTERS);
    let contracts = evidence
        .files
        .with_role(Role::Configuration)
        .filter(|file| file.is_api_contract && !roles::is_among_tests(&file.path))
        .count();
    let manual_letters = manual_letters(&evidence.files, &documents);
    if !notes.is_empty() {
        Outcome::met(count(notes.len(), "design document"))
    } else if contracts > 0 {
        Outcome::met(count(contracts, "API contract"))
    } else if manual_letters >= LEAST_MANUAL_LETTERS {
        Outcome::met(format!("a manual of {manual_letters} letters"))
    } else if thin_notes.is_empty() {
        let message = "No document is named as a specification, design note or decision record, and there is no API \
            contract, nor a docs folder with a manual's worth of prose.";
        Outcome::not_met(Fault::anywhere(message), "no design document")
    } else {
        let faults = thin_notes.iter().map(|&&(path, letters)| {
            let held = count(letters as usize, "letter");
            Fault::in_file(
                path,
                format!("This design document holds {held} of real prose, and {LEAST_NOTE_LETTERS} are needed."),
            )
        });
        Outcome::unless(faults.collect(), "no design document with enough prose")
    }
}

fn manual_letters(files: &Files, documents: &[(&str, u64)]) -> u64 {
    let is_in = |page: &str, names| path::folders(page).any(|folder| path::is_one_of(folder, names));
    let has_front_matter = |page: &str| {
        let document = files.at(page).and_then(|file| file.document.as_ref());
        document.is_some_and(|document| document.is_site_page) && !page.starts_with('.') && !roles::is_among_tests(page)
    };
    let is_on_site = |page: &str| (is_in(page, SITE_FOLDERS) || has_front_matter(page)) && !is_in(page, POST_FOLDERS);
    let site_is_manual = documents.iter().any(|(page, _)| is_on_site(page) && kinds::has_word(page, GUIDE_PAGE_WORDS));
    let pages =
        documents.iter().filter(|(page, _)| kinds::is_in_docs_folder(page) || site_is_manual && is_on_site(page));
    pages.map(|(_, letters)| letters).sum()
}

/// A `spec` folder that holds tests, or lies among them, says nothing of the documents in it.
fn says_design(files: &Files, document: &str) -> bool {
    let holds_tests = |folder: &&str| {
        roles::is_among_tests(folder)
            || files.below(folder).iter().any(|file| file.role == Role::Test && roles::is_named_as_test(&file.path))
    };
    let tests = path::ancestors(document).filter(|folder| roles::is_test_folder(path::name(folder))).find(holds_tests);
    kinds::says_design(tests.and_then(|folder| path::below(document, folder)).unwrap_or(document))
}

fn speaks_of_the_project(path: &str) -> bool {
    let is_top_readme = kinds::is_readme(path) && path::parent(path).is_empty();
    let is_for_agents = kinds::is_agent_prompt(path) || kinds::is_instruction(path);
    !(is_top_readme || is_for_agents || kinds::is_template(path) || kinds::is_licence(path))
}
