//! Secrets that are known by their own shape: issuers' tokens and private keys.

use std::ops::Range;

use memchr::memmem;

use super::values::{is_generated, is_placeholder, is_stand_in, is_wordy};
use super::{MOST_VALUE_BYTES, Secret};

const KEY_OPENING: &str = "-----BEGIN ";
const LEAST_KEY_CHARACTERS: usize = 40;

/// A token's start, the fewest characters after it, and what it is.
pub const TOKEN_SHAPES: &[(&[&str], usize, &str)] = &[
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

pub fn tokens(text: &str, words: &[Range<usize>]) -> impl Iterator<Item = Secret> {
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
        (is_shaped && is_varied && !is_placeholder(body)).then(|| Secret::issued(bytes, kind))
    })
}

pub fn dotted_tokens(text: &str) -> impl Iterator<Item = Secret> {
    DOTTED_TOKEN_SHAPES.iter().flat_map(move |&(opening, least, kind)| {
        memmem::find_iter(text.as_bytes(), opening).filter_map(move |at| {
            let start = at + opening.len();
            let is_inner = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-./".contains(byte);
            let bytes = start..start + text[start..].bytes().take(MOST_VALUE_BYTES).take_while(is_inner).count();
            let (body, starts_word) = (&text[bytes.clone()], !text[..at].ends_with(char::is_alphanumeric));
            (starts_word && body.len() >= least && is_generated(body)).then(|| Secret::issued(bytes, kind))
        })
    })
}

/// A header alone is code that looks for keys. A key has a body.
pub fn private_keys(text: &str) -> impl Iterator<Item = Secret> {
    let headers = memmem::find_iter(text.as_bytes(), KEY_OPENING).filter_map(|start| {
        let (label, rest) = text[start + KEY_OPENING.len()..].split_once("-----")?;
        (label.len() < 40 && label.contains("PRIVATE KEY")).then(|| (start, text.len() - rest.len()))
    });
    headers.filter_map(|(start, body_start)| {
        let body = text[body_start..].split("-----").next().unwrap_or_default();
        let mut runs = body.split(|letter: char| !letter.is_ascii_alphanumeric() && !"+/=".contains(letter));
        let has_body = runs.any(|run| run.len() >= LEAST_KEY_CHARACTERS && !is_stand_in(run));
        has_body.then(|| Secret::new(start..body_start + body.len(), "a private key"))
    })
}
