//! Tells what a system needs from what it must do. Both are called its requirements.

use crate::path;
use crate::rubric::Term;
use crate::spelling::has_word;

const REQUIREMENT_WORDS: &[&str] = &["requirement", "requirements"];
const PREREQUISITE_PHRASES: &[&str] = &[
    "or higher",
    "or later",
    "or newer",
    "or above",
    "or greater",
    "minimum version",
    "system requirements",
    "hardware requirements",
    "installed",
    "of ram",
    "disk space",
];
const INTENT_PHRASES: &[&str] =
    &["shall ", "functional", "user stor", "acceptance", "use case", "features", "goal", "scope", "must be able"];

pub const TERMS: &[Term] = &[
    Term::List(
        "phrases that, like a version with a `+`, make requirements a list of what to install",
        PREREQUISITE_PHRASES,
    ),
    Term::List("phrases that show them to say more", INTENT_PHRASES),
];

pub fn are_listed(path: &str, text: &str) -> bool {
    if !has_word(path::name(path), REQUIREMENT_WORDS) {
        return false;
    }
    let text = text.to_ascii_lowercase();
    let holds = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let has_least_version = text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'+');
    (has_least_version || holds(PREREQUISITE_PHRASES)) && !holds(INTENT_PHRASES)
}
