//! Who wrote the commits: people, agents, or an identity that nobody set.

use crate::rubric::Term;
use crate::spelling::{has_word, is_one_of, is_same_word};
use crate::{Commit, Identity};

const PLACEHOLDER_NAMES: &[&str] = &[
    "",
    "your name",
    "yourname",
    "your-name",
    "your_name",
    "your full name",
    "your username",
    "name",
    "user name",
    "username",
    "user",
    "unknown",
    "(no author)",
    "author",
    "author name",
    "root",
    "ubuntu",
    "ec2 default user",
    "administrator",
    "test",
    "test user",
    "john doe",
    "jane doe",
    "a u thor",
    "first last",
    "firstname lastname",
];
const PLACEHOLDER_DOMAINS: &[&str] =
    &["example.com", "example.org", "example.net", "localhost", "localdomain", "(none)", "none", "unknown"];
const MACHINE_WORDS: &[&str] = &["mac", "macbook", "imac", "mbp", "desktop", "laptop"];
const PLACEHOLDER_ADDRESSES: &[&str] = &[
    "your@email.com",
    "you@email.com",
    "your.email@gmail.com",
    "youremail@domain.com",
    "your-email@domain.com",
    "user@domain.com",
    "test@test.com",
];
const AGENT_ADDRESSES: &[&str] = &[
    "noreply@anthropic.com",
    "claude@anthropic.com",
    "cursoragent@cursor.com",
    "codex@openai.com",
    "noreply@openai.com",
    "noreply@aider.chat",
    "aider@aider.chat",
    "openhands@all-hands.dev",
    "amp@ampcode.com",
    "noreply@lovable.dev",
    "agent@replit.com",
    "noreply@opencode.ai",
    "agent@warp.dev",
    "crush@charm.land",
    "copilot@github.com",
    "qwen-coder@alibabacloud.com",
];
const AGENT_NAMES: &[&str] = &[
    "claude code",
    "claude[bot]",
    "copilot",
    "github copilot",
    "copilot-swe-agent[bot]",
    "cursor agent",
    "cursor[bot]",
    "codex",
    "chatgpt-codex-connector[bot]",
    "devin ai",
    "devin-ai-integration[bot]",
    "gpt-engineer-app[bot]",
    "lovable",
    "lovable-dev[bot]",
    "google-labs-jules[bot]",
    "gemini-code-assist[bot]",
    "gemini cli",
    "v0",
    "v0[bot]",
    "replit agent",
    "roo code",
    "openhands",
    "sweep-ai[bot]",
    "factory-droid[bot]",
    "amazon-q-developer[bot]",
    "kiro agent",
    "codegen-sh[bot]",
    "jetbrains-junie[bot]",
];

pub const PLACEHOLDER_TERMS: &[Term] = &[
    Term::List("placeholder names", PLACEHOLDER_NAMES),
    Term::List("placeholder domains", PLACEHOLDER_DOMAINS),
    Term::List("words in the name of a machine under `.local`", MACHINE_WORDS),
    Term::List("placeholder addresses", PLACEHOLDER_ADDRESSES),
];
pub const AGENT_TERMS: &[Term] = &[
    Term::List("agents' addresses", AGENT_ADDRESSES),
    Term::List("agents' names, and any that ends in `(aider)`", AGENT_NAMES),
    Term::Rule("The trailer `Replit-Commit-Author: Agent` names an agent as co-author."),
];

/// In what way an identity is a placeholder, in words that give away no name or address.
pub fn placeholder_kind(author: &Identity) -> Option<&'static str> {
    let domain =
        crate::snapshot::short_search::last(author.email.as_bytes(), b'@').map_or("", |at| &author.email[at + 1..]);
    let is_under = |parent: &&str| {
        let start = domain.len().saturating_sub(parent.len());
        (start == 0 || domain.as_bytes()[start - 1] == b'.') && is_same_word(&domain[start..], parent)
    };
    let is_machine = is_under(&"local") && has_word(domain, MACHINE_WORDS);
    if is_one_of(&author.name, PLACEHOLDER_NAMES) {
        Some("a default or sample name")
    } else if is_machine || PLACEHOLDER_DOMAINS.iter().any(is_under) || is_one_of(&author.email, PLACEHOLDER_ADDRESSES)
    {
        Some("a sample or machine-made address")
    } else {
        None
    }
}

pub fn is_by_agent(commit: &Commit) -> bool {
    let is_agent = |identity: &Identity| {
        is_one_of(&identity.email, AGENT_ADDRESSES)
            || is_one_of(&identity.name, AGENT_NAMES)
            || identity.name.ends_with("(aider)")
    };
    is_agent(&commit.author) || commit.co_authors.iter().any(is_agent)
}
