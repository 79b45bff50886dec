//! Finds credentials in text. It gives their places and kinds, and never their values.

mod assignments;
mod shapes;
mod values;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use self::assignments::{CREDENTIAL_WORDS, assigned, in_addresses};
use self::shapes::{TOKEN_SHAPES, dotted_tokens, private_keys, tokens};
use crate::collections::Order;
use crate::evidence::{Role, roles};
use crate::path;
use crate::spelling::has_word;

const REDACTED: &str = "[redacted]";
const MOST_VALUE_BYTES: usize = 512;

pub struct Secret {
    /// Where its value stands.
    pub bytes: Range<usize>,
    /// What it is, as in "a private key".
    pub kind: &'static str,
    /// Its issuer's mark is on it, so it counts in tests and documents too.
    pub is_issued: bool,
}

impl Secret {
    fn new(bytes: Range<usize>, kind: &'static str) -> Self {
        Self { bytes, kind, is_issued: false }
    }

    fn issued(bytes: Range<usize>, kind: &'static str) -> Self {
        Self { bytes, kind, is_issued: true }
    }
}

/// The secrets in a file, in order. Tests, fixtures, examples and documents are full of made-up passwords and keys,
/// so only a token that an issuer could have made counts there.
pub fn in_file(path: &str, role: Role, text: &str) -> Vec<Secret> {
    let is_pattern = has_word(path::name(path), &["example", "sample", "template", "dist", "test"]);
    let is_made_up =
        matches!(role, Role::Test | Role::Fixture | Role::Documentation | Role::Lockfile | Role::Generated)
            || is_pattern
            || roles::is_aside(path)
            || path::folders(path).any(roles::is_test_folder);
    let mut secrets =
        find(text, if role == Role::Source && path::extension(path) != "sh" { Reach::Code } else { Reach::Settings });
    let is_believable = |secret: &Secret| secret.is_issued && !values::is_dummy(&text[secret.bytes.clone()]);
    secrets.retain(|secret| !is_made_up || is_believable(secret));
    secrets
}

/// The text with every likely secret replaced, and every line where it was.
pub fn redact(text: &str) -> Cow<'_, str> {
    let secrets = find(text, Reach::Doubtful);
    if secrets.is_empty() {
        return text.into();
    }
    let (mut shown, mut end) = (String::with_capacity(text.len()), 0);
    for Secret { bytes, .. } in secrets {
        shown.extend([&text[end..bytes.start], REDACTED]);
        shown.extend(text[bytes.clone()].matches('\n'));
        end = bytes.end;
    }
    (shown + &text[end..]).into()
}

/// How much counts as a secret, from least to most.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Code,
    /// Settings may assign a value with no quotes around it.
    Settings,
    /// A local password is no defect, but is still not ours to print.
    Doubtful,
}

/// In order and without overlap.
fn find(text: &str, reach: Reach) -> Vec<Secret> {
    let words = marked_words(text);
    let assigned = words.iter().filter_map(|name| assigned(text, name.clone(), reach != Reach::Code));
    let mut secrets: Vec<_> = private_keys(text)
        .chain(tokens(text, &words))
        .chain(dotted_tokens(text))
        .chain(in_addresses(text, reach))
        .chain(assigned)
        .collect();
    secrets.order_by_key(|secret| secret.bytes.start);
    secrets.dedup_by(|later, kept| {
        let overlaps = later.bytes.start < kept.bytes.end;
        if overlaps {
            kept.bytes.end = kept.bytes.end.max(later.bytes.end);
            kept.is_issued |= later.is_issued;
        }
        overlaps
    });
    secrets
}

/// The runs of letters, digits, `_` and `-` that hold a token's start or a credential's name. A whole history is
/// searched, so the rest are never looked at.
fn marked_words(text: &str) -> Vec<Range<usize>> {
    // One search for each mark, since an automaton for them all would add 24 KB to the page.
    static MARKS: LazyLock<Vec<Finder<'_>>> = LazyLock::new(|| {
        let marks = TOKEN_SHAPES.iter().flat_map(|(starts, ..)| *starts).chain(CREDENTIAL_WORDS).chain(&["key"]);
        marks.map(|mark| Finder::new(&mark.to_ascii_lowercase()).into_owned()).collect()
    });
    let lower = text.to_ascii_lowercase();
    let mut places: Vec<usize> = MARKS.iter().flat_map(|mark| mark.find_iter(lower.as_bytes())).collect();
    places.order();
    let is_inner = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let mut words: Vec<Range<usize>> = Vec::new();
    for place in places {
        if words.last().is_none_or(|last| last.end <= place) {
            let (before, after) = text.as_bytes().split_at(place);
            let start = place - before.iter().rev().take_while(is_inner).count();
            words.push(start..place + after.iter().take_while(is_inner).count());
        }
    }
    words
}

#[cfg(test)]
mod tests;
