//! How checkpoints are numbered, and how one refers to another.

use crate::review::words::{number, tokens};

/// Each word that numbers a unit of work, with its short form.
const UNITS: &[(&str, &str)] = &[
    ("checkpoint", "cp"),
    ("phase", "phase"),
    ("step", "step"),
    ("task", "t"),
    ("milestone", "m"),
    ("stage", "stage"),
    ("slice", "slice"),
    ("sprint", "sprint"),
    ("iteration", "iteration"),
    ("wave", "wave"),
    ("pr", "pr"),
];
const LONGEST_NUMBER: usize = 12;

/// A checkpoint's number, such as that of `Phase 2`, `CP-03`, `T014` or `1.2`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number {
    /// Empty for a number that stands alone.
    pub unit: &'static str,
    /// As it is written.
    pub id: String,
}

impl Number {
    /// The numbered unit that `text` opens with, and the title after it.
    pub fn opening(text: &str) -> Option<(Self, &str)> {
        let text = text.trim_start_matches(|letter: char| !letter.is_alphanumeric() && letter != '`');
        let (word, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphabetic())?);
        let unit = unit_named(word)?;
        let is_joined = word.len() == 1;
        let rest = if is_joined { rest.trim_start_matches('-') } else { rest.trim_start_matches([' ', '-', '#', '_']) };
        let (id, title) = split_id(rest);
        let is_letters = !is_joined && (id.len() == 1 || id.bytes().all(|byte| b"IVX".contains(&byte)));
        let is_named = is_letters && id.starts_with(char::is_uppercase) || number(&id.to_lowercase()).is_some();
        (is_numeric(id) || is_named).then(|| (Self { unit, id: id.to_owned() }, title))
    }

    /// The plain number that `text` opens with, as in `2.1 Add the route`, and the title after it.
    pub fn plain(text: &str) -> Option<(Self, &str)> {
        let text = text.trim_start_matches(['*', ' ']);
        let (id, title) = split_id(text);
        let is_marked = id.contains('.') || text[id.len()..].starts_with(['.', ')', ':']);
        (id.starts_with(|first: char| first.is_ascii_digit()) && is_numeric(id) && is_marked)
            .then(|| (Self { unit: "", id: id.to_owned() }, title))
    }

    /// The same for `01` and `1`.
    pub fn key(&self) -> String {
        let id = self.id.to_lowercase();
        number(&id).map_or(id, |count| count.to_string())
    }
}

fn unit_named(word: &str) -> Option<&'static str> {
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    UNITS.iter().find(|(unit, short)| is(unit) || is(short)).map(|(unit, _)| *unit)
}

fn split_id(text: &str) -> (&str, &str) {
    let end = text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.').unwrap_or(text.len());
    let title = text[end..].trim_start_matches([' ', ':', '：', '-', '–', '—', ')', ']', '*']);
    (text[..end].trim_end_matches('.'), title.trim())
}

/// Digits and dots, with at most one letter.
fn is_numeric(id: &str) -> bool {
    let letters = id.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    is_plain && id.len() <= LONGEST_NUMBER && letters <= 1 && id.contains(|letter: char| letter.is_ascii_digit())
}

/// The checkpoints that a list of dependencies names. A number alone counts only where nothing else is listed.
pub fn references(text: &str) -> Vec<Number> {
    let spaced = text.replace([',', '+', '&', '–', '#'], " ");
    let mut unit = Some("");
    let mut found = Vec::new();
    for token in tokens(&spaced) {
        let word = token.trim_end_matches(['s', 'S']);
        if let Some(named) = unit_named(word).filter(|_| word.len() > 1) {
            unit = Some(named);
        } else if let Some((number, rest)) = Number::opening(token) {
            unit = Some(number.unit);
            found.push(number);
            found.extend(Number::opening(rest).map(|(last, _)| last));
        } else if let Some(unit) = unit.filter(|unit| token.split('-').all(|id| is_listed_id(id, unit))) {
            found.extend(token.split('-').map(|id| Number { unit, id: id.to_owned() }));
        } else if !["and", "or", "to", "through", "-"].contains(&token) {
            if unit == Some("") && !text.contains('(') {
                found.clear();
            }
            unit = None;
        }
    }
    found
}

fn is_listed_id(id: &str, unit: &str) -> bool {
    let is_letters =
        !unit.is_empty() && id.starts_with(char::is_uppercase) && Number::opening(&format!("{unit} {id}")).is_some();
    is_letters || id.starts_with(|first: char| first.is_ascii_digit()) && is_numeric(id)
}
