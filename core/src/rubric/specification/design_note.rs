//! SPEC-01: a written design.

use crate::collections::Set;
use crate::document::{Document, MANUAL_TERMS, Subject, contract, kinds, prose};
use crate::evidence::{Evidence, File, Files, Role, readme, roles};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::{has_word, is_one_of};
use crate::wording::count;

const LEAST_NOTE_LETTERS: u64 = 200;
const LEAST_MANUAL_LETTERS: u64 = 2500;
const LEAST_PAGES_WITH_CODE: usize = 5;
const GUIDE_PAGE_WORDS: &[&str] = &[
    "guide",
    "manual",
    "tutorial",
    "usage",
    "reference",
    "quickstart",
    "started",
    "examples",
    "faq",
    "installation",
    "configuration",
    "troubleshooting",
];
const MANUAL_NAMES: &[&str] = &[
    "manual",
    "user-manual",
    "user_manual",
    "guide",
    "user-guide",
    "user_guide",
    "userguide",
    "handbook",
    "documentation",
    "docs",
    "reference",
    "api",
    "usage",
    "tutorial",
];
const MANUAL_FOLDER_WORDS: &[&str] = &["docs", "documentation", "help", "guide", "guides", "handbook", "manuals"];
const MANUAL_SETTINGS: &[&str] = &["conf.py", "book.toml", "antora.yml"];
const HOUSEKEEPING_WORDS: &[&str] = &["changelog", "changeset", "conduct"];

pub static CRITERION: Criterion = Criterion {
    id: "SPEC-01",
    tell: Tell::Collapsed,
    title: "A specification, design note or decision record is committed.",
    why: "Without a written intent, nobody can tell whether the code does what was meant or only what it does.",
    how: "It takes a document whose name, folder, title or headings show a design and that holds enough prose; or an \
        API contract; or docs folders that together hold a manual's worth of prose. Man pages and a document that is \
        named or titled as a manual count wherever they lie, but for chores and reports. So do a website's pages, \
        known by their folder or their front matter, where one of them is named as a guide or several show code. \
        Posts, code, the front README and its translations, examples, changelogs, templates, licences and prompts \
        for agents do not count. A manual's page still counts where the README is a symbolic link to it. A list of \
        what to install, or of others' standards, is no design.",
    example: "A repository whose only documents are its README and a `SPEC.md` that holds a title.",
    fix: "Write down what the system must do and why it is built this way, for example in docs/architecture.md.",
    terms: &[
        Term::Number("least letters of prose in a design note", LEAST_NOTE_LETTERS),
        Term::Number("least letters of prose in a manual", LEAST_MANUAL_LETTERS),
        Term::List("design words", kinds::DESIGN_WORDS),
        Term::List("design words in scripts without spaces", kinds::UNSPACED_DESIGN_WORDS),
        Term::List("docs folders", kinds::DOCS_FOLDERS),
        Term::List("folders of a website", kinds::SITE_FOLDERS),
        Term::List("folders of posts, which are no manual", kinds::POST_FOLDERS),
        Term::List("whole names of design notes", kinds::DESIGN_NAMES),
        Term::List("whole names of manuals", MANUAL_NAMES),
        Term::List("words in the names of other docs folders", MANUAL_FOLDER_WORDS),
        Term::List("settings that make their folder a manual", MANUAL_SETTINGS),
        Term::List("words in the paths of documents that describe no system", HOUSEKEEPING_WORDS),
        Term::List("codes of the languages of a README's translations", kinds::LANGUAGE_CODES),
        Term::Group(MANUAL_TERMS),
        Term::List("words that name a page as a guide", GUIDE_PAGE_WORDS),
        Term::Number(
            "least pages with code and a note's prose that make a website a manual",
            LEAST_PAGES_WITH_CODE as u64,
        ),
        Term::Table("contract formats, with what must open a line", contract::FORMATS),
        Term::List("keys of a contract in JSON or YAML", contract::DESCRIPTION_KEYS),
        Term::Group(prose::TERMS),
    ],
    check,
};

struct Page<'a> {
    path: &'a str,
    document: &'a Document,
    letters: u64,
}

impl Page<'_> {
    /// It is a tool's note or a test's input.
    fn is_apart(&self) -> bool {
        self.path.starts_with('.') || roles::is_among_tests(self.path)
    }

    /// Those, and a post, may bear any title.
    fn subject(&self) -> Subject {
        if self.is_apart() || kinds::is_post(self.path) { Subject::Other } else { self.document.subject }
    }
}

fn check(evidence: &Evidence) -> Outcome {
    let front = readme::front(&evidence.files).map(|(file, _)| file.path.as_str());
    let pages = evidence.files.documents().map(|(file, document)| Page {
        path: &file.path,
        document,
        letters: u64::from(evidence.prose_letters(document)),
    });
    let left_out = front.filter(|front| !is_page_of_manual(&evidence.files, front));
    let pages: Vec<Page<'_>> =
        pages.filter(|page| Some(page.path) != left_out && speaks_of_the_project(page.path)).collect();
    let (notes, thin_notes): (Vec<_>, Vec<_>) = pages
        .iter()
        .filter(|page| Some(page.path) != front && is_design(&evidence.files, page))
        .partition(|page| page.letters >= LEAST_NOTE_LETTERS);
    let contracts = evidence
        .files
        .with_role(Role::Configuration)
        .filter(|file| file.is_api_contract && !roles::is_among_tests(&file.path) && !roles::is_example(&file.path))
        .count();
    let manual_letters = manual_letters(&evidence.files, &pages);
    if !notes.is_empty() {
        Outcome::met(count(notes.len(), "design document"))
    } else if contracts > 0 {
        Outcome::met(count(contracts, "API contract"))
    } else if manual_letters >= LEAST_MANUAL_LETTERS {
        Outcome::met(format!("a manual of {manual_letters} letters"))
    } else if thin_notes.is_empty() {
        let message = "No document is named or titled as a specification, design note or decision record, and there \
            is no API contract, nor a docs folder with a manual's worth of prose.";
        Outcome::not_met(Fault::anywhere(message), "no design document")
    } else {
        let faults = thin_notes.iter().map(|page| {
            let held = count(page.letters as usize, "letter");
            Fault::in_file(
                page.path,
                format!("This design document holds {held} of real prose, and {LEAST_NOTE_LETTERS} are needed."),
            )
        });
        Outcome::unless(faults.collect(), "no design document with enough prose")
    }
}

/// The README may be only a symbolic link to one of a manual's pages.
fn is_page_of_manual(files: &Files, front: &str) -> bool {
    let is_other_page =
        |file: &File| file.document.is_some() && file.path != front && speaks_of_the_project(&file.path);
    !kinds::is_readme(front)
        && kinds::is_in_docs_folder(front)
        && files.below(path::parent(front)).iter().any(is_other_page)
}

fn manual_letters(files: &Files, pages: &[Page<'_>]) -> u64 {
    let is_on_site = |page: &Page<'_>| {
        let has_front_matter = page.document.is_site_page && !page.is_apart();
        (has_front_matter || path::folders(page.path).any(|folder| is_one_of(folder, kinds::SITE_FOLDERS)))
            && !kinds::is_post(page.path)
    };
    let teaches = |page: &Page<'_>| page.document.code_letters > 0 && page.letters >= LEAST_NOTE_LETTERS;
    let is_guide = |page: &Page<'_>| has_word(page.path, GUIDE_PAGE_WORDS) || page.subject() == Subject::Manual;
    let site_is_manual = pages.iter().any(|page| is_on_site(page) && is_guide(page))
        || pages.iter().filter(|page| teaches(page) && is_on_site(page)).count() >= LEAST_PAGES_WITH_CODE;
    let settings =
        files.iter().filter(|file| file.role.is_judged() && MANUAL_SETTINGS.contains(&path::name(&file.path)));
    let homes: Set<&str> = settings.map(|file| path::parent(&file.path)).filter(|home| !home.is_empty()).collect();
    let shows_itself = |page: &Page<'_>| {
        page.document.is_man_page
            || is_one_of(path::stem(page.path), MANUAL_NAMES)
            || has_word(path::parent(page.path), MANUAL_FOLDER_WORDS)
            || path::ancestors(page.path).any(|folder| homes.contains(folder))
    };
    let manual = pages.iter().filter(|page| {
        kinds::is_in_docs_folder(page.path)
            || page.subject() == Subject::Manual
            || site_is_manual && is_on_site(page)
            || shows_itself(page) && !page.is_apart()
    });
    manual.map(|page| page.letters).sum()
}

/// A page of what to install, or a list of standards, is a design only if its folder says so.
fn is_design(files: &Files, page: &Page<'_>) -> bool {
    let is_list = page.document.lists_prerequisites || has_word(path::name(page.path), &["rfcs"]);
    says_design(files, page.path) && (!is_list || kinds::says_design(path::parent(page.path)))
        || !is_list && page.subject() == Subject::Design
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
    let is_for_agents = kinds::is_agent_prompt(path) || kinds::is_instruction(path);
    // An application may serve its manual from among its own templates.
    let is_served_manual = path.contains("templates/docs/") && !path.starts_with('.');
    let is_standard = path::extension(path) == "txt"
        && path::stem(path)
            .to_ascii_lowercase()
            .strip_prefix("rfc")
            .is_some_and(|number| number.parse::<u32>().is_ok());
    !(repeats_the_readme(path)
        || is_for_agents
        || is_standard
        || roles::is_example(path)
        || has_word(&path.to_ascii_lowercase(), HOUSEKEEPING_WORDS)
        || kinds::is_template(path) && !is_served_manual
        || kinds::is_licence(path))
}

/// A README at the top, or one that is named or filed by its language.
fn repeats_the_readme(path: &str) -> bool {
    let (folder, stem) = (path::name(path::parent(path)), path::stem(path));
    if kinds::is_readme(path) {
        let suffix = stem.get("readme.".len()..).unwrap_or_default();
        folder.is_empty() || kinds::names_a_language(suffix) || kinds::names_a_language(folder)
    } else {
        kinds::names_a_language(stem) && (kinds::is_readme(folder) || is_one_of(folder, kinds::LOCALE_FOLDERS))
    }
}
