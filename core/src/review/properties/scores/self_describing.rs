//! Self-describing: the repository says what it is for, what it is not for, how it is written, and why.

use crate::collections::Set;
use crate::document::{Setting, prose};
use crate::path;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::{Kind, Page};
use crate::review::properties::survey::statements::{Statement, says_something};
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};
use crate::rubric::readme_scaffold::is_scaffold;

const LEAST_INTENT_LETTERS: u32 = 20;
/// A sentence with fewer letters will do if it has this many words and a full stop.
const LEAST_INTENT_WORDS: usize = 3;
const NO_INTENT: Phrases = "work in progress|under construction|coming soon|to come|see|read the|do not use|all rights";
const INTENT_HEADINGS: Phrases = "purpose|intent|overview|about|what is|what it is|what this is|what it does|goal|\
    goals|mission|vision|introduction|description|identity|problem";
const SCOPE_HEADINGS: Phrases = "out of scope|not in scope|non goal*|nongoal*|anti goal*|not a goal|\
    it is not|this is not|isn t|does not do|doesn t do|will not do|won t do|do not do|don t do|when not to|\
    shouldn t i use|limitations|not included|not covered|not supported|exclusions|scope boundar*|cannot be accepted|\
    fuera de alcance|fuera del alcance|hors périmètre|nicht ziele|fora do escopo|対象外|スコープ外|非目标";
/// These speak of the project wherever they stand.
const SCOPE_STATEMENTS: Phrases = "not a goal|non goal*|does not aim|doesn t aim|do not aim|\
    not in the scope of|scope of this project|scope of the project|scope of this library|scope for this project|\
    project s scope";
/// These do so only in a document that governs it.
const GOVERNING_SCOPE_STATEMENTS: Phrases = "out of scope|out of the scope|outside the scope|\
    outside of the scope|outside its scope|beyond the scope|not in scope|not intended to|not intended for|\
    not intended as|not designed to|not designed for|not meant to|not meant for|not a replacement|deliberately not|\
    deliberately does not|intentionally does not|intentionally kept limited|intentionally limited|no plans to|\
    not a recommended";
/// These do so where the project is their subject.
const DENIALS: Phrases = "does not|doesn t|do not|don t|will not|won t|never|is not a|is not an|isn t a|isn t an";
const PRONOUNS: Phrases = "it|we|this|this project|this library|this tool|this service|the project|the service";
pub(super) const CONVENTION_HEADINGS: Phrases = "convention*|standards|code style|coding style|style guide*|\
    styleguide|guidelines|code formatting|coding rules|code rules|naming rules|linting";
const CONVENTION_STATEMENTS: Phrases = "convention*|style guide|code style|coding style|coding standard*|\
    properly formatted|formatted with";
const REASON_HEADINGS: Phrases =
    "why|rationale|reason|reasons|reasoning|motivation|decisions|trade off*|tradeoff*|philosophy";
const REASON_STATEMENTS: Phrases = "because|the reason|we chose|was chosen";
const ENGLISH_WORDS: Phrases = "the|and|of|to|is|for|with|it|this|you";
/// Prose in which fewer sentences than one in this many have an English word is in another language.
const SENTENCES_PER_ENGLISH_ONE: usize = 10;

pub static DEFINITION: Definition = Definition {
    property: Property::SelfDescribing,
    check: Check {
        id: "Self-describing",
        title: "The repository does not explain itself",
        why: "A reader with no memory of the project has only what is written down.",
        severity: Severity::Info,
    },
    anchors: [
        "no statement of intent, or none of what is out of scope",
        "intent and scope are stated, but conventions or reasons are missing",
        "intent and scope are stated, with conventions and reasons",
    ],
    meanings: Meanings {
        development: [
            "each newcomer and agent guesses at the intent",
            "A newcomer or an agent can start from the repository alone.",
        ],
        staging: ["testers cannot tell a defect from a choice", "Testers can tell a defect from a choice."],
        production: [
            "whoever is on call must find an author to learn what is normal",
            "Whoever is on call can look up what was meant.",
        ],
        later_change: [
            "changes drift into what was never meant to be built",
            "A change can be held against the stated scope.",
        ],
        outside_users: ["users find the limits by running into them", "Users can read what it does and does not do."],
        company: ["the product's purpose leaves with its authors", "The product's purpose outlasts its authors."],
        team: ["the same questions are answered again and again", "Conventions are looked up, not argued again."],
    },
    question: "Does the stated intent match what the people who asked for this need?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let intent =
        survey.of_kind(&[Kind::Readme, Kind::Instructions, Kind::Specification, Kind::Design]).find_map(intent);
    let has_intent =
        judgement.need(intent, "No document says what this is for.", "Open the README with what this is for.");
    let scope = scope(survey);
    if scope.is_none() && survey.of_kind(&[Kind::Readme]).any(is_foreign) {
        let unread = Observation::anywhere("The README is not in English, so a statement of scope may be missed.");
        judgement.blame(unread, "Put what is out of scope under a heading such as `Out of scope`.");
        return judgement.unknown();
    }
    let has_scope = judgement.need(
        scope,
        "No document says what is out of scope.",
        "Say what is out of scope, under a heading of its own.",
    );
    let has_conventions = judgement.need(
        stated(survey, CONVENTION_HEADINGS, CONVENTION_STATEMENTS, "Conventions are stated"),
        "No document states conventions.",
        "Write down the conventions that the code follows.",
    );
    let decision = survey.of_kind(&[Kind::Decision]).find(|page| page.is_written());
    let has_reasons = judgement.need(
        stated(survey, REASON_HEADINGS, REASON_STATEMENTS, "Reasons are given")
            .or_else(|| Some(Observation::at(decision?.path, 1, "A decision is recorded."))),
        "No document gives reasons.",
        "Say why the main choices were made.",
    );
    judgement.earning(has_intent && has_scope, has_conventions && has_reasons)
}

/// A document's opening sentence, or a section on its purpose.
pub(super) fn intent(page: &Page<'_>) -> Option<Observation> {
    let is_sentence = |statement: &&Statement| {
        matches!(statement.setting, Setting::Paragraph | Setting::Quotation)
            && (prose::letters(&statement.text) >= LEAST_INTENT_LETTERS || is_short_purpose(statement))
            && says_something(&statement.words)
    };
    let opening = page.statements.iter().take_while(|statement| statement.is_on_top());
    // What follows a scaffold's sentence is more of the scaffold.
    let opening = opening.take_while(|statement| statement.is_heading() || !is_scaffold(&statement.text));
    let is_definition = |statement: &&Statement| page.kind == Kind::Readme && statement.words.has("is a|is an");
    let statement = (opening.filter(|_| page.kind != Kind::Design).find(is_sentence))
        .or_else(|| page.section(INTENT_HEADINGS))
        .or_else(|| page.statements.iter().filter(is_sentence).take(5).find(is_definition))?;
    (page.prose_letters > 0).then(|| page.cite(statement, "The intent is stated"))
}

fn is_short_purpose(statement: &Statement) -> bool {
    statement.text.ends_with('.')
        && statement.words.iter().count() >= LEAST_INTENT_WORDS
        && !statement.words.has(NO_INTENT)
}

fn scope(survey: &Survey<'_>) -> Option<Observation> {
    let lead = "Something is put out of scope";
    let anywhere = |page: &Page<'_>| {
        let statement = page.section("out of scope|non goal*|limitations").or_else(|| page.saying(SCOPE_STATEMENTS))?;
        Some(page.cite(statement, lead))
    };
    let names = names(survey);
    let denied = |page: &Page<'_>| {
        let statement = page.statements.iter().find(|said| denies(page, said, &names))?;
        Some(page.cite(statement, lead))
    };
    stated(survey, SCOPE_HEADINGS, GOVERNING_SCOPE_STATEMENTS, lead)
        .or_else(|| survey.governing().find_map(denied))
        .or_else(|| survey.pages.iter().filter(|page| page.kind != Kind::Form && !is_persona(page)).find_map(anywhere))
}

/// What the project calls itself.
fn names(survey: &Survey<'_>) -> Set<String> {
    let published = survey.evidence.packages.own().filter_map(|package| package.manifest.name.as_deref());
    let titles = survey.of_kind(&[Kind::Readme]).filter_map(Page::title).map(|title| title.text.as_str());
    published.map(path::name).chain(titles).map(|name| Words::of_all(name).as_str().to_owned()).collect()
}

/// `Ledger does not move money`; `It does not` in an opening; any denial under a heading on scope.
fn denies(page: &Page<'_>, statement: &Statement, names: &Set<String>) -> bool {
    statement.words.split(DENIALS).is_some_and(|(subject, _)| {
        let is_in_opening = statement.is_on_top() || page.is_under(statement, INTENT_HEADINGS);
        let name = subject.as_str();
        !name.is_empty() && names.contains(name)
            || subject.is(PRONOUNS) && is_in_opening
            || statement
                .heading
                .is_some_and(|heading| page.statements[heading].words.is("scope|project scope|scope and *"))
    }) || statement.is_heading() && statement.words.as_str().ends_with(" is not")
}

/// A section of a governing document, or else a sentence in one.
fn stated(survey: &Survey<'_>, headings: Phrases, sentences: Phrases, lead: &str) -> Option<Observation> {
    let in_section = survey.governing().find_map(|page| Some(page.cite(page.section(headings)?, lead)));
    in_section.or_else(|| {
        survey
            .governing()
            .filter(|page| !is_persona(page))
            .find_map(|page| Some(page.cite(page.saying(sentences)?, lead)))
    })
}

/// The rules for one of an agent's modes say how to work on any project.
fn is_persona(page: &Page<'_>) -> bool {
    page.path.contains("/rules-")
}

fn is_foreign(page: &Page<'_>) -> bool {
    let sentences = page.statements.iter().filter(|statement| prose::letters(&statement.text) >= LEAST_INTENT_LETTERS);
    let english = sentences.clone().filter(|statement| statement.words.has(ENGLISH_WORDS)).count();
    !page.text.is_ascii() && english * SENTENCES_PER_ENGLISH_ONE < sentences.count()
}
