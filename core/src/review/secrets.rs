//! Finds credentials in text. It gives their places and kinds, and never their values.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use memchr::memmem;
use percent_encoding::percent_decode_str;

use crate::collections::Order;
use crate::evidence::{Role, roles};
use crate::wording::name_parts;
use crate::{document, path};

const REDACTED: &str = "[redacted]";
const KEY_OPENING: &str = "-----BEGIN ";
const LEAST_KEY_CHARACTERS: usize = 40;
const LEAST_PASSWORD_CHARACTERS: usize = 8;
const MOST_VALUE_BYTES: usize = 512;

/// A token's start, the fewest characters after it, and what it is.
const TOKEN_SHAPES: &[(&[&str], usize, &str)] = &[
    (&["AKIA", "ASIA"], 16, "an AWS access key"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 30, "a GitHub token"),
    (&["glpat-"], 20, "a GitLab token"),
    (&["xoxb-", "xoxp-", "xoxa-", "xapp-"], 20, "a Slack token"),
    (&["sk_live_", "rk_live_", "whsec_"], 16, "a Stripe key"),
    (&["sk-ant-"], 24, "an Anthropic key"),
    (&["sk-"], 32, "an API key"),
    (&["AIza"], 35, "a Google API key"),
    (&["GOCSPX-"], 24, "a Google client secret"),
    (&["npm_"], 36, "an npm token"),
    (&["pypi-AgE"], 50, "a PyPI token"),
    (&["hf_"], 34, "a Hugging Face token"),
    (&["dop_v1_"], 64, "a DigitalOcean token"),
    (&["shpat_", "shpss_"], 32, "a Shopify token"),
];
/// As [`TOKEN_SHAPES`], for tokens with dots or slashes in them.
const DOTTED_TOKEN_SHAPES: &[(&str, usize, &str)] = &[
    ("hooks.slack.com/services/", 40, "a Slack webhook"),
    ("discord.com/api/webhooks/", 60, "a Discord webhook"),
    ("SG.", 60, "a SendGrid key"),
];
const TYPED_SIGNS: &[&str] = &["str = ", "&str = ", "&'static str = ", "string = ", "String = "];
/// The last word of a name that holds a credential.
const CREDENTIAL_WORDS: &[&str] = &["password", "passwd", "pwd", "pass", "passphrase", "secret", "token", "apikey"];
/// The words that make a `key` a credential.
const KEY_KINDS: &[&str] = &["api", "secret", "access", "private", "signing", "encryption", "master", "auth", "role"];
const PLACEHOLDER_PARTS: &[&str] = &[
    "example",
    "sample",
    "placeholder",
    "dummy",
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
const LOCAL_HOSTS: &[&str] = &["localhost", "127.0.0.1", "0.0.0.0", "host.docker.internal"];

pub struct Secret {
    /// Where its value stands.
    pub bytes: Range<usize>,
    /// What it is, as in "a private key".
    pub kind: &'static str,
    /// Its issuer's mark is on it, so it counts in tests and documents too.
    pub is_issued: bool,
}

/// The secrets in a file, in order. Tests, fixtures, examples and documents are full of made-up passwords and keys,
/// so only a token that an issuer could have made counts there.
pub fn in_file(path: &str, role: Role, text: &str) -> Vec<Secret> {
    let is_pattern = document::kinds::has_word(path::name(path), &["example", "sample", "template", "dist", "test"]);
    let is_made_up =
        matches!(role, Role::Test | Role::Fixture | Role::Documentation | Role::Lockfile | Role::Generated)
            || is_pattern
            || roles::is_aside(path)
            || path::folders(path).any(roles::is_test_folder);
    let mut secrets =
        find(text, if role == Role::Source && path::extension(path) != "sh" { Reach::Code } else { Reach::Settings });
    let is_believable = |secret: &Secret| secret.is_issued && !holds_any(&text[secret.bytes.clone()], DUMMY_PARTS);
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
    static MARKS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let marks = TOKEN_SHAPES.iter().flat_map(|(starts, ..)| *starts).chain(CREDENTIAL_WORDS).chain(&["key"]);
        AhoCorasick::builder().ascii_case_insensitive(true).build(marks).expect("the marks are few and fixed")
    });
    let is_inner = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let mut words: Vec<Range<usize>> = Vec::new();
    for mark in MARKS.find_iter(text) {
        if words.last().is_none_or(|last| last.end <= mark.start()) {
            let (before, after) = text.as_bytes().split_at(mark.start());
            let start = mark.start() - before.iter().rev().take_while(is_inner).count();
            words.push(start..mark.start() + after.iter().take_while(is_inner).count());
        }
    }
    words
}

fn holds_any(value: &str, parts: &[&str]) -> bool {
    let lower = value.to_ascii_lowercase();
    parts.iter().any(|part| lower.contains(part))
}

fn tokens(text: &str, words: &[Range<usize>]) -> impl Iterator<Item = Secret> {
    words.iter().filter(|bytes| bytes.len() >= 20).cloned().filter_map(|bytes| {
        let word = &text[bytes.clone()];
        let (body, least, kind) = TOKEN_SHAPES.iter().find_map(|(starts, least, kind)| {
            Some((starts.iter().find_map(|start| word.strip_prefix(start))?, *least, *kind))
        })?;
        let is_shaped = if word.starts_with("AKIA") || word.starts_with("ASIA") {
            body.len() == least && body.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        } else {
            body.len() >= least && body.split(['-', '_']).any(|part| part.len() >= 12 && !is_wordy(part))
        };
        let is_varied = body.bytes().any(|byte| byte != body.as_bytes()[0]);
        (is_shaped && is_varied && !holds_any(body, PLACEHOLDER_PARTS)).then_some(Secret {
            bytes,
            kind,
            is_issued: true,
        })
    })
}

fn dotted_tokens(text: &str) -> impl Iterator<Item = Secret> {
    DOTTED_TOKEN_SHAPES.iter().flat_map(move |&(opening, least, kind)| {
        memmem::find_iter(text.as_bytes(), opening).filter_map(move |at| {
            let start = at + opening.len();
            let is_inner = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-./".contains(byte);
            let bytes = start..start + text[start..].bytes().take(MOST_VALUE_BYTES).take_while(is_inner).count();
            let (body, starts_word) = (&text[bytes.clone()], !text[..at].ends_with(char::is_alphanumeric));
            (starts_word && body.len() >= least && is_generated(body)).then_some(Secret {
                bytes,
                kind,
                is_issued: true,
            })
        })
    })
}

/// It reads as words and numbers, where a generated value keeps changing between cases and digits.
fn is_wordy(value: &str) -> bool {
    let has_digit = value.bytes().any(|byte| byte.is_ascii_digit());
    !has_digit && name_parts(value).count() * 3 < value.len()
}

/// A header alone is code that looks for keys. A key has a body.
fn private_keys(text: &str) -> impl Iterator<Item = Secret> {
    let headers = memmem::find_iter(text.as_bytes(), KEY_OPENING).filter_map(|start| {
        let (label, rest) = text[start + KEY_OPENING.len()..].split_once("-----")?;
        (label.len() < 40 && label.contains("PRIVATE KEY")).then(|| (start, text.len() - rest.len()))
    });
    headers.filter_map(|(start, body_start)| {
        let body = text[body_start..].split("-----").next().unwrap_or_default();
        let mut runs = body.split(|letter: char| !letter.is_ascii_alphanumeric() && !"+/=".contains(letter));
        let has_body = runs.any(|run| run.len() >= LEAST_KEY_CHARACTERS && !holds_any(run, &PLACEHOLDER_PARTS[..4]));
        has_body.then(|| Secret { bytes: start..body_start + body.len(), kind: "a private key", is_issued: false })
    })
}

/// `scheme://user:password@host`, unless the host is the reader's own machine or a name on a private network.
fn in_addresses(text: &str, reach: Reach) -> impl Iterator<Item = Secret> {
    memmem::find_iter(text.as_bytes(), "://").filter_map(move |at| {
        let start = at + "://".len();
        let authority =
            text[start..].split(|letter: char| letter.is_whitespace() || "/\"'`".contains(letter)).next()?;
        let (credentials, host) = authority.rsplit_once('@')?;
        let (user, password) = credentials.split_once(':')?;
        let host = host.split(':').next().unwrap_or(host);
        let is_remote = reach == Reach::Doubtful || host.contains('.') && !LOCAL_HOSTS.contains(&host);
        let plain = percent_decode_str(password).decode_utf8_lossy();
        let is_real = is_generated(&plain) || is_remote && password != user && is_chosen(&plain);
        let first = start + user.len() + 1;
        is_real.then(|| Secret {
            bytes: first..first + password.len(),
            kind: "a password in an address",
            is_issued: false,
        })
    })
}

fn names_credential(name: &str) -> bool {
    let mut parts = name_parts(name).rev();
    let last = parts.next().unwrap_or_default();
    path::is_one_of(last, CREDENTIAL_WORDS)
        || last.eq_ignore_ascii_case("key") && parts.next().is_some_and(|kind| path::is_one_of(kind, KEY_KINDS))
}

/// `name = "value"`, `"name": "value"` and `name: Type = "value"`, where the name is a credential's.
fn assigned(text: &str, name: Range<usize>, takes_bare_values: bool) -> Option<Secret> {
    let after_name = text[name.end..].trim_start_matches(['"', '\'', ']', ' ']);
    let after_sign = [":=", "=>", "=", ":", "string ="]
        .iter()
        .find_map(|sign| after_name.strip_prefix(sign))
        .or_else(|| follows_env(&text[..name.start]).then(|| text[name.end..].trim_start_matches('\t')))?
        .trim_start_matches(' ');
    let name = &text[name];
    if !names_credential(name) {
        return None;
    }
    let typed = TYPED_SIGNS.iter().find_map(|kind| after_sign.strip_prefix(kind));
    let rest = typed.unwrap_or(after_sign);
    let rest = &rest[..rest.floor_char_boundary(MOST_VALUE_BYTES)];
    let value = match rest.chars().next()? {
        quote @ ('"' | '\'' | '`') => rest[1..].split_once(quote)?.0,
        _ => rest.split_whitespace().next().filter(|_| takes_bare_values && !rest.starts_with('\n'))?,
    };
    let is_password = name.to_ascii_lowercase().contains("pass");
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    let is_real = is_generated(value) || is_password && is_chosen(value);
    is_real.then(|| Secret {
        bytes: start..start + value.len(),
        kind: "a credential in an assignment",
        is_issued: false,
    })
}

/// A Dockerfile's `ENV NAME value` needs no sign.
fn follows_env(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    let indent = ["ENV", "env"].iter().find_map(|word| before.strip_suffix(word));
    indent.is_some_and(|indent| indent.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|end| end == '\n'))
}

/// It is no variable, template, path, sentence or stand-in.
fn is_literal(value: &str) -> bool {
    !value.contains(|letter: char| !letter.is_ascii_graphic() || "{}<>()[]\\|".contains(letter))
        && !value.starts_with(['$', '%', '/', '.', '~', '#', '@', '!', '^'])
        && !value.contains("://")
        && !holds_any(value, PLACEHOLDER_PARTS)
        && !holds_any(value, DUMMY_PARTS)
}

/// A password that a person might choose: letters with digits, and not the word itself.
fn is_chosen(value: &str) -> bool {
    let has = |is_wanted: fn(&u8) -> bool| value.as_bytes().iter().any(is_wanted);
    let letters = value.trim_end_matches(|letter: char| !letter.is_ascii_alphabetic());
    value.len() >= LEAST_PASSWORD_CHARACTERS
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_alphabetic)
        && !path::is_one_of(letters, CREDENTIAL_WORDS)
        && is_literal(value)
}

/// A long value that keeps changing between letters and digits, or between cases.
fn is_generated(value: &str) -> bool {
    let is_digit_turn = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    };
    let digit_turns = value.as_bytes().windows(2).filter(is_digit_turn).count();
    let is_jumbled = digit_turns >= 4 || digit_turns > 0 && name_parts(value).count() * 4 > value.len();
    // An address on a ledger and a publishable key are there to be seen.
    value.len() >= 16 && is_jumbled && !value.starts_with("0x") && !value.starts_with("pk_") && is_literal(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_password_is_no_defect_but_is_hidden() {
        let line = format!("db = 'postgres://app:{}@localhost/till'", ["harbour", "1987"].concat());
        assert!(in_file("db.py", Role::Source, &line).is_empty());
        assert!(!redact(&line).contains("1987"));
    }

    /// Put together here, so that no scanner finds a secret in this file.
    fn noise(length: usize) -> String {
        ["q7Z", "m2K", "v9R", "t4W", "h8N"].concat().chars().cycle().take(length).collect()
    }

    fn kinds(path: &str, role: Role, text: &str) -> Vec<&'static str> {
        in_file(path, role, text).iter().map(|secret| secret.kind).collect()
    }

    fn samples() -> [(String, &'static str); 6] {
        let key = ["-----BEGIN RSA PRIVATE", " KEY-----\n", &noise(64), "\n-----END RSA PRIVATE KEY-----"].concat();
        [
            (format!("id = 'AKIA{}'", noise(16).to_uppercase()), "an AWS access key"),
            (format!("Bearer ghp_{}", noise(36)), "a GitHub token"),
            (key, "a private key"),
            (format!("postgres://app:{}@db.ledger.test/app", noise(10)), "a password in an address"),
            (format!("const apiKey: string = \"{}\";", noise(24)), "a credential in an assignment"),
            (format!("DB_PASSWORD={}", noise(9)), "a credential in an assignment"),
        ]
    }

    #[test]
    fn each_kind_is_found_once_and_redacted_in_place() {
        for (text, kind) in samples() {
            assert_eq!(kinds(".env", Role::Configuration, &text), [kind]);
            let shown = redact(&text).to_lowercase();
            assert!(shown.contains(REDACTED) && !shown.contains(&noise(6).to_lowercase()), "{kind}");
            assert_eq!(shown.lines().count(), text.lines().count());
        }
    }

    #[test]
    fn a_test_is_blamed_only_for_an_issued_token() {
        let found: Vec<_> = samples().iter().flat_map(|(text, _)| kinds("tests/pay.py", Role::Test, text)).collect();
        assert_eq!(found, ["an AWS access key", "a GitHub token"]);
    }

    #[test]
    fn placeholders_and_lookalikes_are_spared() {
        let spared = [
            &format!("AKIA{}EXAMPLE", noise(9).to_uppercase()),
            &format!("ghp_{}", "x".repeat(36)),
            &format!("checksum = '{}'", noise(40)),
            &format!("token = read{}", noise(20)),
            "class='sk-folding-cube-with-a-very-long-modifier-name'",
            "https://jo:a%20secret@ledger.test",
            "if line == '-----BEGIN PRIVATE KEY-----':",
            "postgres://app:${PASSWORD}@db.ledger.test postgres://app:app@localhost",
            "password = 'your-password-1'; token = 'X-Auth-Token'; secret = os.environ['SECRET']; pass: 'é'",
        ];
        for text in spared {
            assert_eq!(kinds("pay.py", Role::Source, text), [""; 0], "{text}");
        }
    }
}
