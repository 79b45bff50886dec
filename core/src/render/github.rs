//! GitHub workflow annotations.

use super::listing::{Item, Level, Listing};
use super::terminal::printable;
use crate::collections::Order;

/// A step shows only ten of each level, so each rule's first finding goes before any rule's second.
pub fn render(listing: &Listing<'_>) -> String {
    let wanted: Vec<&Item<'_>> = listing.items.iter().filter(|item| item.is_new != Some(false)).collect();
    let by_rule = wanted.chunk_by(|left, right| left.finding.id == right.finding.id);
    let mut ranked: Vec<(usize, &Item<'_>)> = by_rule.flat_map(|items| items.iter().copied().enumerate()).collect();
    ranked.order_by_key(|(rank, item)| (item.level, *rank));
    let headline = format!(
        "::notice title={}::{}\n",
        property(&listing.name),
        data(&format!("{} Hash {}.", listing.headline, listing.hash))
    );
    std::iter::once(headline).chain(ranked.into_iter().map(|(_, item)| annotation(listing, item))).collect()
}

fn annotation(listing: &Listing<'_>, item: &Item<'_>) -> String {
    let finding = item.finding;
    let command = match item.level {
        _ if item.is_new == Some(true) => "error",
        Level::Error if !listing.succeeds => "error",
        Level::Error | Level::Warning => "warning",
        Level::Note => "notice",
    };
    let title = listing.rules.iter().find(|rule| rule.id == finding.id).map_or("", |rule| rule.title);
    let properties = [
        finding.file.as_ref().map(|file| format!("file={}", property(file))),
        finding.line.map(|line| format!("line={line}")),
        Some(format!("title={}", property(&format!("{} {title}", finding.id)))),
    ];
    let properties: Vec<_> = properties.into_iter().flatten().collect();
    format!("::{command} {}::{}%0AFix: {}\n", properties.join(","), data(&finding.message), data(&finding.fix))
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
