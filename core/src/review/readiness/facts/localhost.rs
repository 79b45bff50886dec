//! Addresses of the author's own machine that nothing can override.

use super::{holds_any, scope};
use crate::evidence::File;
use crate::language::Code;
use crate::review::readiness::Observation;
use crate::spelling::has_word;

const HOSTS: &[&str] = &["localhost", "127.0.0.1"];
const BEFORE_A_HOST: &[&str] = &["//", "@", "\"", "'", "`", "host="];
/// On the line or just above it, these make the address a default.
const OVERRIDES: &[&str] = &["env", "default", "fallback", "||", "??", " or ", "unwrap_or", "flag.", "option", "${"];
/// On the line, these show that the address is only printed or compared.
const IDLE_USES: &[&str] = &[
    "print",
    "log",
    "puts ",
    "echo ",
    "info",
    "==",
    "!=",
    " in ",
    "includes(",
    "contains(",
    "with(",
    "case ",
    "allowed",
];
/// In the path of a file whose addresses are not those of production.
const DEVELOPMENT_WORDS: &[&str] = &["dev", "development", "local", "test", "seed", "seeds", "options", "defaults"];
const LINES_ABOVE: usize = 2;

pub fn fixed(file: &File, code: &Code, lines: &[&str]) -> Vec<Observation> {
    if has_word(&file.path, DEVELOPMENT_WORDS) {
        return Vec::new();
    }
    let is_fixed = |index: usize| {
        let nearby = lines[index.saturating_sub(LINES_ABOVE)..=index].concat().to_ascii_lowercase();
        scope::is_code_line(code, index as u32 + 1)
            && !holds_any(&nearby, OVERRIDES)
            && !holds_any(&lines[index].to_ascii_lowercase(), IDLE_USES)
    };
    let found = (0..lines.len()).filter(|&index| holds_address(lines[index]) && is_fixed(index));
    found
        .map(|index| Observation::at(&file.path, index as u32 + 1, "This address only works on one machine."))
        .collect()
}

fn holds_address(line: &str) -> bool {
    let mut starts = HOSTS.iter().flat_map(|host| line.match_indices(host)).map(|(start, _)| start);
    starts.any(|start| BEFORE_A_HOST.iter().any(|mark| line[..start].ends_with(mark)))
}
