//! ACC-03: a README that someone wrote.

use crate::document::{Document, Passage, Setting, prose};
use crate::ecosystem::Table;
use crate::evidence::{Evidence, readme};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::snapshot::text;
use crate::wording::{count, quote};

/// In lower case and without signs, as [`plain_words`] gives text.
const GENERATOR_PHRASES: &[&str] = &[
    "getting started with create react app",
    "this template provides a minimal setup to get react working in vite",
    "this template should help get you started developing with",
    "everything you need to build a svelte project",
    "if you re seeing this you ve probably already done this step",
    "look at the nuxt documentation to learn more",
    "seasoned astronaut delete this file",
    "this is an expo project created with",
    "this is a new react native project bootstrapped using",
    "nest framework typescript starter repository",
    "this is a t stack project bootstrapped with",
    "this project was created using in bun v",
    "this is an official starter turborepo",
    "welcome to your lovable project",
    "simply visit the lovable project and start prompting",
    "this repository will stay in sync with your deployed chats",
    "run and deploy your ai studio app",
    "this is a nextjs starter in firebase studio",
    "welcome to your cdk",
    "this readme would normally document whatever steps",
    "delete this and the text below",
    "welcome to your new gem",
    "to make it easy for you to get started with gitlab",
    "give a short introduction of your project",
    "this project is a starting point for a flutter application",
    "this project demonstrates a basic hardhat use case",
    "this readme outlines the details of collaborating on this ember application",
    "for further reference please consider the following sections",
    "this is the readme for your extension",
    "a description of this package",
];
/// A written README may keep one of these, as a credit.
const CREDIT_PHRASES: &[&str] = &[
    "this project was bootstrapped with create react app",
    "this is a next js project bootstrapped with",
    "this project was generated with angular cli",
    "this project was generated using angular cli",
];
/// What the same generators go on to say.
const SEQUEL_PHRASES: &[&str] = &[
    "runs the app in the development mode",
    "launches the test runner in the interactive watch mode",
    "you can start editing the page by modifying",
    "to learn more about next js take a look",
    "will automatically reload",
    "to get more help on the angular cli",
];
const LEAST_WRITTEN_LETTERS: u32 = 500;
/// A framework's own README says the same, so each stands under the name of the package that may.
const FRAMEWORK_PHRASES: Table = &[("laravel/framework", &["laravel is a web application framework with expressive"])];
const PLACEHOLDER_OPENINGS: &[&str] = &[
    "a short description of the project",
    "a short description of your project",
    "short description of the project",
    "a brief description of what this project does",
    "a brief description of the project",
    "a brief description of your project",
    "one paragraph of project description goes here",
    "project description goes here",
    "description goes here",
    "your project description",
    "your description here",
    "add your description here",
    "add a description here",
    "describe your project",
    "insert description here",
    "lorem ipsum dolor",
    "todo write",
    "todo describe",
    "todo add a description",
    "todo add description",
    "todo guide users through",
    "todo explain how other users",
    "todo fill",
];
const PLACEHOLDER_TITLES: &[&str] = &[
    "project name",
    "project title",
    "your project name",
    "your project title",
    "your project",
    "my project",
    "my awesome project",
    "name of the project",
    "untitled",
];
const BRACKETED_PLACEHOLDERS: &[&str] = &[
    "project name",
    "project title",
    "your project name",
    "project description",
    "your name",
    "your email",
    "author name",
    "cookiecutter project name",
];
const BLANK_OPENINGS: &[&str] = &["your", "add", "enter", "put", "describe", "specify", "choose"];
const LONE_PLACEHOLDERS: &[&str] = &["TODO", "TBD"];

pub static CRITERION: Criterion = Criterion {
    id: "ACC-03",
    tell: Tell::Echoed,
    title: "The README holds no scaffold text.",
    why: "A generator's README, or a blank that was never filled, shows that nobody has read the project's front \
        page.",
    how: "Outside code, the front README must hold no generator's phrase, no paragraph that opens as a \
        placeholder or is only a marker, no placeholder as its title, and no placeholder in square or double \
        curly brackets. Quotations and tables are taken to show samples. A README of some length that opens \
        in its own words may credit its generator, if it keeps no more of that text. N/A without a README.",
    example: "A README that still opens with the instructions of the tool that made the folder.",
    fix: "Replace the scaffold's text with what this project is and how to run it.",
    terms: &[
        Term::List("generators' phrases", GENERATOR_PHRASES),
        Term::List("generators' phrases that may stay as a credit", CREDIT_PHRASES),
        Term::List("phrases that show more than a credit to have stayed", SEQUEL_PHRASES),
        Term::Number("least letters of prose in a README that may keep a credit", LEAST_WRITTEN_LETTERS as u64),
        Term::Table("frameworks, and the phrases that they leave in others' READMEs", FRAMEWORK_PHRASES),
        Term::List("openings of a line in square brackets that ends in `here`", BLANK_OPENINGS),
        Term::List("openings of placeholders", PLACEHOLDER_OPENINGS),
        Term::List("placeholder titles", PLACEHOLDER_TITLES),
        Term::List("placeholders in brackets", BRACKETED_PLACEHOLDERS),
        Term::List("lone markers", LONE_PLACEHOLDERS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let Some((file, document)) = readme::front(&evidence.files) else {
        return Outcome::not_applicable("There is no README.");
    };
    let is_itself =
        |framework: &str| evidence.packages.own().any(|package| package.manifest.name.as_deref() == Some(framework));
    let borrowed =
        FRAMEWORK_PHRASES.iter().filter(|(framework, _)| !is_itself(framework)).flat_map(|(_, phrases)| *phrases);
    let credits = if is_written(document) { &[] } else { CREDIT_PHRASES };
    let phrases: Vec<&str> = GENERATOR_PHRASES.iter().chain(credits).chain(borrowed).copied().collect();
    let passages = &document.passages;
    let faults = (0..passages.len()).filter_map(|index| {
        let passage = &passages[index];
        let kind = if is_generated(passage, passages.get(index + 1), &phrases) {
            "A generator's text"
        } else {
            is_placeholder(passage, index.checked_sub(1).map(|above| &passages[above])).then_some("A placeholder")?
        };
        Some(Fault::at(&file.path, passage.line, format!("{kind} is still here: {}.", quote(&passage.with_code))))
    });
    let faults: Vec<_> = faults.collect();
    let evidence = format!("{} of scaffold text", count(faults.len(), "line"));
    Outcome::unless(faults, evidence)
}

/// Whether a sentence is a generator's, or a blank that was never filled.
pub fn is_scaffold(sentence: &str) -> bool {
    let words = plain_words(sentence);
    PLACEHOLDER_OPENINGS.iter().chain(GENERATOR_PHRASES).chain(CREDIT_PHRASES).any(|opening| words.starts_with(opening))
}

fn is_written(readme: &Document) -> bool {
    let prose = readme.passages.iter().filter(|passage| passage.setting != Setting::Heading);
    let words = plain_words(&prose.map(|passage| passage.text.as_str()).collect::<Vec<_>>().join(" "));
    readme.prose_letters >= LEAST_WRITTEN_LETTERS
        && !CREDIT_PHRASES.iter().any(|credit| words.starts_with(credit))
        && !SEQUEL_PHRASES.iter().any(|sequel| words.contains(sequel))
}

fn plain_words(text: &str) -> String {
    prose::words(text).collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

/// What is not in quotation marks, where a README speaks of scaffold text instead of holding it.
fn unquoted(text: &str) -> String {
    text.split(['"', '“', '”']).step_by(2).collect::<Vec<_>>().join(" ")
}

/// A phrase that starts on this line may be wrapped on to the next.
fn is_generated(passage: &Passage, next: Option<&Passage>, phrases: &[&str]) -> bool {
    let words = plain_words(&unquoted(&passage.text));
    let wrapped = next.filter(|next| next.line == passage.line + 1).map(|next| plain_words(&next.text));
    let both = format!("{words} {}", wrapped.unwrap_or_default());
    let starts_here = |phrase: &&str| {
        text::find(&both, phrase).is_some_and(|start| start < words.len() && (start == 0 || !phrase.starts_with("a ")))
    };
    passage.setting != Setting::TableRow && phrases.iter().any(starts_here)
}

fn is_placeholder(passage: &Passage, above: Option<&Passage>) -> bool {
    let text = unquoted(&passage.text);
    let words = plain_words(&text);
    let opens_paragraph = above.is_none_or(|above| above.line + 1 < passage.line || above.setting == Setting::Heading);
    let opens_as_placeholder = opens_paragraph
        && !text.trim_start().starts_with('`')
        && PLACEHOLDER_OPENINGS.iter().any(|opening| words.starts_with(opening));
    match passage.setting {
        Setting::TableRow => false,
        // A tagline is often set as a quotation, right under the title.
        Setting::Quotation => opens_as_placeholder && above.is_some_and(|above| above.line == 1),
        Setting::Heading if above.is_none() && PLACEHOLDER_TITLES.contains(&words.as_str()) => true,
        Setting::Paragraph if opens_as_placeholder => true,
        Setting::Paragraph if LONE_PLACEHOLDERS.contains(&text.trim().trim_end_matches('.')) => {
            above.is_some_and(|above| above.setting == Setting::Heading)
        }
        // A README may tell its reader what to fill in elsewhere.
        _ => has_bracketed_placeholder(&text) && !words.starts_with("replace ") || is_blank(&text),
    }
}

/// `[Your licence here]` as a whole line. Inside a sentence, such a blank is for the reader to fill.
fn is_blank(text: &str) -> bool {
    let inside = text.trim().trim_end_matches('.').strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let words = plain_words(inside.unwrap_or_default());
    words.ends_with(" here") && words.split(' ').next().is_some_and(|first| BLANK_OPENINGS.contains(&first))
}

fn has_bracketed_placeholder(text: &str) -> bool {
    [("[", "]"), ("{{", "}}")].into_iter().any(|(open, close)| {
        let mut bracketed = text::split(text, open)
            .skip(1)
            .filter_map(|rest| rest.split_once(close))
            .map(|(inside, _)| plain_words(inside));
        bracketed.any(|words| {
            BRACKETED_PLACEHOLDERS.contains(&words.as_str()) || words.starts_with("insert ") && words.ends_with(" here")
        })
    })
}
