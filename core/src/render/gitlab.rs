//! A GitLab code quality report. GitLab itself tells new findings from old, by their fingerprints.

use serde_json::json;

use super::listing::{Level, Listing};
use super::terminal::printable;

pub fn render(listing: &Listing<'_>) -> String {
    let issues = listing.identified().map(|(item, identity)| {
        let (path, line) = listing.place_of(item.finding);
        json!({
            "check_name": item.finding.id,
            "description": printable(&format!("{}: {} {}", item.finding.id, item.finding.message, item.finding.fix)),
            "fingerprint": identity,
            "severity": match item.level {
                Level::Error => "critical",
                Level::Warning => "minor",
                Level::Note => "info",
            },
            "location": { "path": path, "lines": { "begin": line } },
        })
    });
    super::pretty(&issues.collect::<Vec<_>>())
}
