//! Secrets that are known by where they stand: after a credential's name, or in an address.

use std::ops::Range;

use memchr::memmem;
use percent_encoding::percent_decode_str;

use super::values::{is_chosen, is_generated};
use super::{MOST_VALUE_BYTES, Reach, Secret};
use crate::spelling::{is_one_of, name_parts};

const TYPED_SIGNS: &[&str] = &["str = ", "&str = ", "&'static str = ", "string = ", "String = "];
/// The last word of a name that holds a credential.
pub const CREDENTIAL_WORDS: &[&str] = &["password", "passwd", "pwd", "pass", "passphrase", "secret", "token", "apikey"];
/// The words that make a `key` a credential.
const KEY_KINDS: &[&str] = &["api", "secret", "access", "private", "signing", "encryption", "master", "auth", "role"];
const LOCAL_HOSTS: &[&str] = &["localhost", "127.0.0.1", "0.0.0.0", "host.docker.internal"];

/// `scheme://user:password@host`, unless the host is the reader's own machine or a name on a private network.
pub fn in_addresses(text: &str, reach: Reach) -> impl Iterator<Item = Secret> {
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
        is_real.then(|| Secret::new(first..first + password.len(), "a password in an address"))
    })
}

fn names_credential(name: &str) -> bool {
    let mut parts = name_parts(name).rev();
    let last = parts.next().unwrap_or_default();
    is_one_of(last, CREDENTIAL_WORDS)
        || last.eq_ignore_ascii_case("key") && parts.next().is_some_and(|kind| is_one_of(kind, KEY_KINDS))
}

/// `name = "value"`, `"name": "value"` and `name: Type = "value"`, where the name is a credential's.
pub fn assigned(text: &str, name: Range<usize>, takes_bare_values: bool) -> Option<Secret> {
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
    is_real.then(|| Secret::new(start..start + value.len(), "a credential in an assignment"))
}

/// A Dockerfile's `ENV NAME value` needs no sign.
fn follows_env(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    let indent = ["ENV", "env"].iter().find_map(|word| before.strip_suffix(word));
    indent.is_some_and(|indent| indent.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|end| end == '\n'))
}
