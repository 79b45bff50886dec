//! Well-known local ports that nothing can replace.

use super::{Raised, raise};
use crate::collections::Set;
use crate::review::plan::context::Context;
use crate::review::plan::reading::Block;
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};

pub const FIXED: Check = Check {
    id: "fixed-port",
    title: "A local port is fixed",
    why: "Whatever else listens on that port will be tested, or written to, in its place.",
    severity: Severity::Warning,
};

const HOSTS: &[&str] = &["localhost", "127.0.0.1"];
const PORTS: &[&str] = &["5432", "5433", "6379", "8000", "8080", "9092"];
const CONTAINERS: Phrases = "testcontainer*|test container*";
const OVERRIDES: Phrases = "overrid*|configurable|default*|unless|falls back|fallback";
const VARIABLES: Phrases = "env var*|environment variable*";
const VARIABLE_ENDINGS: &[&str] =
    &["URL", "URI", "PORT", "HOST", "DSN", "ADDR", "ADDRESS", "BROKERS", "SERVERS", "ENDPOINT"];

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let binding = || context.passages.iter().filter(|(block, _)| block.field.binds());
    let replaced: Set<Option<usize>> =
        binding().filter(|(block, _)| offers_replacement(block)).map(|(_, checkpoint)| *checkpoint).collect();
    let fixed = binding().filter(|(block, checkpoint)| !replaced.contains(checkpoint) && !names_variable(&block.text));
    let mut seen = Set::default();
    let found =
        fixed.flat_map(|&(block, checkpoint)| addresses(block).into_iter().map(move |address| (checkpoint, address)));
    let concern = |(_, (line, host, port))| {
        let message = format!("`{host}:{port}` is fixed, with no variable or test container to replace it.");
        raise(&FIXED, line, message, format!("Write `{host}:${{SERVICE_PORT:-{port}}}`, or start a test container."))
    };
    found.filter(|(checkpoint, (_, _, port))| seen.insert((*checkpoint, *port))).map(concern).collect()
}

fn addresses(block: &Block) -> Vec<(u32, &'static str, &'static str)> {
    let text = block.text.to_ascii_lowercase();
    let hosts = HOSTS.iter().flat_map(|host| text.match_indices(host).map(move |(start, _)| (start, *host)));
    let address = |(start, host): (usize, &'static str)| {
        let after = text[start + host.len()..].trim_start_matches(['`', ',', ' ']);
        let port = [":", "port", "on port", "at port", "with port", "-p"]
            .iter()
            .find_map(|joint| after.strip_prefix(joint))?;
        let digits = port.trim_start_matches(['`', ' ', '=']).split(|letter: char| !letter.is_ascii_digit()).next()?;
        Some((block.line_at(start), host, *PORTS.iter().find(|port| **port == digits)?))
    };
    hosts.filter_map(address).collect()
}

fn offers_replacement(block: &Block) -> bool {
    let words = Words::of_all(&block.text);
    words.affirms(CONTAINERS) || words.affirms(OVERRIDES) && names_variable(&block.text)
}

fn names_variable(text: &str) -> bool {
    let mut names = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_' && letter != '$');
    let is_variable = |name: &str| {
        let is_marked = name.contains(['_', '$']) || name.starts_with("PG") || name == "PORT";
        is_marked && VARIABLE_ENDINGS.iter().any(|ending| name.ends_with(ending))
    };
    names.any(is_variable) || Words::of(text).affirms(VARIABLES)
}
