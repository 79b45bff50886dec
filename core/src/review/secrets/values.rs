//! Whether a value looks like a real credential, or like a stand-in for one.

use super::assignments::CREDENTIAL_WORDS;
use crate::spelling::{is_one_of, name_parts};

const LEAST_PASSWORD_CHARACTERS: usize = 8;
/// Long enough that not even a key's body holds one by chance.
const STAND_IN_WORDS: &[&str] = &["example", "sample", "placeholder", "dummy"];
const PLACEHOLDER_PARTS: &[&str] = &[
    "fake",
    "your",
    "xxxx",
    "changeme",
    "change-me",
    "change_me",
    "replace",
    "redacted",
    "insert",
    "notreal",
    "00000000",
    "****",
    "...",
];
/// Enough to spare a password, but a token may hold them by chance.
const DUMMY_PARTS: &[&str] = &["test", "mock", "demo", "local", "todo", "insecure", "123456", "abcdef"];

pub fn is_stand_in(value: &str) -> bool {
    holds_any(value, STAND_IN_WORDS)
}

pub fn is_placeholder(value: &str) -> bool {
    is_stand_in(value) || holds_any(value, PLACEHOLDER_PARTS)
}

pub fn is_dummy(value: &str) -> bool {
    holds_any(value, DUMMY_PARTS)
}

fn holds_any(value: &str, parts: &[&str]) -> bool {
    let lower = value.to_ascii_lowercase();
    parts.iter().any(|part| lower.contains(part))
}

/// It reads as words and numbers, where a generated value keeps changing between cases and digits.
pub fn is_wordy(value: &str) -> bool {
    let has_digit = value.bytes().any(|byte| byte.is_ascii_digit());
    !has_digit && name_parts(value).count() * 3 < value.len()
}

/// It is no variable, template, path, sentence or stand-in.
fn is_literal(value: &str) -> bool {
    !value.contains(|letter: char| !letter.is_ascii_graphic() || "{}<>()[]\\|".contains(letter))
        && !value.starts_with(['$', '%', '/', '.', '~', '#', '@', '!', '^'])
        && !value.contains("://")
        && !is_placeholder(value)
        && !is_dummy(value)
}

/// A password that a person might choose: letters with digits, and not the word itself.
pub fn is_chosen(value: &str) -> bool {
    let has = |is_wanted: fn(&u8) -> bool| value.as_bytes().iter().any(is_wanted);
    let letters = value.trim_end_matches(|letter: char| !letter.is_ascii_alphabetic());
    value.len() >= LEAST_PASSWORD_CHARACTERS
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_alphabetic)
        && !is_one_of(letters, CREDENTIAL_WORDS)
        && is_literal(value)
}

/// A long value that keeps changing between letters and digits, or between cases.
pub fn is_generated(value: &str) -> bool {
    let is_digit_turn = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    };
    let digit_turns = value.as_bytes().windows(2).filter(is_digit_turn).count();
    let is_jumbled = digit_turns >= 4 || digit_turns > 0 && name_parts(value).count() * 4 > value.len();
    // An address on a ledger and a publishable key are there to be seen.
    value.len() >= 16 && is_jumbled && !value.starts_with("0x") && !value.starts_with("pk_") && is_literal(value)
}
