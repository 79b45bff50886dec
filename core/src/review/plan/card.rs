//! The conventions card, which records what conventions a repository has written down.

use super::reading::{Block, Plan, Shape};
use crate::collections::Set;
use crate::review::words::{Phrases, Words};

/// The tiers of a card that are documents. The later ones only show what happens to run.
const DOCUMENTED_TIERS: Phrases = "p0|p1|p2|p3|p4|p5";
const LATER_TIERS: Phrases = "p6|p7|p8|p9";
const ABSENCE: Phrases = "not|no|none|absent|missing|lacks|undocumented|unknown";

/// A card whose `scout_status` is `complete`.
pub struct Card {
    /// The stems of all that it found written down.
    found: Set<String>,
}

pub fn path_of(plan: &Plan) -> Option<String> {
    let task = plan.front_matter["task_id"].text()?;
    let is_one_folder = !task.trim_matches('.').is_empty() && !task.contains(['/', '\\', ':']);
    is_one_folder.then(|| format!(".harness/{task}/host-conventions-card.md"))
}

impl Card {
    /// Whether it records a convention on any of these topics, or on anything where none is named.
    pub fn covers(&self, topics: &[&str]) -> bool {
        if topics.is_empty() { !self.found.is_empty() } else { topics.iter().any(|topic| self.found.contains(*topic)) }
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let card = Plan::read(bytes);
        let says_complete = |line: &str| Words::of_all(line).is("scout status complete");
        let is_complete = card.front_matter["scout_status"]
            .text()
            .map_or_else(|| card.text.lines().any(says_complete), |status| status.eq_ignore_ascii_case("complete"));
        let records: Vec<_> = card.blocks.iter().filter_map(record).collect();
        let has_tiers = records.iter().any(|record| record.starts_with(DOCUMENTED_TIERS));
        let documented = records.iter().filter(|record| !has_tiers || record.starts_with(DOCUMENTED_TIERS));
        is_complete.then(|| Self { found: documented.flat_map(Words::stems).map(str::to_owned).collect() })
    }
}

/// A line that says that something was found.
fn record(block: &Block) -> Option<Words> {
    let words = Words::of_all(&block.text);
    let is_found =
        matches!(&block.shape, Shape::Row(cells) if cells.iter().any(|(_, cell)| Words::of_all(cell).is("found")));
    let says_nothing = block.is_heading() || words.starts_with(LATER_TIERS) || words.has("scout status");
    (!says_nothing && (is_found || !words.has(ABSENCE))).then_some(words)
}
