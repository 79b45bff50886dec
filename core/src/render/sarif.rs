//! SARIF 2.1.0, within what code scanning accepts.

use crate::collections::Order;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::listing::{Item, Level, Listing, Rule};
use super::terminal::printable;

const MOST_RESULTS: usize = 25_000;
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn render(listing: &Listing<'_>) -> String {
    let mut items: Vec<_> = listing.identified().collect();
    items.order_by_key(|(item, _)| item.level);
    let results = items.iter().take(MOST_RESULTS).map(|(item, identity)| result(listing, item, identity));
    super::pretty(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "assessor",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": listing.rules.iter().map(rule).collect::<Vec<_>>(),
            } },
            "results": results.collect::<Vec<_>>(),
            "properties": {
                "review": listing.name,
                "hash": listing.hash,
                "summary": listing.headline,
                "resultsLeftOut": items.len().saturating_sub(MOST_RESULTS),
            },
        }],
    }))
}

fn level(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
    }
}

fn rule(rule: &Rule<'_>) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": { "text": rule.title },
        "fullDescription": { "text": rule.why },
        "help": { "text": rule.help },
        "defaultConfiguration": { "level": level(rule.level) },
    })
}

fn result(listing: &Listing<'_>, item: &Item<'_>, identity: &str) -> Value {
    let finding = item.finding;
    let (file, line) = listing.place_of(finding);
    // In a message, square brackets make links and curly ones placeholders.
    let message = printable(&format!("{} {}", finding.message, finding.fix))
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]");
    let mut result = json!({
        "ruleId": finding.id,
        "level": level(item.level),
        "message": { "text": message.replace('{', "{{").replace('}', "}}") },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": utf8_percent_encode(file, ESCAPED_IN_PATHS).to_string() },
            "region": { "startLine": line },
        } }],
        "partialFingerprints": { "primaryLocationLineHash": identity },
    });
    if let Some(is_new) = item.is_new {
        result["baselineState"] = json!(if is_new { "new" } else { "unchanged" });
    }
    result
}
